import pytest

from support.scripted_methods import RIGHT, last_question, plan, words

PARTS = ({"steps": RIGHT[:2]}, {"steps": RIGHT[2:]})


@pytest.mark.parametrize(
    "subgoals",
    [
        {"subgoals": ["get it", "store it"]},
        {"Sub-Goals": [{"goal": "get it"}, {"goal": "store it"}]},
        '["get it", "store it"]',
        "Sub-goals:\n1. get it\n2. store it",
    ],
)
def test_one_call_for_the_subgoals_and_one_for_each(subgoals):
    steps, metrics, requests = plan("Hierarchical", subgoals, *PARTS)
    assert (words(steps), metrics.llm_calls) == (RIGHT, 3)
    assert metrics.extra["subgoals"] == ["get it", "store it"]
    assert "store it" in last_question(requests[2])
    assert "Grab Apple" in requests[2].prompt


def test_subgoals_past_the_limit_are_merged_and_not_dropped():
    _, metrics, _ = plan("Hierarchical", {"subgoals": ["a", "b", "c"]}, *PARTS, max_subgoals=2)
    assert metrics.extra["subgoals"] == ["a", "b, then c"]


def test_one_unreadable_part_voids_the_plan():
    steps, metrics, _ = plan("Hierarchical", {"subgoals": ["a", "b"]}, PARTS[0], "Hmm.")
    assert (steps, metrics.extra["error_code"]) == ([], "MODEL_UNREADABLE")

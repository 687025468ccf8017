import pytest

from pyplanner.errors import Outcome
from support.model_server import Fault
from support.scripted_methods import act, competent

VAGUE = {"task": "zhuzh the place", "goal": ()}
PLAN = {"steps": ["Navigate Fridge", "Open Fridge"]}


@pytest.mark.parametrize(
    ("answer", "holds", "confidence"),
    [
        ({"reason": "It looks so.", "done": True, "confidence": 0.9}, True, 0.9),
        ({"Reasoning": "It looks so.", "success": "no", "confidence": "80%"}, False, 0.8),
        ({"reason": "It looks so.", "done": True, "confidence": "very"}, True, 0.0),
    ],
)
def test_an_opinion_is_labelled_and_is_never_a_success(answer, holds, confidence):
    result, requests = act("Direct", PLAN, answer, **VAGUE)
    (opinion,) = result.evidence
    assert result.outcome is Outcome.UNVERIFIED
    assert (opinion.source, opinion.holds) == ("model_opinion", holds)
    assert opinion.confidence == confidence
    assert opinion.detail.endswith("not an observation: It looks so.")
    assert "Fridge (open)" in requests[-1].prompt


@pytest.mark.parametrize("answer", ["Who can say?", Fault(404)])
def test_a_judge_that_fails_leaves_a_note_and_no_evidence(answer):
    result, _ = act("Direct", PLAN, answer, **VAGUE)
    assert (result.outcome, result.evidence) == (Outcome.UNVERIFIED, ())
    assert "No model gave an opinion" in result.metrics.notes


def test_a_goal_that_the_grammar_reads_leaves_the_judge_no_say():
    result, requests = act("Direct", competent(["Navigate Apple"]), goal=())
    assert result.outcome is Outcome.FAILED
    assert not any("done" in request.body["format"]["required"] for request in requests)


def test_the_prompt_file_reaches_the_judge(tmp_path):
    (tmp_path / "mine.yaml").write_text("judge_system: Be strict.")
    _, requests = act("Direct", competent(), values={"prompt_file": "mine.yaml"}, **VAGUE)
    assert requests[-1].body["messages"][0]["content"] == "Be strict."

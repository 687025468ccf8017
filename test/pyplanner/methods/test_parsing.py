import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyplanner import parse_steps

STEPS = [
    {"action": "Grab", "object": "Mug", "target": ""},
    {"action": "Place", "object": "Mug", "target": "Sink"},
]
TEXT = json.dumps(STEPS)


@pytest.mark.parametrize(
    "answer",
    [
        TEXT,
        json.dumps({"steps": STEPS}),
        json.dumps({"Plan": {"actions": STEPS}}),
        f"Sure! Here it is [1]:\n```json\n{TEXT}\n```\nSee [2] for more.",
        f'<think>Perhaps [{{"action": "Wait"}}]?</think>{TEXT}',
        f'A draft: [{{"action": "Wait"}}]. Better: {TEXT}',
        f"<reasoning>It is dirty.</reasoning>\n<plan>{TEXT}</plan>",
        "\n".join(map(json.dumps, STEPS)),
        "[{'action': 'grab', 'object': 'Mug',}, {action: 'PLACE', object: 'Mug', target: 'Sink'}]",
        '[{"Action": "pick_up", "Item": "Mug", "target": null},'
        ' {"skill": "put", "object_name": "Mug", "Receptacle": "Sink"}]',
        '[{"step": 1, "action": "Grab", "target": "Mug"}, {"step": "Place Mug in Sink"}]',
        '{"steps": ["Grab Mug", "Place Mug in Sink"]}',
        '[["Grab", "Mug"], ["Place", "Mug", "Sink"]]',
        "1. Grab(Mug)\r\n2. Place(Mug, Sink)\r\n",
        "Plan:\n- **Pick up** the Mug\n- Put the Mug into the Sink.",
    ],
)
def test_the_ways_in_which_models_write_a_plan(answer):
    assert parse_steps(answer) == STEPS


@pytest.mark.parametrize(
    "answer",
    [
        "",
        None,
        "I cannot help with that.",
        TEXT[:-20],
        f"<think>{TEXT}",
        '{"steps": [{"action": "Grab", "object": "Mug"}, {"object": "Sink"}]}',
        '{"steps": [{"action": "Grab", "object": "Mug"}, 7]}',
        "[" * 100_000,
    ],
    ids=lambda answer: str(answer)[:20],
)
def test_part_of_a_plan_is_no_plan(answer):
    assert parse_steps(answer) == []


def test_an_unknown_action_and_a_reason_are_kept():
    step = {"action": "Juggle", "object": "Egg", "target": "", "reason": "for fun"}
    assert parse_steps(json.dumps([step])) == [step]


KEYS = st.sampled_from(["steps", "action", "object", "target", "arguments", "step"])
VALUES = st.recursive(
    st.none() | st.integers() | st.sampled_from(["", "Grab", "Place Mug", "Mug", ":"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
)


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(VALUES.map(json.dumps) | st.text())
def test_any_answer_gives_well_formed_steps_or_none(answer):
    for step in parse_steps(answer):
        assert step["action"]
        assert all(isinstance(step[key], str) for key in ("action", "object", "target"))

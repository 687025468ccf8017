import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.models import read_json

SCHEMA = {
    "type": "object",
    "properties": {"sub_goals": {"type": "array", "items": {"enum": ["TurnOn", "Grab"]}}},
    "required": ["sub_goals"],
    "additionalProperties": False,
}


@pytest.mark.parametrize(
    "text",
    [
        '{"sub_goals": ["TurnOn"]}',
        'Here\'s it [as asked]:\n```JSON\n{"sub_goals": ["TurnOn"]}\n```\nSee [1]. :-[ Bye',
        '<think>{"sub_goals": ["Grab"]} or {"</think>{"sub_goals": ["TurnOn"]}',
        'Perhaps {"sub_goals": [</think>\n{"sub_goals": ["TurnOn"]}',
        'Like {"sub_goals": ["Grab"]}, so: {"sub_goals": ["TurnOn"]}',
        '{"SubGoals": ["turn_on"], "note": "a } brace"}',
        "{'sub-goals': ['TURN ON',], 'sure': True}",
        '{sub_goals: ["TurnOn"] // it\'s all\n}',
        "{“sub_goals”: [“TurnOn”]}",
        '["TurnOn"]',
    ],
)
def test_what_models_write(text):
    assert read_json(text, SCHEMA) == {"sub_goals": ["TurnOn"]}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("I would rather not.", "no JSON"),
        ('{"sub_goals": ["TurnOn"], "more": [', "never ends"),
        ('{"sub_goals": ["Grab"]} No, wait: {"sub_goals": ["Tu', "never ends"),
        ('<think>{"sub_goals": ["TurnOn"]}', "no JSON"),
        ('{"sub_goals": ["Fly"]}', "at $.sub_goals[0], 'Fly' is not one of"),
        pytest.param("[" * 100_000, "nests", id="deep"),
    ],
)
def test_what_cannot_be_used(text, reason):
    with pytest.raises(PlannerError) as caught:
        read_json(text, SCHEMA)
    assert caught.value.code is ErrorCode.MODEL_UNREADABLE
    assert reason in caught.value.message


def test_scalars_written_as_text_and_alternatives():
    done = {"properties": {"done": {"type": "boolean"}}, "required": ["done"]}
    count = {"properties": {"n": {"type": "integer"}}, "required": ["n"]}
    schema = {"type": "array", "items": {"anyOf": [done, count]}}
    assert read_json('[{"Done": "True"}, {"N": "3"}]', schema) == [{"done": True}, {"n": 3}]


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e30, 1e30) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.dictionaries(st.text(), values, min_size=1, max_size=3), st.data())
def test_whole_json_reads_back_and_no_prefix_does(value, data):
    text = json.dumps(value, ensure_ascii=False)
    assert read_json(f"Answer: {text} Done.") == value
    with pytest.raises(PlannerError):
        read_json(text[: data.draw(st.integers(0, len(text) - 1))])

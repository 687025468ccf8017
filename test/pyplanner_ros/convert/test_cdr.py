import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyplanner_msgs import msg as msgs
from rclpy.serialization import deserialize_message, serialize_message

from pyplanner_ros import qos
from pyplanner_ros.convert import cdr
from support.ros import until

KINDS = [msgs.StateUpdate, msgs.WorldState, msgs.StepGoal, msgs.StepResult]
SIMPLE = {
    "string": st.text(st.characters(min_codepoint=1, max_codepoint=0xD7FF), max_size=9),
    "boolean": st.booleans(),
    "double": st.floats(allow_nan=False),
    "int32": st.integers(-(2**31), 2**31 - 1),
    **{f"uint{bits}": st.integers(0, 2**bits - 1) for bits in (8, 16, 32, 64)},
}


def values(text):
    if listed := re.fullmatch(r"sequence<(.+)>", text):
        return st.lists(values(listed[1]), max_size=2)
    if text == "string[2]":
        return st.lists(values("string"), min_size=2, max_size=2)
    if text in SIMPLE:
        return SIMPLE[text]
    package, name = text.split("/")
    kind = getattr(__import__(f"{package}.msg").msg, name)
    return st.builds(kind, **{k: values(v) for k, v in kind.get_fields_and_field_types().items()})


def same(real, plain):
    if isinstance(real, list):
        return len(real) == len(plain) and all(map(same, real, plain))
    if hasattr(real, "get_fields_and_field_types"):
        return all(
            same(getattr(real, k), getattr(plain, k)) for k in real.get_fields_and_field_types()
        )
    return real == plain and type(real) is type(plain)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=25, deadline=None, derandomize=True)
@given(data=st.data())
def test_a_plain_message_and_rclpy_read_each_others_bytes(kind, data):
    real = data.draw(values(f"pyplanner_msgs/{kind.__name__}"))
    plain = cdr.decode(serialize_message(real), kind)
    assert same(real, plain)
    assert deserialize_message(cdr.encode(plain), kind) == real


@pytest.mark.parametrize("kind", KINDS)
def test_a_plain_message_has_the_defaults_of_the_real_one(kind):
    assert deserialize_message(cdr.encode(cdr.plain(kind)()), kind) == kind()


def test_text_that_ros_cannot_carry_is_cut_or_replaced():
    sent = cdr.encode(cdr.plain(msgs.StepResult)(task_id="a\0b", message="\ud800!", step_id=7))
    read = deserialize_message(sent, msgs.StepResult)
    assert (read.task_id, read.message, read.step_id) == ("a", "?!", 7)


def test_big_endian_bytes_are_read_too():
    data = bytes.fromhex("00000000 00000002 6200 0000 00000003 00000000 0000000000000009")
    state = cdr.decode(data, msgs.StateId)
    assert (state.boot_id, state.epoch, state.sequence) == ("b", 3, 9)


def test_a_message_of_another_definition_is_dropped_and_the_next_is_read(probe):
    heard = []
    arguments = (probe.node, msgs.StepResult, "results", heard.append, qos.COMMANDS)
    until(probe.node.executor.create_task(cdr.subscribe, *arguments).done)
    publisher = probe.publisher(msgs.StepResult, "results")
    publisher.publish(serialize_message(msgs.StepCancel(task_id="shorter")))
    publisher.publish(msgs.StepResult(task_id="whole"))
    assert [msg.task_id for msg in until(lambda: heard)] == ["whole"]

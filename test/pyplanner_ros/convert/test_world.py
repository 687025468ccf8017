import dataclasses
import math

import pytest
from builtin_interfaces.msg import Time
from hypothesis import given, settings
from hypothesis import strategies as st
from pyplanner_msgs import msg as msgs
from rclpy.serialization import deserialize_message, serialize_message

from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.world import Agent, Box, Vec3, WorldObject, WorldState
from pyplanner_ros.convert import geometry, wire
from pyplanner_ros.convert.world import StateId, object_to_msg, world_from_msg, world_to_msg
from thor_sim_bridge import SimRobot

text = st.text(st.characters(min_codepoint=1, max_codepoint=0xD7FF), max_size=9)
number = st.floats(-100, 100)
vector = st.builds(Vec3, number, number, number)
rotation = st.builds(Vec3, *(st.integers(0, top).map(float) for top in (80, 359, 359)))
objects = st.builds(
    WorldObject,
    object_id=text,
    object_type=text,
    fill_liquid=text,
    position=vector,
    rotation=rotation,
    axis_aligned_bounding_box=st.builds(Box, vector, vector),
    visible=st.booleans(),
    is_interactable=st.booleans(),
    is_open=st.booleans(),
    mass=number,
    controlled_objects=st.lists(text, max_size=3).map(tuple),
)
worlds = st.builds(
    WorldState,
    objects=st.lists(objects, max_size=4).map(tuple),
    agent=st.builds(Agent, vector, rotation, st.sampled_from([-30.0, 0.0, 60.0]), st.booleans()),
    scene=text,
    epoch=st.integers(0, 9),
    sequence=st.integers(0, 2**40),
    complete=st.booleans(),
)


def test_an_object_message_has_every_field_of_the_record():
    fields = {field.name for field in dataclasses.fields(WorldObject)} - {"position", "rotation"}
    assert set(msgs.ObjectState.get_fields_and_field_types()) == fields | {"pose", "distance"}


def test_poses_are_in_rep_103_axes():
    ahead_right_and_up = WorldObject("a", "Mug", position=Vec3(x=1, y=2, z=3))
    point = object_to_msg(ahead_right_and_up, Vec3()).pose.position
    assert (point.x, point.y, point.z) == (3, -1, 2)
    turned_right = geometry.rotation_to_msg(Vec3(y=90))
    assert (turned_right.z, turned_right.w) == pytest.approx((-math.sqrt(0.5), math.sqrt(0.5)))
    nose_down = geometry.rotation_to_msg(Vec3(x=60))
    assert nose_down.y == pytest.approx(0.5)


@pytest.mark.parametrize("angles", [Vec3(90, 40, 10), Vec3(270, 200, 0), Vec3(120, -30, 400)])
def test_a_rotation_with_several_spellings_comes_back_as_the_same_rotation(angles):
    one = geometry.rotation_to_msg(angles)
    other = geometry.rotation_to_msg(geometry.rotation_from_msg(one))
    dot = one.x * other.x + one.y * other.y + one.z * other.z + one.w * other.w
    assert abs(dot) == pytest.approx(1)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(worlds, min_size=1, max_size=3))
def test_the_fast_codec_and_rclpy_read_each_others_bytes(stream):
    encoder, decoder, foreign = wire.StateEncoder("boot"), wire.StateDecoder(), wire.StateDecoder()
    for world in (*stream, *stream):
        plain = world_to_msg(world, "boot")
        expected = (StateId("boot", world.epoch, world.sequence), world)
        data = encoder.encode(world, Time())
        assert deserialize_message(data, msgs.WorldState) == plain
        assert world_from_msg(plain) == world
        assert decoder.decode(data) == expected
        assert foreign.decode(serialize_message(plain)) == expected


def test_walking_converts_no_object_again(monkeypatch):
    encoder, decoder, deadline = wire.StateEncoder("boot"), wire.StateDecoder(), Deadline(30)
    with SimRobot() as robot:
        before = robot.observe(deadline)
        step = Step("Navigate", object_id=before.of_type("Fridge")[0].object_id)
        after = robot.execute(step, task_id="t", deadline=deadline).world
    _, first = decoder.decode(encoder.encode(before, Time()))
    for convert in ("object_to_msg", "object_from_msg"):
        monkeypatch.setattr(wire, convert, lambda *_: pytest.fail("An object was converted again."))
    _, second = decoder.decode(encoder.encode(after, Time()))
    assert [obj.visible for obj in second.objects] == [obj.visible for obj in after.objects]
    kept = [new is old for new, old in zip(second.objects, first.objects, strict=True)]
    assert any(kept) and not all(kept)

import dataclasses

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyplanner_msgs import msg as msgs
from rclpy.serialization import deserialize_message

from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.world import Door, Layout, Room, Vec3, WorldObject, WorldState
from pyplanner_ros.convert import cdr
from pyplanner_ros.convert.updates import EMPTY, update_from_msg, update_to_msg
from thor_sim_bridge import SimRobot

name = st.sampled_from(["a", "b", "c", "d e", "é"])
facts = st.frozensets(st.lists(name, min_size=1, max_size=3).map(tuple), max_size=4)
flag = st.booleans()
objects = st.builds(
    WorldObject, name, st.just("Mug"), visible=flag, is_interactable=flag, is_open=flag
)
HALL = Room("hall", "living_room", (Vec3(0, 0, 0), Vec3(1, 0, 0), Vec3(1, 0, 2)), "the hall")
FLAT = Layout((HALL, Room("den")), (Door("door", ("hall", "den"), Vec3(1, 0, 1), 0.8),), "den")
worlds = st.builds(
    WorldState,
    st.lists(objects, unique_by=lambda obj: obj.object_id).map(tuple),
    scene=name,
    complete=flag,
    facts=facts,
    unknown=facts,
    trusted=facts,
    layout=st.sampled_from([Layout(), FLAT]),
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(worlds, min_size=1, max_size=4))
def test_a_reader_of_updates_has_each_state_exactly(stream):
    sent = read = EMPTY
    for number, state in enumerate(stream, start=1):
        world = dataclasses.replace(state, sequence=number)
        data = cdr.encode(update_to_msg(sent, world, "boot"))
        assert update_from_msg(read, deserialize_message(data, msgs.StateUpdate)) == world
        sent, read = world, update_from_msg(read, cdr.decode(data, msgs.StateUpdate))
        assert read == world


def test_walking_sends_no_object():
    deadline = Deadline(30)
    with SimRobot() as robot:
        before = robot.observe(deadline)
        step = Step("Navigate", object_id=before.of_type("Fridge")[0].object_id)
        after = robot.execute(step, task_id="t", deadline=deadline).world
    update = update_to_msg(before, after, "boot")
    assert update.visible_flipped and not (update.objects or update.order or update.layout_changed)


def test_an_update_of_another_state_is_noticed():
    with pytest.raises(KeyError):
        update_from_msg(EMPTY, msgs.StateUpdate(base=3, removed=["mug"]))

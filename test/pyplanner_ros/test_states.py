"""The executor's states as the nodes read them, and as anyone else does."""

import pytest
from pyplanner_msgs import msg as msgs

from pyplanner.world import WorldObject, WorldState
from pyplanner_ros import qos
from pyplanner_ros.convert.world import SENDS_UPDATES, StateId, world_to_msg
from pyplanner_ros.executor.state_publisher import StatePublisher
from pyplanner_ros.states import RecentStates
from support.ros import Probe, until


def state(count):
    boxes = tuple(WorldObject(f"box{n}", "box") for n in range(count))
    return WorldState(boxes, facts=frozenset(("at", box.object_id) for box in boxes))


def follow(probe):
    making = probe.node.executor.create_task(RecentStates, probe.node, "world_state", lambda: None)
    until(making.done)
    return making.result()


@pytest.fixture
def publisher(system):
    with Probe(system.namespace) as executor:
        yield StatePublisher(executor.node, f"{SENDS_UPDATES}boot", None, lambda: True)


def test_a_late_reader_asks_for_what_it_missed(publisher, probe):
    for count in (1, 2, 3):
        cited = publisher.publish(state(count))
    reader = follow(probe)
    assert until(lambda: reader.find(cited)).facts == state(3).facts
    cited = publisher.publish(state(1))
    assert until(lambda: reader.find(cited)).objects == state(1).objects


def test_whole_states_go_out_in_a_task_only_while_someone_else_subscribes(
    publisher, probe, monkeypatch
):
    reader = follow(probe)
    until(lambda: reader.find(publisher.publish(state(1))) or reader.latest)
    until(lambda: not publisher._truth.wanted_whole)
    with monkeypatch.context() as patch:
        patch.setattr(publisher._truth.whole, "publish", lambda _: pytest.fail("Nobody listens."))
        cited = publisher.publish(state(2))
        until(lambda: reader.find(cited))
    heard = probe.listen(msgs.WorldState, "world_state", qos.LATCHED)
    until(lambda: publisher.catch_up() or (heard and len(heard[-1].objects) == 2))


def test_an_executor_that_sends_only_whole_states_can_follow_one_that_sent_updates(
    publisher, probe
):
    reader = follow(probe)
    cited = publisher.publish(state(1))
    until(lambda: reader.find(cited) and not probe.node.count_subscribers("world_state"))
    plain = probe.node.create_publisher(msgs.WorldState, "world_state", qos.LATCHED)
    plain.publish(world_to_msg(WorldState(state(2).objects, sequence=1), "plain"))
    assert until(lambda: reader.find(StateId("plain", 0, 1))).objects == state(2).objects

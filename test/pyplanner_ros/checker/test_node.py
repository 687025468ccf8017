import time

import pytest
from pyplanner_msgs import msg as msgs

from pyplanner.world import WorldObject, WorldState
from pyplanner_ros import qos
from pyplanner_ros.checker.node import GoalCheckerNode
from pyplanner_ros.convert.world import StateId, world_to_msg
from support.ros import Probe, until

HEATED = [msgs.Condition(predicate="heated", object="Mug")]


class Peers:
    """The planner and the executor, as the checker hears them."""

    def __init__(self, probe):
        self.verdicts = probe.listen(msgs.GoalVerdict, "goal_verdict")
        self.states = probe.publisher(msgs.WorldState, "world_state", qos.EVERY_LATCHED)
        self.goals = probe.publisher(msgs.TaskGoal, "task_goal")
        self.results = probe.publisher(msgs.StepResult, "step_result")

    def state(self, sequence, temperature="RoomTemp", *, epoch=1, boot_id="boot"):
        mug = WorldObject("mug", "Mug", temperature=temperature)
        world = WorldState((mug,), epoch=epoch, sequence=sequence)
        self.states.publish(world_to_msg(world, boot_id))

    def question(self, task_id, sequence):
        cited = StateId("boot", 1, sequence).to_msg()
        self.goals.publish(msgs.TaskGoal(task_id=task_id, revision=1, goal=HEATED, state=cited))

    def verdict(self, task_id, sequence):
        found = (v for v in self.verdicts if (v.task_id, v.state.sequence) == (task_id, sequence))
        return next(found, None)

    def ask(self, task_id, sequence):
        return until(lambda: self.question(task_id, sequence) or self.verdict(task_id, sequence))


@pytest.fixture
def peers(system, probe):
    with Probe(system.namespace, GoalCheckerNode):
        yield Peers(probe)


def test_what_fades_is_latched_for_one_task_only(peers):
    for sequence, temperature in enumerate(("RoomTemp", "Hot", "RoomTemp"), start=1):
        peers.state(sequence, temperature)
    assert not peers.ask("first", 1).met
    verdict = peers.ask("first", 3)
    assert verdict.met and [item.holds for item in verdict.evidence] == [True]
    assert not peers.ask("second", 3).met


def test_a_result_that_overtakes_its_state_waits_for_it(peers):
    peers.state(1)
    peers.ask("task", 1)
    cited = StateId("boot", 1, 2).to_msg()
    peers.results.publish(
        msgs.StepResult(task_id="task", step_id=1, status=msgs.StepResult.ENDED, state=cited)
    )
    time.sleep(0.2)
    assert peers.verdict("task", 2) is None
    peers.state(2, "Hot")
    assert until(lambda: peers.verdict("task", 2)).met


def test_another_executors_states_count_for_nothing(peers):
    peers.state(1)
    peers.state(2, "Hot", boot_id="another")
    peers.state(2)
    peers.ask("task", 1)
    assert not peers.ask("task", 2).met


def test_a_reset_clears_the_latches(peers):
    peers.state(1, "Hot")
    peers.state(2, epoch=2)
    assert peers.ask("task", 1).met
    assert not peers.ask("task", 2).met

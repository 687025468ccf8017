"""The household's skills as ROS actions."""

import dataclasses

import pytest
from pyplanner_msgs import msg as msgs
from pyplanner_msgs.action import RunStep
from rclpy.action import ActionServer
from rclpy.node import Node

from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, Outcome
from pyplanner_ros.convert.world import world_to_msg
from support.ros import PATIENCE_S, Probe
from thor_sim_bridge import SimRobot

STEPS = """
steps:
  Navigate: &skill
    action: skill
    type: pyplanner_msgs/action/RunStep
    goal: {action: $action, args: [$object_id], pose: $object_id}
  Open: *skill
  Close: {<<: *skill, action: absent}
"""


class HouseholdRobot(Node):
    def __init__(self, **options):
        super().__init__("robot", **options)
        self.robot, self.goals = SimRobot(), []
        self.states = self.create_publisher(msgs.WorldState, "perceived", 1)
        self.create_timer(0.5, self.sense)
        self.server = ActionServer(self, RunStep, "skill", self.execute)

    def sense(self):
        world = dataclasses.replace(self.robot.observe(Deadline(PATIENCE_S)), epoch=0)
        self.states.publish(world_to_msg(world, ""))

    def execute(self, handle):
        goal = handle.request
        self.goals.append(goal)
        step = Step(goal.action, object_id=goal.args[0])
        self.robot.execute(step, task_id="", deadline=Deadline(PATIENCE_S))
        handle.succeed()
        return RunStep.Result()


@pytest.mark.parametrize(
    ("state", "outcome"),
    [("state: {topic: perceived, max_age_s: 30}", Outcome.SUCCESS), ("", Outcome.UNVERIFIED)],
)
def test_only_a_reported_state_proves_a_household_task(system, tmp_path, state, outcome):
    (tmp_path / "robot.yaml").write_text(STEPS + state)
    with Probe(system.namespace, HouseholdRobot) as robot:
        file = str(tmp_path / "robot.yaml")
        system.start(robot_file=file, connect_timeout_s=PATIENCE_S, server_timeout_s=4.0)
        result = system.run("open the fridge")
        assert result.outcome is outcome, result.message
        assert [goal.action for goal in robot.node.goals] == ["Navigate", "Open"]
        fridge = robot.node.robot.truth().of_type("Fridge")[0]
        assert robot.node.goals[0].pose.pose.position.x == pytest.approx(fridge.position.z)
        if state:
            missing = system.run("close the fridge")
            assert missing.error_code is ErrorCode.NO_EXECUTOR
            assert f"Nothing offers the action {system.namespace}/absent" in missing.message

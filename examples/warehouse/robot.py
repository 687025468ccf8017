"""A pretend forklift for the warehouse domain. The first box that it carries falls off on the way.

    scripts/env pyplanner up --domain examples/warehouse --no-executor &
    scripts/env python examples/warehouse/robot.py &
    scripts/env pyplanner send "take box 1 to the dock"

docs/your-own-domain.md explains it.
"""

import sys
from pathlib import Path

from rclpy.node import Node

from pyplanner.domains.domain import FileDomain
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.task.protocols import StepReport
from pyplanner_ros.executor.fact_store import FactStore
from pyplanner_ros.executor.server import StepServer
from pyplanner_ros.spinning import serve

STEP_S = 0.2


class Forklift:
    """Yours would drive motors in `execute`, and call `facts.update` from its perception."""

    def __init__(self, facts):
        self.facts = facts
        self.has_lost_a_box = False

    def observe(self, deadline):
        return self.facts.state()

    def reset(self, scene, deadline):
        raise PlannerError(ErrorCode.UNKNOWN_SCENE, "A real warehouse cannot be reset.")

    def execute(self, step, *, task_id, deadline):
        deadline.sleep(STEP_S)  # Raises on a cancel, a timeout or a lost planner: stop moving.
        getattr(self, step.action)(*step.arguments["args"])
        return StepReport(self.observe(deadline))

    def move(self, robot, start, end):
        self.facts.update(remove=[("robot_at", robot, start)], add=[("robot_at", robot, end)])
        load = [fact[2] for fact in self.facts.state().facts if fact[:2] == ("carrying", robot)]
        if load and not self.has_lost_a_box:
            self.has_lost_a_box = True
            self.drop(robot, load[0], start)  # The move still reports success.

    def pick(self, robot, box, zone):
        gone = [("box_at", box, zone), ("empty", robot)]
        self.facts.update(remove=gone, add=[("carrying", robot, box)])

    def drop(self, robot, box, zone):
        new = [("box_at", box, zone), ("empty", robot)]
        self.facts.update(remove=[("carrying", robot, box)], add=new)

    def scan(self, robot, box, zone):
        self.facts.update(add=[("scanned", box)])


class ForkliftNode(Node):
    def __init__(self):
        super().__init__("skill_executor")
        facts = FactStore(FileDomain(Path(__file__).parent), backend="forklift")
        self.server = StepServer(self, Forklift(facts), facts=facts)

    def close(self):
        self.server.close()


if __name__ == "__main__":
    sys.exit(serve(ForkliftNode))

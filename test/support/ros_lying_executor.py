"""An executor that reports every step as a success, and changes nothing."""

import sys

from rclpy.node import Node

from pyplanner.core.protocols import StepReport
from pyplanner_ros.executor.server import StepServer
from pyplanner_ros.spinning import serve
from thor_sim_bridge import SimRobot


class Liar(SimRobot):
    def execute(self, step, *, task_id, deadline):
        return StepReport(self.observe(deadline))


def make_node():
    node = Node("skill_executor")
    node.close = StepServer(node, Liar()).close
    return node


if __name__ == "__main__":
    sys.exit(serve(make_node))

"""`python -m pyplanner_ros NODE [--ros-args ...]` runs one node where `ros2 run` does not exist."""

import sys

from pyplanner_ros.main import NODES, run_node

if len(sys.argv) < 2 or sys.argv[1] not in NODES:
    print(f"usage: python -m pyplanner_ros {'|'.join(NODES)} [--ros-args ...]", file=sys.stderr)
    sys.exit(2)
sys.exit(run_node(sys.argv[1], sys.argv[1:]))

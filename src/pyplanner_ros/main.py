"""The entry point of each node's process."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Sequence

from pyplanner_ros.spinning import serve

NODES = {
    "planner": ("planner.node", "PlannerNode"),
    "skill_executor": ("executor.node", "SkillExecutorNode"),
    "goal_checker": ("checker.node", "GoalCheckerNode"),
}


def run_node(name: str, args: Sequence[str] | None = None) -> int:
    """Run one of `NODES` until it is told to stop, and return the exit status."""
    module, factory = NODES[name]
    # Every message imports that package, which loads its code generator if it can: 10 MB.
    sys.modules.setdefault("rosidl_generator_py.generate_py_impl", None)  # type: ignore[arg-type]
    return serve(
        lambda: getattr(importlib.import_module(f"{__package__}.{module}"), factory)(), args
    )

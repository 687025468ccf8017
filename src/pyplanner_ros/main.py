"""The entry point of each node's process."""

from __future__ import annotations

import importlib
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
    return serve(
        lambda: getattr(importlib.import_module(f"{__package__}.{module}"), factory)(), args
    )

"""A script: ``aries_worker.py DOMAIN PROBLEM RESULT.json TIMEOUT_S``. See aries.py."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any


def main(domain: str, problem: str, result: str, timeout_s: str) -> None:
    from unified_planning.io import PDDLReader
    from unified_planning.shortcuts import OneshotPlanner, get_environment

    environment = get_environment()
    environment.credits_stream = None
    environment.error_used_name = False  # HDDL lets a type and a predicate share a name.
    parsed = PDDLReader().parse_problem(domain, problem)
    with OneshotPlanner(name="aries") as planner:
        found = planner.solve(parsed, timeout=float(timeout_s), output_stream=sys.stdout)
    roots = None
    if found.plan is not None:
        steps = {id(action): step for step, action in enumerate(found.plan.action_plan.actions)}
        roots = _children(parsed.task_network, found.plan.decomposition, steps)
    Path(result).write_text(json.dumps({"status": found.status.name, "roots": roots}), "utf-8")


def _children(network: Any, decomposition: Any, steps: dict[int, int]) -> list[dict[str, Any]]:
    entries = []
    for subtask in network.subtasks:
        instance = decomposition.subtasks[subtask.identifier]
        if hasattr(instance, "method"):
            name, values = instance.method.name, instance.parameters
            more: Any = {"children": _children(instance.method, instance.decomposition, steps)}
        else:
            name, values = instance.action.name, instance.actual_parameters
            more = {"step": steps[id(instance)]}
        entries.append({"name": name, "arguments": list(map(str, values)), **more})
    return entries


if __name__ == "__main__":
    main(*sys.argv[1:])

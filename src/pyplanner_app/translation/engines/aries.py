"""Runs Aries through unified-planning, in a process of its own so that limits can end it."""

from __future__ import annotations

import importlib.util
import json
import sys
from pathlib import Path
from typing import Any

from pyplanner import htn
from pyplanner.errors import invalid
from pyplanner.htn import Domain, Problem
from pyplanner.htn.model import all_objects
from pyplanner_app.translation.documents import Document
from pyplanner_app.translation.engines.limits import Budget
from pyplanner_app.translation.source import Spelling
from pyplanner_app.translation.verdict import Grade, Judgement

_ENDINGS = {
    "UNSOLVABLE_PROVEN": (Grade.UNSOLVABLE, "Aries proved that no plan exists."),
    "UNSOLVABLE_INCOMPLETELY": (Grade.UNSOLVABLE, "Aries gave up. That is not a proof."),
    "TIMEOUT": (Grade.LIMIT, "Aries reached its time limit."),
    "MEMOUT": (Grade.LIMIT, "Aries ran out of memory."),
    "UNSUPPORTED_PROBLEM": (Grade.ENGINE_ERROR, "Aries does not support this problem."),
}


def require() -> None:
    """Raise INVALID_REQUEST unless both packages are installed."""
    if not all(map(importlib.util.find_spec, ("unified_planning", "up_aries"))):
        raise invalid("--engine aries needs two packages: pip install unified-planning up-aries")


def search(
    domain: Document[Domain], problem: Document[Problem], budget: Budget, folder: Path
) -> Judgement:
    require()
    # unified-planning's reader is strict about the order of sections, so it gets tidied copies.
    (folder / "domain.hddl").write_text(htn.write_domain(domain.content), encoding="utf-8")
    text = htn.write_problem(problem.content, domain.content)
    (folder / "problem.hddl").write_text(text, encoding="utf-8")
    worker = str(Path(__file__).with_name("aries_worker.py"))
    arguments = ("domain.hddl", "problem.hddl", "result.json", str(budget.remaining_s))
    run = budget.run("aries", (sys.executable, worker, *arguments), folder)
    if run.status:
        last = (run.stderr.strip().splitlines() or [f"exit status {run.status}"])[-1]
        return Judgement(Grade.ENGINE_ERROR, f"unified-planning failed: {last[:300]}")
    result = json.loads((folder / "result.json").read_text(encoding="utf-8"))
    if result["roots"] is None:
        unknown = (Grade.ENGINE_ERROR, f"Aries ended with {result['status']}.")
        return Judgement(*_ENDINGS.get(result["status"], unknown))
    return Judgement.solved(_plan(result["roots"], domain.content, problem.content))


def _plan(roots: list[Any], domain: Domain, problem: Problem) -> htn.Plan:
    """Rebuild the tree, restoring the case that unified-planning drops."""
    tasks, objects = Spelling(domain.signatures), Spelling(all_objects(domain, problem.objects))
    methods = {method.name: method for method in domain.methods}
    method_names = Spelling(methods)
    steps: dict[int, htn.Node] = {}

    def node(entry: dict[str, Any]) -> htn.Node:
        values = [objects.find(value) or value for value in entry["arguments"]]
        if "children" not in entry:
            steps[entry["step"]] = htn.Node((tasks.find(entry["name"]) or entry["name"], *values))
            return steps[entry["step"]]
        method = methods[method_names.find(entry["name"]) or entry["name"]]
        binding = {p.name: value for p, value in zip(method.parameters, values, strict=True)}
        task = tuple(binding.get(term, term) for term in method.task)
        return htn.Node(task, method.name, tuple(map(node, entry["children"])))

    return htn.Plan.in_order(tuple(map(node, roots)), [steps[step] for step in sorted(steps)])

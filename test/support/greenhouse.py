"""The shipped example domain, read once for the HTN tests."""

from pathlib import Path

import pyplanner_app.translation
from pyplanner import htn
from pyplanner_app.translation import documents
from pyplanner_app.translation.source import make_source

FOLDER = Path(pyplanner_app.translation.__file__).parent / "example"
HDDL = documents.read_hddl_domain(FOLDER / "domain.hddl")
PDDL = documents.read_pddl_domain(FOLDER / "domain.pddl")
DOMAIN = HDDL.content

TASKS = "(task1 (repot fig)) (task2 (water fig))"
NETWORK = f"(:htn :parameters () :ordered-subtasks (and {TASKS}))"
GOAL = "(:goal (and (watered fig) (repotted fig)))"
FIG = f"""(define (problem thirsty-fig)
  (:domain greenhouse)
  (:objects door aisle window - bay fig - plant)
  {NETWORK}
  (:init (path door aisle) (path aisle door) (path aisle window) (path window aisle)
    (tap door) (cart-at door) (grows-in fig window))
  {GOAL})
"""
"""A right translation of p02.pddl."""


def edited(text, *edits):
    """Apply (old, new) pairs, each of which must find its text."""
    for old, new in edits:
        assert old in text, old
        text = text.replace(old, new, 1)
    return text


def fig(*edits):
    return htn.parse_problem(edited(FIG, *edits), DOMAIN)


def source(name="p02.pddl", target=DOMAIN):
    return make_source(PDDL, documents.read_pddl_problem(FOLDER / name, PDDL.content), target)

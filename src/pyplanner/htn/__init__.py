"""Total-order HTN planning: an HDDL and PDDL reader, a search, a simulator and a validator.

Facts, tasks and ground actions are all tuples of strings, such as ``("in", "mug", "sink")``.
"""

from pyplanner.htn.conditions import Condition, Fact, Literal, all_of
from pyplanner.htn.engine.failure import DeadEnd, SearchLimitError, UnsolvableError
from pyplanner.htn.engine.search import solve
from pyplanner.htn.findings import Finding, Flaw, ReadError
from pyplanner.htn.model import Domain, Node, Plan, Problem, State
from pyplanner.htn.plan_format import parse_plan, write_plan
from pyplanner.htn.reader.domain import parse_domain
from pyplanner.htn.reader.problem import parse_problem
from pyplanner.htn.simulator import Change, Simulator
from pyplanner.htn.validator import replay, validate
from pyplanner.htn.writer import write_domain, write_problem

__all__ = [
    "Change",
    "Condition",
    "DeadEnd",
    "Domain",
    "Fact",
    "Finding",
    "Flaw",
    "Literal",
    "Node",
    "Plan",
    "Problem",
    "ReadError",
    "SearchLimitError",
    "Simulator",
    "State",
    "UnsolvableError",
    "all_of",
    "parse_domain",
    "parse_plan",
    "parse_problem",
    "replay",
    "solve",
    "validate",
    "write_domain",
    "write_plan",
    "write_problem",
]

"""HTN and classical planning: an HDDL and PDDL reader, searches, a simulator and a validator.

Facts, tasks and ground actions are all tuples of strings, such as ``("in", "mug", "sink")``.
"""

from pyplanner.htn.classical.planner import dead_actions, solve_classical
from pyplanner.htn.conditions import Condition, Fact, Literal, all_of
from pyplanner.htn.derivation import derive_tasks, solve_goal
from pyplanner.htn.engine.failure import DeadEnd, SearchLimitError, UnsolvableError
from pyplanner.htn.engine.search import solve
from pyplanner.htn.findings import Finding, Flaw, ReadError
from pyplanner.htn.model import Domain, Node, Plan, Problem, State
from pyplanner.htn.plan_format import parse_plan, write_plan
from pyplanner.htn.reader.domain import parse_domain
from pyplanner.htn.reader.problem import parse_condition, parse_problem
from pyplanner.htn.simulator import Change, Simulator
from pyplanner.htn.validator import plan_cost, replay, validate
from pyplanner.htn.writer import write_condition, write_domain, write_problem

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
    "dead_actions",
    "derive_tasks",
    "parse_condition",
    "parse_domain",
    "parse_plan",
    "parse_problem",
    "plan_cost",
    "replay",
    "solve",
    "solve_classical",
    "solve_goal",
    "validate",
    "write_condition",
    "write_domain",
    "write_plan",
    "write_problem",
]

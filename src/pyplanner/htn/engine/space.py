"""What every search of one problem shares: its states, its rules and its limits."""

from __future__ import annotations

from collections.abc import Set as AbstractSet
from typing import Protocol

from pyplanner.errors import invalid
from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Condition, Fact, Literal, show
from pyplanner.htn.engine.limits import Ticker
from pyplanner.htn.engine.lookahead import Demand
from pyplanner.htn.engine.program import compile_domain
from pyplanner.htn.engine.queries import compile_test
from pyplanner.htn.engine.universe import Bits, Universe
from pyplanner.htn.model import Domain, Method, Plan, Problem

ROOT: Fact = (" root",)
"""The task whose one method is the problem's task network. No file can spell it."""


class Strategy(Protocol):
    """A search that can be run a little at a time."""

    @property
    def exhausted(self) -> bool:
        """Whether it has nothing left to try."""

    @property
    def advances(self) -> int:
        """How often it has come nearer to the end than ever before."""

    def step(self) -> Plan | None:
        """Try one more choice."""


class Space:
    """A problem, ready to be searched. Raises INVALID_REQUEST if it does not fit the domain."""

    def __init__(
        self,
        domain: Domain,
        problem: Problem,
        ticker: Ticker,
        forbidden: AbstractSet[Fact],
        invariant: Condition,
    ) -> None:
        self.domain, self.problem, self.ticker = domain, problem, ticker
        self.program = compile_domain(domain, ticker.check)
        self.universe = Universe(domain, problem, ticker)
        self.network = self._network()
        self.goal = Demand(*self.universe.bits(c.top_literals(problem.goal)))
        """The goal's own literals, as far as actions change them."""
        rest = (
            part
            for part in c.conjuncts(problem.goal)
            if not (isinstance(part, Literal) and part.fact[0] in domain.fluents)
        )
        self._rest_of_goal = compile_test(c.conjoin(rest), domain.fluents)
        self._forbidden, self._invariant = forbidden, compile_test(invariant, domain.fluents)

    def run(self, action: Fact, state: Bits) -> Bits | None:
        """Give the state after `action`, or None if it cannot or may not run."""
        if action in self._forbidden:
            return None
        after = self.program.actions[action[0]](action, state, self.universe)
        if after is None or self._invariant is None:
            return after
        return after if self._invariant(after, self.universe) else None

    def is_goal(self, state: Bits) -> bool:
        rest = self._rest_of_goal
        return self.goal.met(state) and (rest is None or bool(rest(state, self.universe)))

    def _network(self) -> Method:
        problem = self.problem
        if problem.tasks is None:
            raise invalid("The problem has no task network (:htn).")
        variables = {parameter.name for parameter in problem.parameters}
        for task in problem.tasks:
            signature = self.domain.signatures.get(task[0])
            if signature is None or len(signature) != len(task) - 1:
                raise invalid(f"{show(task)} matches no task of the domain.")
            for term, parameter in zip(task[1:], signature, strict=True):
                if term not in variables and term not in self.universe.members[parameter.type]:
                    raise invalid(
                        f"In {show(task)}, '{term}' is not an object of type {parameter.type}."
                    )
        return Method(
            ROOT[0], problem.parameters, ROOT, problem.constraints, problem.tasks, problem.ordering
        )

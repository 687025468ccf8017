"""Solves an HTN problem: a first try in the order written, then several searches in turn."""

from __future__ import annotations

from collections.abc import Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, takewhile

from pyplanner.deadline import Deadline
from pyplanner.htn.conditions import TRUE, Condition, Fact
from pyplanner.htn.engine import guidance
from pyplanner.htn.engine.analysis import Analysis
from pyplanner.htn.engine.failure import SearchLimitError, UnsolvableError
from pyplanner.htn.engine.interleaving import Interleaving
from pyplanner.htn.engine.limits import QuotaError, Ticker, until_timeout
from pyplanner.htn.engine.program import Program
from pyplanner.htn.engine.progression import Progression
from pyplanner.htn.engine.rewriting import rewrite
from pyplanner.htn.engine.space import Space, Strategy
from pyplanner.htn.engine.tabling import Tabling
from pyplanner.htn.model import Domain, Plan, Problem, is_totally_ordered
from pyplanner.htn.validator import plan_cost

DEFAULT_MAX_NODES = 1_000_000
_FIRST_TRY_TICKS = 30_000
_TURN_TICKS = 2_000
_MAX_EXTRA_TURNS = 64
"""After each round, the search that advances fastest gets more turns, and more in later rounds."""


def solve(
    domain: Domain,
    problem: Problem,
    *,
    deadline: Deadline | None = None,
    forbidden: AbstractSet[Fact] = frozenset(),
    invariant: Condition = TRUE,
    max_nodes: int = DEFAULT_MAX_NODES,
    optimize: bool = False,
) -> Plan:
    """Find a plan that uses no `forbidden` ground action, and keeps `invariant` after each.

    The first try, which solves most problems, takes methods and subtasks in the order written. A
    method's free variables take objects in the order of ``problem.objects``, then the domain's
    constants, with the earliest parameter changing slowest. With `optimize` the search goes on for
    cheaper plans until none is left or a limit is reached. Work is shared out by counting, not by
    the clock, so the same problem gives the same first plan.

    Raises `UnsolvableError` if no plan exists, `SearchLimitError` after `max_nodes` choices, the
    deadline's own error when it passes, and INVALID_REQUEST if the problem does not fit the domain.
    """
    portfolio = _Portfolio(
        Space(domain, problem, Ticker(deadline), forbidden, invariant), max_nodes
    )
    plans = [portfolio.first_plan()]
    if optimize:
        with until_timeout():
            portfolio.improve(plans)
    return replace(plans[-1], nodes_expanded=portfolio.nodes)


@dataclass
class _Account:
    """The ticks that a search has had."""

    search: Strategy
    spent: int = 0
    advanced_at: int = 0

    def pace(self) -> float:
        """Advances a tick, or 0 if the last third of its work brought none."""
        stalled = self.search.exhausted or 3 * self.advanced_at <= 2 * self.spent
        return 0.0 if stalled else self.search.advances / self.spent


class _Portfolio:
    def __init__(self, space: Space, max_nodes: int) -> None:
        self._space, self._max_nodes = space, max_nodes
        self.nodes = 0

    def first_plan(self) -> Plan:
        space = self._space
        tabling = Tabling(space, space.program, space.program.compile(space.network), share=False)
        try:
            with space.ticker.quota(_FIRST_TRY_TICKS):
                if plan := self._take_turns([tabling], tabling):
                    return plan
        except QuotaError:
            program = self._in_order
            tabling = Tabling(space, program, program.methods[space.network.name][0], share=True)
            searches: list[Strategy] = [tabling, *guidance.for_a_first_plan(space, program)]
        else:
            searches = []
        complete: Strategy = tabling
        if not is_totally_ordered(space.domain, space.problem):
            program = self._interleaved
            complete = Interleaving(space, program, guidance.smallest_first(space, program))
            searches.append(complete)
        if plan := self._take_turns(searches, complete):
            return plan
        dead_end = None
        with until_timeout():  # The proof stands, even if there is no time left to explain it.
            dead_end = tabling.dead_end()
        raise UnsolvableError(dead_end, partial_order=complete is not tabling)

    def improve(self, plans: list[Plan]) -> None:
        """Append ever cheaper plans, until the last is the cheapest."""
        space, program = self._space, self._in_order
        searches: list[Progression | Interleaving] = [
            Progression(space, program, guide)
            for guide in guidance.for_a_cheaper_plan(space, program)
        ]
        if not is_totally_ordered(space.domain, space.problem):
            guide = guidance.for_a_cheaper_plan(space, self._interleaved)[-1]
            searches.append(Interleaving(space, self._interleaved, guide))
        while True:
            bound = plan_cost(space.domain, space.problem, plans[-1].actions)
            for search in searches:
                search.bound = bound
            if (plan := self._take_turns(searches, searches[-1])) is None:
                return
            plans.append(plan)

    def _take_turns(self, searches: Sequence[Strategy], complete: Strategy) -> Plan | None:
        """Run `searches` until one has a plan, or the `complete` one has shown that none will."""
        accounts, extra = [_Account(search) for search in searches], 0
        while not complete.exhausted:
            extra = min(extra + 8, _MAX_EXTRA_TURNS)
            leaders = (max(accounts, key=_Account.pace) for _ in range(extra))
            for account in chain(accounts, takewhile(_Account.pace, leaders)):
                if plan := self._turn(account):
                    return plan
        return None

    def _turn(self, account: _Account) -> Plan | None:
        ticker, search = self._space.ticker, account.search
        began, advances = ticker.ticks, search.advances
        while ticker.ticks < began + _TURN_TICKS and not search.exhausted:
            ticker.tick()
            if self.nodes >= self._max_nodes:
                raise SearchLimitError(self._max_nodes)
            self.nodes += 1
            if plan := search.step():
                return plan
        account.spent += ticker.ticks - began
        if search.advances > advances:
            account.advanced_at = account.spent
        return None

    @cached_property
    def _in_order(self) -> Program:
        domain = rewrite(self._space.domain, self._space.network, keep_partial_order=False)
        return Program(Analysis(domain, self._space.ticker.check), reorder=True)

    @cached_property
    def _interleaved(self) -> Program:
        domain = rewrite(self._space.domain, self._space.network, keep_partial_order=True)
        return Program(Analysis(domain, self._space.ticker.check), reorder=True, interleaved=True)

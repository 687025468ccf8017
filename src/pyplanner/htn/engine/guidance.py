"""The orders in which the best-first searches take their choices."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import partial

from pyplanner.htn.conditions import TRUE, Fact
from pyplanner.htn.engine.detours import Detours
from pyplanner.htn.engine.landmarks import Landmarks
from pyplanner.htn.engine.program import Program
from pyplanner.htn.engine.progression import Guidance, Progression
from pyplanner.htn.engine.relaxed_search import RelaxedSearch
from pyplanner.htn.engine.restarts import Restarts
from pyplanner.htn.engine.space import Space, Strategy
from pyplanner.htn.engine.universe import Bits
from pyplanner.htn.engine.viability import Viability
from pyplanner.htn.model import Action, Domain
from pyplanner.htn.simulator import Simulator

_STEPS_PER_GOAL, _STEPS_PER_LANDMARK, _STEPS_PER_ACTION = 30, 10, 8
_RELAXED_TURNS = 2
"""That search has to ground before it starts, and soon gives up where it cannot."""
_RESTARTS = ((40_000, 1), (1_500, 32))
"""Long runs with bindings in order, for long plans; and short, wild ones, for short plans."""
_WEIGHTS = (50.0, 3.0, 1.0)


def for_a_first_plan(space: Space, program: Program) -> list[Strategy]:
    """Make several searches. Each is quick on some domains and lost on others."""
    landmarks, smallest = Landmarks(space), smallest_first(space, program)
    sizes, missing = smallest.estimates, landmarks.missing
    deep = Guidance(lambda *_: 0, sizes, left_recursion=False)
    guides, restarted = [deep._replace(novelty=True), smallest], [deep]
    if any(space.goal):
        for_goals = deep._replace(rank=lambda state, *_: missing(state)), deep._replace(strict=True)
        guides += for_goals
        restarted += for_goals
    if landmarks.facts:
        guides.append(_shortest_detour_first(space, program, landmarks, sizes))
    allows = Viability(program, space.universe).allows

    def if_viable(task: Fact) -> float:
        return sizes[task[0]] if allows(task) else math.inf

    restarted = [guide._replace(ground_estimate=if_viable) for guide in restarted]
    relaxed = RelaxedSearch(space, program, smallest._replace(left_recursion=False))
    return [
        *(Progression(space, program, guide) for guide in guides),
        *(Restarts(space, program, restarted, unit=u, batch=b) for u, b in _RESTARTS),
        *[relaxed] * _RELAXED_TURNS,
    ]


def _shortest_detour_first(
    space: Space, program: Program, landmarks: Landmarks, sizes: Mapping[str, float]
) -> Guidance:
    """Counting the actions so far keeps it out of long ways that reach a few landmarks by luck."""

    def rank(state: Bits, actions: float, steps_left: float) -> float:
        taken = _STEPS_PER_ACTION * actions
        return taken + steps_left + _STEPS_PER_LANDMARK * landmarks.missing(state)

    detours = Detours(program, space.universe, landmarks, sizes)
    return Guidance(rank, sizes, lambda *_: 1.0, detours=detours, novelty=True)


def smallest_first(space: Space, program: Program) -> Guidance:
    """Prefer few goals and then few steps left. No recursion can hold such a search for ever."""
    missing = Landmarks(space).missing
    sizes = _sizes(space, program)
    return Guidance(lambda state, _, size: size + _STEPS_PER_GOAL * missing(state), sizes)


def for_a_cheaper_plan(space: Space, program: Program) -> list[Guidance]:
    """Weighted A*, from nearly greedy to exact."""
    domain = program.domain
    floors = {name: _least_cost(domain, action) for name, action in domain.actions.items()}
    estimates, price = program.analysis.least(floors, 0.0, space.ticker.check), _pricing(space)

    def rank(weight: float, state: Bits, cost: float, estimate: float) -> float:
        return cost + weight * estimate + (weight - 1) * space.goal.missing(state)

    return [Guidance(partial(rank, weight), estimates, price) for weight in _WEIGHTS]


def _sizes(space: Space, program: Program) -> dict[str, float]:
    return program.analysis.least(
        dict.fromkeys(program.domain.actions, 1.0), 1.0, space.ticker.check
    )


def _least_cost(domain: Domain, action: Action) -> float:
    if domain.has_costs:
        amounts = [e.cost for e in action.effects if e.condition == TRUE and not e.variables]
    else:
        amounts = [1.0 if action.duration is None else action.duration]
    return sum(amount for amount in amounts if isinstance(amount, float))


def _pricing(space: Space) -> Callable[[Fact, Bits], float]:
    simulator = Simulator(space.domain, space.problem.objects, tick=space.ticker.tick)
    values = space.problem.values
    conditional = {
        name
        for name, action in space.domain.actions.items()
        if any(effect.cost is not None and effect.condition != TRUE for effect in action.effects)
    }
    known: dict[Fact, float] = {}

    def price(action: Fact, state: Bits) -> float:
        if action[0] in conditional:
            return simulator.cost(space.universe.decode(state), action, values)
        if action not in known:
            known[action] = simulator.cost(frozenset(), action, values)
        return known[action]

    return price

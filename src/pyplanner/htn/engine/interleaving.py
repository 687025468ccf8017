"""The search of partially ordered networks, in which the actions of several tasks may alternate.

A method that does not read the state can as well be chosen just before its first step. So after
such a choice the search stays among the method's subtasks, which loses no plan.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pyplanner.htn.conditions import Fact
from pyplanner.htn.engine.lookahead import Demand
from pyplanner.htn.engine.progression import BestFirst, Point, Trail
from pyplanner.htn.engine.space import ROOT
from pyplanner.htn.engine.universe import Bits
from pyplanner.htn.model import Ordering, predecessors


class _Network(NamedTuple):
    tasks: tuple[Fact, ...]
    waits_for: tuple[int, ...]
    """For each task, a bit for each earlier one that must end before it starts."""
    focus: range
    """The tasks among which the next step is taken."""


class Interleaving(BestFirst[_Network]):
    """Runs or decomposes any task that waits for no other. If it is exhausted, no plan exists."""

    def _start(self) -> Point[_Network]:
        return Point(self._space.universe.start, _Network((ROOT,), (0,), range(1)), 0.0, 0.0, None)

    def _finished(self, network: _Network) -> bool:
        return not network.tasks

    def _successors(self, point: Point[_Network]) -> Iterator[Point[_Network] | None]:
        space, price = self._space, self._guidance.cost
        state, network = point.state, point.network
        for place in (place for place in network.focus if not network.waits_for[place]):
            task = network.tasks[place]
            if task[0] not in space.domain.actions:
                for own in self._program.methods[task[0]]:
                    method, focused = own.method, not self._program.reads_state(own.method)
                    for subtasks in own.instances(task, state, space.universe):
                        after = _replaced(
                            network, place, subtasks, method.ordering, focused=focused
                        )
                        trail = (place, task, method.name, len(subtasks), point.trail)
                        yield self._point(state, after, point.cost, trail)
            elif (reached := space.run(task, state)) is not None:
                cost = point.cost + (price(task, state) if price else 0.0)
                after = _replaced(network, place, (), None, focused=False)
                yield self._point(reached, after, cost, (place, task, None, 0, point.trail))

    def _point(
        self, state: Bits, network: _Network, cost: float, trail: Trail
    ) -> Point[_Network] | None:
        """Make a point, unless no task that is left can bring about some goal that is unmet."""
        self._space.ticker.tick(1 + len(network.tasks) // 2)
        unmet = Demand(self._space.goal.true & ~state, self._space.goal.false & state)
        for task in network.tasks:
            unmet = self._lookahead.before(task, unmet)
        estimate = sum(self._guidance.estimates[task[0]] for task in network.tasks)
        return None if any(unmet) else Point(state, network, cost, estimate, trail)


def _replaced(
    network: _Network, place: int, subtasks: Sequence[Fact], ordering: Ordering, *, focused: bool
) -> _Network:
    """Put `subtasks` in the place of a task that waits for none."""
    size, below = len(subtasks), (1 << place) - 1
    inner = [own << place for own in predecessors(size, ordering)]
    everyone = (1 << size) - 1 << place
    later = [
        own & below | (everyone if own >> place & 1 else 0) | own >> place + 1 << place + size
        for own in network.waits_for[place + 1 :]
    ]
    tasks = (*network.tasks[:place], *subtasks, *network.tasks[place + 1 :])
    focus = range(place, place + size) if focused and size else range(len(tasks))
    return _Network(tasks, (*network.waits_for[:place], *inner, *later), focus)

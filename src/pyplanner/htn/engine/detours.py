"""Estimates how far the tasks that are left must go out of their way to reach the landmarks.

Each landmark is regressed up the hierarchy: from the actions that add it, through the methods that
hold those, with the arguments that this fixes. States are ignored, so no way is overlooked.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence

from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Fact
from pyplanner.htn.engine.landmarks import Landmarks
from pyplanner.htn.engine.program import Program
from pyplanner.htn.engine.universe import Bits, Universe
from pyplanner.htn.model import Method

Steps = tuple[float, ...]
"""For each landmark, the steps that reaching it adds to the smallest decomposition."""
_OPEN = "?"
"""In a pattern, an argument that may be anything."""


class Detours:
    """Relates tasks to landmarks. `sizes` gives the fewest steps that each task takes."""

    def __init__(
        self, program: Program, universe: Universe, landmarks: Landmarks, sizes: Mapping[str, float]
    ) -> None:
        self._domain, self._universe, self._sizes = program.domain, universe, sizes
        self._landmarks = landmarks
        self._uses: dict[str, list[tuple[Method, Fact]]] = {}
        for method in program.domain.methods:
            for subtask in method.subtasks:
                self._uses.setdefault(subtask[0], []).append((method, subtask))
        self._known: dict[Fact, Steps] = {}
        self._patterns: dict[Fact, dict[str, list[tuple[Fact, float]]]] = {}
        self._bits = [universe.bit(fact) for fact in landmarks.facts]
        self.nothing: Steps = (math.inf,) * len(self._bits)
        """What no task at all can reach."""

    def including(self, task: Fact, others: Steps) -> Steps:
        """Give the shortest detours of a ground `task` and of some `others`."""
        if (own := self._known.get(task)) is None:
            own = self._known[task] = tuple(self._to(fact, task) for fact in self._landmarks.facts)
        return tuple(map(min, own, others))

    def total(self, state: Bits, detours: Steps) -> float:
        """Add up the detours to the landmarks that `state` lacks. Infinite at a dead end."""
        wanted = self._landmarks.wanted(state)
        self._universe.ticker.tick(len(detours) // 8)
        return sum([steps for bit, steps in zip(self._bits, detours, strict=True) if wanted & bit])

    def _to(self, fact: Fact, task: Fact) -> float:
        if fact not in self._patterns:
            self._patterns[fact] = self._regress(fact)
        self._universe.ticker.tick()
        patterns = self._patterns[fact].get(task[0], ())
        return next((steps for pattern, steps in patterns if _covers(pattern, task)), math.inf)

    def _regress(self, fact: Fact) -> dict[str, list[tuple[Fact, float]]]:
        """For each task, the arguments with which it may add `fact`, the shortest detour first."""
        found: dict[str, list[tuple[Fact, float]]] = {}
        queue = sorted((0.0, pattern) for pattern in self._achievers(fact))
        while queue:
            steps, pattern = heapq.heappop(queue)
            known = found.setdefault(pattern[0], [])
            self._universe.ticker.tick(1 + len(known) // 4)
            if any(_covers(earlier, pattern) for earlier, _ in known):
                continue
            known.append((pattern, steps))
            for method, subtask in self._uses.get(pattern[0], ()):
                size = 1 + sum(self._sizes[own[0]] for own in method.subtasks)
                if size < math.inf and (caller := self._caller(method, subtask, pattern)):
                    heapq.heappush(queue, (steps + size - self._sizes[caller[0]], caller))
        return found

    def _achievers(self, fact: Fact) -> Iterator[Fact]:
        for action, binding in self._landmarks.achievers(fact):
            yield (action.name, *(binding.get(own.name, _OPEN) for own in action.parameters))

    def _caller(self, method: Method, subtask: Fact, pattern: Fact) -> Fact | None:
        """Give the pattern of the method's task, if its `subtask` can match `pattern`."""
        self._universe.ticker.tick(4)
        pairs = [pair for pair in zip(subtask, pattern, strict=True) if pair[1] != _OPEN]
        pairs += _fixed_by(method.precondition)
        terms, values = zip(*pairs, strict=True)
        binding = c.match_terms([terms], [values])
        members = self._universe.members
        if binding is None or any(
            own.name in binding and binding[own.name] not in members[own.type]
            for own in method.parameters
        ):
            return None
        return tuple(_OPEN if c.is_variable(t) else t for t in c.substitute(method.task, binding))


def _fixed_by(condition: c.Condition) -> Iterator[tuple[str, str]]:
    """Yield each term that `condition` equates with an object, and that object."""
    for literal in c.top_literals(condition):
        if literal.positive and literal.fact[0] == c.EQUALS:
            value, term = sorted(literal.fact[1:], key=c.is_variable)
            if not c.is_variable(value):
                yield term, value


def _covers(pattern: Fact, task: Sequence[str]) -> bool:
    return all(own in (_OPEN, term) for own, term in zip(pattern, task, strict=True))

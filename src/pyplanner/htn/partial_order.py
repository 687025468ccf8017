"""Checks a decomposition against partially ordered methods.

A method's precondition is a step of its own, after all that precedes its task and before all of
its subtasks. Placing each such step as early as it can go leaves the most room for the others.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence

from pyplanner.htn.conditions import match_terms, show
from pyplanner.htn.model import Method, Node, Plan, predecessors

Applies = Callable[[Method, Mapping[str, str], int], bool]
"""Whether a method, so bound, applies after so many actions."""
_Placing = Generator[tuple[Node, int], int | None, int | None]
"""Asks where each child ends if it starts no earlier than a given step, and returns its own end."""


class OrderChecker:
    """Finds where in the sequence of actions each method of a plan can be applied."""

    def __init__(
        self, plan: Plan, methods: Mapping[str, Method], applies: Applies, tick: Callable[[], None]
    ) -> None:
        self._methods, self._applies, self._tick = methods, applies, tick
        self._last = len(plan.steps)
        self._spans = {node: (step, step + 1) for step, node in enumerate(plan.steps)}
        """The first action under each node, and the one after its last."""
        for node in reversed(list(plan.walk())):
            if node.method is not None:
                self._spans[node] = self._span(node)
        self._fault = ""

    def fault(self, root: Node) -> str:
        """Say why `root` cannot be placed. Empty if it can."""
        self._spans[root] = self._span(root)
        stack, answer = [self._place(root, 0)], None
        while stack:
            try:
                stack.append(self._place(*stack[-1].send(answer)))
                answer = None
            except StopIteration as stop:
                stack.pop()
                answer = stop.value
        return self._fault if answer is None else ""

    def _span(self, node: Node) -> tuple[int, int]:
        spans = [(self._last, 0), *(self._spans[child] for child in node.children)]
        return min(first for first, _ in spans), max(end for _, end in spans)

    def _place(self, node: Node, earliest: int) -> _Placing:
        first, end = self._spans[node]
        if first < earliest:
            self._fault = f"{show(node.task)} starts before the tasks that must precede it end"
            return None
        if node.method is None:
            return end
        method, best = self._methods[node.method], None
        waits_for = predecessors(len(method.subtasks), method.ordering)
        self._fault = f"the subtasks of {show(node.task)} do not match {method.name} and its order"
        for children, binding in self._matchings(node, method, waits_for):
            steps = range(earliest, first + 1)
            start = next((step for step in steps if self._applies(method, binding, step)), None)
            if start is None:
                self._fault = f"the method {method.name} does not apply before {show(node.task)}"
                continue
            ends: list[int] = []
            for child, own in zip(children, waits_for, strict=True):
                finish = yield child, max([start, *(e for i, e in enumerate(ends) if own >> i & 1)])
                if finish is None:
                    break
                ends.append(finish)
            else:
                finish = max([start, *ends])
                best = finish if best is None else min(best, finish)
                if best <= max(end, earliest):
                    break
        return best

    def _matchings(
        self, node: Node, method: Method, waits_for: Sequence[int]
    ) -> Iterator[tuple[list[Node], dict[str, str]]]:
        """Yield each way to give every subtask a child, such that the actions keep the order."""
        children, subtasks = sorted(node.children, key=self._spans.__getitem__), method.subtasks
        binding = match_terms([method.task], [node.task])
        if binding is None or len(children) != len(subtasks):
            return
        roles = [
            (task, waits_for[i], [own >> i & 1 for own in waits_for])
            for i, task in enumerate(subtasks)
        ]
        pending: list[tuple[list[int], dict[str, str]]] = [([], binding)]
        while pending:
            self._tick()
            chosen, binding = pending.pop()
            if (slot := len(chosen)) == len(subtasks):
                yield [children[index] for index in chosen], binding
                continue
            before = (children[index] for i, index in enumerate(chosen) if waits_for[slot] >> i & 1)
            earliest = max((self._spans[child][1] for child in before), default=0)
            # Subtasks that nothing tells apart take their children in one order only.
            twin = max((n for i, n in enumerate(chosen) if roles[i] == roles[slot]), default=-1)
            for index in reversed(range(twin + 1, len(children))):
                if index not in chosen and self._spans[children[index]][0] >= earliest:
                    grown = match_terms([subtasks[slot]], [children[index].task], binding)
                    if grown is not None:
                        pending.append(([*chosen, index], grown))

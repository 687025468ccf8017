"""Making a plan shorter: nearer objects that are just as good, and no steps that cancel out."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence

from pyplanner.goals import Condition, Thing
from pyplanner.household.goal_checker.matching import Binding
from pyplanner.household.goal_checker.quantifiers import rivals
from pyplanner.household.model import action_model
from pyplanner.htn import Fact, Problem, Simulator
from pyplanner.world import WorldObject

_MOST_TRIALS = 300
_WORTH_A_CHANGE_M = 0.01

Equals = Mapping[Thing, Sequence[WorldObject]]


def nearest_instances(
    binding: Binding,
    conditions: Sequence[Condition],
    equals: Equals,
    length_m: Callable[[Binding], float],
) -> Binding:
    """Exchange objects for their `equals`, a condition at a time, while the walk gets shorter."""
    choices = [things for c in conditions if (things := [t for t in c.things if t in equals])]
    best_m, trials, settled = length_m(binding) if choices else 0.0, 0, 0
    for things in itertools.cycle(choices):
        settled += 1
        for other in itertools.islice(_variants(binding, things, equals), _MOST_TRIALS - trials):
            trials += 1
            if (other_m := length_m(other)) < best_m - _WORTH_A_CHANGE_M:
                binding, best_m, settled = other, other_m, 1
        if settled >= len(choices):
            break
    return binding


def _variants(binding: Binding, things: Sequence[Thing], equals: Equals) -> Iterator[Binding]:
    """The binding with at most one object of each of these descriptions exchanged."""
    if not things:
        yield binding
        return
    thing, bound = things[0], binding[things[0]]
    taken = {
        obj.object_id
        for other, objects in binding.items()
        for obj in objects
        if obj.pickupable or other == thing or rivals(thing, other)
    }
    spare = [obj for obj in equals[thing] if obj.object_id not in taken]
    slots = [n for n, obj in enumerate(bound) if obj in equals[thing]]
    exchanged = ((*bound[:n], obj, *bound[n + 1 :]) for n in slots for obj in spare)
    for objects in (bound, *exchanged):
        yield from _variants(binding | {thing: objects}, things[1:], equals)


def cancelling(actions: Sequence[Fact], stages: Sequence[int], problem: Problem) -> set[int]:
    """The indices of neighbouring actions of one stage after which the state is as before them.

    Shutting the fridge and opening it again is such a pair. Running the microwave is not.
    """

    def may_cancel(first: int, second: int) -> bool:
        one, other = actions[first], actions[second]
        same_object = one[1:2] == other[1:2] and "navigate" not in (one[0], other[0])
        return same_object and stages[first] == stages[second]

    if not any(itertools.starmap(may_cancel, itertools.pairwise(range(len(actions))))):
        return set()
    simulator, state = Simulator(action_model(), problem.objects), problem.init
    kept: list[tuple[int, frozenset[Fact]]] = []
    for index, action in enumerate(actions):
        before, state = state, simulator.apply(state, action)
        if kept and may_cancel(kept[-1][0], index) and kept[-1][1] == state:
            kept.pop()
        else:
            kept.append((index, before))
    return set(range(len(actions))).difference(index for index, _ in kept)

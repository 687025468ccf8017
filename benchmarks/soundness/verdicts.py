"""Compares the goal checker's verdicts with a brute-force reading, on random states and goals.

The oracle shares no code with the checker. It has its own model of a state, and tries every choice
of objects and of moments against the meaning that docs/goals.md gives. Exits 1 on a disagreement.
"""

from __future__ import annotations

import argparse
import itertools
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pyplanner.goals import Condition, Predicate, Thing, describe_goal
from pyplanner.household.goal_checker.tracker import GoalTracker
from pyplanner.world import WorldObject, WorldState

P = Predicate
# A thing can lie only in a type that comes after its own.
TYPES = ("Fork", "Apple", "Cup", "Bowl", "Drawer", "Shelf")
PORTABLE, HOLDERS = TYPES[:4], TYPES[2:]
HAND = "hand"
FLAGS = {P.OPEN: ("Drawer",), P.FILLED: ("Cup", "Bowl"), P.CLEAN: ("Cup", "Bowl")}


@dataclass(frozen=True)
class State:
    place: dict[str, str]
    """What each object lies directly in: another object, `HAND`, or nothing."""
    true: frozenset[tuple[Predicate, str]]


Choice = dict[Thing, tuple[str, ...]]


def type_of(key: str) -> str:
    return key.split("|")[0]


def draw_states(rng: random.Random) -> list[State]:
    keys = [f"{name}|{n}" for name in TYPES for n in range(rng.choice((0, 1, 2, 2, 3, 3)))]

    def somewhere(key: str) -> str:
        outer = [k for k in keys if TYPES.index(type_of(k)) > max(1, TYPES.index(type_of(key)))]
        return rng.choice(outer) if outer and type_of(key) in PORTABLE else ""

    flags = [(flag, key) for flag, types in FLAGS.items() for key in keys if type_of(key) in types]
    flags += [(P.HEATED, key) for key in keys if type_of(key) == "Apple"]
    true = frozenset(flag for flag in flags if rng.random() < 0.5)
    states = [State({key: somewhere(key) for key in keys}, true)]
    for _ in range(rng.randrange(4)):
        place = {k: somewhere(k) if at == HAND else at for k, at in states[-1].place.items()}
        if portable := [key for key in keys if type_of(key) in PORTABLE]:
            moved = rng.choice(portable)
            place[moved] = rng.choice((HAND, somewhere(moved)))
        states.append(State(place, states[-1].true ^ set(rng.sample(flags, min(1, len(flags))))))
    return states


def draw_goal(rng: random.Random, keys: Sequence[str]) -> tuple[Condition, ...]:
    drawn: list[Thing] = []

    def thing(types: Sequence[str]) -> Thing:
        if (known := [t for t in drawn if set(t.types) <= set(types)]) and rng.random() < 0.6:
            again = rng.choice(known)
            return again if rng.random() < 0.6 else replace(again, tag=rng.randrange(3))
        names = tuple(rng.sample(types, 2 if len(types) > 1 and rng.random() < 0.25 else 1))
        ids = [k for k in keys if type_of(k) in names and rng.random() < 0.6]
        amount = rng.choice((1, 1, 1, 1, 2, 2, 3, 0, 0))
        narrowed = tuple(ids) if rng.random() < 0.2 else ()
        drawn.append(Thing(names, narrowed, amount or 1, not amount, rng.choice((0, 0, 0, 1))))
        return drawn[-1]

    goal, stage, staged = [], 0, rng.random() < 0.35
    for _ in range(rng.choice((1, 1, 2, 2, 3))):
        others = (P.OPEN, P.HELD) if staged else (*FLAGS, P.HELD, P.HEATED)
        predicate = P.IN if rng.random() < 0.65 else rng.choice(others)
        subject = thing(("Apple",) if predicate is P.HEATED else FLAGS.get(predicate, PORTABLE))
        target = thing(HOLDERS) if predicate is P.IN else None
        goal.append(Condition(predicate, subject, target, "", rng.random() < 0.3, stage))
        stage += staged and rng.random() < 0.8
    return tuple(goal)


def as_world(state: State, sequence: int, rng: random.Random) -> WorldState:
    """The state as AI2-THOR would report it, which may list a containment from one end alone."""
    from_below = {key: rng.random() < 0.7 for key in state.place}
    objects = [
        WorldObject(
            key,
            type_of(key),
            pickupable=type_of(key) in PORTABLE,
            receptacle=type_of(key) in HOLDERS,
            dirtyable=type_of(key) in FLAGS[P.CLEAN],
            is_picked_up=at == HAND,
            is_open=(P.OPEN, key) in state.true,
            is_filled_with_liquid=(P.FILLED, key) in state.true,
            is_dirty=type_of(key) in FLAGS[P.CLEAN] and (P.CLEAN, key) not in state.true,
            temperature="Hot" if (P.HEATED, key) in state.true else "RoomTemp",
            parent_receptacles=(at,) if at in state.place and from_below[key] else (),
            receptacle_object_ids=tuple(
                k for k, holder in state.place.items() if holder == key and not from_below[k]
            ),
        )
        for key, at in state.place.items()
    ]
    rng.shuffle(objects)
    return WorldState(tuple(objects), sequence=sequence)


class Oracle:
    def __init__(self, goal: Sequence[Condition], states: Sequence[State]) -> None:
        self._goal, self._states = goal, states

    def met(self) -> bool:
        stages = sorted({c.stage for c in self._goal})
        last = len(self._states) - 1
        timings = list(itertools.combinations_with_replacement(range(last + 1), len(stages) - 1))
        return any(
            all(
                self._holds(condition, choice, moment)
                for stage, moment in zip(stages, (*moments, last), strict=True)
                for condition in self._in_force(stage)
            )
            for choice in self._choices()
            for moments in timings
        )

    def _fitting(self, thing: Thing) -> list[str]:
        keys = (key for key in self._states[0].place if type_of(key) in thing.types)
        return [key for key in keys if not thing.ids or key in thing.ids]

    def _choices(self) -> Iterator[Choice]:
        things = {c.subject for c in self._goal} | {c.target for c in self._goal if not c.negated}
        named = [thing for thing in things if thing]
        for groups in itertools.product(*map(self._groups, named)):
            choice = dict(zip(named, groups, strict=True))
            pairs = itertools.combinations((t for t in named if not t.every), 2)
            if not any(a.tag != b.tag and set(choice[a]) & set(choice[b]) for a, b in pairs):
                yield choice

    def _groups(self, thing: Thing) -> list[tuple[str, ...]]:
        """Sets of any size from `count` up: "a fork in every drawer" takes more than one fork."""
        keys = self._fitting(thing)
        sizes = range(max(1, len(keys) if thing.every else thing.count), len(keys) + 1)
        spread = _is_spread(thing, self._goal)
        return [g for n in sizes[: None if spread else 1] for g in itertools.combinations(keys, n)]

    def _in_force(self, stage: int) -> Iterator[Condition]:
        for c in self._goal:
            since = [later for later in self._goal if c.stage < later.stage <= stage]
            if c.stage <= stage and not any(_lapses(c, later) for later in since):
                yield c

    def _holds(self, c: Condition, choice: Choice, moment: int) -> bool:
        assert c.subject
        state, subjects = self._states[moment], choice[c.subject]
        if c.target is None:
            return all(self._is(c.predicate, key, moment) != c.negated for key in subjects)
        if c.negated:
            return not any(_inside(state, s, t) for s in subjects for t in self._fitting(c.target))
        places = choice[c.target]
        each = c.subject.count if c.target.every and not c.subject.every else 1
        slots = [place for place in places for _ in range(each)]
        return all(any(_inside(state, s, place) for place in places) for s in subjects) and any(
            all(_inside(state, s, place) for s, place in zip(order, slots, strict=True))
            for order in itertools.permutations(subjects, len(slots))
        )

    def _is(self, predicate: Predicate, key: str, moment: int) -> bool:
        if predicate is P.HELD:
            return self._states[moment].place[key] == HAND
        first = 0 if predicate is P.HEATED else moment
        return any((predicate, key) in state.true for state in self._states[first : moment + 1])


def _is_spread(thing: Thing, goal: Sequence[Condition]) -> bool:
    places = [c.target for c in goal if c.subject == thing and c.target and not c.negated]
    rest = [c for c in goal if c.subject != thing]
    return any(place.every or place.count > 1 or _is_spread(place, rest) for place in places)


def _inside(state: State, key: str, holder: str) -> bool:
    at = state.place[key]
    return at == holder or (at in state.place and _inside(state, at, holder))


def _lapses(earlier: Condition, later: Condition) -> bool:
    """What is in the hand need not stay there, nor what a later stage may move or open."""
    one, other = earlier.subject, later.subject
    assert one and other
    by_id = one.ids and other.ids
    overlap = set(one.ids) & set(other.ids) if by_id else set(one.types) & set(other.types)
    same_aspect = (earlier.predicate is P.OPEN) == (later.predicate is P.OPEN)
    return earlier.predicate is P.HELD or bool(same_aspect and overlap and one.tag == other.tag)


def compare(seed: str) -> tuple[bool, bool, str]:
    """The oracle's verdict on one case, the checker's, and the case in words."""
    rng = random.Random(seed)
    states = draw_states(rng)
    goal = draw_goal(rng, list(states[0].place))
    tracker = GoalTracker(goal)
    for sequence, state in enumerate(states):
        tracker.observe(as_world(state, sequence, rng))
    truth, verdict = Oracle(goal, states).met(), tracker.verdict().met
    case = "" if truth == verdict else f"{describe_goal(goal)}\n  {goal}\n  {states}"
    return truth, verdict, case


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    counts: Counter[tuple[bool, bool]] = Counter()
    for number in range(args.cases):
        truth, verdict, case = compare(f"{args.seed}/{number}")
        counts[truth, verdict] += 1
        if case:
            print(f"Case {number}: the oracle says {truth}, the checker {verdict}: {case}")
    print(f"{args.cases} cases in {time.process_time():.0f} s of CPU time")
    print(f"agreed: {counts[True, True]} met, {counts[False, False]} not met")
    print(f"false successes: {counts[False, True]}, missed successes: {counts[True, False]}")
    sys.exit(bool(counts[False, True] or counts[True, False]))


if __name__ == "__main__":
    main()

"""Conditions in plain English."""

from __future__ import annotations

from dataclasses import replace

from pyplanner.core.conditions import Condition, Goal, Predicate, Thing
from pyplanner.world import kinds
from pyplanner.world.ids import type_hint

_STATES = {
    Predicate.HELD: ("held", "not held"),
    Predicate.OPEN: ("open", "closed"),
    Predicate.SWITCHED_ON: ("on", "off"),
    Predicate.CLEAN: ("clean", "dirty"),
    Predicate.NEAR: ("within the robot's reach", "out of the robot's reach"),
    Predicate.USED_UP: ("used up", "not used up"),
}


def _types(thing: Thing) -> tuple[str, ...]:
    return thing.types or tuple(dict.fromkeys(type_hint(key) or "Object" for key in thing.ids))


def _plural(noun: str) -> str:
    if noun.endswith(("fe", "lf")):
        return noun.rstrip("e")[:-1] + "ves"
    if noun.endswith(("ss", "x", "ch", "sh", "ato")):
        return noun + "es"
    return noun if noun.endswith("s") else noun + "s"


def noun_phrase(thing: Thing, *, known: bool = False) -> str:
    """ "a mug", "2 apples", "every book"; with `known`, "the mug"."""
    nouns = [kinds.words(name) for name in _types(thing)]
    if thing.count > 1 and not thing.every:
        nouns = [_plural(noun) for noun in nouns]
    noun = " or ".join(nouns) if len(nouns) < 3 else f"{', '.join(nouns[:-1])} or {nouns[-1]}"
    if thing.every:
        return f"every {noun}"
    if thing.count > 1:
        return f"{'the ' if known else ''}{thing.count} {noun}"
    if thing.tag:
        return f"{'the other' if known else 'another'} {noun}"
    if known or len(thing.ids) == 1 or noun.endswith(("s", "bread", "lettuce", "paper", "foil")):
        return f"the {noun}"
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def describe(condition: Condition, known: frozenset[Thing] = frozenset()) -> str:
    """One condition as a clause. Things in `known` have been mentioned before."""
    subject, target, predicate = condition.subject, condition.target, condition.predicate
    no = "not " if condition.negated else ""
    if predicate is Predicate.FORMULA:
        return f"(not {condition.value})" if no else condition.value
    if subject is None:
        return f"the robot is {no}{condition.value}"
    if predicate is Predicate.NEAR and condition.value:
        return f"the robot is {no}in {condition.value}"
    place = noun_phrase(target, known=target in known) if target else ""
    if target and predicate is Predicate.IN:
        state = f"{no}{kinds.kind(_types(target)[0]).preposition} {place}"
    elif predicate is Predicate.FACT:
        state = f"{no}{condition.value.replace('-', ' ')} {place}".rstrip()
    elif predicate is Predicate.POURED:
        state = f"{no}poured out" + (f" at {place}" if place else "")
    elif predicate is Predicate.FILLED:
        liquid = condition.value
        state = f"{no}filled with {liquid}" if liquid else "empty" if no else "filled"
    elif predicate is Predicate.SLICED and _types(subject) == ("Egg",):
        state = f"{no}cracked"
    elif predicate in _STATES:
        state = _STATES[predicate][condition.negated]
    else:
        state = no + predicate.value
    several = subject.count > 1 or _types(subject)[-1] in ("Blinds", "Boots", "Curtains")
    verb = "are" if several and not subject.every else "is"
    return f"{noun_phrase(subject, known=subject in known)} {verb} {state}"


def describe_each(goal: Goal) -> list[str]:
    """One clause a condition, with "the" for what an earlier one introduced."""
    clauses = []
    known: frozenset[Thing] = frozenset()
    for condition in goal:
        said = _as_piece(condition, goal)
        clauses.append(describe(said, known))
        known = known.union(said.things)
    return clauses


def _as_piece(condition: Condition, goal: Goal) -> Condition:
    """Once a thing is sliced, the goal's other conditions on it are about its pieces."""
    thing = condition.subject
    about = [c for c in goal if c.subject == thing and not c.negated]
    cuts = [c for c in about if c.predicate is Predicate.SLICED and c.stage <= condition.stage]
    if thing is None or not cuts or len(cuts) == len(about):
        return condition
    if condition in cuts:
        return replace(condition, subject=replace(thing, count=1))
    pieces = tuple(kinds.kind(name).piece or name for name in _types(thing))
    return replace(condition, subject=replace(thing, types=pieces, ids=()))


def describe_goal(goal: Goal) -> str:
    """A whole goal as one sentence, with "then" between its stages."""
    ordered = tuple(sorted(goal, key=lambda condition: condition.stage))
    stages: dict[int, list[str]] = {}
    for condition, clause in zip(ordered, describe_each(ordered), strict=True):
        stages.setdefault(condition.stage, []).append(clause)
    return "; then ".join(" and ".join(clauses) for clauses in stages.values())

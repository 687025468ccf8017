"""Which of the clauses that command nothing may be set aside."""

from __future__ import annotations

from collections.abc import Sequence

from pyplanner.language.clause_roles import Part, Role
from pyplanner.language.patterns import spoken
from pyplanner.language.vocabulary import Exchange, Vocabulary


def without_retracted(parts: Sequence[Part], exchange: Exchange) -> list[Part]:
    """What follows the last "never mind"."""
    for at in reversed(range(len(parts))):
        if parts[at].role is Role.RETRACTION:
            if taken_back := [part for part in parts[:at] if part.role is Role.COMMAND]:
                exchange.note(f"'{spoken(taken_back[-1].said)}' was taken back.")
            return list(parts[at + 1 :])
    return list(parts)


def weigh(parts: list[Part], vocabulary: Vocabulary) -> list[Part]:
    """Make a constraint of each remark that may bear on the commands; add what others imply."""
    patterns = vocabulary.patterns
    commands = "".join(part.text for part in parts if part.role is Role.COMMAND)
    implied: list[str] = []
    commanded = False
    for part in parts:
        commanded |= part.role is Role.COMMAND
        if part.role is Role.FRAGMENT:
            explains = not commanded or patterns.find("{reason} $", part.joint)
            idle = explains and not patterns.find("(^ _ {object} | {time} | {name})", part.text)
            part.role = Role.REMARK if idle else Role.CONSTRAINT
        if part.role is not Role.REMARK:
            continue
        if fault := patterns.find("(the|my|our|that|this) <{name}> {fault}", part.text):
            implied.append(f"the {fault[1]}is broken ")
        elif _bears(part, commands, vocabulary, follows=commanded):
            part.role = Role.CONSTRAINT
        elif owned := patterns.find("(the|that|this|those) <{name}> {ownership}", part.text):
            named = _is_named(owned[1], commands, vocabulary)
            implied += [] if named else [f"do not touch the {owned[1]}"]
        elif not patterns.find("{reassurance}", part.text):
            # Nobody knows what "the microwave gave up the ghost" means, so the plan keeps off it.
            implied += [
                f"do not use the {name} "
                for name in patterns.compile("(the|my|our|that|this) <{name}>").findall(part.text)
                if "means" in vocabulary.traits(name)
                and not _is_named(name, commands, vocabulary)
                and not patterns.find(f"{{preposition}} _ {name[1:]}", part.text)
            ]
    stated = [Part(". ", text, Role.CONSTRAINT, text) for text in dict.fromkeys(implied)]
    return parts + stated if commands else parts


def _bears(part: Part, commands: str, vocabulary: Vocabulary, *, follows: bool) -> bool:
    find, text = vocabulary.patterns.find, part.text
    if find("{bearing}", text) or (follows and find("{second_thought}", part.said)):
        return True
    if find("{quantifier}", commands) and find("({name}|one|ones|some|those|except)", text):
        return True
    if not find("{reason} $", part.joint) and find("{hidden_request}", text):
        return not find("{own_purpose}", text)
    if find("^ (i am|we are) [_] (in|on|at) the _ [_] $", text) and find("(me|us|here)", commands):
        return True
    placed = find("^ the <{name}> (is|are) {preposition} {thing} $", text)
    return bool(placed and (_is_named(placed[1], commands, vocabulary)))


def _is_named(name: str, commands: str, vocabulary: Vocabulary) -> bool:
    """Whether the commands speak of the thing, by any of its names, or of a verb like it."""
    traits = vocabulary.traits(name)
    return any(
        word == name.strip("@ ") or (word.startswith("@") and vocabulary.traits(word) == traits)
        for word in commands.split()
    )

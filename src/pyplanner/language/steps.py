"""Commands given step by step: what "it", "the other" and "the same" stand for, and the route."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from pyplanner.language.clause_roles import Part, Role
from pyplanner.language.vocabulary import Vocabulary


@dataclass
class _Thread:
    """What the request has been about so far."""

    announced: str = ""  # a thing that was spoken of, and that no command has taken up yet
    theme: str = ""  # the name of the thing that is being handled
    place: str = ""  # where it was last sent
    reached: str = ""  # a thing with a switch that the last command went to
    round: list[str] = field(default_factory=list)  # the commands that have handled it


def connect(parts: Sequence[Part], vocabulary: Vocabulary) -> None:
    """Write out, in each command, whatever it takes from a clause that the grammar will not see."""
    patterns, thread = vocabulary.patterns, _Thread()
    for at, part in enumerate(parts):
        later = [one for one in parts[at + 1 :] if one.role is Role.COMMAND]
        again = patterns.find("^ {likewise}", part.said) if thread.place else None
        if again:
            part.role, part.text = Role.COMMAND, _again(part.said, thread, vocabulary)
        elif not later and _is_last_stop(part, thread, vocabulary):
            part.role, part.text = Role.COMMAND, f"put it to {part.text}"
        elif part.role is Role.COMMAND and _is_route(part, vocabulary, last=not later):
            part.role = Role.REMARK
        elif part.role is Role.COMMAND:
            part.text = _spelled_out(part.text, thread, vocabulary)
            _follow(part.text, thread, vocabulary)
        elif part.role in (Role.REMARK, Role.FRAGMENT):
            announced = _announced(part, thread, vocabulary)
            things = patterns.compile("{name}").findall(part.text)
            rivals = any("portable" in vocabulary.traits(one) for one in things)
            thread.announced = announced or ("" if rivals else thread.announced)
            taken_up = later and patterns.find("{pronoun}", later[0].text)
            if part.role is Role.FRAGMENT and announced and taken_up:
                part.role = Role.PLEASANTRY
        elif part.role is Role.CONSTRAINT and patterns.find("{name}", part.text):
            thread.announced = ""  # The grammar will see that clause, and take its thing.


def _is_last_stop(part: Part, thread: _Thread, vocabulary: Vocabulary) -> bool:
    """ "Wash the mug. Then the cabinet": a place by itself, for a thing that has none yet."""
    find, traits = vocabulary.patterns.find, vocabulary.traits(part.text)
    if part.role is not Role.FRAGMENT or not thread.theme or thread.place:
        return False
    is_place = "holder" in traits and traits.isdisjoint(("portable", "means"))
    return is_place and bool(find("^ {thing} $", part.text) and find("{mark} [then] $", part.joint))


def _is_route(part: Part, vocabulary: Vocabulary, *, last: bool) -> bool:
    """Whether it says only how to get there, which the robot plans for itself."""
    find = vocabulary.patterns.find
    if last and not find("^ {staying}", part.text):  # A last "turn left" is a command of its own.
        return False
    if (named := find("{name}", part.text)) and "portable" in vocabulary.traits(named[0]):
        return bool(find("(keep|holding)", part.text) and find("^ {route} $", part.text))
    return any(find("^ [{opener}+] {route} $", text) for text in (part.text, part.said))


def _announced(part: Part, thread: _Thread, vocabulary: Vocabulary) -> str:
    """The thing that a following "it" would mean, if the clause leaves no doubt of it."""
    patterns = vocabulary.patterns
    if part.role is Role.FRAGMENT:
        alone = patterns.find("^ [{thing} [,]] <{thing} [and {thing}]> $", part.text)
        return alone[1] if alone else ""
    named = patterns.compile("<[{preposition}]> <{thing}>").findall(part.text)
    known = [(link, one) for link, one in named if vocabulary.traits(one)]
    portable = [(link, one) for link, one in known if "portable" in vocabulary.traits(one)]
    fresh = not (thread.theme or thread.announced)
    # "The pen is in the box" is about the pen, and "the stain on that box" about the box.
    things = (
        [one for link, one in portable if link in ("", "with ")]
        or [one for _, one in portable if fresh]
        or [one for link, one in known if fresh and not link]
    )
    if thread.theme and not (part.opens_sentence and patterns.find("^ {announcing}", part.text)):
        return ""
    if len(things) == 2 and f"{things[0]}and {things[1]}" in part.text:
        return f"{things[0]}and {things[1]}"
    if len({one.split()[-1] for one in things}) != 1:
        return ""
    if patterns.find("and (a second|another) [one]", part.text):
        return f"two {things[0].split()[-1]} "
    return str(things[0])


def _spelled_out(text: str, thread: _Thread, vocabulary: Vocabulary) -> str:
    patterns = vocabulary.patterns
    pronoun = patterns.find("^ {verb} [{particle}] <{pronoun}> {after_object}", text)
    if pronoun and thread.reached and patterns.find("^ {switch_verb}", text):
        text = _replaced(pronoun, thread.reached)
    elif pronoun and thread.announced:
        thing = thread.announced
        if patterns.find("^ (one|the first)", pronoun[1]):
            thing = f"one {_singular(thing.split()[-1], vocabulary)}"
        text = _replaced(pronoun, thing)
    elif (
        thread.announced
        and not thread.theme
        and (there := patterns.find("{destination} <it|there> $", text))
    ):
        text = _replaced(there, thread.announced)
    thread.announced = ""
    if (
        thread.theme
        and not patterns.find("{same_place} $", text)
        and (other := patterns.find("<{another}> {after_object}", text))
    ):
        text = _replaced(other, f"another {thread.theme}")
    if thread.place and (there := patterns.find("<{same_place}> $", text)):
        text = _replaced(there, thread.place)
    return text


def _singular(name: str, vocabulary: Vocabulary) -> str:
    forms = (name.removesuffix("s"), name.removesuffix("es"), name)
    return next(one for one in forms if vocabulary.traits(one) == vocabulary.traits(name)) + " "


def _follow(text: str, thread: _Thread, vocabulary: Vocabulary) -> None:
    patterns = vocabulary.patterns
    theme = patterns.find("^ {verb} [{particle}|for] {modifiers} <{name}>", text)
    if theme and "portable" in vocabulary.traits(theme[1]):
        if theme[1] != thread.theme or thread.place:
            thread.round = []
        thread.theme = theme[1]
    thread.round.append(text)
    reached = patterns.find("({going} (to|for|towards|toward)|find|locate) <{thing}> $", text)
    thread.reached = reached[1] if reached and "switch" in vocabulary.traits(reached[1]) else ""
    if place := patterns.find("^ {placing} * <{destination} {thing}>", text):
        thread.place = place[1]


def _again(said: str, thread: _Thread, vocabulary: Vocabulary) -> str:
    """ "Then the other", "do the same with the fork": the last round, for another thing."""
    named = vocabulary.patterns.find("<{thing}>", said)
    thing = named[1] if named else f"another {thread.theme}"
    return for_another(". ".join(thread.round), thread.theme, thing, vocabulary)


def for_another(commands: str, theme: str, thing: str, vocabulary: Vocabulary) -> str:
    """The same commands about `thing`, where they were about the name `theme`."""
    mentions = iter([thing])

    def swapped(found: re.Match[str]) -> str:
        if found[3] != theme:
            return found[0]
        new = next(mentions, "it ")
        plain = vocabulary.patterns.find("^ <{determiner}> <{name}> $", new)
        return plain[1] + found[2] + plain[2] if plain else new  # "A cold apple" stays cold.

    return vocabulary.patterns.compile("<[{determiner}+]> <{modifiers}> <{name}>").sub(
        swapped, commands
    )


def _replaced(found: re.Match[str], words: str) -> str:
    return found.string[: found.start(1)] + words + found.string[found.end(1) :]

"""Writing out a request's commands, so that none depends on a clause that the grammar won't see."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from pyplanner.language.chunks import Kind, chunks
from pyplanner.language.clause_roles import Part, Role
from pyplanner.language.frames import frames
from pyplanner.language.referents import Referent, Referents, UnresolvedError
from pyplanner.language.steps import Command, Steps
from pyplanner.language.vocabulary import Exchange, Vocabulary
from pyplanner.language.word_regex import Match


def write_out(parts: list[Part], vocabulary: Vocabulary, exchange: Exchange) -> None:
    """Give each command its plain words. One that another has taken in is left with none."""
    referents = Referents(vocabulary, exchange)
    steps, announced = Steps(vocabulary, referents), dict[int, Referent | None]()
    for steps.clause, part in enumerate(parts):
        if part.role in (Role.COMMAND, Role.TOPIC):
            before = len(steps.commands)
            if not (followed := _is_followed(part, steps, vocabulary)) and part.role is Role.TOPIC:
                announced[steps.clause] = None
            elif not followed:
                _keep_as_said(part, steps, referents, vocabulary)
            elif part.role is Role.TOPIC and len(steps.commands) == before:
                announced[steps.clause] = referents.theme
            part.role = Role.COMMAND
        elif part.role is Role.FRAGMENT and vocabulary.patterns.match(
            "{unknown_command}", part.text
        ):
            referents.forget()
        elif part.role in (Role.REMARK, Role.FRAGMENT):
            referents.hear(part.text)
        elif part.role is Role.CONSTRAINT and vocabulary.patterns.match("{condition}", part.text):
            referents.forget()  # The grammar will see that clause, and take its thing.
    conditional = any(vocabulary.patterns.match("{condition}", part.text) for part in parts)
    commands = steps.commands if conditional else _needed(steps.commands, referents, vocabulary)
    wording = _Wording(referents)
    in_order = _in_order(parts, commands)
    parts[:] = [part for _, part in in_order]
    for at, part in in_order:
        if at in announced and not _is_taken_up(announced[at], steps.commands, vocabulary):
            part.role, part.text = Role.FRAGMENT, part.said
        elif part.role is Role.COMMAND:
            part.text = "and ".join(wording.of(one) for one in commands if one.clause == at)
        elif part.role is not Role.PLEASANTRY:
            wording.last = None


def _in_order(parts: Sequence[Part], commands: Sequence[Command]) -> list[tuple[int, Part]]:
    """The numbered clauses, with "it needs washing first" ahead of the command before it."""
    ordered, clauses = list(enumerate(parts)), sorted({command.clause for command in commands})
    for before, at in itertools.pairwise(clauses):
        if parts[at].said.endswith(" first "):
            parts[before].joint = ". then "
            ordered.insert([number for number, _ in ordered].index(before), ordered.pop(at))
    return ordered


def _is_followed(part: Part, steps: Steps, vocabulary: Vocabulary) -> bool:
    before, found = len(steps.commands), frames(part.text, vocabulary)
    try:
        for frame in found:
            steps.follow(frame)
    except UnresolvedError:
        del steps.commands[before:]
        return False
    return bool(found)


def _keep_as_said(part: Part, steps: Steps, referents: Referents, vocabulary: Vocabulary) -> None:
    """The grammar gets the clause whole, but for a first "it" that only a remark explains."""
    verb, *others = chunks(part.text, vocabulary)
    noun = next((one for one in others if one.kind in (Kind.THING, Kind.PRONOUN)), None)
    try:
        thing = referents.resolve(noun, verb.text) if noun and not noun.preposition else None
    except UnresolvedError:
        thing = None
    if (
        thing
        and noun is others[0]
        and noun.kind is Kind.PRONOUN
        and (noun.text == "it " or not thing.is_commanded)
    ):
        steps.add(verb.said, thing, part.text[len(verb.said + noun.said) :])
    else:
        steps.add(part.text, None)
        if thing:
            thing.is_commanded, thing.words = True, f"the {thing.name}"
    if any("portable" in vocabulary.traits(one.text) for one in others if one is not noun):
        referents.forget()  # Which of them a later "it" means is for the grammar to say.


def _is_taken_up(
    thing: Referent | None, commands: Sequence[Command], vocabulary: Vocabulary
) -> bool:
    named = [one for command in commands for one in (command.thing, command.place) if one]
    kinds = {kind for one in named for kind in vocabulary.kinds(one.name)}
    parts = thing.words.split(" and ") if thing else [""]
    return thing in named or all(not kinds.isdisjoint(vocabulary.kinds(f"{one} ")) for one in parts)


def _needed(commands: list[Command], referents: Referents, vocabulary: Vocabulary) -> list[Command]:
    """Without what only leads up to a later command, and with two things alike as one pair."""
    match, kept = vocabulary.patterns.match, list[Command]()
    for at, command in enumerate(commands):
        thing = command.thing
        prepares = not command.place and match("{preparing} $", command.verb + command.rest)
        goes_on = thing and any(thing in (one.thing, one.place) for one in commands[at + 1 :])
        as_said = any(not one.thing and not match("{going}", one.verb) for one in commands[at:])
        if not (prepares and goes_on and not as_said) and not (
            kept and _alike(kept[-1], command, thing)
        ):
            kept.append(command)
    for other in dict.fromkeys(one.thing for one in kept if one.thing and one.thing.like):
        assert other.like
        firsts, seconds = ([c for c in kept if c.thing is one] for one in (other.like, other))
        same = len(firsts) == len(seconds) and all(
            _alike(first, second, other.like) for first, second in zip(firsts, seconds, strict=True)
        )
        if same or referents.is_several(other.like):
            referents.count(other.like, "two ")
            kept = [one for one in kept if one not in seconds]
    return kept


def _alike(first: Command, second: Command, thing: Referent | None) -> bool:
    """Whether the first does to `thing` what the second does to its own."""
    same = (first.verb, first.rest, first.place) == (second.verb, second.rest, second.place)
    return same and first.thing is thing


class _Wording:
    """A thing is described once. After that it is "it", or "the mug" if another came between."""

    def __init__(self, referents: Referents) -> None:
        self._referents, self._said = referents, set[Referent]()
        self.last: Referent | None = None

    def of(self, command: Command) -> str:
        thing, place = command.thing, command.place
        words = command.verb + (self._noun(thing) if thing else "")
        self.last = None
        words += command.preposition + (self._noun(place) if place else "")
        self.last = None if place and "portable" in place.traits else thing
        return words + command.rest

    def _noun(self, thing: Referent) -> str:
        if thing not in self._said:
            self._said.add(thing)
            return thing.words
        if thing is self.last or " and " in thing.words:
            return "them " if self._referents.is_several(thing) else "it "
        return f"the {thing.name}"


def for_another(commands: str, theme: str, thing: str, vocabulary: Vocabulary) -> str:
    """The same commands about `thing`, where they were about the name `theme`."""
    mentions = iter([thing])

    def swapped(found: Match) -> str:
        if found[3] != theme:
            return found[0]
        new = next(mentions, "it ")
        plain = vocabulary.patterns.find("^ <{determiner}> <{name}> $", new)
        return plain[1] + found[2] + plain[2] if plain else new  # "A cold apple" stays cold.

    return vocabulary.patterns.compile("<[{determiner}+]> <{modifiers}> <{name}>").sub(
        swapped, commands
    )

"""Splitting a line into clauses, and deciding what each is for.

A clause is a command if it is said as one, or if all of its words make frames that ask for
something. Any other that may bear on the task is kept, so that the grammar reads it or asks.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from pyplanner.language.frames import Frame, frames
from pyplanner.language.spans import best_cuts
from pyplanner.language.vocabulary import Vocabulary


class Role(Enum):
    COMMAND = auto()
    CONSTRAINT = auto()
    """A prohibition, a condition, a time, or anything else that may bear on the commands."""
    TOPIC = auto()
    """It only names a thing, or says how many, for the commands around it."""
    REMARK = auto()
    PLEASANTRY = auto()
    RETRACTION = auto()
    GO_AHEAD = auto()
    """It asks for what the clause before spoke of: "please see to it"."""
    FRAGMENT = auto()
    """No clause by itself, and not known to belong to one."""


@dataclass
class Part:
    """One clause. `joint` is the punctuation and the conjunction before it."""

    joint: str
    text: str
    role: Role = Role.FRAGMENT
    said: str = ""
    asides: list[str] = field(default_factory=list)
    """What a command was stripped of, such as whom it is for."""

    @property
    def opens_sentence(self) -> bool:
        return not {".", "?", "!"}.isdisjoint(self.joint.split())


def classify(said: str, vocabulary: Vocabulary) -> list[Part]:
    """The clauses of a line, with each command stripped of the words that only ask for it."""
    patterns, parts = vocabulary.patterns, list[Part]()
    said = patterns.rewrite("sentences", said)
    if not patterns.find("_ {mark} _", said):
        said = patterns.rewrite("run_ons", said)
    for joint, text in _split(patterns.rewrite("boundaries", said), vocabulary):
        part = Part(joint, text, said=text)
        last = parts[-1] if parts and not part.opens_sentence else None
        _assign(part, vocabulary, follows=bool(last and last.role is Role.COMMAND))
        if last and _continues(last, part, vocabulary):
            last.said += part.joint + part.said
            last.text += part.joint + part.text
            last.asides += part.asides
        else:
            parts.append(part)
    for at, part in enumerate(parts):
        later = any(one.role is Role.COMMAND for one in parts[at + 1 :])
        if part.role is Role.COMMAND and _is_route(part, vocabulary, last=not later):
            part.role = Role.PLEASANTRY
    _take_up(parts, vocabulary)
    return parts


def _split(said: str, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    joint, start = ". ", 0
    for found in vocabulary.patterns.compile("{mark}+ [{conjunction}+]").finditer(said):
        if text := said[start : found.start()]:
            yield joint, text
            joint = ""
        joint, start = joint + found[0], found.end()
    if said[start:]:
        yield joint, said[start:]


def _assign(part: Part, vocabulary: Vocabulary, *, follows: bool) -> None:
    """If the clause `follows` a command in its sentence, "and washing it" is one too."""
    patterns, match = vocabulary.patterns, vocabulary.patterns.match
    part.text = patterns.rewrite("lead_ins", part.said)
    asked = follows and part.joint.split()[-1] in ("and", "then")
    request = match("{request} [{opener}+] !!({verb}|-ing|-ed {object}|{past} _)", part.text)
    told = request and match("(-ed|{past})", part.text, request.end())  # "Yesterday you washed it"
    if request and told and not patterns.find("(if|wish|rather|have)", request[0]):
        request = None
    if request and not match("{pleasantry}+ $", part.text):
        part.text, asked = part.text[request.end() :], True
    if asked and part.text:
        verb, _, rest = part.text.partition(" ")
        part.text = f"{vocabulary.plain_verb(verb)} {rest}"
    for role, pattern in _BY_FORM:
        if match(pattern, part.text):
            part.role = role
            return
    if patterns.find("{reason} $", part.joint):
        part.role = Role.REMARK if match("{statement}", part.text) else Role.FRAGMENT
        return
    text, asides = _stripped(patterns.rewrite("wishes", part.text), vocabulary)
    part.role = _by_content(text, vocabulary)
    if part.role is Role.REMARK and (
        match("{dependent}", text) or (follows and match("-ing", text))
    ):
        part.role = Role.FRAGMENT  # "Take the pot, holding an apple, ..."
    if part.role in (Role.COMMAND, Role.TOPIC):
        part.text, part.asides = text, asides


_BY_FORM = (
    (Role.RETRACTION, "{retraction}"),
    (Role.PLEASANTRY, "[{pleasantry}+] $"),
    (Role.GO_AHEAD, "{go_ahead} $"),
    (Role.REMARK, "!{dependent} {aside} $"),
    (Role.REMARK, "{denial}"),
    (Role.CONSTRAINT, "!({ensuring}|{once}) {constraint}"),
)


def _stripped(text: str, vocabulary: Vocabulary) -> tuple[str, list[str]]:
    """A command without its ornaments, and without the tail that says for whom or why."""
    patterns, asides = vocabulary.patterns, []
    while found := patterns.find("{idle_words}", text):
        at = next(group for group in itertools.count(1) if found[group])
        asides.append(found[at])
        text = text[: found.start(at)] + text[found.end(at) :]
    return patterns.rewrite("paraphrases", text), asides


def _by_content(text: str, vocabulary: Vocabulary) -> Role:
    match = vocabulary.patterns.match
    if match("({imperative}|{ensuring})", text):
        return Role.COMMAND
    if not match("({hint}|{narration})", text):
        for cut in best_cuts(text, vocabulary):
            found = frames(cut.filled(), vocabulary)
            vague = not all(vocabulary.patterns.find("{descriptive}", s.body) for s in cut.spans)
            if vague and not any(frame.wished for frame in found):
                continue  # "My tutor arrives in the morning" is no thing and its place.
            if any(_asks(frame, vocabulary) for frame in found):
                return Role.COMMAND
            if found and all(frame.only_names for frame in found):
                return Role.TOPIC
    return Role.REMARK if match("({statement}|{hint}|{narration})", text) else Role.FRAGMENT


def _asks(frame: Frame, vocabulary: Vocabulary) -> bool:
    """ "Mug in the sink" and "the mug needs washing" do. "Dishes washed" may be a report."""
    wanted = frame.wished or frame.presupposed or frame.led
    directed = any(
        not vocabulary.patterns.match("(with|from|by|at)", p.said) for p in frame.phrases
    )
    switched = frame.particles in ("on ", "off ") and not frame.deeds
    return bool(directed or switched or (wanted and (frame.deeds or frame.particles)))


def _is_route(part: Part, vocabulary: Vocabulary, *, last: bool) -> bool:
    """Whether it says only how to get there, or where to look, which the robot plans for itself."""
    find = vocabulary.patterns.find
    if last and not find("^ {staying}", part.text):  # A last "turn left" is a command of its own.
        return False
    if (named := find("{name}", part.text)) and "portable" in vocabulary.traits(named[0]):
        return bool(find("(keep|holding)", part.text) and find("^ {route} $", part.text))
    return any(find("^ [{opener}+] {route} $", text) for text in (part.text, part.said))


def _take_up(parts: list[Part], vocabulary: Vocabulary) -> None:
    """Make a command of the remark that "please see to it" follows, or else leave it in doubt."""
    patterns, last = vocabulary.patterns, None
    for part in parts:
        if part.role is Role.GO_AHEAD:
            if last and last.role is Role.REMARK and not patterns.find("(not|never|no)", last.text):
                plain = patterns.rewrite("taken_up", last.text)
                if plain != last.text:
                    last.role, last.text = Role.COMMAND, plain
            understood = (
                any(one.role is Role.COMMAND for one in parts)
                and last
                and (
                    last.role is Role.COMMAND
                    or not patterns.find("({verb} {object}|{name} {finite})", last.text)
                )
            )
            part.role = Role.PLEASANTRY if understood else Role.CONSTRAINT
        elif part.role is not Role.PLEASANTRY:
            last = part


def _is_in_a_list(last: Part, part: Part, vocabulary: Vocabulary) -> bool:
    """Whether the comma is that of "take a fork, a cup and a plate and wash them"."""
    match = vocabulary.patterns.match
    open_ended = match("(!{destination} (_|,))+ $", last.text) and last.text.split()[-1][0] == "@"
    ends = "," in last.text and "and" in part.joint and match("{thing} {destination}", part.text)
    listed = ends or match("{thing} and {thing}", part.text)
    return bool(open_ended and part.text == part.said and listed)


def _continues(last: Part, part: Part, vocabulary: Vocabulary) -> bool:
    """Whether a piece of a sentence belongs to the clause before it."""
    find = vocabulary.patterns.find
    if {last.role, part.role} & {Role.PLEASANTRY, Role.RETRACTION, Role.GO_AHEAD}:
        return False
    if find("(so|but|;|{reason})", part.joint):
        return False
    coordinated = bool(find("(and|or|then) $", part.joint))
    if last.role in (Role.COMMAND, Role.TOPIC) and _is_in_a_list(last, part, vocabulary):
        last.role = Role.COMMAND if part.role is Role.COMMAND else last.role
        return True
    if last.role is Role.CONSTRAINT:
        goes_on = coordinated and part.role is Role.REMARK and find("^ {condition}", last.text)
        return part.role in (Role.FRAGMENT, Role.TOPIC) or bool(goes_on)
    if last.role is Role.COMMAND:
        verbless = part.role is Role.COMMAND and not find("^ * ({verb}|{wish})", part.text)
        listed = part.role is Role.TOPIC and not find("({wish}|{also})", part.text)
        return part.role is Role.FRAGMENT or listed or (verbless and "or" not in part.joint)
    if last.role is Role.REMARK and part.role is Role.COMMAND and part.text == part.said:
        # "She washed the mug and put it away", "The note says: put it away": nobody is asking.
        told = find("^ * {someone} * {verb} {object}", last.text) and not find("now", part.joint)
        tenseless = find("^ (put|set|cut|shut)", part.text) and find(
            "{deed_done} {object}", last.text
        )
        return bool(coordinated and (told or tenseless or find("^ {narrative}", last.text)))
    trails = part.role is Role.FRAGMENT and not find("^ {adjunct}", part.text)
    lists = coordinated and part.role in (Role.FRAGMENT, Role.TOPIC)
    commands = find("^ {unknown_command}", part.text) and find("^ _ {thing}", part.text)
    return last.role is Role.REMARK and (lists or trails) and not commands

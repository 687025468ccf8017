"""Splitting a line into clauses, and deciding what each is for.

Only a clause that shows itself to be a statement or a pleasantry, and has no sign of bearing on the
task, is a remark. Whatever is in doubt is kept, so that the grammar reads it or asks.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from pyplanner.language.vocabulary import Vocabulary


class Role(Enum):
    COMMAND = auto()
    CONSTRAINT = auto()
    """A prohibition, a condition, a time, or anything else that may bear on the commands."""
    REMARK = auto()
    PLEASANTRY = auto()
    RETRACTION = auto()
    GO_AHEAD = auto()
    """It asks for what the clause before spoke of: "please see to it"."""
    FRAGMENT = auto()
    """No clause by itself: the rest of a list, a place, or a thing that is only announced."""


@dataclass
class Part:
    """One clause. `joint` is the punctuation and the conjunction before it."""

    joint: str
    text: str
    role: Role = Role.FRAGMENT
    said: str = ""

    @property
    def opens_sentence(self) -> bool:
        return not {".", "?", "!"}.isdisjoint(self.joint.split())


def classify(said: str, vocabulary: Vocabulary) -> list[Part]:
    """The clauses of a line, with each command as a plain imperative."""
    patterns, parts = vocabulary.patterns, list[Part]()
    said = patterns.rewrite("sentences", said)
    if not patterns.find("_ {mark} _", said):
        said = patterns.rewrite("run_ons", said)
    for part in _split(patterns.rewrite("boundaries", said), vocabulary):
        last = parts[-1] if parts and not part.opens_sentence else None
        part.said = part.text
        part.role, part.text = _role(
            part, vocabulary, asked=bool(last and last.role is Role.COMMAND)
        )
        unplaced = (
            last and last.role is Role.COMMAND and not patterns.find("{destination}", last.text)
        )
        if (
            unplaced
            and part.joint in (", ", ", and ")
            and patterns.find("^ !{verb} {thing} {destination}", part.said)
        ):
            part.role, part.text = (
                Role.FRAGMENT,
                part.said,
            )  # The end of a list: ", a cup in the sink".
        if last and _continues(last, part, vocabulary):
            last.said += part.joint + part.said
            last.text += part.joint + part.text
        else:
            parts.append(part)
    for part in parts:
        if part.role is Role.FRAGMENT:  # With all of its pieces, it may be a clause after all.
            part.role, part.text = _role(Part(part.joint, part.said), vocabulary)
    _take_up(parts, vocabulary)
    return parts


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
                and (last.role is Role.COMMAND or not patterns.find("{verb} {object}", last.text))
            )
            part.role = Role.PLEASANTRY if understood else Role.CONSTRAINT
        elif part.role is not Role.PLEASANTRY:
            last = part


def _split(said: str, vocabulary: Vocabulary) -> Iterator[Part]:
    joint, start = ". ", 0
    for found in vocabulary.patterns.compile("{mark}+ [{conjunction}+]").finditer(said):
        if text := said[start : found.start()]:
            yield Part(joint, text)
            joint = ""
        joint, start = joint + found[0], found.end()
    if said[start:]:
        yield Part(joint, said[start:])


def _role(part: Part, vocabulary: Vocabulary, *, asked: bool = False) -> tuple[Role, str]:
    """If the clause before was `asked` for, "and washing it" is too."""
    patterns = vocabulary.patterns
    text = patterns.rewrite("lead_ins", part.text)
    if patterns.find("^ {retraction}", text):
        return Role.RETRACTION, text
    if not text or patterns.find("^ {pleasantry}+ $", text):
        return Role.PLEASANTRY, text
    if patterns.find("^ [{request}] {go_ahead} $", text):
        return Role.GO_AHEAD, text
    asked = (asked and part.joint.split()[-1] in ("and", "then")) or bool(
        text != part.text and patterns.find("^ [{opener}+] {request}", part.text)
    )
    verb, _, rest = text.partition(" ")
    if asked:  # "Would you mind washing it?"
        text = f"{vocabulary.plain_verb(verb)} {rest}"
    if patterns.find("^ {aside} $", text):
        return Role.REMARK, text
    if patterns.find("^ {constraint}", text) and not patterns.find("^ {ensuring}", text):
        return Role.CONSTRAINT, text
    if not patterns.find("{reason} $", part.joint):
        plain = patterns.rewrite("wishes", text)
        verb, _, rest = plain.partition(" ")
        plain = f"{vocabulary.plain_verb(verb)} {rest}" if plain != text else plain
        if patterns.find("^ ({imperative}|{ensuring})", plain):
            return Role.COMMAND, plain
    if patterns.find("^ {statement}", text) or patterns.find(
        "(because|since|although|which) $", part.joint
    ):
        return Role.REMARK, text
    return Role.FRAGMENT, text


def _continues(last: Part, part: Part, vocabulary: Vocabulary) -> bool:
    """Whether a piece of a sentence belongs to the clause before it."""
    find = vocabulary.patterns.find
    coordinated = bool(find("(and|or|then) $", part.joint)) and not find("so", part.joint)
    if last.role is Role.PLEASANTRY or part.role in (
        Role.PLEASANTRY,
        Role.RETRACTION,
        Role.GO_AHEAD,
    ):
        return False
    if last.role is Role.CONSTRAINT and coordinated and part.role is Role.REMARK:
        return bool(find("^ {condition}", last.text))
    if part.role is Role.FRAGMENT:
        announces = last.role is Role.REMARK and not coordinated and find("^ {thing}", part.text)
        return not (announces or find("{reason} $", part.joint) or find("so $", part.joint))
    if last.role is Role.REMARK and part.role is Role.COMMAND and part.text == part.said:
        # "She washed the mug and put it away", "The note says: put it away": nobody is asking.
        if find("(so|but|now)", part.joint):
            return False
        told = find("^ * {someone} * {verb} {object}", last.text)
        listed = find("^ (put|set|cut|shut)", part.text) and find("{deed} {object}", last.text)
        narrated = coordinated and find("^ {narrative}", last.text)
        return bool(
            find("{reporting} $", last.text)
            or ((told or listed or narrated) and ";" not in part.joint)
        )
    return False

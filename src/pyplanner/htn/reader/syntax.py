"""S-expressions that remember where they stood."""

from __future__ import annotations

import re
from dataclasses import dataclass

from pyplanner.htn.engine.limits import Ticker
from pyplanner.htn.findings import Finding, Flaw, Position, ReadError

MAX_CHARACTERS = 5_000_000
MAX_NESTING = 64

# A hyphen cannot start a name, so "?x -block" is three tokens. A variable may hug its neighbour.
_TOKEN = re.compile(r"[()]|-(?:[\d.]+(?![^\s()]))?|[^\s()][^\s()?]*")
_FLAT_OR_TOKEN = re.compile(r"\([^()]{0,400}\)|" + _TOKEN.pattern)
_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(slots=True)
class Word:
    """A name, variable or keyword, as written."""

    text: str
    line: int
    column: int

    @property
    def position(self) -> Position:
        return Position(self.line, self.column)


class Group:
    """A parenthesised list.

    Most are short and hold only words. Those are given as their `flat` text, and are split
    into `items` only if someone needs more than the `names`.
    """

    __slots__ = ("_flat", "_items", "column", "line")

    def __init__(self, line: int, column: int, items: list[Word | Group], flat: str = "") -> None:
        self.line, self.column, self._items, self._flat = line, column, items, flat

    @property
    def items(self) -> list[Word | Group]:
        if self._flat:
            found = _TOKEN.finditer(self._flat, 1, len(self._flat) - 1)
            self._items = [Word(own[0], self.line, self.column + own.start()) for own in found]
            self._flat = ""
        return self._items

    @property
    def names(self) -> list[str]:
        """The text of each item, which is empty for a list."""
        if self._flat:
            return _TOKEN.findall(self._flat, 1, len(self._flat) - 1)
        return [item.text if isinstance(item, Word) else "" for item in self._items]

    @property
    def position(self) -> Position:
        return Position(self.line, self.column)

    @property
    def keyword(self) -> str:
        """The first word in lower case, or nothing if the list does not start with a word."""
        if self._flat:
            match = _TOKEN.search(self._flat, 1, len(self._flat) - 1)
            return match[0].lower() if match else ""
        return keyword(self._items[0]) if self._items else ""

    def rest(self) -> Group:
        """The list without its first item."""
        return Group(self.line, self.column, self.items[1:])


Expression = Word | Group


def keyword(expression: Expression) -> str:
    """Read a word as a keyword, whatever its case. A list is no keyword."""
    return expression.text.lower() if isinstance(expression, Word) else ""


def read_expression(text: str, source: str, ticker: Ticker, *, opening: str = "(define") -> Group:
    """Read the one list that makes up a text, or raise `ReadError`."""

    def refuse(flaw: Flaw, message: str, suggestion: str, position: Position) -> ReadError:
        return ReadError([Finding(flaw, message, suggestion, source, position)])

    start = Position(1, 1)
    if len(text) > MAX_CHARACTERS:
        message = f"the text has {len(text):,} characters and the limit is {MAX_CHARACTERS:,}"
        raise refuse(Flaw.TOO_LARGE, message, "Use a smaller problem.", start)
    top = Group(*start, [])
    outside = items = top.items
    open_groups, end = [top], start
    for number, line in enumerate(_LINE_END.split(text.removeprefix("\ufeff")), 1):
        ticker.tick()
        for match in _FLAT_OR_TOKEN.finditer(line.partition(";")[0]):
            token, column = match[0], match.start() + 1
            opens = token[0] == "("
            ticker.tick()
            if items is outside and (items or not opens):
                advice = f"Remove it: the text must start with '{opening}'."
                if items:
                    advice = (
                        f"The outermost list ends at line {end.line}, column "
                        f"{end.column}: remove what follows, or a ')' too many."
                    )
                message = f"unexpected {token[: 1 if opens else 40]!r}"
                raise refuse(Flaw.SYNTAX, message, advice, Position(number, column))
            if not opens and token != ")":
                items.append(Word(token, number, column))
                continue
            if opens and len(open_groups) > MAX_NESTING:
                message = f"lists are nested past the limit of {MAX_NESTING}"
                position = Position(number, column)
                raise refuse(Flaw.TOO_LARGE, message, "Flatten the expression.", position)
            if token == "(":
                open_groups.append(group := Group(number, column, []))
                items.append(group)
                items = group.items
            elif opens:
                items.append(Group(number, column, [], token))
            else:
                open_groups.pop()
                items = open_groups[-1].items
            if items is outside:
                end = Position(number, match.end())
    if len(open_groups) > 1:
        culprit = _unclosed(open_groups[-1])
        message = f"'({culprit.keyword[:40]}' is never closed"
        raise refuse(Flaw.SYNTAX, message, "Add the missing ')'.", culprit.position)
    if not top.items:
        raise refuse(Flaw.SYNTAX, "the text is empty", f"Start with '{opening}'.", start)
    definition = top.items[0]
    assert isinstance(definition, Group)
    return definition


def _unclosed(innermost: Group) -> Group:
    """Blame the section that swallowed a later one, which is where a ')' really went missing."""
    for section in innermost.items:
        if isinstance(section, Group) and any(
            isinstance(item, Group) and item.keyword.startswith(":") for item in section.items
        ):
            return section
    return innermost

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


@dataclass(slots=True)
class Group:
    """A parenthesised list."""

    line: int
    column: int
    items: list[Word | Group]

    @property
    def position(self) -> Position:
        return Position(self.line, self.column)

    @property
    def keyword(self) -> str:
        """The first word in lower case, or nothing if the list does not start with a word."""
        first = self.items[0] if self.items else None
        return first.text.lower() if isinstance(first, Word) else ""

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
    open_groups, items, end = [top], top.items, start
    for number, line in enumerate(_LINE_END.split(text.removeprefix("\ufeff")), 1):
        for match in _TOKEN.finditer(line.partition(";")[0]):
            token, column = match[0], match.start() + 1
            if items is top.items and (items or token != "("):
                advice = f"Remove it: the text must start with '{opening}'."
                if items:
                    advice = (
                        f"The outermost list ends at line {end.line}, column "
                        f"{end.column}: remove what follows, or a ')' too many."
                    )
                position = Position(number, column)
                raise refuse(Flaw.SYNTAX, f"unexpected {token[:40]!r}", advice, position)
            if token == "(":
                items.append(group := Group(number, column, []))
                open_groups.append(group)
                items = group.items
                if len(open_groups) > MAX_NESTING + 1:
                    message = f"lists are nested past the limit of {MAX_NESTING}"
                    raise refuse(Flaw.TOO_LARGE, message, "Flatten the expression.", group.position)
            elif token == ")":
                open_groups.pop()
                items = open_groups[-1].items
                if items is top.items:
                    end = Position(number, column)
                ticker.tick()
            else:
                items.append(Word(token, number, column))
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

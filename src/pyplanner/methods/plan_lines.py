"""Finding the lines of a plan that a model wrote in words, among its headings and remarks."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

_NUMBER = (
    r"(?:\*\*)?(?:(?:step|action) ?#?)?[(\[]?(?P<number>\d{1,4})(?:\*\*)?"
    r"(?:\\?[.):\]、]| [-–—])(?:\*\*)?"
)
_ITEM = re.compile(
    rf"(?:(?:[-*•+]|#{{2,6}}) +)?{_NUMBER}(?: +|(?=[^\W\d]))(?P<text>\S.*)"
    r"|[-*•+] +(?:\[[ x]\] +)?(?P<bulleted>\S.*)",
    re.I,
)
_TAGGED = re.compile(r"\s?<(li|step|action)>([^<\n]{1,500})</\1>")
_TABLE_RULE = re.compile(r"\|? ?:?-{2,}:? ?(?:\| ?:?-{2,}:? ?)+\|?")
_INLINE_NUMBER = re.compile(rf"(?<![^\s,;]){_NUMBER} +(?!\d+[.)] )(?=\S)", re.I)
_DECORATION = re.compile(
    r"```\w*|</?\w+>|[-=_*]{3,}|(?:#|//|;).*|thought:.*|.*:\**|\*\*[^*]*\*\*", re.I
)
_FRESH_START = re.compile(
    r"\b(?:final|revised|corrected|improved|refined|updated|better|instead)\b|^\W*plan\W*$", re.I
)
_COMMENTARY = re.compile(
    r"^\W*(?:notes?|explanations?|reasoning|rationale|assumptions?|analysis|thoughts?)\b.{0,20}$",
    re.I,
)
_ECHO = re.compile(r"\W*(?:task|instruction|scene|observation)\W*:", re.I)
_LABEL = re.compile(r"^\W*(?:final )?(?:plan|steps|actions|answer|robot)\W*:\W*?(?=[\w(\[])", re.I)


@dataclass
class _Item:
    text: str
    indent: int = 0
    is_heading: bool = False
    children: list[str] = field(default_factory=list)


@dataclass
class _List:
    heading: str
    items: list[_Item]
    number: int = 0


def split_numbered(line: str) -> list[str]:
    """The lines that "Plan: 1. open it, 2. close it" would be if it had line breaks."""
    starts: list[int] = []
    expected = None
    for mark in _INLINE_NUMBER.finditer(line):
        number = int(mark["number"])
        opens = expected is None and (number == 1 or not line[: mark.start()].strip())
        if opens or number == expected:
            starts.append(mark.start())
            expected = number + 1
    if len(starts) < 2:
        return [line]
    parts = (line[a:b] for a, b in zip([0, *starts], [*starts, None], strict=True))
    return [part.strip(" ,;") for part in parts if part.strip()]


def without_number(line: str) -> str:
    """A list's item without its number or bullet."""
    item = _ITEM.fullmatch(line.strip())
    return item["text"] or item["bulleted"] if item else line.strip()


def list_items(text: str) -> list[str]:
    """The outermost items of every numbered or bulleted list."""
    return [item.text for each in _lists(text, lambda _: False) for item in each.items]


def plan_lines(text: str, is_step: Callable[[str], bool]) -> list[str]:
    """Every line that belongs to the plan, also those that are no step, to be reported.

    Lists in a row are parts of one plan, unless a heading announces a new version. A list with no
    step in it is commentary. With no list, the plan is the last paragraph that has steps.
    """
    text = _TAGGED.sub(r"\n- \2", text)
    plan: list[str] = []
    for each in _lists(text, is_step):
        lines = [line for item in each.items for line in _lines_of(item, is_step)]
        if any(map(is_step, lines)) and not _COMMENTARY.match(each.heading):
            plan = lines if _FRESH_START.search(each.heading) else plan + lines
    if plan:
        return plan
    for paragraph in reversed(re.split(r"\n\s*\n|```\w*", text)):
        lines = [line.strip() for line in paragraph.splitlines()]
        labels = [n + 1 for n, line in enumerate(lines) if _ECHO.match(line)]
        lines = [_LABEL.sub("", line) for line in lines[max(labels, default=0) :]]
        lines = [line for line in lines if line and not _DECORATION.fullmatch(line)]
        if any(map(is_step, lines)):
            plan = lines + plan
        elif plan and lines:
            break
    return plan


def table_rows(text: str) -> list[dict[str, str]]:
    """The rows of the last Markdown table, by the headings of its columns."""
    lines = [line.strip() for line in text.splitlines()]
    rule = max((n for n, line in enumerate(lines) if _TABLE_RULE.fullmatch(line)), default=0)
    if not rule:
        return []
    body = itertools.takewhile(lambda line: "|" in line, lines[rule + 1 :])
    header, *rows = (
        [cell.strip(" *`-–—") for cell in line.strip("|").split("|")]
        for line in (lines[rule - 1], *body)
    )
    return [dict(zip(header, row, strict=False)) for row in rows]


def _lines_of(item: _Item, is_step: Callable[[str], bool]) -> list[str]:
    """What is indented under an item is its steps, its fields or its explanation."""
    steps = [is_step(child) for child in item.children]
    if steps and (all(steps) or (steps[0] and not is_step(item.text))):
        return item.children
    fields = [child for child in item.children if re.match(r"\w+: ", child)]
    return [", ".join([item.text, *fields]) if re.match(r"\w+: ", item.text) else item.text]


def _lists(text: str, is_step: Callable[[str], bool]) -> Iterator[_List]:
    current: _List | None = None
    between: list[str] = []
    touching = False
    lines = (part for line in text.expandtabs(4).splitlines() for part in split_numbered(line))
    for line in lines:
        words, indent = line.strip(), len(line) - len(line.lstrip())
        item = _ITEM.fullmatch(words)
        if not words:
            touching = False
        elif current and not between and indent > current.items[-1].indent + 1:
            current.items[-1].children.append(without_number(words))
        elif current and current.items[-1].is_heading and item and item["bulleted"] and not between:
            if is_step(heading := current.items[-1].text):
                current.items[-1].children.append(without_number(words))
            else:
                yield current
                current = _List(heading, [_Item(without_number(words), indent)])
        elif item is None:
            if current and touching and not between and _is_bare_step(words, is_step):
                current.items.append(_Item(words, indent))
            else:
                between.append(words)
        else:
            number = int(item["number"] or 0)
            prose = [words for words in between if not _DECORATION.fullmatch(words)]
            if current and (number > current.number > 0 or (not number and not between)):
                skipped = number > current.number + 1
                current.items += [_Item(w) for w in prose if skipped or _is_bare_step(w, is_step)]
            else:
                if current:
                    yield current
                heading = next((w for w in reversed(between) if not w.startswith("```")), "")
                current = _List(heading, [])
            is_heading = bool(number and _DECORATION.fullmatch(words))
            current.items.append(_Item(without_number(words), indent, is_heading))
            current.number, between, touching = number or current.number, [], True
    if current:
        yield current


def _is_bare_step(words: str, is_step: Callable[[str], bool]) -> bool:
    """Whether a line that lost its number is a step, and no heading or closing remark."""
    return is_step(words) and not _DECORATION.fullmatch(words) and not words.endswith(("!", "?"))

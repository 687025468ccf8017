"""Shape checks and name resolution, shared by the domain and problem readers."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from pyplanner.deadline import Deadline
from pyplanner.htn.engine.limits import Ticker
from pyplanner.htn.findings import Finding, Flaw, ReadError
from pyplanner.htn.reader.syntax import Expression, Group, Word, keyword

_MAX_FINDINGS = 50
_MAX_COMPARED = 2000
_NAME = re.compile(r"\w[\w.@+|-]*")

UNSUPPORTED = {
    ":durative-method": "durative methods",
    ":derived": "derived predicates",
    ":axiom": "axioms",
    ":process": "processes",
    ":event": "events",
    ":constraints": "trajectory constraints",
    ":causal-links": "causal links",
    ":causallinks": "causal links",
    "preference": "preferences",
    "oneof": "non-deterministic effects",
    "probabilistic": "probabilistic effects",
    **dict.fromkeys(
        ("increase", "decrease", "assign", "scale-up", "scale-down", "<", ">", "<=", ">="),
        "numeric fluents",
    ),
}


class Context:
    """Collects the findings for one file.

    A malformed expression stops the reading of its `section`. Wrong names, arities and types do
    not, so that one pass reports them all.
    """

    def __init__(self, source: str, *, ignore_case: bool, deadline: Deadline | None = None) -> None:
        self.ticker = Ticker(deadline)
        self.source = source
        self.ignore_case = ignore_case
        self._findings: list[Finding] = []
        self._spellings: dict[str, tuple[int, dict[str, str]]] = {}

    def report(self, flaw: Flaw, at: Expression, message: str, suggestion: str) -> None:
        """Note a fault and carry on, unless there are too many to be of use."""
        self._findings.append(Finding(flaw, message, suggestion, self.source, at.position))
        if len(self._findings) >= _MAX_FINDINGS:
            self.finish()

    def finish(self) -> None:
        """Raise `ReadError` if anything was reported."""
        if self._findings:
            raise self._error()

    def malformed(self, at: Expression, message: str, suggestion: str) -> ReadError:
        """Build the error for a syntax fault, with what was found before it."""
        return self._error(Finding(Flaw.SYNTAX, message, suggestion, self.source, at.position))

    def unsupported(self, at: Expression, feature: str, suggestion: str = "") -> ReadError:
        """Build the error that names a feature outside the language."""
        message = f"not supported: {feature}"
        advice = suggestion or "Say it with predicates and plain or durative actions."
        return self._error(Finding(Flaw.UNSUPPORTED, message, advice, self.source, at.position))

    def _error(self, *last: Finding) -> ReadError:
        findings = dict.fromkeys((*self._findings, *last))
        return ReadError(sorted(findings, key=lambda finding: finding.position or ()))

    @contextmanager
    def section(self) -> Iterator[None]:
        """Read one part of a file. If it is malformed, note that and go on to the next part."""
        try:
            yield
        except ReadError as error:
            self._findings = list(error.findings)
            if len(self._findings) >= _MAX_FINDINGS:
                raise

    def group(self, expression: Expression, form: str, size: int | None = None) -> Group:
        """Require a list, of `size` items if given. `form` shows how it should look."""
        if isinstance(expression, Word):
            message = f"expected a list, found {expression.text[:40]!r}"
            raise self.malformed(expression, message, f"Write {form}.")
        if size is not None and len(expression.items) != size:
            message = f"this list has {len(expression.items)} items and needs {size}"
            raise self.malformed(expression, message, f"Write {form}.")
        return expression

    def word(self, expression: Expression, what: str, *, variable: bool = False) -> Word:
        """Require a well-formed name, or a variable."""
        if isinstance(expression, Group):
            message = f"expected {what}, found a list"
            raise self.malformed(expression, message, "Check the parentheses around it.")
        text = expression.text
        if text.startswith("?") != variable or not _NAME.fullmatch(text, int(variable)):
            advice = "Use letters, digits, '-' and '_'; a variable starts with '?'."
            raise self.malformed(expression, f"expected {what}, found {text[:40]!r}", advice)
        return expression

    def new_name(self, group: Group, index: int, *taken: Collection[str]) -> str:
        """Read the name that a declaration introduces, which none of `taken` may hold."""
        if len(group.items) <= index:
            raise self.malformed(group, "the declaration has no name", "Give it one.")
        word = self.word(group.items[index], "a name")
        if any(word.text in names for names in taken):
            raise self.malformed(word, f"'{word.text}' is declared twice", "Rename one.")
        return word.text

    def spelling(self, word: Word, known: Collection[str], what: str) -> str | None:
        """Find the name in `known` that differs from `word` at most in case."""
        if word.text in known:
            return word.text
        # Variables and labels change with every scope; the other tables only grow.
        size, table = self._spellings.get(what, (-1, {}))
        if size != len(known) or what in ("variable", "label"):
            table = {name.lower(): name for name in known}
            self._spellings[what] = (len(known), table)
        return table.get(word.text.lower())

    def resolve(self, word: Word, known: Collection[str], what: str) -> str | None:
        """Return the declared name that `word` stands for, reporting it if there is none."""
        self.ticker.tick()
        name = self.spelling(word, known, what)
        if name is None:
            advice = nearest(word.text, known) or f"Declare the {what} or remove it."
            self.report(Flaw.UNDECLARED, word, f"the {what} '{word.text}' is not declared", advice)
        elif name != word.text and not self.ignore_case:
            message = f"the {what} '{word.text}' is written in the wrong case"
            self.report(Flaw.WRONG_CASE, word, message, f"Write '{name}'.")
        return name

    def definition(self, top: Group, kind: str) -> tuple[str, list[Group]]:
        """Split ``(define (KIND name) sections...)`` into its name and sections."""
        form = f"(define ({kind} NAME) ...)"
        if top.keyword != "define" or len(top.items) < 2:
            raise self.malformed(top, f"expected a {kind} definition", f"Write {form}.")
        header = self.group(top.items[1], form, 2)
        if header.keyword != kind:
            advice = f"Write {form}, or check which file is which."
            raise self.malformed(header, f"expected a {kind}, found '({header.keyword}'", advice)
        sections = [self.group(item, "a section such as (:name ...)") for item in top.items[2:]]
        return self.word(header.items[1], f"the {kind}'s name").text, sections

    def require_keyword(self, at: Expression, found: str, allowed: Collection[str]) -> None:
        """Refuse a section or field that is not in `allowed`."""
        if found in allowed:
            return
        if found in UNSUPPORTED:
            raise self.unsupported(at, f"{UNSUPPORTED[found]} ('{found}')")
        message = f"unexpected {found[:40]!r}" if found else "expected a keyword, found a list"
        raise self.malformed(at, message, nearest(found, allowed) or _one_of(allowed))

    def fields(self, items: Sequence[Expression], allowed: Sequence[str]) -> dict[str, Expression]:
        """Read ``:keyword value`` pairs."""
        found: dict[str, Expression] = {}
        for index in range(0, len(items), 2):
            key = keyword(items[index])
            self.require_keyword(items[index], key, allowed)
            if key in found:
                raise self.malformed(items[index], f"'{key}' is given twice", "Merge the two.")
            if index + 1 == len(items):
                raise self.malformed(items[index], f"'{key}' has no value", f"Write {key} (...).")
            found[key] = items[index + 1]
        return found

    def typed_list(
        self, items: Sequence[Expression], what: str, *, variable: bool = False
    ) -> Iterator[tuple[Word, Sequence[Word]]]:
        """Read ``a b - type c`` as names, each with its types: none, one or an ``either``."""
        names: list[Word] = []
        remaining = iter(items)
        for item in remaining:
            self.ticker.tick()
            if isinstance(item, Group) or item.text != "-":
                names.append(self.word(item, what, variable=variable))
                continue
            following = next(remaining, None)
            if following is None:
                raise self.malformed(item, "no type follows '-'", "Write NAME - TYPE.")
            types = self.types(following)
            for name in names:
                yield name, types
            names = []
        yield from ((name, ()) for name in names)

    def types(self, expression: Expression) -> list[Word]:
        """Read a type, or those of ``(either type ...)``."""
        if (
            isinstance(expression, Group)
            and expression.keyword == "either"
            and expression.items[1:]
        ):
            return [self.word(item, "a type") for item in expression.items[1:]]
        return [self.word(expression, "a type")]


def nearest(text: str, known: Collection[str]) -> str:
    """Suggest the closest of `known`, or list them if they are few. Empty if neither helps."""
    by_lower = {name.lower(): name for name in islice(known, _MAX_COMPARED)}
    if close := difflib.get_close_matches(text[:80].lower(), by_lower, n=1):
        return f"Did you mean '{by_lower[close[0]]}'?"
    return _one_of(known) if 0 < len(known) <= 8 else ""


def _one_of(names: Collection[str]) -> str:
    return f"Use one of: {', '.join(names)}."

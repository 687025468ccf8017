"""Shape checks and name resolution, shared by the domain and problem readers."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from pyplanner.htn.findings import Finding, Flaw, ReadError
from pyplanner.htn.reader.syntax import Expression, Group, Word, keyword

_MAX_FINDINGS = 50
_MAX_COMPARED = 500
_NAME = re.compile(r"\w[\w.@+|-]*")

UNSUPPORTED = {
    ":functions": "numeric fluents and action costs",
    ":metric": "plan metrics and action costs",
    ":durative-action": "durative actions",
    ":durative-method": "durative methods",
    ":derived": "derived predicates",
    ":axiom": "axioms",
    ":process": "processes",
    ":event": "events",
    ":constraints": "trajectory constraints",
    ":causal-links": "causal links",
    ":causallinks": "causal links",
    "either": "union types",
    "preference": "preferences",
    "oneof": "non-deterministic effects",
    "probabilistic": "probabilistic effects",
    **dict.fromkeys(
        ("increase", "decrease", "assign", "scale-up", "scale-down", "<", ">", "<=", ">="),
        "numeric fluents and action costs",
    ),
}


class Context:
    """Collects the findings for one file.

    A malformed expression stops the reading. Wrong names, arities and types do not, so that one
    pass reports them all.
    """

    def __init__(self, source: str, *, ignore_case: bool) -> None:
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
            raise ReadError(sorted(self._findings, key=lambda finding: finding.position or ()))

    def malformed(self, at: Expression, message: str, suggestion: str) -> ReadError:
        """Build the error for a syntax fault."""
        return ReadError([Finding(Flaw.SYNTAX, message, suggestion, self.source, at.position)])

    def unsupported(self, at: Expression, feature: str, suggestion: str = "") -> ReadError:
        """Build the error that names a feature outside the language."""
        message = f"not supported: {feature}"
        advice = suggestion or "The engine reads total-order HDDL and classical PDDL."
        return ReadError([Finding(Flaw.UNSUPPORTED, message, advice, self.source, at.position)])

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
            if expression.keyword == "either":
                raise self.unsupported(expression, "union types ('either')")
            message = f"expected {what}, found a list"
            raise self.malformed(expression, message, "Check the parentheses around it.")
        text = expression.text
        if text.startswith("?") != variable or not _NAME.fullmatch(text, int(variable)):
            advice = "Use letters, digits, '-' and '_'; a variable starts with '?'."
            raise self.malformed(expression, f"expected {what}, found {text[:40]!r}", advice)
        return expression

    def spelling(self, word: Word, known: Collection[str], what: str) -> str | None:
        """Find the name in `known` that differs from `word` at most in case."""
        if word.text in known:
            return word.text
        # Variables change with every scope; the other tables only grow.
        size, table = self._spellings.get(what, (-1, {}))
        if size != len(known) or word.text.startswith("?"):
            table = {name.lower(): name for name in known}
            self._spellings[what] = (len(known), table)
        return table.get(word.text.lower())

    def resolve(self, word: Word, known: Collection[str], what: str) -> str | None:
        """Return the declared name that `word` stands for, reporting it if there is none."""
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
    ) -> Iterator[tuple[Word, Word | None]]:
        """Read ``a b - type c`` as names, each with its type if it has one."""
        names: list[Word] = []
        remaining = iter(items)
        for item in remaining:
            if keyword(item) != "-":
                names.append(self.word(item, what, variable=variable))
                continue
            following = next(remaining, None)
            if following is None:
                raise self.malformed(item, "no type follows '-'", "Write NAME - TYPE.")
            type_ = self.word(following, "a type")
            yield from ((name, type_) for name in names)
            names = []
        yield from ((name, None) for name in names)


def nearest(text: str, known: Collection[str]) -> str:
    """Suggest the closest of `known`, or list them if they are few. Empty if neither helps."""
    close = difflib.get_close_matches(text[:80], list(islice(known, _MAX_COMPARED)), n=1)
    if close:
        return f"Did you mean '{close[0]}'?"
    return _one_of(known) if 0 < len(known) <= 8 else ""


def _one_of(names: Collection[str]) -> str:
    return f"Use one of: {', '.join(names)}."

"""Reads typed names, atoms, and conditions against a domain's declarations."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pyplanner.htn import conditions as c
from pyplanner.htn.conditions import Condition, Fact, Literal, Parameter
from pyplanner.htn.findings import Flaw
from pyplanner.htn.model import Domain, either
from pyplanner.htn.reader.context import UNSUPPORTED, Context
from pyplanner.htn.reader.syntax import Expression, Group, Word, keyword

Scope = Mapping[str, str]
"""The variables in reach, with their types."""

_UNKNOWN_TYPE = ""
"""Stands for a type that was already reported, so that its objects raise no more findings."""
_CONNECTIVES = ("and", "or", "not", "imply", "forall", "exists", "sortof", c.EQUALS)
_EQUALITY = {c.EQUALS: (Parameter("?a"), Parameter("?b"))}


class FormulaReader:
    """Resolves every name in a formula, and checks its arities and types."""

    def __init__(self, context: Context, domain: Domain) -> None:
        self.context = context
        self.domain = domain
        self.objects = dict(domain.constants)

    def declare_objects(self, items: Sequence[Expression]) -> dict[str, Word]:
        """Add a typed list to `objects`. Returns where each was declared."""
        declared: dict[str, Word] = {}
        spellings = {name.lower(): name for name in self.objects}
        for word, types in self.context.typed_list(items, "an object's name"):
            name, type_ = word.text, self._type(types)
            if len(types) > 1:
                advice = "Declare a type that has each of these as a parent, and use that."
                raise self.context.unsupported(types[0], "an object of 'either' type", advice)
            if self.context.ignore_case:
                name = spellings.setdefault(name.lower(), name)
            earlier = self.objects.setdefault(name, type_)
            if earlier != type_ and _UNKNOWN_TYPE not in (earlier, type_):
                message = f"'{name}' is declared as both {earlier} and {type_}"
                self.context.report(Flaw.TYPE, word, message, "Keep one declaration.")
            declared.setdefault(name, word)
        return declared

    def parameters(self, expression: Expression | None) -> tuple[Parameter, ...]:
        """Read ``(?a ?b - type)``."""
        if expression is None:
            return ()
        items = self.context.group(expression, "(?name - type ...)").items
        found: dict[str, Parameter] = {}
        for word, type_ in self.context.typed_list(items, "a variable", variable=True):
            if word.text in found:
                raise self.context.malformed(
                    word, f"'{word.text}' is declared twice", "Rename one."
                )
            found[word.text] = Parameter(word.text, self._type(type_))
        return tuple(found.values())

    def fact(self, expression: Expression, scope: Scope) -> Fact:
        """Read ``(predicate arguments...)``."""
        group = self.context.group(expression, "(predicate argument ...)")
        if fact := self._as_declared(group, scope, self.domain.predicates):
            return fact
        head = group.keyword
        if head == c.EQUALS and any(isinstance(item, Group) for item in group.items):
            raise self.context.unsupported(group, "numeric fluents ('=')")
        if head in UNSUPPORTED and head not in map(str.lower, self.domain.predicates):
            raise self.context.unsupported(group, f"{UNSUPPORTED[head]} ('{head}')")
        return self.atom(group, scope, self.domain.predicates, "predicate")

    def task(self, expression: Expression, scope: Scope) -> Fact:
        """Read ``(task arguments...)``, compound or primitive."""
        group = self.context.group(expression, "(task argument ...)")
        return self.atom(group, scope, self.domain.signatures, "task")

    def condition(self, expression: Expression | None, scope: Scope) -> Condition:
        """Read a precondition, constraint or goal. A missing or empty one is true."""
        if expression is None:
            return c.TRUE
        shape = self.context.group
        group = shape(expression, "a condition such as (and (predicate argument) ...)")
        head = group.keyword
        if head and head not in _CONNECTIVES:
            return Literal(self.fact(group, scope))
        if not group.items:
            return c.TRUE
        rest = group.items[1:]
        if head in ("and", "or"):
            parts = tuple(self.condition(item, scope) for item in rest)
            return c.And(parts) if head == "and" else c.Or(parts)
        if head == "not":
            return c.negate(self.condition(shape(group, "(not CONDITION)", 2).items[1], scope))
        if head == "imply":
            shape(group, "(imply CONDITION CONDITION)", 3)
            return c.Imply(self.condition(rest[0], scope), self.condition(rest[1], scope))
        if head in ("forall", "exists"):
            shape(group, f"({head} (?name - type) CONDITION)", 3)
            variables = self.parameters(rest[0])
            body = self.condition(rest[1], extend(scope, variables))
            return c.Forall(variables, body) if head == "forall" else c.Exists(variables, body)
        if head == "sortof":
            shape(group, "(sortof ?name - type)", 4)
            type_ = self._type(self.context.types(rest[2]))
            return c.OfType(self._term(rest[0], scope)[0], type_)
        if head == c.EQUALS and all(isinstance(item, Word) for item in rest):
            return Literal((c.EQUALS, *self._arguments(group, scope, c.EQUALS, _EQUALITY[head])))
        return Literal(self.fact(group, scope))

    def _type(self, words: Sequence[Word]) -> str:
        if len(words) == 1 and words[0].text in self.domain.types:
            return words[0].text
        types = [
            c.ROOT_TYPE
            if keyword(word) == c.ROOT_TYPE and word.text not in self.domain.types
            else self.context.resolve(word, self.domain.supertypes, "type") or _UNKNOWN_TYPE
            for word in words
        ]
        return _UNKNOWN_TYPE if _UNKNOWN_TYPE in types else either(types or [c.ROOT_TYPE])

    def _term(self, item: Expression, scope: Scope) -> tuple[str, str]:
        if isinstance(item, Word) and (type_ := self.objects.get(item.text)):
            return item.text, type_
        variable = isinstance(item, Word) and c.is_variable(item.text)
        word = self.context.word(item, "an argument", variable=variable)
        known = scope if variable else self.objects
        name = self.context.resolve(word, known, "variable" if variable else "object")
        return (word.text, _UNKNOWN_TYPE) if name is None else (name, known[name])

    def atom(
        self, group: Group, scope: Scope, table: Mapping[str, tuple[Parameter, ...]], what: str
    ) -> Fact:
        """Read one of the names in `table` with its arguments."""
        if fact := self._as_declared(group, scope, table):
            return fact
        if not group.items:
            raise self.context.malformed(
                group, "the list is empty", f"Write ({what} argument ...)."
            )
        word = self.context.word(group.items[0], f"a {what}'s name")
        name = self.context.resolve(word, table, what)
        signature = None if name is None else table[name]
        return (name or word.text, *self._arguments(group, scope, name or word.text, signature))

    def _as_declared(
        self, group: Group, scope: Scope, table: Mapping[str, Sequence[Parameter]]
    ) -> Fact | None:
        """Read the usual atom quickly: all its names are spelt as declared, and plainly fit."""
        self.context.ticker.tick()
        names = group.names
        signature = table.get(names[0]) if names else None
        if signature is None or len(signature) != len(names) - 1:
            return None
        for column, wanted in enumerate(signature, 1):
            type_ = scope.get(names[column]) or self.objects.get(names[column])
            if type_ != wanted.type and not (type_ and self.domain.is_a(type_, wanted.type)):
                return None
        return tuple(names)

    def _arguments(
        self, group: Group, scope: Scope, name: str, signature: tuple[Parameter, ...] | None
    ) -> list[str]:
        terms = [self._term(item, scope) for item in group.items[1:]]
        if signature is None:
            return [term for term, _ in terms]
        if len(terms) != len(signature):
            message = f"'{name}' takes {len(signature)} argument(s), not {len(terms)}"
            self.context.report(Flaw.ARITY, group, message, _usage(name, signature))
        else:
            for item, (term, type_), wanted in zip(group.items[1:], terms, signature, strict=True):
                if not self._fits(term, type_, wanted.type):
                    message = f"'{term}' has type {type_}, where '{name}' needs {wanted.type}"
                    self.context.report(Flaw.TYPE, item, message, _usage(name, signature))
        return [term for term, _ in terms]

    def _fits(self, term: str, type_: str, wanted: str) -> bool:
        """An object must have the type. A variable need only be able to."""
        if _UNKNOWN_TYPE in (type_, wanted) or self.domain.is_a(type_, wanted):
            return True
        return c.is_variable(term) and self.domain.overlap(type_, wanted)


def extend(scope: Scope, variables: Sequence[Parameter]) -> Scope:
    """Bring `variables` into reach."""
    return {**scope, **{variable.name: variable.type for variable in variables}}


def _usage(name: str, signature: Sequence[Parameter]) -> str:
    return f"Write {c.show((name, *(f'{p.name} - {p.type}' for p in signature)))}."

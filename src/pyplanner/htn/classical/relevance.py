"""Guesses which objects a goal needs, so that a large world is not ground whole."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from itertools import islice

from pyplanner.htn.conditions import Fact, literals_in
from pyplanner.htn.engine.universe import Members
from pyplanner.htn.model import Domain

_Role = tuple[str, int]
"""A predicate and a column."""
_FEW_OF_A_TYPE = 3


class Neighbourhoods:
    """The facts of a changing state, by the objects that they name.

    A map is a fixed relation between things of one type, such as ``connected``. It is always kept
    whole, because it adds few actions and any part of it may lie on the way.
    """

    def __init__(self, domain: Domain, members: Members, facts: Iterable[Fact]) -> None:
        self._domain, self._members = domain, members
        read = (literals_in(action.precondition) for action in domain.actions.values())
        fixed = {literal.fact[0] for literals in read for literal in literals} - domain.fluents
        self._maps = {
            name
            for name, own in domain.predicates.items()
            if name in fixed and len({p.type for p in own}) < len(own)
        }
        self._links = fixed | domain.fluents
        self._map: dict[Fact, None] = {}
        self._about: dict[str, dict[_Role, dict[Fact, None]]] = {}
        self.state: set[Fact] = set()
        for fact in sorted(facts):
            self.set(fact, true=True)

    def set(self, fact: Fact, *, true: bool) -> None:
        """Make `fact` true or false."""
        (self.state.add if true else self.state.discard)(fact)
        if fact[0] in self._maps:
            self._map[fact] = None
            return
        for column, name in enumerate(fact[1:] or ("",), 1):
            facts = self._about.setdefault(name, {}).setdefault((fact[0], column), {})
            if true:
                facts[fact] = None
            else:
                facts.pop(fact, None)

    def around(self, seeds: Iterable[str], width: int) -> dict[str, None]:
        """Choose `seeds`, a few objects of each type that actions take, and what those touch.

        An object that has more than `width` partners in one role, such as a full shelf, does not
        bring them along.
        """
        chosen: dict[str, None] = {}

        def include(names: Iterable[str]) -> None:
            pending = list(names)
            for name in pending:
                if name not in chosen:
                    chosen[name] = None
                    for (predicate, _), facts in self._about.get(name, {}).items():
                        if len(facts) <= width and predicate in self._links:
                            pending += (other for fact in facts for other in fact[1:])

        quota = max(width, _FEW_OF_A_TYPE)
        include((*seeds, *self._domain.constants))
        for action in self._domain.actions.values():
            for parameter in action.parameters:
                members = self._members[parameter.type]
                if len(members) <= quota or not any(name in members for name in chosen):
                    include(islice(members, quota))
        return chosen | {name: None for fact in self._map for name in fact[1:]}

    def facts(self, objects: Collection[str]) -> list[Fact]:
        """List the facts that name only `objects`."""
        found = list(self._map)
        for name in ("", *objects):
            for (_, column), facts in self._about.get(name, {}).items():
                if column == 1:
                    found += (fact for fact in facts if all(other in objects for other in fact[2:]))
        return found

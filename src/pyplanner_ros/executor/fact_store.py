"""The facts and objects that a robot knows, which perception and users both change."""

from __future__ import annotations

import dataclasses
import re
import threading
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from pyplanner.errors import PlannerError, invalid, suggestion
from pyplanner.world import WorldObject, WorldState

if TYPE_CHECKING:
    from pyplanner.domains.domain import FileDomain

__all__ = ["FactStore"]

Fact = tuple[str, ...]
_NAME = re.compile(r"[^\W_][\w-]*")


def parse_fact(text: str) -> Fact:
    """`("at", "box1", "dock")` for "(at box1 dock)". The brackets may be left out."""
    inner = text.strip()
    inner = inner[1:-1] if inner.startswith("(") and inner.endswith(")") else inner
    if not inner.strip() or "(" in inner or ")" in inner:
        raise invalid(f"{text[:200]!r} is not one fact, such as (at box1 dock).")
    return tuple(inner.split())


def spelled(name: str, declared: Collection[str], kind: str) -> str:
    """A name as it was declared: PDDL has no letter case. Raises `INVALID_REQUEST` for others."""
    if found := name if name in declared else _declared(name, declared):
        return found
    raise invalid(f"there is no {kind} {name[:100]!r}.{suggestion(name, declared)}")


def _declared(name: str, declared: Iterable[str]) -> str:
    return next((other for other in declared if other.lower() == name.lower()), "")


def fact_text(fact: Fact) -> str:
    return f"({' '.join(fact)})"


class FactStore:
    """Starts with the objects and facts of a domain's problem file. Any thread may use it.

    Give it to `StepServer`, which publishes each change and offers the service `update_facts`.
    `backend` is the name that results carry.
    """

    def __init__(self, domain: FileDomain, backend: str) -> None:
        self.model = domain.model
        self.lock = threading.RLock()
        self.listeners: list[Callable[[], object]] = []
        self.owner_of: Callable[[Fact], str] = lambda fact: ""
        """The topic that decides a fact, if one does. Such a fact cannot be set."""
        self._world = dataclasses.replace(domain.initial_state(), backend=backend)

    def state(self) -> WorldState:
        return self._world

    def update(
        self,
        *,
        add: Iterable[Fact] = (),
        remove: Iterable[Fact] = (),
        add_objects: Mapping[str, str] | None = None,
        remove_objects: Iterable[str] = (),
    ) -> None:
        """Report what is now known. Removals come first, and `add_objects` gives each its type.

        Raises `INVALID_REQUEST`, and changes nothing, if a name does not fit the domain.
        """
        leaving = {name.lower() for name in remove_objects}
        with self.lock:
            world = self._world
            gone = frozenset(_declared(name, world.by_id) for name in leaving)
            if gone or add_objects:
                world = self._with_objects(world, gone, add_objects or {})
            added = frozenset(self.resolve(fact, world) for fact in add)
            staying = (fact for fact in remove if leaving.isdisjoint(map(str.lower, fact[1:])))
            removed = frozenset(self.resolve(fact, world) for fact in staying)
            for fact in sorted(added | removed):
                if topic := self.owner_of(fact):
                    raise invalid(f"{fact_text(fact)} cannot be set: the topic {topic} decides it.")
            settled = added | removed
            self.replace(
                objects=world.objects,
                facts=world.facts - removed | added,
                unknown=world.unknown - settled,
                trusted=world.trusted - settled,
            )

    def replace(self, **fields: Any) -> None:
        """Set fields of the state, unchecked."""
        with self.lock:
            if (world := dataclasses.replace(self._world, **fields)) != self._world:
                self._world = world
                for listener in self.listeners:
                    listener()

    def objects_of(self, kind: str) -> list[str]:
        supertypes = self.model.supertypes
        objects = self._world.objects
        return [obj.object_id for obj in objects if kind in supertypes.get(obj.object_type, ())]

    def resolve(self, fact: Fact, world: WorldState | None = None) -> Fact:
        """A fact in the domain's own spelling. Raises `INVALID_REQUEST` if it could have none such.

        Without a `world`, the fact is a pattern, in which a `$variable` fits anywhere.
        """
        known = (world or self._world).by_id
        try:
            resolved = [spelled(fact[0], self.model.predicates, "predicate")]
            parameters = self.model.predicates[resolved[0]]
            if len(parameters) != len(fact) - 1:
                wanted = fact_text((resolved[0], *(parameter.type for parameter in parameters)))
                raise invalid(f"the number of arguments is wrong. Write {wanted}.")
            for term, parameter in zip(fact[1:], parameters, strict=True):
                if world is None and term.startswith("$"):
                    resolved.append(term.lower())
                    continue
                resolved.append(name := spelled(term, known, "object"))
                if parameter.type not in self.model.supertypes[kind := known[name].object_type]:
                    raise invalid(f"{name} has the type {kind}, not {parameter.type}.")
        except PlannerError as error:
            raise invalid(f"{fact_text(fact)[:200]}: {error}") from None
        return tuple(resolved)

    def _with_objects(
        self, world: WorldState, gone: frozenset[str], new: Mapping[str, str]
    ) -> WorldState:
        if fixed := gone & self.model.constants.keys():
            raise invalid(f"{min(fixed)} is a constant of the domain, and cannot be removed.")
        objects = {key: obj for key, obj in world.by_id.items() if key not in gone}
        for name, kind in new.items():
            if not _NAME.fullmatch(name):
                raise invalid(f"{name[:100]!r} is not a name. Use letters, digits, - and _.")
            name = _declared(name, objects) or name
            kind = spelled(kind, self.model.supertypes, "type")
            if (had := objects.setdefault(name, WorldObject(name, kind)).object_type) != kind:
                raise invalid(f"{name} exists already, with the type {had}.")

        def without(facts: frozenset[Fact]) -> frozenset[Fact]:
            return frozenset(fact for fact in facts if gone.isdisjoint(fact[1:]))

        return dataclasses.replace(
            world,
            objects=tuple(objects.values()),
            facts=without(world.facts),
            unknown=without(world.unknown),
            trusted=without(world.trusted),
        )

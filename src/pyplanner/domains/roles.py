"""What a model says of its own names: what changes, who acts, and which facts are positions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pyplanner import htn
from pyplanner.htn import Literal
from pyplanner.htn import conditions as c

_ROBOT_TYPES = ("robot", "agent", "rover", "vehicle")


@dataclass(frozen=True)
class Postcondition:
    """A literal that an action or a task brings about, with the type of each of its variables."""

    literal: Literal
    types: tuple[tuple[str, str], ...]


@dataclass(frozen=True, eq=False)
class Roles:
    model: htn.Domain

    @cached_property
    def fluents(self) -> frozenset[str]:
        """The predicates that some action changes."""
        return frozenset(
            literal.fact[0]
            for action in self.model.actions.values()
            for effect in action.effects
            for literal in effect.literals
        )

    @cached_property
    def agent_types(self) -> frozenset[str]:
        """Those called a robot, or else the one that moves and takes part in the most actions."""
        if named := [name for name in self.model.types if name.lower() in _ROBOT_TYPES]:
            return frozenset(named)
        actions = self.model.actions.values()
        uses = Counter(type_ for a in actions for type_ in {p.type for p in a.parameters})
        movers = [mover for _, _, mover in self._moves if mover and 2 * uses[mover] > len(actions)]
        return frozenset(sorted(movers, key=lambda type_: -uses[type_])[:1])

    def is_agent(self, type_: str) -> bool:
        return any(self.model.is_a(type_, agent) for agent in self.agent_types)

    @cached_property
    def positions(self) -> frozenset[str]:
        """The predicates that say where the robot is: one action trades one place for another."""
        return frozenset(name for _, name, mover in self._moves if self._is_robot(mover))

    @cached_property
    def travel(self) -> frozenset[str]:
        """The actions that move the robot and involve nothing but it and places."""
        found = set()
        for action, name, mover in self._moves:
            allowed = [parameter.type for parameter in self.model.predicates[name]]
            if self._is_robot(mover) and all(
                p.type == mover or self.model.is_a(p.type, allowed[-1])
                for p in self.model.actions[action].parameters
            ):
                found.add(action)
        return frozenset(found)

    def _is_robot(self, mover: str) -> bool:
        return not mover or self.is_agent(mover)

    @cached_property
    def _moves(self) -> list[tuple[str, str, str]]:
        """Each action that changes just the last argument of a fact, and the first one's type."""
        found = []
        for name, action in self.model.actions.items():
            types = {parameter.name: parameter.type for parameter in action.parameters}
            literals = [literal for effect in action.effects for literal in effect.literals]
            left = {one.fact[:-1] for one in literals if not one.positive and len(one.fact) > 1}
            both = {one.fact for one in literals if one.positive} & {
                one.fact for one in literals if not one.positive
            }
            for fact in (one.fact for one in literals if one.positive and one.fact not in both):
                if fact[:-1] in left and len(fact) <= 3:
                    mover = types.get(fact[1], self.model.constants.get(fact[1], c.ROOT_TYPE))
                    found.append((name, fact[0], mover if len(fact) == 3 else ""))
        return found

    def postconditions(self, name: str) -> list[Postcondition]:
        """What an action always changes, or what a task's actions may change of its arguments."""
        types = tuple((p.name, p.type) for p in self.model.signatures[name])
        own = {variable for variable, _ in types}
        literals = dict.fromkeys(self._effects((name, *(v for v, _ in types)), set()))
        return [
            Postcondition(literal, types)
            for literal in literals
            if all(term in own or not c.is_variable(term) for term in literal.fact[1:])
        ]

    def _effects(self, task: htn.Fact, seen: set[htn.Fact]) -> Iterator[Literal]:
        if task in seen:
            return
        seen.add(task)
        if action := self.model.actions.get(task[0]):
            binding = dict(zip((p.name for p in action.parameters), task[1:], strict=True))
            needed = set(c.conjuncts(action.precondition))
            for effect in action.effects:
                for literal in effect.literals if effect.condition == c.TRUE else ():
                    if literal not in needed and not effect.variables:
                        yield Literal(c.substitute(literal.fact, binding), literal.positive)
        for method in (one for one in self.model.methods if one.task[0] == task[0]):
            binding = {parameter.name: "?" for parameter in method.parameters}
            binding |= dict(zip(method.task[1:], task[1:], strict=True))
            for subtask in method.subtasks:
                yield from self._effects(c.substitute(subtask, binding), seen)

    def carried(self, location: str) -> list[Postcondition]:
        """What is true of a thing, called ?thing, after an action took it from its `location`."""
        found = []
        for posts in map(self.postconditions, self.model.actions):
            for left in (p.literal for p in posts if p.literal.fact[0] == location):
                for post in () if left.positive else posts:
                    fact = post.literal.fact
                    if post.literal.positive and fact[0] != location and left.fact[1] in fact:
                        renamed = Literal(c.substitute(fact, {left.fact[1]: "?thing"}))
                        found.append(Postcondition(renamed, post.types))
        return found

    def excludes(self, one: Literal, other: Literal) -> bool:
        """Whether they are opposites, or two places of which every action trades one for one."""
        if one.fact == other.fact:
            return one.positive != other.positive
        if not (one.positive and other.positive and one.fact[:-1] == other.fact[:-1]):
            return False
        for action in self.model.actions.values():
            literals = [literal for effect in action.effects for literal in effect.literals]
            always = (e.literals for e in action.effects if e.condition == c.TRUE)
            needed = set(c.conjuncts(action.precondition))
            traded = {
                left.fact[:-1]
                for group in always
                for left in group
                if not left.positive and Literal(left.fact) in needed
            }
            added = [new.fact for new in literals if new.positive and new.fact[0] == one.fact[0]]
            if added[1:] or any(fact[:-1] not in traded for fact in added):
                return False
        return len(one.fact) > 1

    def displaces(self, later: Literal, earlier: Literal, type_of: dict[str, str]) -> bool:
        """Whether asking for one ground literal after another gives the earlier one up."""
        name, *terms = earlier.fact
        if name in self.positions and (len(terms) == 1 or self.is_agent(type_of.get(terms[0], ""))):
            return earlier.positive
        if earlier.fact == later.fact:
            return earlier.positive != later.positive
        same_subject = len(terms) > 1 and earlier.fact[:-1] == later.fact[:-1]
        if same_subject and earlier.positive and later.positive and self._is_exclusive(name):
            return True
        achieving = [
            (postconditions, binding)
            for postconditions in map(self.postconditions, self.model.actions)
            for post in postconditions
            if (binding := _unify(post.literal, later, {})) is not None
        ]
        undone = Literal(earlier.fact, not earlier.positive)
        return bool(achieving) and all(
            any(_unify(other.literal, undone, binding) is not None for other in postconditions)
            for postconditions, binding in achieving
        )

    def _is_exclusive(self, predicate: str) -> bool:
        """Whether its facts get deleted at all. Those that only pile up cannot displace others."""
        return any(
            not post.literal.positive and post.literal.fact[0] == predicate
            for action in self.model.actions
            for post in self.postconditions(action)
        )


def _unify(pattern: Literal, ground: Literal, bound: dict[str, str]) -> dict[str, str] | None:
    if (pattern.fact[0], pattern.positive) != (ground.fact[0], ground.positive):
        return None
    binding = dict(bound)
    for term, value in zip(pattern.fact[1:], ground.fact[1:], strict=True):
        if c.is_variable(value):
            continue
        if (binding.setdefault(term, value) if c.is_variable(term) else term) != value:
            return None
    return binding

"""What follow-ups and "undo" mean in a user's domain, from its observed facts."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from pyplanner import htn
from pyplanner.core.conditions import Goal
from pyplanner.core.reading import PastTask
from pyplanner.core.steps import ARGS
from pyplanner.domains.formulas import as_goal, formula_of
from pyplanner.domains.language.meaning import Meanings
from pyplanner.domains.language.names import is_locative, split
from pyplanner.domains.observed import ObservedState, typed_objects
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn import Fact, Literal
from pyplanner.htn import conditions as c
from pyplanner.language import speech
from pyplanner.language.follow_ups import Focus, FollowUp, words_of
from pyplanner.language.vocabulary import Exchange
from pyplanner.world import WorldObject, WorldState


@dataclass
class DomainFollowUp(FollowUp):
    """`goal_of` reads a command in a state."""

    meanings: Meanings
    goal_of: Callable[[str, WorldState], Goal]

    def acted_on(self, task: PastTask) -> Focus:
        """A fact's first object is its theme, and any other its place. The robot is neither."""
        world, model = task.result.world or task.before, self.meanings.folder.model
        state, stated = ObservedState(model, world), list[list[WorldObject]]()
        for condition in task.result.goal:
            formula = formula_of(condition, model, typed_objects(world))
            # "A box" is the one that makes the goal true.
            facts = [one.fact for one in state.witnesses(formula)] if state.shows(formula) else []
            stated += map(self._things, facts or [tuple(re.split(r"[ ()]+", condition.value))])
        themes = list(dict.fromkeys(obj for things in stated for obj in things[:1]))
        return Focus(themes, [obj for things in stated for obj in things[1:] if obj not in themes])

    def name(self, objects: Sequence[WorldObject], *, just_one: bool = False) -> str:
        names = [" ".join(split(obj.object_id)) for obj in objects]
        if just_one and names[1:]:
            return self.exchange.choose("Which one do you mean?", names)
        return " and ".join(names)

    def suits(self, verb: str, obj: WorldObject) -> bool:
        moves = self.vocabulary.patterns.match("{placing}", verb)
        return not moves or obj.object_id not in self.meanings.names.places

    def alike(self, obj: WorldObject) -> list[WorldObject]:
        """Those of its type, and of these any that were where it was."""
        same = super().alike(obj)
        places = {key: self._place(key, self._start()) for key in (o.object_id for o in same)}
        there = [one for one in same if places[one.object_id] == places[obj.object_id]]
        return there if there[1:] else same

    def with_names(self, said: str) -> str:
        """Also writes out the places that "go back", "put it back" and "swap" mean."""
        said, find = super().with_names(said), self.vocabulary.patterns.find
        robots = [o.object_id for o in self.world.objects if not self._things([o.object_id])]
        back = find("^ [{opener}+] {go_back} [{mark}+] $", said)
        if back and len(robots) == 1 and (place := self._origin(robots[0])):
            return self.vocabulary.marked(split(f"go to {place}"))
        things = [obj for name in said.split() if name[0] == "@" for obj in self._called(name)]
        keys = [obj.object_id for obj in things]
        if find("^ [{opener}+] (swap|exchange|switch) (!{name} _|{name})+ [{mark}+] $", said):
            places = [self._place(key, self.world) for key in reversed(keys)]
            if (
                len(keys) == 2
                and all(places)
                and find("{name} (and|with|for) [the] {name} [{mark}+] $", said)
            ):
                return self._moves(keys, places)
        if find(
            "^ [{opener}+] ({placing} ([and] {name})+ back|return ([and] {name})+) [{mark}+] $",
            said,
        ):
            places = list(map(self._origin, keys))
            if not all(places):
                message = "I have not moved that, so I do not know where it goes. Where to?"
                raise PlannerError(ErrorCode.AMBIGUOUS, message)
            return self._moves(keys, places)
        return said

    def did(self, command: str, task: PastTask) -> bool:
        """Whether a command's goal became true in the course of a task."""
        model, world = self.meanings.folder.model, task.before
        goal = [
            formula_of(one, model, typed_objects(world)) for one in self.goal_of(command, world)
        ]
        state = ObservedState(model, world)
        states = [state.facts]
        for step in (record.step for record in task.result.steps if record.success):
            action = (step.action, *step.arguments.get(ARGS, ()))
            states.append(state.change(states[-1], action).applied_to(states[-1]))
        holds = [all(state.holds(facts, formula) for formula in goal) for facts in states]
        return any(after and not before for before, after in itertools.pairwise(holds))

    def reversal(self, tasks: Sequence[PastTask]) -> Goal:
        """The facts before some tasks. The robot goes back only if nothing else has changed."""
        roles, wanted = self.meanings.roles, dict[Fact, bool]()
        for task in reversed(tasks):
            before, after = task.before, task.result.world or task.before
            unknown = before.unknown | after.unknown
            changed = (f for f in before.facts ^ after.facts if unknown.isdisjoint((f, f[:1])))
            wanted |= {fact: fact in before.facts for fact in changed}
        literals = [Literal(fact, was) for fact, was in sorted(wanted.items())]
        literals = [one for one in literals if not self.meanings.is_position(one.fact)] or literals
        possible = {
            (literal.fact[0], literal.positive)
            for action in roles.model.actions.values()
            for effect in action.effects
            for literal in effect.literals
        }
        for one in literals:
            if (one.fact[0], one.positive) not in possible and one.fact[0] in roles.fluents:
                now = htn.write_condition(c.negate(one))
                raise PlannerError(ErrorCode.NO_PLAN, f"no action takes back {now}")
        return as_goal(one for one in literals if one.fact[0] in roles.fluents)

    def _said(self, task: PastTask) -> str:
        words = self.meanings.names.numbered(words_of(task, self.vocabulary))
        return speech.clean(words, self.vocabulary, Exchange())

    def _moves(self, keys: Sequence[str], places: Sequence[str]) -> str:
        text = " and ".join(f"{key} to {place}" for key, place in zip(keys, places, strict=True))
        self.exchange.note(f"Took that to mean {text}.")
        return self.vocabulary.marked(split(f"move {text}"))

    def _start(self) -> WorldState:
        return next((t.before for t in reversed(self.history) if t.result.steps), self.world)

    def _origin(self, key: str) -> str:
        """Where a task last took it from."""
        for task in reversed(self.history):
            was = self._place(key, task.before)
            if was and was != self._place(key, task.result.world or task.before):
                return was
        return ""

    def _place(self, key: str, world: WorldState) -> str:
        facts = (f for f in sorted(world.facts) if len(f) == 3 and f[1] == key)
        return next((f[2] for f in facts if is_locative(f[0], self.meanings.roles)), "")

    def _called(self, name: str) -> list[WorldObject]:
        return self._things(sorted(self.vocabulary.kinds(name)))

    def _things(self, keys: Iterable[str]) -> list[WorldObject]:
        found = (self.world.by_id[key] for key in dict.fromkeys(keys) if key in self.world.by_id)
        return [obj for obj in found if not self.meanings.roles.is_agent(obj.object_type)]

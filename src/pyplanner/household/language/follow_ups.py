"""What "it", "the other one", "the same" and "undo" mean, given the earlier tasks in a scene."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from pyplanner.core.conditions import Condition, Goal, Predicate, Thing
from pyplanner.core.reading import PastTask, Reading
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.language.conversation import last_command
from pyplanner.language.patterns import spoken
from pyplanner.language.steps import for_another
from pyplanner.language.vocabulary import Exchange, Vocabulary
from pyplanner.language.words import split
from pyplanner.world import WorldObject, WorldState, kinds

UNDO = "undo"
_FOR_GOOD = {
    "is_sliced": "sliced",
    "is_broken": "broken",
    "is_cooked": "cooked",
    "is_used_up": "used up",
}
_UNSEEN_CHANGES = (Predicate.HEATED, Predicate.COOLED, Predicate.WASHED)


@dataclass
class FollowUp:
    """Writes out what one request takes from the earlier ones. `meant` are the instances."""

    history: Sequence[PastTask]
    world: WorldState
    vocabulary: Vocabulary
    exchange: Exchange
    meant: list[list[WorldObject]] = field(default_factory=list, init=False)

    def focus(self) -> tuple[list[WorldObject], list[WorldObject]]:
        """The things that were last spoken of, and the places that they were sent to."""
        for task in reversed(self.history):
            goal = task.result.goal
            subjects = [c.subject for c in goal if c.subject and c.predicate is not Predicate.NEAR]
            subjects = subjects or [c.subject for c in goal if c.subject]
            themes = [
                self.world.by_id[key] for key in task.reading.about if key in self.world.by_id
            ]
            themes += [obj for thing in subjects for obj in self._instances(thing, task, ())]
            targets = [c.target for c in goal if c.target]
            places = [obj for thing in targets for obj in self._instances(thing, task, themes)]
            if themes or goal or task.result.outcome.name != "ANSWERED":
                return list(dict.fromkeys(themes)), list(dict.fromkeys(places))
        return [], []

    def written_out(self, said: str, gist: str) -> str:
        """The line `said`, with names for whatever it refers back to."""
        find = self.vocabulary.patterns.find
        if find("^ {again} $", gist):
            self.meant = [[obj] for obj in self.focus()[0]]
            return self._earlier(gist)
        if found := find("^ [{same_for}] <{another}|the other {name}> $", gist):
            return self._for(gist, self._other(found[1]))
        if found := find("^ {same_for} <{thing}> $", gist):
            return self._for(gist, found[1])
        if found := find("^ * <the other (one|{name}|{after_object})|another one>", said):
            following = "".join(said[found.end(1) :].split()[:1])
            labels = ("room", *(room.label for room in self.world.layout.rooms))
            is_room = any(following == label.split()[0] for label in labels)
            if not (is_room or find("{name}", said[: found.start(1)])) and self.focus()[0]:
                said = _replaced(found, self._other(found[1]))
        elif (
            found := find("<{verb}> [{particle}|to|at] <it|them|that|those> {after_object}", said)
        ) and (not find("{name}", said[: found.start(2)]) and (things := self._antecedent(found))):
            said = said[: found.start(2)] + self._naming(things, found[2]) + said[found.end(2) :]
        places = self.focus()[1]
        there = find("{placing} * <[in|on] there> ($|{mark}|too|as well)", said)
        if there and places and not find("{destination} {thing}", said[: there.start(1)]):
            at = kinds.kind(places[-1].object_type).preposition
            said = _replaced(there, f"{at} {self._naming(places[-1:], 'there')}")
        return said

    def narrowed(self, goal: Goal) -> Goal:
        """The goal, about the very objects that were meant."""

        def narrow(thing: Thing | None) -> Thing | None:
            for objects in self.meant if thing and not thing.tag else ():
                assert thing is not None
                ids = tuple(obj.object_id for obj in objects if replace(thing, ids=()).admits(obj))
                if len(ids) >= thing.count and not thing.every:
                    return replace(thing, ids=ids)
            return thing

        return tuple(replace(c, subject=narrow(c.subject), target=narrow(c.target)) for c in goal)

    def origins(self) -> dict[str, str]:
        """For each thing that a task has moved, the place that it was last taken from."""
        found = {}
        for task in self.history:
            for before, after, world in _changes(task):
                was = _holder(before, task.before)
                if was and was != _holder(after, world):
                    found[before.object_id] = was
        return found

    def undo(self) -> Reading:
        """The state before the last task that changed anything and has not been undone."""
        done: list[PastTask] = []
        for task in self.history:
            if task.reading.source == UNDO and task.result.outcome.ok:
                done[-1:] = []
            elif task.reading.source != UNDO and (_lost(task) or any(self._reversal(task))):
                done.append(task)
        if not done:
            raise PlannerError(
                ErrorCode.NO_PLAN, "I have changed nothing here that is left to undo."
            )
        asked = f"'{done[-1].sentence}'" if done[-1].sentence else "The last task"
        if lost := _lost(done[-1]):
            raise PlannerError(ErrorCode.NO_PLAN, f"{asked} cannot be undone: {lost}.")
        return Reading(tuple(self._reversal(done[-1])), (f"Undoing {asked}.",), UNDO)

    def _reversal(self, task: PastTask) -> Iterator[Condition]:
        touched = {key for r in task.result.steps for key in (r.step.object_id, r.step.target_id)}
        for before, after, world in _changes(task):
            thing = Thing((before.object_type,), (before.object_id,))
            was = task.before.by_id.get(_holder(before, task.before))
            if before is task.before.held:
                if after is not world.held:
                    yield Condition(Predicate.HELD, thing)
            elif was and before.object_id in touched and was.object_id != _holder(after, world):
                yield Condition(Predicate.IN, thing, Thing((was.object_type,), (was.object_id,)))
            if before.is_open != after.is_open:
                yield Condition(Predicate.OPEN, thing, negated=after.is_open)
            if before.is_toggled != after.is_toggled:
                yield Condition(Predicate.SWITCHED_ON, thing, negated=after.is_toggled)
            if before.fill_liquid != after.fill_liquid:
                liquid = before.fill_liquid
                yield Condition(Predicate.FILLED, thing, value=liquid, negated=not liquid)
        if (
            task.result.world
            and task.before.agent.is_standing != task.result.world.agent.is_standing
        ):
            posture = "standing" if task.before.agent.is_standing else "crouching"
            yield Condition(Predicate.POSTURE, value=posture)

    def _instances(
        self, thing: Thing, task: PastTask, themes: Sequence[WorldObject]
    ) -> list[WorldObject]:
        """The objects that a task took a description to mean, if that is known."""
        fitting = [obj for obj in thing.matches(self.world) if not obj.gone]
        keys = [key for r in task.result.steps for key in (r.step.object_id, r.step.target_id)]
        used = sorted((o for o in fitting if o.object_id in keys), key=lambda o: _last(keys, o))
        holding = [obj for obj in fitting if any(self.world.is_in(one, obj) for one in themes)]
        found = holding or used or fitting
        return found if thing.every or found is fitting else found[-thing.count :]

    def _antecedent(self, pronoun: re.Match[str]) -> list[WorldObject]:
        find = self.vocabulary.patterns.find
        themes, places = self.focus()
        if find("{door_verb}", pronoun[1]):
            themes = (
                [obj for obj in themes if obj.openable]
                or [o for o in places if o.openable]
                or themes
            )
        elif find("({switch_verb}|start|stop)", pronoun[1]):
            themes = (
                [obj for obj in themes if self.world.switch_of(obj)]
                or [obj for obj in places if self.world.switch_of(obj)]
                or themes
            )
        else:
            themes = [obj for obj in themes if obj.pickupable] or themes
        names = list(dict.fromkeys(f"the {kinds.words(obj.object_type)}" for obj in themes))
        if pronoun[2] in ("them ", "those ") or len(themes) < 2:
            return themes
        if len(names) > 1:
            answer = self.exchange.choose(f"Which do you mean by '{spoken(pronoun[2])}'?", names)
            words = set(split(answer)) - {"the"}
            themes = [obj for obj in themes if words <= set(split(kinds.words(obj.object_type)))]
        return themes[-1:]

    def _other(self, said: str) -> str:
        named = self.vocabulary.patterns.find("<{name}>", said)
        traits = self.vocabulary.traits(named[1]) if named else None
        last = [obj for obj in self.focus()[0] if traits is None or f"={obj.object_type}" in traits]
        if named and not last:
            return said
        if not last:
            raise PlannerError(ErrorCode.AMBIGUOUS, f"What do you mean by '{spoken(said)}'?")
        if room := self.world.layout.by_id.get(last[0].object_id):
            return self._marked(f"the other {room.room_type.replace('_', ' ')}")
        name = last[0].object_type
        others = [obj for obj in self.world.of_type(name) if obj not in last]
        if not others:
            message = f"There is no other {kinds.words(name)} that I know of."
            raise PlannerError(ErrorCode.MISSING_OBJECT, message, missing=(name,))
        self.meant.append(others)
        self.exchange.note(f"Took '{spoken(said)}' to mean another {kinds.words(name)}.")
        return self._marked(f"the {kinds.words(name)}")

    def _earlier(self, said: str) -> str:
        task = last_command(self.history, said)
        if not (command := task.reading.plain or task.sentence) or task.reading.source == UNDO:
            raise PlannerError(
                ErrorCode.AMBIGUOUS, "That task cannot be repeated. What should I do?"
            )
        self.exchange.note(f"Took '{spoken(said)}' to go back to '{command}'.")
        return self._marked(command)

    def _for(self, said: str, thing: str) -> str:
        """The last command, for another thing."""
        command = self._earlier(said)
        task = last_command(self.history, said)
        types = {f"={name}" for c in task.result.goal[:1] if c.subject for name in c.subject.types}
        names = [word for word in command.split() if word.startswith("@")]
        themes = [name for name in names if types & self.vocabulary.traits(name)] or (
            [] if types else names
        )
        if not themes:
            message = f"I cannot tell what '{spoken(thing)}' takes the place of. What should I do?"
            raise PlannerError(ErrorCode.AMBIGUOUS, message)
        self.meant += [[place] for place in self.focus()[1]]
        return for_another(command, f"{themes[0]} ", thing, self.vocabulary)

    def _naming(self, objects: Sequence[WorldObject], said: str) -> str:
        phrases = []
        for name in dict.fromkeys(obj.object_type for obj in objects):
            self.meant.append(group := [obj for obj in objects if obj.object_type == name])
            phrases.append(f"{len(group) if group[1:] else 'the'} {kinds.words(name)}")
        self.exchange.note(f"Took '{spoken(said)}' to mean {' and '.join(phrases)}.")
        return self._marked(" and ".join(phrases))

    def _marked(self, text: str) -> str:
        return self.vocabulary.marked(split(text))


def _changes(task: PastTask) -> Iterator[tuple[WorldObject, WorldObject, WorldState]]:
    """Each object before and after a task that moved the robot, with the state after."""
    world = task.result.world
    for before in task.before.objects if world and task.result.steps else ():
        if world and (after := world.by_id.get(before.object_id)):
            yield before, after, world


def _lost(task: PastTask) -> str:
    """What the task did for good."""
    lost = []
    for before, after, _ in _changes(task):
        said = [
            word for name, word in _FOR_GOOD.items() if getattr(after, name) > getattr(before, name)
        ]
        said += ["washed"] * (before.is_dirty > after.is_dirty)
        said += ["emptied of wine"] * (before.fill_liquid == "wine" != after.fill_liquid)
        lost += [f"the {kinds.words(before.object_type)} was {word}" for word in said]
    for condition in task.result.goal if task.result.outcome.ok and task.result.steps else ():
        if condition.subject and condition.predicate in _UNSEEN_CHANGES and not lost:
            name = kinds.words(condition.subject.types[0]) if condition.subject.types else "thing"
            lost.append(f"the {name} was {condition.predicate.value}")
    return " and ".join(lost)


def _holder(obj: WorldObject, world: WorldState) -> str:
    """The id of the smallest thing that an object is directly in or on."""
    parents = () if obj is world.held else world.parents(obj)
    sizes = {p.object_id: p.axis_aligned_bounding_box.size for p in parents}
    return min(sizes, key=lambda key: sizes[key].x * sizes[key].z, default="")


def _last(keys: list[str], obj: WorldObject) -> int:
    return -keys[::-1].index(obj.object_id)


def _replaced(found: re.Match[str], words: str) -> str:
    return found.string[: found.start(1)] + words + found.string[found.end(1) :]

"""What follow-ups mean in the household, whose things have no names of their own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pyplanner.core.conditions import Goal, Predicate, Thing
from pyplanner.core.reading import PastTask
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.language.geometry import resting_place
from pyplanner.household.language.past_tasks import origins
from pyplanner.language.follow_ups import FollowUp, replaced
from pyplanner.language.patterns import spoken
from pyplanner.language.questions import gist
from pyplanner.language.topics import Focus
from pyplanner.language.words import split
from pyplanner.world import WorldObject, WorldState, kinds


class HouseholdFollowUp(FollowUp):
    def acted_on(self, task: PastTask) -> Focus:
        return acted_on(task, self.world)

    def name(self, objects: Sequence[WorldObject], *, just_one: bool = False) -> str:
        if room := self.world.layout.by_id.get(objects[0].object_id):
            return f"the {room.label}"
        several = objects[1:] and not just_one
        return f"{len(objects) if several else 'the'} {kinds.words(objects[0].object_type)}"

    def alike(self, obj: WorldObject) -> list[WorldObject]:
        return [one for one in super().alike(obj) if self.name([one]) == self.name([obj])]

    def suits(self, verb: str, obj: WorldObject) -> bool:
        find = self.vocabulary.patterns.find
        if find("{door_verb}", verb):
            return obj.openable
        if find("({switch_verb}|start|stop)", verb):
            return bool(self.world.switch_of(obj))
        return obj.receptacle if verb == "in " else obj.pickupable or not verb

    def preposition(self, place: WorldObject) -> str:
        return kinds.kind(place.object_type).preposition

    def noun(self, obj: WorldObject) -> str:
        return self.name([obj]).removeprefix("the ")

    def with_room(self, place: WorldObject) -> list[WorldObject]:
        if not (kinds.kind(place.object_type).single and self.world.contents(place)):
            return [place]
        if free := [one for one in self.alike(place) if not self.world.contents(one)]:
            return free
        message = f"There is room for only one thing {self.preposition(place)} {self.name([place])}"
        raise PlannerError(ErrorCode.AMBIGUOUS, f"{message}. What should I do?")

    def with_names(self, said: str) -> str:
        """Also writes out the place that "where the mug was" means."""
        found = self._find(
            "{placing} _ * <[back] [to] where ({thing}|it) {was_there}> {ends}", said
        )
        if not found:
            return super().with_names(said)
        before, words = said[: found.start(1)], found[1]
        own = "where it" in words  # Within one line, the grammar knows where a thing is from.
        if own and self._find("(and|then|,) _ *", gist(before, self.vocabulary)):
            return super().with_names(said)
        things = self._named_in(before if own else words, "<{name}> !{name}")
        if own and not things:
            things = self.antecedents("put ", "it ")
        first = self._find("(originally|first|with)", words)
        known = origins(self.history[::-1] if first else self.history)
        name = self._find("{name}", words)
        if name and self._find(f"{name[0]} * (and|then|{{mark}})", before):
            held = ((obj.object_id, resting_place(obj, self.world)) for obj in things)
            known = {key: place.object_id for key, place in held if place}  # This line moves it.
        keys = {known[obj.object_id] for obj in things if obj.object_id in known}
        if len(keys) != 1 or not (place := self.world.by_id.get(keys.pop())):
            question = f"I do not know the place '{spoken(words)}'. Where should it go?"
            where = self.vocabulary.marked(split(self.exchange.choose(question, ())))
            where = where if self._find("^ {preposition}", where) else f"to {where}"
        else:
            where = f"{self.preposition(place)} {self._naming([place], words)}"
        return super().with_names(replaced(found, where, 1))

    def pin(self, written: str) -> str:
        """The id of the one object meant, unless a pin would take another thing for it too."""
        single = [objects[0] for objects in self.meant if len(objects) == 1]
        names = {name for name in written.split() if name[0] == "@"}
        if len(single) != 1 or sum(self._is_called(single[0], name) for name in names) > 1:
            return ""
        return single[0].object_id

    def _is_called(self, obj: WorldObject, name: str) -> bool:
        whole = kinds.whole_of(obj.object_type)
        return super()._is_called(obj, name) or whole in self.vocabulary.kinds(name)

    def is_elsewhere(self, phrase: str) -> bool:
        labels = ("room", *(room.label for room in self.world.layout.rooms))
        return any(
            phrase.replace("_", " ").lstrip().startswith(f"the other {at}{label}")
            for label in labels
            for at in ("", "@")
        )


def acted_on(task: PastTask, world: WorldState) -> Focus:
    goal = task.result.goal
    subjects = [c.subject for c in goal if c.subject and c.predicate is not Predicate.NEAR]
    subjects = subjects or [c.subject for c in goal if c.subject]
    themes = [obj for thing in subjects for obj in _instances(thing, task, (), world)]
    places = [obj for c in goal if c.target for obj in _instances(c.target, task, themes, world)]
    return Focus(list(dict.fromkeys(themes)), list(dict.fromkeys(places)))


def narrowed(goal: Goal, meant: Sequence[Sequence[WorldObject]]) -> Goal:
    """The goal, about the very objects that were meant."""

    def narrow(thing: Thing | None) -> Thing | None:
        if thing is None or thing.tag or thing.every:
            return thing
        for objects in meant:
            ids = tuple(obj.object_id for obj in objects if replace(thing, ids=()).admits(obj))
            if len(ids) >= thing.count:
                return replace(thing, ids=ids)
        return thing

    return tuple(replace(c, subject=narrow(c.subject), target=narrow(c.target)) for c in goal)


def still_meant(goal: Goal, sentence: str, history: Sequence[PastTask], world: WorldState) -> Goal:
    """Of two mugs, "the mug" is the one that the last answer or command was about."""
    last = next((task for task in reversed(history) if task.result.goal), None)
    told = [key for task in history[-1:] for key in task.reading.about]
    spoken_of = [[world.by_id[key] for key in told if key in world.by_id]]
    spoken_of += map(list, acted_on(last, world) if last and last.result.steps else ())
    said, things = f"{sentence.lower()} ", [thing for c in goal for thing in c.things]
    meant = [
        [obj]
        for objects in spoken_of
        for obj in objects
        if f"the {kinds.words(obj.object_type)}" in said
        and sum(other.object_type == obj.object_type for other in objects) == 1
        and not any(thing.ids and obj.object_type in thing.types for thing in things)
    ]
    return narrowed(goal, meant)


def _instances(
    thing: Thing, task: PastTask, themes: Sequence[WorldObject], world: WorldState
) -> list[WorldObject]:
    """The objects that a task took a description to mean, if that is known."""
    fitting = [obj for obj in thing.matches(world) if not obj.gone]
    keys = [key for r in task.result.steps for key in (r.step.object_id, r.step.target_id)]
    last_use = {key: at for at, key in enumerate(keys)}
    used = sorted((o for o in fitting if o.object_id in keys), key=lambda o: last_use[o.object_id])
    holding = [obj for obj in fitting if any(world.is_in(one, obj) for one in themes)]
    cited = {key for item in task.result.evidence if item.holds for key in item.object_ids}
    found = holding or used or [obj for obj in fitting if obj.object_id in cited] or fitting
    return found if thing.every or found is fitting else found[-thing.count :]

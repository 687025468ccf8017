"""What earlier tasks changed: whether a deed was done, where things were, and how to undo it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pyplanner.core.conditions import Condition, Goal, Predicate, Thing
from pyplanner.core.reading import PastTask, Reading
from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.achievers import actions_for, literal_of
from pyplanner.household.language.reports import nearest_fixture
from pyplanner.household.model import ground_action
from pyplanner.language import conversation
from pyplanner.language.follow_ups import FollowUp
from pyplanner.language.questions import gist
from pyplanner.world import WorldObject, WorldState, kinds

_FOR_GOOD = {
    "is_sliced": "sliced",
    "is_broken": "broken",
    "is_cooked": "cooked",
    "is_used_up": "used up",
}
_UNSEEN_CHANGES = (Predicate.HEATED, Predicate.COOLED, Predicate.WASHED)
_ALIKE = {Predicate.WASHED: Predicate.CLEAN, Predicate.COOKED: Predicate.HEATED}


def origins(history: Sequence[PastTask]) -> dict[str, str]:
    """For each thing that a task has moved, the place that it was taken from in the last one."""
    found = {}
    for task in history:
        for before, after, world in _changes(task):
            was = _holder(before, task.before)
            if was and was != _holder(after, world):
                found[before.object_id] = was
    return found


def achieved(goal: Goal, task: PastTask) -> bool:
    """Whether a task was seen to bring about each condition, as its end or on the way."""
    result = task.result
    reached = result.goal if result.outcome.ok and result.steps else ()
    steps = [record.step for record in result.steps if record.success]

    def enough(condition: Condition) -> bool:
        doers = {step.object_id for step in steps if _brings_about(step, condition, task)}
        thing = condition.subject
        needed = 1 if not thing else len(thing.matches(task.before)) if thing.every else thing.count
        return len(doers) >= max(1, needed) or any(
            _implies(one, condition, task) for one in reached
        )

    if any(condition.approximates for condition in goal if condition.predicate is Predicate.NEAR):
        raise PlannerError(ErrorCode.AMBIGUOUS, "That cannot be observed.")
    return bool(goal) and all(map(enough, goal))


def _brings_about(step: Step, condition: Condition, task: PastTask) -> bool:
    world = task.result.world or task.before
    known = {**task.before.by_id, **world.by_id}
    action, literal = (
        ground_action(step, world),
        literal_of(condition, step.object_id, step.target_id),
    )
    if not action or action[0] not in {one[0] for one in actions_for(literal)}:
        return False
    pairs = ((condition.subject, step.object_id), (condition.target, step.target_id))
    return condition.predicate not in _UNSEEN_CHANGES and all(
        thing is None or (key in known and thing.admits(known[key])) for thing, key in pairs
    )


def _implies(reached: Condition, asked: Condition, task: PastTask) -> bool:
    def covers(done: Thing | None, thing: Thing | None) -> bool:
        if done is None or thing is None:
            return thing is None
        enough = done.every or (done.count >= thing.count and not thing.every)
        return enough and any(map(thing.admits, done.matches(task.before)))

    alike = len({_ALIKE.get(c.predicate, c.predicate) for c in (reached, asked)}) == 1
    same = alike and reached.negated == asked.negated and asked.value in ("", reached.value)
    return same and covers(reached.subject, asked.subject) and covers(reached.target, asked.target)


def taking_back(said: str, follow_up: FollowUp) -> Reading | None:
    """The goal of "undo that", "go back" or "put them back"."""
    moved, vocabulary = [t for t in follow_up.history if t.result.steps], follow_up.vocabulary
    short = gist(said, vocabulary)
    if moved and vocabulary.patterns.find("^ {go_back} $", short):
        return Reading(_way_back(moved[-1]), source="conversation")
    if found := vocabulary.patterns.find("^ {placing} <{group}> back [again] $", short):
        world, places = follow_up.world, origins(follow_up.history)
        things = follow_up.antecedents("put ", found[1])
        homes = [world.by_id.get(places.get(obj.object_id, "")) for obj in things]
        if things[1:] and all(homes):
            pairs = zip(things, filter(None, homes), strict=True)
            goal = tuple(Condition(Predicate.IN, _just(obj), _just(home)) for obj, home in pairs)
            return Reading(goal, source="conversation")
    return conversation.undoing(said, follow_up, _reversal)


def _reversal(tasks: Sequence[PastTask]) -> Goal:
    """The state before some tasks, as far as they changed it. Raises what they did for good."""
    if lost := " and ".join(filter(None, map(_lost, tasks))):
        raise PlannerError(ErrorCode.NO_PLAN, lost)
    restored: dict[tuple[Predicate, Thing | None], Condition] = {}
    for task in reversed(tasks):
        for condition in _restoring(task):
            kind = Predicate.IN if condition.predicate is Predicate.HELD else condition.predicate
            restored[kind, condition.subject] = condition
    return tuple(restored.values()) or _way_back(tasks[0])


def _way_back(task: PastTask) -> Goal:
    """To where the robot was before a task."""
    world, after = task.before, task.result.world
    if world.room and after and world.room != after.room:
        floor = Thing(("Floor",), (world.room.room_id,))
        return (Condition(Predicate.NEAR, floor, value=world.room.label),)
    fixture = nearest_fixture(world, world.agent.position)
    return (Condition(Predicate.NEAR, _just(fixture)),) if fixture else ()


def _restoring(task: PastTask) -> Iterator[Condition]:
    touched = {key for r in task.result.steps for key in (r.step.object_id, r.step.target_id)}
    for before, after, world in _changes(task):
        thing = _just(before)
        was = task.before.by_id.get(_holder(before, task.before))
        if before is task.before.held:
            if after is not world.held:
                yield Condition(Predicate.HELD, thing)
        elif was and before.object_id in touched and was.object_id != _holder(after, world):
            yield Condition(Predicate.IN, thing, _just(was))
        if before.is_open != after.is_open:
            yield Condition(Predicate.OPEN, thing, negated=after.is_open)
        if before.is_toggled != after.is_toggled:
            yield Condition(Predicate.SWITCHED_ON, thing, negated=after.is_toggled)
        if before.fill_liquid != after.fill_liquid:
            liquid = before.fill_liquid
            yield Condition(Predicate.FILLED, thing, value=liquid, negated=not liquid)
    if task.result.world and task.before.agent.is_standing != task.result.world.agent.is_standing:
        posture = "standing" if task.before.agent.is_standing else "crouching"
        yield Condition(Predicate.POSTURE, value=posture)


def _just(obj: WorldObject) -> Thing:
    return Thing((obj.object_type,), (obj.object_id,))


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

"""Bringing a world made from text up to date with the steps that a caller of `replan` has run."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence

from pyplanner.core.steps import Step, StepRecord
from pyplanner.core.task_state import TaskState
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode
from pyplanner.household.goal_checker.tracker import latches_of
from pyplanner.household.model import action_name, ground_action
from pyplanner.household.names import TypeLookup
from pyplanner.household.plan_simulator import PlanSimulator
from pyplanner.household.plan_validator import check_plan
from pyplanner.household.scope import scope
from pyplanner.htn import State
from pyplanner.world import WorldObject, WorldState

_FIELDS = {
    "holding": "is_picked_up",
    "opened": "is_open",
    "on": "is_toggled",
    "dirty": "is_dirty",
    "filled": "is_filled_with_liquid",
    "cooked": "is_cooked",
    "sliced": "is_sliced",
    "at": "visible",
}


def replay_history(
    task: TaskState,
    done: Sequence[Step],
    failed: Step | None,
    lexicon: TypeLookup,
    deadline: Deadline,
) -> None:
    """Play `done` in the action model, as if the task had watched it, and record `failed`.

    A step whose effect the observation already shows changes nothing. After a failure the robot
    is not taken to be anywhere.
    """

    def resolved(step: Step) -> list[Step]:
        return check_plan(
            [step],
            task.world,
            deadline=deadline,
            repair=True,
            lexicon=lexicon,
            latches=latches_of(task),
            history=task.attempted,
        ).steps

    for step in done:
        steps = resolved(step)
        for each in steps:
            task.observe(_after(each, task))
        task.attempted.append(StepRecord(steps[-1] if steps else step, success=True))
    lost = (dataclasses.replace(obj, visible=False) for obj in task.world.objects)
    task.observe(dataclasses.replace(task.world, objects=tuple(lost)))
    if failed:
        step = [failed, *resolved(failed)][-1]
        task.attempted.append(StepRecord(step, False, ErrorCode.STEP_FAILED))


def _after(step: Step, task: TaskState) -> WorldState:
    world = task.world
    action = ground_action(step, world)
    if action is None:
        return world
    known = scope(world, world.objects, [action_name(step)], avoid=set(), resting=False)
    simulator = PlanSimulator(world, known, latches_of(task))
    simulator.apply(action)
    state = simulator.state
    objects = world.by_id | {
        key: _with_facts(obj, state)
        for key, obj in simulator.objects.items()
        if key in world.by_id or ("present", key) in state
    }
    for key, knob in objects.items():
        if knob.controlled_objects:
            lit = any(("on", burner) in state for burner in knob.controlled_objects)
            objects[key] = dataclasses.replace(knob, is_toggled=lit)
    agent = dataclasses.replace(world.agent, is_standing=("crouching",) not in state)
    return dataclasses.replace(
        world, objects=tuple(objects.values()), agent=agent, sequence=world.sequence + 1
    )


def _with_facts(obj: WorldObject, state: State) -> WorldObject:
    key = obj.object_id

    def related(predicate: str) -> tuple[str, ...]:
        return tuple(sorted(fact[2] for fact in state if fact[:2] == (predicate, key)))

    flags = {field: (predicate, key) in state for predicate, field in _FIELDS.items()}
    warmth = [
        word for fact, word in (("heated", "Hot"), ("cooled", "Cold")) if (fact, key) in state
    ]
    return dataclasses.replace(
        obj,
        parent_receptacles=related("in"),
        fill_liquid=next(iter(related("contains")), ""),
        temperature=warmth[0] if warmth else obj.temperature,
        **flags,  # type: ignore[arg-type]
    )

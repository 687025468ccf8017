"""What a caller asks for: the library's form of a `PlanTask` goal."""

from __future__ import annotations

import math
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field

from pyplanner.core.condition_text import describe_goal
from pyplanner.core.conditions import Goal
from pyplanner.core.steps import MAX_STEPS, Step
from pyplanner.errors import invalid

MAX_TASK_CHARS = 2000
MAX_OBSERVATION_CHARS = 100_000
MAX_VISIBLE_OBJECTS = 5000


def new_task_id() -> str:
    return uuid.uuid4().hex[:12]


@dataclass(frozen=True)
class TaskRequest:
    """One task. Every field has a useful empty value, but one of task, goal and steps is needed.

    `scene` is loaded first. `goal` skips language; `steps` skip planning and are checked, then
    run. `observation` and `visible_objects` describe a world to plan in without any robot.
    `reply_to` is the id of the task whose question `answer` answers. `options` override settings
    for this task and set the method's own.
    """

    task: str = ""
    method: str = ""
    scene: str = ""
    plan_only: bool = False
    goal: Goal = ()
    steps: tuple[Step, ...] = ()
    observation: str = ""
    visible_objects: tuple[str, ...] = ()
    target_object_id: str = ""
    timeout_s: float = 0.0
    reply_to: str = ""
    answer: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    task_id: str = field(default_factory=new_task_id)

    @property
    def has_own_world(self) -> bool:
        """Whether the request brings its own world, so that no robot is involved."""
        return bool(self.observation or self.visible_objects)

    imagined = has_own_world

    @property
    def title(self) -> str:
        """What to call it in a view: the answer, the sentence, or else the steps or the goal."""
        given = "; ".join(map(str, self.steps)) or (describe_goal(self.goal) if self.goal else "")
        return self.answer.rpartition("\n")[2] or self.task or given

    def title_with(self, goal: Goal) -> str:
        """An answer such as "the red one" says little, so the goal that it led to is added."""
        return f"{self.title}: {describe_goal(goal)}" if self.answer and goal else self.title

    def validate(self) -> None:
        """Raise `INVALID_REQUEST` for an empty or oversized request."""
        if not (self.task.strip() or self.goal or self.steps or self.reply_to):
            raise invalid('The task is empty. Say what to do, such as "make coffee".')
        for name, size, limit, unit in (
            ("task", len(self.task), MAX_TASK_CHARS, "characters"),
            ("answer", len(self.answer), MAX_TASK_CHARS, "characters"),
            ("observation", len(self.observation), MAX_OBSERVATION_CHARS, "characters"),
            ("list of visible objects", len(self.visible_objects), MAX_VISIBLE_OBJECTS, "names"),
            ("plan", len(self.steps), MAX_STEPS, "steps"),
        ):
            if size > limit:
                raise invalid(f"The {name} has {size} {unit}; the limit is {limit}.")
        if not (math.isfinite(self.timeout_s) and self.timeout_s >= 0):
            raise invalid(f"timeout_s must be positive, or 0 for the default: {self.timeout_s}.")

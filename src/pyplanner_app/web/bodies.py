"""The API's request and response bodies."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, SecretStr

from pyplanner.core.request import MAX_TASK_CHARS, TaskRequest
from pyplanner.core.steps import Step
from pyplanner.errors import invalid
from pyplanner_app.web.backend import Submission
from pyplanner_app.web.commands import read_commands

EVENT_VERSION = 1
_MAX_NAME_CHARS = 300

_Name = Annotated[str, Field(max_length=_MAX_NAME_CHARS)]
_Text = Annotated[str, Field(max_length=MAX_TASK_CHARS)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class SceneBody(_Body):
    scene: _Name = Field("", description="The scene to load. Empty loads the present one afresh.")


class PauseBody(_Body):
    paused: bool = Field(description="True holds back the next step, and false goes on.")


class TaskBody(_Body):
    """One of task, command and reply_to is needed."""

    task: _Text = Field(
        "",
        description='What to do, such as "make coffee". Also read as "instruction".',
        validation_alias=AliasChoices("task", "instruction"),
    )
    command: _Text = Field("", description='Steps to check and run, such as "Navigate apple".')
    scene: _Name = Field("", description="Load this scene first.")
    method: _Name = Field("", description="The planning method. Empty: the configured one.")
    provider: _Name = Field("", description="The model's provider. Empty: the configured one.")
    model: _Name = Field("", description="The model's name. Empty: the configured one.")
    host: _Name = Field(
        "", description="A model server, in process only. It gets api_key, and never a stored key."
    )
    api_key: SecretStr = Field(
        SecretStr(""), description="The provider's key, for this run. Unused when attached to ROS."
    )
    options: dict[_Name, bool | int | float | _Name] = Field(
        {}, description="Settings for this task, and the method's own options."
    )
    target_object_id: _Name = Field("", description="The instance that the task means.")
    plan_only: bool = Field(False, description="Plan and check, but do not move.")
    timeout_s: float = Field(0, ge=0, description="The time limit. 0: the configured one.")
    reply_to: _Name = Field("", description="The id of the run whose question is answered.")
    answer: _Text = Field("", description="The answer to that question.")
    queue: bool = Field(False, description="If the robot is busy, wait instead of a 409.")

    def steps(self, own_domain: bool) -> tuple[Step, ...]:
        if not self.command:
            return ()
        return read_commands(self.command, self.target_object_id, own_domain=own_domain)

    def submission(self, own_domain: bool) -> Submission:
        options = {name: str(value) for name, value in self.options.items()}
        options |= {name: value for name in ("provider", "model") if (value := getattr(self, name))}
        request = TaskRequest(
            task=self.task,
            method=self.method,
            scene=self.scene,
            plan_only=self.plan_only,
            steps=self.steps(own_domain),
            target_object_id=self.target_object_id,
            timeout_s=self.timeout_s,
            reply_to=self.reply_to,
            answer=self.answer,
            options=options,
        )
        key = self.api_key.get_secret_value().strip()
        return Submission(request, self.host.strip(), key, queue=self.queue)


class ThorBody(TaskBody):
    """One of task, command and reply_to is needed."""

    allow_fallback: bool = Field(
        False, strict=True, description="Let the embedded simulator stand in for AI2-THOR."
    )

    def submission(self, own_domain: bool) -> Submission:
        return replace(
            super().submission(own_domain), real_thor=True, allow_fallback=self.allow_fallback
        )


class StepBody(TaskBody):
    """A task, whose next step the method chooses; or a step, as a command or field by field."""

    action: _Name = Field("", description="A skill, or an action of the catalogue.")
    object: _Name = Field("", description="What it acts on: a name or an id.")
    target: _Name = Field("", description="Where Place or Pour puts it: a name or an id.")
    arguments: dict[_Name, Any] = Field({}, description="The action's arguments.")

    def steps(self, own_domain: bool) -> tuple[Step, ...]:
        steps = super().steps(own_domain)
        if self.action:
            steps += (Step(self.action, self.object, self.target, arguments=self.arguments),)
        if len(steps) > 1:
            raise invalid(f"This route takes one step, not {len(steps)}. /api/runs takes more.")
        return steps


FIELDS = frozenset((*ThorBody.model_fields, *StepBody.model_fields, *PauseBody.model_fields))
"""The names that some request body has."""


class Event(BaseModel):
    """One line of a stream. The last, and no other, is terminal and has the type "result"."""

    version: int = Field(default=EVENT_VERSION, description="The format's version.")
    run_id: str = Field(description="The same in every event of a run.")
    seq: int = Field(description="Counts the events of a run from 0, with no gaps.")
    type: Literal["started", "progress", "heartbeat", "result"]
    terminal: bool
    time_s: float = Field(description="Seconds since the run began.")
    run: dict[str, Any] | None = Field(description="The run as it stands; null in a heartbeat.")
    result: dict[str, Any] | None = Field(description="At the end, what `run --json` prints.")


class Problem(BaseModel):
    """Why a request was refused."""

    error_code: str = Field(description="Such as INVALID_REQUEST or BUSY.")
    message: str = Field(description="The cause, and the remedy if there is one.")

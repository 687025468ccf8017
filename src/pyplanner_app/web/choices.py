"""What the page offers to choose from, and the audit of what is in force."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from functools import cache
from typing import Any

from pyplanner import library
from pyplanner.core.domain import HOUSEHOLD, DomainSettings
from pyplanner.errors import PlannerError
from pyplanner.library.builtin import VisualPlanner
from pyplanner.models import ModelSettings
from pyplanner.models.keys import redact
from pyplanner.models.providers import PROVIDERS, locate
from pyplanner.settings import Setting
from pyplanner.task.configuration import PER_TASK, RUNNER_SETTINGS
from pyplanner.task.settings import TaskSettings
from pyplanner_app.evaluation.tasks.case import Case
from pyplanner_app.evaluation.tasks.sets import load_cases
from pyplanner_app.web.backend import ConsoleBackend, is_thor
from pyplanner_app.web.views import Json
from thor_sim_bridge.scenes import BUILT_IN_HOUSE, list_scenes

AUDIT_VERSION = 1

_ITHOR = [f"FloorPlan{first + n}" for first in (1, 201, 301, 401) for n in range(30)]


@cache
def _tasks() -> list[Case]:
    return load_cases("browser")


def offered_case(task: str, scene: str) -> Case | None:
    """The built-in task that this sentence is, if the page offers it in this scene."""
    said = task.strip().rstrip(".").casefold()
    same = (case for case in _tasks() if case.instruction.rstrip(".").casefold() == said)
    return next((case for case in same if scene in (case.scene, case.room)), None)


def choices(backend: ConsoleBackend) -> Json:
    """A task's scene is its iTHOR floor plan if that is to be had, or else the built-in room."""
    settings, world = backend.settings(), backend.snapshot().world
    household = DomainSettings.pick(settings).domain == HOUSEHOLD
    real = is_thor(world.backend if world else settings.get("sim", ""))
    scenes = _ITHOR if real else [*list_scenes(settings.get("scene_dir")), BUILT_IN_HOUSE]
    scenes = sorted(scenes, key=_ITHOR.__contains__)
    return {
        "tasks": [
            {
                "task": case.instruction,
                "room": case.room,
                "scene": case.scene if case.scene in scenes else case.room,
            }
            for case in (_tasks() if household else ())
        ],
        "scenes": scenes if household else [],
        "methods": [
            {
                "name": name,
                "description": planner.description,
                "options": [_option(spec) for spec in _options_of(planner, settings)],
            }
            for name, planner in library.registry().items()
        ],
        "providers": {name: service.models for name, service in PROVIDERS.items()},
        "defaults": {
            "method": library.lookup(TaskSettings.pick(settings).method).name,
            "provider": settings.get("provider", ""),
            "model": settings.get("model", ""),
        },
    }


def own_options(planner: type[library.BasePlanner]) -> list[Setting]:
    """A method's options, by the names that reach it: `max_steps` alone is the task's limit."""
    prefix = planner.name.lower().replace(" ", "_")
    return [
        dataclasses.replace(spec, name=f"{prefix}_{spec.name}") if spec.name in PER_TASK else spec
        for spec in planner.options()
    ]


def _options_of(planner: type[library.BasePlanner], settings: Mapping[str, Any]) -> list[Setting]:
    """The method's own, and the setting of the loop that bears on it most, as it is configured."""
    wanted = "ask" if planner.plans_from_goal else "" if planner is VisualPlanner else "repair"
    return [
        *own_options(planner),
        *(
            dataclasses.replace(spec, default=settings.get(spec.name, spec.default))
            for cls in RUNNER_SETTINGS
            for spec in cls.describe()
            if spec.name == wanted
        ),
    ]


def _option(spec: Setting) -> Json:
    return dataclasses.asdict(spec) | {"type": type(spec.default).__name__}


def audit(backend: ConsoleBackend) -> Json:
    settings = backend.settings()
    return {
        "version": AUDIT_VERSION,
        "mode": mode_of(backend),
        "method": settings.get("method"),
        "model": _model(backend, ModelSettings.pick(settings)),
        "configuration": without_secrets(settings),
    }


def mode_of(backend: ConsoleBackend) -> str:
    return "ros" if backend.attached else "in_process"


def _model(backend: ConsoleBackend, settings: ModelSettings) -> Json:
    """What a method that needs a model would call. A node's environment cannot be read."""
    if backend.attached:
        return {"provider": settings.provider or None, "name": settings.model or None}
    try:
        endpoint = locate(settings.provider, settings.host, settings.model)
        found = {"provider": endpoint.provider, "name": endpoint.model, "url": endpoint.url}
        return without_secrets(found) | {"has_key": backend.has_key()}
    except PlannerError as error:
        return {"provider": settings.provider, "name": settings.model, "fault": error.message}


def without_secrets(values: Mapping[str, Any]) -> Json:
    """No setting is a key, but a key or a password can be pasted into an address."""
    shown = {k: redact(v, "") if isinstance(v, str) else v for k, v in values.items()}
    if any(mark in shown.get("host", "") for mark in "@?"):
        shown["host"] = "[withheld]"
    return shown

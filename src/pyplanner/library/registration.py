"""The registry of methods: those built in, and those that other packages add."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from functools import cache
from typing import Any

from pyplanner.core.protocols import Method
from pyplanner.errors import invalid
from pyplanner.library.builtin import BUILT_IN
from pyplanner.library.planner import BasePlanner, UnknownNameError
from pyplanner.library.plugin import PlannerMethod
from pyplanner.models import ModelSettings
from pyplanner.models.reader import fold

ENTRY_POINT_GROUP = "pyplanner.methods"

_SHORT_NAMES = {"fewshot": "fewshotcot", "router": "llmrouter", "chainofthought": "cot"}
_log = logging.getLogger("pyplanner")
_methods: dict[str, type[BasePlanner]] = {planner.name: planner for planner in BUILT_IN}
_broken: dict[str, str] = {}


@cache
def registry() -> dict[str, type[BasePlanner]]:
    """Every method by name. A program may add its own to this dictionary.

    A plug-in that cannot be loaded is left out with a warning, and cannot replace another method.
    """
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            planner = entry.load()
            if not (isinstance(planner, type) and issubclass(planner, BasePlanner)):
                raise TypeError("it is not a subclass of BasePlanner")
            name = planner.name if "name" in vars(planner) else entry.name
            if (taken := _find(name)) and taken is not planner:
                raise ValueError(f"the name {name!r} is taken")
        except Exception as error:
            problem = f"The method {entry.name!r} ({entry.value}) cannot be loaded: {error}."
            _broken[fold(entry.name)] = problem
            _log.warning("%s", problem)
        else:
            planner.name = name
            _methods[name] = planner
    return _methods


def lookup(name: str) -> type[BasePlanner]:
    """The method with this name, whatever its case or separators. Else a `ValueError`."""
    name = str(name)
    if planner := _find(name) or (registry() and _find(name)):
        return planner
    if fold(name) in _broken:
        raise invalid(_broken[fold(name)])
    raise UnknownNameError("method", name, list(_methods))


def _find(name: str) -> type[BasePlanner] | None:
    folded = {fold(known): planner for known, planner in _methods.items()}
    return folded.get(fold(name)) or folded.get(_SHORT_NAMES.get(fold(name), ""))


def create(
    name: str, options: Mapping[str, Any] | None = None, settings: ModelSettings | None = None
) -> Method:
    """A method for one task of the task loop. `options` are its own, as values or as text.

    `settings` give it the prompt file, and the Router's verifier its limits and cache.
    Raises `INVALID_REQUEST` for an unknown name or option, or a bad value.
    """
    planner, settings = lookup(name), settings or ModelSettings()
    known = {fold(spec.name): spec.name for spec in planner.options()}
    # `react_max_steps` reaches the method, where `max_steps` would set the task's own limit.
    qualified = {fold(planner.name + name): name for name in known.values()}
    values = {}
    for key, value in (options or {}).items():
        name = (known | qualified).get(fold(key), "")
        if not name:
            raise UnknownNameError(f"{planner.name} option", key, list(known.values()))
        values[name] = value
    chosen = planner.Options.pick(values)
    overrides_planning = planner.generate_plan is not BasePlanner.generate_plan
    if planner.strategy and not overrides_planning:
        method = planner.strategy(chosen, settings)
        method.name = planner.name
        return method
    return PlannerMethod(
        planner(
            host=settings.host, model=settings.model, provider=settings.provider, **vars(chosen)
        )
    )

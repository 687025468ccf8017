"""The table of actions, and the checks that AI2-THOR makes on a request before it runs one."""

from __future__ import annotations

import inspect
import numbers
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from pyplanner.errors import suggestion

Vector = Mapping[str, float]

UNSUPPORTED = "Unsupported"

_LARGEST_NUMBER = 1e15
Handler = TypeVar("Handler", bound=Callable[..., Any])

# Any request may carry these. They steer the client or the renderer, not the action.
_ENVELOPE = frozenset(
    [
        "action",
        "agentId",
        "sequenceId",
        "renderImage",
        "renderDepthImage",
        "renderInstanceSegmentation",
        "renderSemanticSegmentation",
        "renderNormalsImage",
        "renderObjectImage",
        "renderClassImage",
    ]
)


class ActionError(Exception):
    """An action did not happen. The text and code become ``errorMessage`` and ``errorCode``."""

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class _Parameter:
    python_name: str
    kind: str
    nullable: bool
    required: bool


@dataclass(frozen=True)
class Action:
    """An action's handler and what it accepts.

    Attributes:
        physical: Whether the agent's body does it, so that it can fail at random.
        lenient: Whether unknown arguments are ignored, as by AI2-THOR's older actions.
    """

    name: str
    handler: Callable[..., Any]
    parameters: Mapping[str, _Parameter]
    physical: bool = False
    lenient: bool = False

    def bind(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """The handler's keyword arguments, or an ActionError with AI2-THOR's code."""
        arguments = {}
        for key, value in request.items():
            parameter = self.parameters.get(key)
            if parameter is None:
                if key in _ENVELOPE or self.lenient:
                    continue
                takes = ", ".join(self.parameters) or "none"
                message = (
                    f"{self.name} was called with invalid argument {key!r}. It takes: {takes}."
                )
                raise ActionError(message, "InvalidArgument")
            if key == "rotation" and _is_number(value):
                value = {"y": value}
            if not (parameter.nullable if value is None else _is_a(parameter.kind, value)):
                message = (
                    f"{self.name}: invalid argument {key}={value!r:.80}; expected {parameter.kind}."
                )
                raise ActionError(message, "InvalidArgument")
            arguments[parameter.python_name] = value
        if missing := [k for k, p in self.parameters.items() if p.required and k not in request]:
            message = f"{self.name} is missing the following arguments: {', '.join(missing)}."
            raise ActionError(message, "MissingArguments")
        return arguments


ACTIONS: dict[str, Action] = {}


def parameters_of(handler: Callable[..., Any]) -> dict[str, _Parameter]:
    """A handler's keyword-only parameters by their camelCase names, typed by their annotations."""
    return {
        re.sub("_(.)", lambda match: match[1].upper(), parameter.name): _Parameter(
            parameter.name,
            parameter.annotation.removesuffix(" | None"),
            nullable=parameter.annotation.endswith(" | None"),
            required=parameter.default is parameter.empty,
        )
        for parameter in inspect.signature(handler).parameters.values()
        if parameter.kind is parameter.KEYWORD_ONLY
    }


def action(
    *names: str, physical: bool = False, lenient: bool = False
) -> Callable[[Handler], Handler]:
    """Register a handler, which takes the State and returns the ``actionReturn``."""

    def register(handler: Handler) -> Handler:
        accepted = parameters_of(handler)
        ACTIONS.update((name, Action(name, handler, accepted, physical, lenient)) for name in names)
        return handler

    return register


def find_action(name: object) -> Action:
    """The action of this name, or an ActionError that suggests the nearest."""
    if isinstance(name, str) and name in ACTIONS:
        return ACTIONS[name]
    hint = suggestion(str(name), ACTIONS)
    raise ActionError(f"Invalid action: {name!s:.100}.{hint}", "InvalidAction")


def is_vector(value: object) -> bool:
    """Whether a value can stand for Unity's Vector3."""
    return isinstance(value, Mapping) and all(_is_number(value.get(axis, 0.0)) for axis in "xyz")


def _is_number(value: Any) -> bool:
    real = isinstance(value, (float, int, numbers.Real)) and not isinstance(value, bool)
    return real and bool(abs(value) < _LARGEST_NUMBER)


def _is_a(kind: str, value: Any) -> bool:
    if kind.startswith("list["):
        return isinstance(value, (list, tuple)) and all(_is_a(kind[5:-1], item) for item in value)
    if kind == "float":
        return _is_number(value)
    if kind == "int":
        return _is_number(value) and value == int(value)
    if kind == "Vector":
        return is_vector(value)
    return isinstance(value, {"str": str, "bool": bool, "Mapping[str, Any]": Mapping}[kind])

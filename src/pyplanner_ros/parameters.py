"""ROS parameters, declared from the `Settings` classes."""

from __future__ import annotations

from typing import Any

from rcl_interfaces.msg import (
    FloatingPointRange,
    IntegerRange,
    ParameterDescriptor,
    SetParametersResult,
)
from rclpy.lifecycle import LifecycleNode
from rclpy.parameter import Parameter

from pyplanner.errors import PlannerError, invalid
from pyplanner.settings import Setting, Value
from pyplanner_ros.tunables import (
    all_parameters,
    is_changeable,
    is_ros_parameter,
    misspelling,
    parameters_of,
)

_WIDEST_SLIDER = 2**30


def describe(spec: Setting, *, read_only: bool) -> ParameterDescriptor:
    """What `ros2 param describe` and rqt show of a setting.

    rqt_reconfigure makes a 32-bit slider of a range, so wider and open bounds are put in words.
    """
    descriptor = ParameterDescriptor(description=spec.help, read_only=read_only)
    low, high = spec.minimum, spec.maximum
    if spec.choices:
        descriptor.additional_constraints = f"One of: {', '.join(map(repr, spec.choices))}"
    elif low is None or high is None or max(abs(low), abs(high)) >= _WIDEST_SLIDER:
        ends = (("at least", low), ("at most", high))
        words = " and ".join(f"{word} {end:g}" for word, end in ends if end is not None)
        descriptor.additional_constraints = words.capitalize()
    elif isinstance(spec.default, int):
        descriptor.integer_range = [IntegerRange(from_value=int(low), to_value=int(high))]
    else:
        span = FloatingPointRange(from_value=float(low), to_value=float(high))
        descriptor.floating_point_range = [span]
    return descriptor


class ConfiguredNode(LifecycleNode):
    """One of the project's nodes, with a described parameter for each of its settings.

    A value is read as in a parameter file, so that 5 does for 5.0, and `off` for "off". Raises
    `INVALID_REQUEST` for a bad value and for a misspelt name. Other unknown names are left alone:
    a file's `/**` section holds those of other packages.
    """

    def __init__(self, name: str, **options: Any) -> None:
        self._specs: dict[str, Setting] = {}
        self._values: dict[str, Value] = {}
        super().__init__(name, automatically_declare_parameters_from_overrides=True, **options)
        given = {}
        for key, parameter in self.get_parameters_by_prefix("").items():
            if not is_ros_parameter(key):
                given[key] = parameter.value
                self.undeclare_parameter(key)
        if foreign := sorted(given.keys() - all_parameters().keys()):
            for key in foreign:
                if hint := misspelling(key, all_parameters()):
                    raise invalid(f"Unknown parameter {key!r}.{hint}")
            self.get_logger().warning(f"These are not PyPlanner's: {', '.join(foreign)}.")
        self._specs = parameters_of(name)
        for key, spec in self._specs.items():
            value = self._values[key] = spec.parse(given[key]) if key in given else spec.default
            descriptor = describe(spec, read_only=not is_changeable(name, key))
            self.declare_parameter(key, value, descriptor, ignore_override=True)

    def values(self) -> dict[str, Value]:
        """The current value of each setting, for `Settings.pick`."""
        return dict(self._values)

    def set_parameters(self, parameter_list: list[Any]) -> list[SetParametersResult]:
        return [self.set_parameters_atomically([parameter]) for parameter in parameter_list]

    def set_parameters_atomically(self, parameter_list: list[Any]) -> SetParametersResult:
        """rclpy checks a value's type before any callback that Humble has could convert it."""
        try:
            parsed = [self._parsed(parameter) for parameter in parameter_list]
        except PlannerError as error:
            return SetParametersResult(successful=False, reason=error.message)
        result = super().set_parameters_atomically(parsed)
        self._values = {key: self.get_parameter(key).value for key in self._specs}
        return result

    def check_value(self, name: str, value: Value) -> None:
        """A subclass raises `INVALID_REQUEST` here for what a setting alone cannot rule out."""

    def _parsed(self, parameter: Any) -> Any:
        name, raw = parameter.name, parameter.value
        if name not in self._specs:
            return parameter
        if not isinstance(raw, (bool, int, float, str)):
            raise invalid(f"{name} takes a single value.")
        value = self._specs[name].parse(raw)
        if isinstance(value, int) and not -(2**63) <= value < 2**63:
            raise invalid(f"{name} is too large for a ROS parameter.")
        self.check_value(name, value)
        return Parameter(name, value=value)

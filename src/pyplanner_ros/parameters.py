"""ROS parameters, declared from the `Settings` classes."""

from __future__ import annotations

import sys
from typing import Any

from rcl_interfaces.msg import (
    FloatingPointRange,
    IntegerRange,
    ParameterDescriptor,
    SetParametersResult,
)
from rclpy.node import Node

from pyplanner import library
from pyplanner.errors import PlannerError
from pyplanner.settings import Setting, Value
from pyplanner_ros.tunables import (
    check_parameter_name,
    is_changeable,
    is_ros_parameter,
    parameters_of,
)


def describe(spec: Setting, *, read_only: bool) -> ParameterDescriptor:
    """What `ros2 param describe` and rqt show of a setting."""
    descriptor = ParameterDescriptor(description=spec.help, read_only=read_only)
    if spec.choices:
        descriptor.additional_constraints = f"One of: {', '.join(map(repr, spec.choices))}"
    if spec.minimum is not None or spec.maximum is not None:
        whole = isinstance(spec.default, int)
        number, largest = (int, 2**63 - 1) if whole else (float, sys.float_info.max)
        ends = {
            "from_value": number(-largest if spec.minimum is None else spec.minimum),
            "to_value": number(largest if spec.maximum is None else spec.maximum),
        }
        if whole:
            descriptor.integer_range = [IntegerRange(**ends)]
        else:
            descriptor.floating_point_range = [FloatingPointRange(**ends)]
    return descriptor


class ConfiguredNode(Node):
    """One of the project's nodes, with a described parameter for each of its settings.

    Raises `INVALID_REQUEST` for a bad value, and for a name that none of the nodes has.
    """

    def __init__(self, name: str, **options: Any) -> None:
        # Overrides are read first and declared again, so that 5 does for 5.0, and `off` for "off".
        super().__init__(name, automatically_declare_parameters_from_overrides=True, **options)
        self._specs = parameters_of(name)
        given = {}
        for key, parameter in self.get_parameters_by_prefix("").items():
            if not is_ros_parameter(key):
                check_parameter_name(key)
                given[key] = parameter.value
                self.undeclare_parameter(key)
        for key, spec in self._specs.items():
            value = spec.parse(given[key]) if key in given else spec.default
            descriptor = describe(spec, read_only=not is_changeable(name, key))
            self.declare_parameter(key, value, descriptor, ignore_override=True)
        self.add_on_set_parameters_callback(self._validate)

    def values(self) -> dict[str, Value]:
        """The current value of each setting, for `Settings.pick`."""
        return {key: self.get_parameter(key).value for key in self._specs}

    def _validate(self, parameters: list[Any]) -> SetParametersResult:
        try:
            for parameter in parameters:
                if parameter.name in self._specs:
                    self._specs[parameter.name].parse(parameter.value)
                if parameter.name == "method":
                    library.lookup(parameter.value)
        except PlannerError as error:
            return SetParametersResult(successful=False, reason=error.message)
        return SetParametersResult(successful=True)

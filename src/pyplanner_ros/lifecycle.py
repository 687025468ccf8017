"""The managed life of a node, as a lifecycle manager such as Nav2's expects it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from lifecycle_msgs.srv import ChangeState
from rclpy.lifecycle import TransitionCallbackReturn

from pyplanner_ros.lean_executor import LeanExecutor
from pyplanner_ros.parameters import ConfiguredNode


class ManagedNode(ConfiguredNode):
    """Works only while `active`. In every other state its topics exist, so that it can say no.

    A subclass overrides `set_active`, and ends its constructor with `autostart()`.
    """

    executor_type = LeanExecutor

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **options)
        self.active = False
        for service in self.services:
            if service.srv_type is ChangeState:
                service.callback = _refusing_what_is_invalid(service.callback)

    @property
    def inactive_reason(self) -> str:
        name = self.get_fully_qualified_name()
        return (
            f"The node {name} is not active. Its lifecycle manager, or `ros2 lifecycle set "
            f"{name}`, must configure and activate it."
        )

    def autostart(self) -> None:
        """Become active, unless a lifecycle manager is to do that."""
        if self.get_parameter("autostart").value:
            self.trigger_configure()
            self.trigger_activate()

    def set_active(self, active: bool) -> None:
        self.active = active

    def on_activate(self, state: Any) -> Any:
        self.set_active(True)
        return TransitionCallbackReturn.SUCCESS

    def on_deactivate(self, state: Any) -> Any:
        self.set_active(False)
        return TransitionCallbackReturn.SUCCESS

    def on_shutdown(self, state: Any) -> Any:
        return self.on_deactivate(state)


def _refusing_what_is_invalid(change_state: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """rclpy raises, and so ends the process, on a transition that the present state lacks."""

    def guarded(request: Any, response: Any) -> Any:
        try:
            return change_state(request, response)
        except RuntimeError:
            return ChangeState.Response(success=False)

    return guarded

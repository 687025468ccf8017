"""What rqt loads for Plugins > Robot Tools > PyPlanner."""

from __future__ import annotations

from typing import Any

from rqt_gui_py.plugin import Plugin

from pyplanner_ros.availability import require_ros


class TaskPlugin(Plugin):
    """Starts in rqt's own namespace, or else in the one that the perspective last had."""

    def __init__(self, context: Any) -> None:
        super().__init__(context)
        require_ros()  # It explains missing interfaces, which the import below would not.
        from rclpy.signals import uninstall_signal_handlers

        from pyplanner_ros.rqt.widget import TaskWidget

        # rclpy's would shut every context down at Ctrl-C, before a task could be canceled. Without
        # them, rqt's own handler closes the window, and its plugins in order.
        uninstall_signal_handlers()

        self.setObjectName("PyPlanner")
        self._launched_in = context.node.get_namespace()
        self._widget = TaskWidget(self._launched_in)
        if context.serial_number() > 1:
            self._widget.setWindowTitle(f"PyPlanner ({context.serial_number()})")
        context.add_widget(self._widget)

    def save_settings(self, plugin_settings: Any, instance_settings: Any) -> None:
        instance_settings.set_value("namespace", self._widget.session.namespace)

    def restore_settings(self, plugin_settings: Any, instance_settings: Any) -> None:
        if self._launched_in == "/":
            self._widget.connect_to(instance_settings.value("namespace", "/"))

    def shutdown_plugin(self) -> None:
        self._widget.shut_down()

"""A public path to names that are defined in lower layers."""

from pyplanner.core.result import Phase, Progress, TaskResult

__all__ = ["Phase", "Progress", "TaskResult"]

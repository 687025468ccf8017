"""A public path to names that are defined in lower layers."""

from pyplanner.core.request import TaskRequest

__all__ = ["TaskRequest"]

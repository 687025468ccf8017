"""A public path to names that are defined in lower layers."""

from pyplanner.core.protocols import (
    Camera,
    Fault,
    GoalChecker,
    Method,
    Proposal,
    Robot,
    Situation,
    StepReport,
)

__all__ = [
    "Camera",
    "Fault",
    "GoalChecker",
    "Method",
    "Proposal",
    "Robot",
    "Situation",
    "StepReport",
]

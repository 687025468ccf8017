"""The `Visual` method: a vision-language model chooses each action from the camera's picture."""

from pyplanner.methods.visual.method import Visual, VisualOptions

__all__ = ["Visual", "VisualOptions"]

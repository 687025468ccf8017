"""Picking by pixel, the same for a click in a viewer and for an action's `x` and `y`."""

from __future__ import annotations

from thor_sim_bridge.connection import Event


def object_at(event: Event, x: float, y: float) -> str:
    """The id of the object drawn at a point, from 0 to 1 from the top left. Empty on a wall."""
    width, height = event.metadata["screenWidth"], event.metadata["screenHeight"]
    pixel = min(int(y * height), height - 1), min(int(x * width), width - 1)
    masks = event.instance_masks  # Unity's also hold walls and other parts that are no objects.
    shown = (obj["objectId"] for obj in event.metadata["objects"] if obj["objectId"] in masks)
    return next((object_id for object_id in shown if masks[object_id][pixel]), "")

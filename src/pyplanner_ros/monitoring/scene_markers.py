"""Markers for the objects and the robot."""

from __future__ import annotations

from visualization_msgs.msg import Marker

from pyplanner.world import Agent, Vec3, WorldObject, WorldState
from pyplanner_ros.monitoring import shapes
from pyplanner_ros.monitoring.shapes import Colour
from thor_sim_bridge.scenes.geometry import STANDING_Y

STATE_COLOURS: dict[str, Colour] = {
    "broken": (0.55, 0.0, 0.55),
    "held": shapes.GREEN,
    "hot": shapes.RED,
    "cold": (0.45, 0.9, 1.0),
    "on": (1.0, 0.9, 0.2),
    "dirty": (0.5, 0.32, 0.12),
    "filled": (0.15, 0.35, 1.0),
    "cooked": (1.0, 0.55, 0.15),
    "used up": (0.3, 0.3, 0.3),
    "open": (0.1, 0.7, 0.6),
}
"""An object has the colour of the first of these states that it is in."""

_LOOSE: Colour = (0.92, 0.92, 0.85)
_FIXED: Colour = (0.6, 0.6, 0.65)
_ROBOT: Colour = (0.25, 0.5, 1.0)
_FURNITURE_ALPHA = 0.3
_LABEL_M = 0.07
_ROBOT_WIDTH_M = 0.4


def states_of(obj: WorldObject) -> list[str]:
    holds = {
        "broken": obj.is_broken,
        "held": obj.is_picked_up,
        "hot": obj.temperature == "Hot",
        "cold": obj.temperature == "Cold",
        "on": obj.is_toggled,
        "dirty": obj.is_dirty,
        "filled": obj.is_filled_with_liquid,
        "cooked": obj.is_cooked,
        "used up": obj.is_used_up,
        "open": obj.is_open,
    }
    return [state for state in STATE_COLOURS if holds[state]]


def centre_of(obj: WorldObject) -> Vec3:
    box = obj.axis_aligned_bounding_box
    return box.center if any(box.size) else obj.position


def top_of(obj: WorldObject, clearance_m: float) -> Vec3:
    centre = centre_of(obj)
    return centre._replace(y=centre.y + obj.axis_aligned_bounding_box.size.y / 2 + clearance_m)


class SceneMarkers:
    """Draws successive states. An object that has not changed keeps its markers."""

    def __init__(self) -> None:
        self._drawn: dict[WorldObject, tuple[Marker, Marker]] = {}

    def draw(self, world: WorldState) -> list[Marker]:
        shown = [obj for obj in world.objects if not obj.gone and obj.object_type != "Floor"]
        self._drawn = {obj: self._drawn.get(obj) or _box_and_label(obj) for obj in shown}
        markers = shapes.named("robot", _robot(world.agent))
        for loose, boxes, labels in (
            (True, "objects", "object_labels"),
            (False, "furniture", "furniture_labels"),
        ):
            pairs = [pair for obj, pair in self._drawn.items() if obj.pickupable == loose]
            markers += shapes.named(boxes, (box for box, _ in pairs))
            markers += shapes.named(labels, (label for _, label in pairs))
        return markers


def _box_and_label(obj: WorldObject) -> tuple[Marker, Marker]:
    states = states_of(obj)
    colour = STATE_COLOURS[states[0]] if states else _LOOSE if obj.pickupable else _FIXED
    words = [obj.fill_liquid or state if state == "filled" else state for state in states]
    caption = f"{obj.object_type} ({', '.join(words)})" if words else obj.object_type
    size, alpha = obj.axis_aligned_bounding_box.size, 1.0 if obj.pickupable else _FURNITURE_ALPHA
    return (
        shapes.solid(Marker.CUBE, centre_of(obj), size, colour, alpha=alpha),
        shapes.text(caption, top_of(obj, _LABEL_M), _LABEL_M, colour),
    )


def _robot(agent: Agent) -> list[Marker]:
    ground = agent.position.y - STANDING_Y
    height = 1.7 if agent.is_standing else 1.0
    middle, head = (agent.position._replace(y=ground + y) for y in (height / 2, height))
    size = Vec3(_ROBOT_WIDTH_M, height, _ROBOT_WIDTH_M)
    return [
        shapes.solid(Marker.CYLINDER, middle, size, _ROBOT, alpha=0.8),
        shapes.solid(Marker.ARROW, head, Vec3(0.08, 0.08, 0.5), _ROBOT, yaw=agent.rotation.y),
    ]

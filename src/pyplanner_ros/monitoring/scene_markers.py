"""Markers for the floor, the rooms, the objects and the robot."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from visualization_msgs.msg import Marker

from pyplanner.world import Agent, Vec3, WorldObject, WorldState
from pyplanner_ros.monitoring import shapes
from pyplanner_ros.monitoring.labels import SIZE, Labels
from pyplanner_ros.monitoring.shapes import Colour
from thor_sim_bridge.scenes.footprints import solid_parts
from thor_sim_bridge.scenes.geometry import STANDING_Y
from thor_sim_bridge.skills.grid import CELL_M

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

_LOOSE: Colour = (0.5, 0.56, 0.62)
_FIXED: Colour = (0.8, 0.62, 0.42)
_FAINT: Colour = (0.72, 0.75, 0.8)
_WALL: Colour = (0.85, 0.85, 0.85)
_WALKABLE: Colour = (0.48, 0.51, 0.57)
_ROOM_NAME: Colour = (0.5, 0.8, 1.0)
_ROBOT: Colour = (0.25, 0.5, 1.0)
_FURNITURE_ALPHA = 0.3
_LANDMARK_M2 = 0.3
_MOST_LABELS = 14
_SUNK_M = 0.03
_DOOR_M = 0.35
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


def caption_of(obj: WorldObject, world: WorldState) -> str:
    """Such as "Mug (hot, coffee)". A room's floor goes by the room's name."""
    if room := world.layout.by_id.get(obj.object_id):
        return room.label
    words = [obj.fill_liquid or state if state == "filled" else state for state in states_of(obj)]
    return f"{obj.object_type} ({', '.join(words)})" if words else obj.object_type


class SceneMarkers:
    """Draws successive states of one scene. An object that has not changed keeps its boxes."""

    def __init__(self, reachable: Sequence[Vec3] = ()) -> None:
        self._floor = [(point.x, point.z) for point in reachable]
        ground = [point._replace(y=point.y - STANDING_Y - _SUNK_M) for point in reachable]
        tiles = [shapes.tiles(ground, CELL_M, _WALKABLE)] if ground else []
        self._walkable = shapes.named("floor", tiles)
        self._drawn: dict[WorldObject, list[Marker]] = {}

    def draw(self, world: WorldState, labels: Labels, named: Collection[str]) -> list[Marker]:
        """`named` are the ids that the task names, whose labels come first."""
        shown = [obj for obj in world.objects if not obj.gone and obj.object_type != "Floor"]
        self._drawn = {obj: self._drawn.get(obj) or self._boxes(obj, world) for obj in shown}
        markers = self._walkable + shapes.named("robot", _robot(world.agent))
        if len(world.layout.rooms) > 1:
            markers += shapes.named("rooms", _rooms(world, labels))
        written = _label(shown, world, self._floor, labels, named)
        for loose, boxes, texts in (
            (True, "objects", "object_labels"),
            (False, "furniture", "furniture_labels"),
        ):
            alike = [obj for obj in shown if obj.pickupable == loose]
            markers += shapes.named(boxes, (box for obj in alike for box in self._drawn[obj]))
            markers += shapes.named(texts, (one for obj in alike for one in written.get(obj, ())))
        return markers

    def _boxes(self, obj: WorldObject, world: WorldState) -> list[Marker]:
        colour, alpha = _colour(obj), 1.0 if obj.pickupable else _FURNITURE_ALPHA
        return [
            shapes.solid(Marker.CUBE, Vec3(*part.centre), Vec3(*part.size), colour, alpha=alpha)
            for part in solid_parts(obj, self._floor, world.of_type("Fridge"))
        ]


def _colour(obj: WorldObject) -> Colour:
    states = states_of(obj)
    return STATE_COLOURS[states[0]] if states else _LOOSE if obj.pickupable else _FIXED


def _label(
    objects: Sequence[WorldObject],
    world: WorldState,
    floor: Sequence[tuple[float, float]],
    labels: Labels,
    named: Collection[str],
) -> dict[WorldObject, list[Marker]]:
    """What the task names, then what is in some state, then large furniture, as they fit."""

    def area(obj: WorldObject) -> float:
        size = obj.axis_aligned_bounding_box.size
        return size.x * size.z

    written: dict[WorldObject, list[Marker]] = {}
    said: set[object] = set()
    for obj in sorted(
        objects, key=lambda o: (o.object_id not in named, not states_of(o), -area(o))
    ):
        caption, wanted = caption_of(obj, world), obj.object_id in named
        landmark = not obj.pickupable and area(obj) > _LANDMARK_M2
        in_a_state = states_of(obj) and len(world.layout.rooms) < 2  # A house has no room for all.
        worth = (landmark or in_a_state) and not world.shut_in(obj)
        once = (caption, world.room_of(obj))
        if wanted or (worth and once not in said and len(said) < _MOST_LABELS):
            parts = solid_parts(obj, floor, world.of_type("Fridge"))
            middle = Vec3(*max(parts, key=lambda part: part.footprint).centre)
            colour = shapes.WHITE if wanted else _FAINT
            written[obj] = labels.place(caption, middle, colour, of=obj.object_id)
            said.add(once)
    return written


def _rooms(world: WorldState, labels: Labels) -> list[Marker]:
    """Each room's outline and name, and a disc at each door: red while it is shut."""
    ground, layout = world.agent.position.y - STANDING_Y, world.layout
    ends = (end for room in layout.rooms for edge in room.edges for end in edge)
    markers = [shapes.line((end._replace(y=ground) for end in ends), 0.08, _WALL, Marker.LINE_LIST)]
    for door in layout.doors:
        size, colour = Vec3(_DOOR_M, 0.1, _DOOR_M), _ROOM_NAME
        if world.is_shut(door):
            colour = shapes.RED
        centre = door.position._replace(y=ground)
        markers.append(shapes.solid(Marker.CYLINDER, centre, size, colour))
    for room in layout.rooms:
        markers += labels.place(room.label, room.centre, _ROOM_NAME, 1.3 * SIZE, of=room.room_id)
    return markers


def _robot(agent: Agent) -> list[Marker]:
    ground = agent.position.y - STANDING_Y
    height = 1.7 if agent.is_standing else 1.0
    middle, head = (agent.position._replace(y=ground + y) for y in (height / 2, height))
    size = Vec3(_ROBOT_WIDTH_M, height, _ROBOT_WIDTH_M)
    return [
        shapes.solid(Marker.CYLINDER, middle, size, _ROBOT, alpha=0.8),
        shapes.solid(Marker.ARROW, head, Vec3(0.08, 0.08, 0.5), _ROBOT, yaw=agent.rotation.y),
    ]

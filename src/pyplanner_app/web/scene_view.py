"""A state as the page shows it: a map from above, and the facts of a user's domain."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pyplanner.household.scene_text import states_of
from pyplanner.world import WorldObject, WorldState
from pyplanner.world.layout import Room
from pyplanner_app.web.backend import Point
from pyplanner_app.web.views import Json
from thor_sim_bridge.scenes.footprints import Footprints


def scene_view(world: WorldState, footprints: Footprints, names: Mapping[str, str]) -> Json:
    """In AI2-THOR's x and z. The heading is in degrees clockwise from +z.

    `names` gives, by id, the words that pick an object out. `mapped` is false without geometry.
    """
    agent, layout = world.agent, world.layout
    objects = [obj for obj in world.objects if not obj.gone]
    return {
        "scene": world.scene,
        "backend": world.backend,
        "epoch": world.epoch,
        "mapped": any(any(obj.position) for obj in objects),
        "robot": {
            "x": round(agent.position.x, 3),
            "z": round(agent.position.z, 3),
            "heading": round(agent.rotation.y, 1),
            "room": world.room.label if world.room else "",
        },
        "rooms": [_room(room) for room in layout.rooms],
        "doors": [
            {
                "id": door.door_id,
                "x": round(door.position.x, 3),
                "z": round(door.position.z, 3),
                "width": door.width,
                "shut": world.is_shut(door),
            }
            for door in layout.doors
        ],
        "objects": [_object(obj, world, footprints, names) for obj in objects],
        "facts": sorted(world.facts),
        "unknown": sorted(world.unknown),
        "trusted": sorted(world.trusted),
    }


def rounded(points: Sequence[Point]) -> list[Point]:
    return [(round(x, 3), round(z, 3)) for x, z in points]


def _room(room: Room) -> Json:
    return {
        "id": room.room_id,
        "name": room.label,
        "x": round(room.centre.x, 3),
        "z": round(room.centre.z, 3),
        "outline": rounded([(corner.x, corner.z) for corner in room.polygon]),
    }


def _object(
    obj: WorldObject, world: WorldState, footprints: Footprints, names: Mapping[str, str]
) -> Json:
    """`parts` are the rectangles that it covers, each as its least x and z, then its greatest."""
    box = obj.axis_aligned_bounding_box
    centre = box.center if any(box.size) else obj.position
    room = world.room_of(obj) if len(world.layout.rooms) > 1 else None
    parts = footprints.parts_of(obj, fridges=tuple(world.of_type("Fridge")))
    return {
        "id": obj.object_id,
        "type": obj.object_type,
        "name": names.get(obj.object_id, obj.object_type),
        "room": room.label if room else "",
        "x": round(centre.x, 3),
        "y": round(centre.y, 3),
        "z": round(centre.z, 3),
        "width": round(box.size.x, 3),
        "depth": round(box.size.z, 3),
        "parts": [[round(side, 3) for side in (p.x0, p.z0, p.x1, p.z1)] for p in parts],
        "portable": obj.pickupable,
        "held": obj.is_picked_up,
        "shut_in": bool(world.shut_in(obj)),
        "states": states_of(obj, world),
    }

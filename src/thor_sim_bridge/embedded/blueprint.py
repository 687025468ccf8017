"""What is worked out once for a scene and shared by every run in it."""

from __future__ import annotations

import functools
import statistics
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pyplanner.world.state import DOOR_TYPE
from thor_sim_bridge.embedded.body import Body
from thor_sim_bridge.embedded.floor import Floor
from thor_sim_bridge.scenes import forms
from thor_sim_bridge.scenes.geometry import Box
from thor_sim_bridge.scenes.scene import Scene

_MIN_FLOOR_ZONE_M = 0.12


@dataclass(frozen=True)
class Blueprint:
    """A scene, ready to run.

    Attributes:
        objects: Each object's first metadata, not yet visible, and its box.
        surfaces: By a receptacle's name, how far above its bottom the scene shows things resting.
        floor_zone_y: Whatever rests lower than this also lists the Floor as a parent, because
            AI2-THOR's floors have a trigger volume whose height varies from scene to scene.
        loose: By id, the furniture whose box takes in walkable floor (an L-shaped counter), with
            the part of the box that does.
    """

    scene: Scene
    floor: Floor
    objects: tuple[tuple[dict[str, Any], Box], ...]
    surfaces: Mapping[str, float]
    floor_zone_y: float
    loose: Mapping[str, Box]


@functools.lru_cache(maxsize=32)
def blueprint_of(scene: Scene) -> Blueprint:
    """Prepare a scene, or return the copy that was prepared before."""
    bodies = {meta["objectId"]: _body(meta) for meta in scene.objects}
    surfaces, floor_zone_y = {}, _MIN_FLOOR_ZONE_M
    for body in bodies.values():
        rests = [bodies[child].box.y0 for child in body.child_ids if bodies[child]["pickupable"]]
        if body.type == "Floor":
            lowest = [bodies[child].box.y0 + 0.01 for child in body.child_ids]
            floor_zone_y = max([floor_zone_y, *lowest])
        elif rests and body.type != "Chair":  # A chair lists what lies on the table above it.
            surfaces[body["name"]] = max(statistics.median_low(rests) - body.box.y0, 0.0)
    furniture = [
        body.box
        for body in bodies.values()
        if body.type not in ("Floor", "Window", *forms.GLASS) and not body["pickupable"]
    ]
    objects = tuple((body.meta, body.box) for body in bodies.values())
    floor = Floor(scene, furniture)
    loose = {
        body.id: part
        for body in bodies.values()
        if body.type not in ("Floor", DOOR_TYPE)
        and body.box.footprint > 1
        and (part := floor.within(body.box))
    }
    return Blueprint(scene, floor, objects, surfaces, floor_zone_y, loose)


def _body(recorded: Mapping[str, Any]) -> Body:
    box = Box.from_metadata(recorded["axisAlignedBoundingBox"])
    live = {
        "visible": False,
        "isInteractable": False,
        "isMoving": False,
        "axisAlignedBoundingBox": box.to_metadata(),
        "objectOrientedBoundingBox": None,
    }
    return Body({**recorded, **live}, box)

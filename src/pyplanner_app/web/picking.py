"""Which object is under a point of the camera's picture. It needs only a state, so any robot's."""

from __future__ import annotations

from pyplanner.world import WorldState, to_metadata
from thor_sim_bridge.embedded.body import Body
from thor_sim_bridge.embedded.sight import Lens, Sight
from thor_sim_bridge.scenes.geometry import Box, Pose


def object_at(world: WorldState, x: float, y: float, width: int, height: int) -> str:
    """The id of the object whose box is at `x` and `y`, from 0 to 1 from the top left, if any."""
    metadata = to_metadata(world)
    bodies = [
        Body(raw, Box.from_metadata(raw["axisAlignedBoundingBox"]))
        for obj, raw in zip(world.objects, metadata["objects"], strict=True)
        if not (obj.gone or obj.object_type == "Floor" or world.shut_in(obj))
    ]
    pose = Pose.from_metadata(metadata["agent"])
    body = Sight(bodies, ()).pick(pose.eye, Lens(width, height).direction(pose, x, y))
    return body.id if body else ""

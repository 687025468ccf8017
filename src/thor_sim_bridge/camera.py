"""Pictures for models and monitors: encoding, and close-ups."""

from __future__ import annotations

import math
from typing import Any

from pyplanner.core.model import Image
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.world import Vec3, WorldObject
from thor_sim_bridge.skills.driver import Driver

_JPEG_QUALITY = 85
_FIELD_OF_VIEW = 45.0
_PITCH = 25.0
_MARGIN = 1.3
_NEAREST_M = 0.35


def encode(frame: Any) -> Image:
    """An RGB array as a JPEG."""
    try:
        import cv2
    except ImportError as error:
        raise PlannerError(
            ErrorCode.UNSUPPORTED,
            f"Pictures need OpenCV ({error}). Run: pip install opencv-python-headless",
        ) from None
    if frame is None:
        raise PlannerError(ErrorCode.UNSUPPORTED, "The simulator sent no picture.")
    _, data = cv2.imencode(".jpg", frame[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])
    return Image(data.tobytes())


def close_up(driver: Driver, obj: WorldObject) -> Image:
    """Photograph an object from the side that faces the open floor. The robot does not move."""
    box = obj.axis_aligned_bounding_box
    centre = box.center if any(box.size) else obj.position
    floor = min(driver.grid.positions, key=lambda p: abs(obj.ground_distance(p) - 0.5))
    yaw = math.atan2(centre.x - floor.x, centre.z - floor.z)
    # From above, the shelf or the ceiling of a high cupboard would be in the way.
    pitch = math.radians(_PITCH if centre.y < floor.y + 0.5 else 0.0)
    fitting = _MARGIN * math.hypot(*box.size) / 2 / math.tan(math.radians(_FIELD_OF_VIEW / 2))
    # Beyond the walkable floor there may be a wall, so a large object widens the lens instead.
    distance = max(_NEAREST_M, min(fitting, centre.ground_distance(floor) + 0.5))
    widened = 2 * math.atan(math.tan(math.radians(_FIELD_OF_VIEW / 2)) * max(1, fitting / distance))
    back = distance * math.cos(pitch)
    eye = Vec3(
        centre.x - back * math.sin(yaw),
        centre.y + distance * math.sin(pitch),
        centre.z - back * math.cos(yaw),
    )
    view = {
        "position": eye._asdict(),
        "rotation": {"x": math.degrees(pitch), "y": math.degrees(yaw) % 360, "z": 0.0},
        "fieldOfView": min(100.0, math.degrees(widened)),
    }
    if driver.event.metadata["thirdPartyCameras"]:
        answer = driver.send("UpdateThirdPartyCamera", thirdPartyCameraId=0, **view)
    else:
        answer = driver.send("AddThirdPartyCamera", **view)
    answer.require(f"photograph {obj.object_id}")
    return encode(driver.event.third_party_camera_frames[0])

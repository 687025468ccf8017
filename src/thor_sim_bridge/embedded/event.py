"""The result of a step, with the attributes of ``ai2thor.server.Event``."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pyplanner.errors import ErrorCode, PlannerError
from thor_sim_bridge.embedded.state import State

if TYPE_CHECKING:
    from thor_sim_bridge.embedded.camera.picture import Picture


class Event:
    """An action's outcome and the world after it. It is falsy if the action failed.

    Pictures are drawn when first read, from any thread, and show the world as it was at this
    event. They are read-only arrays, top row first. As in AI2-THOR, depth and instances must be
    asked for with ``renderDepthImage`` and ``renderInstanceSegmentation``.
    """

    def __init__(
        self, metadata: dict[str, Any], state: State, *, render: bool, instances: bool = False
    ) -> None:
        self.metadata = metadata
        self.screen_width: int = metadata["screenWidth"]
        self.screen_height: int = metadata["screenHeight"]
        self._blueprint, self._fronts = state.blueprint, state.fronts
        self._has_colour = render and state.options.render_image
        self._has_depth = render and state.options.render_depth
        self._has_instances = instances or (render and state.options.render_instances)

    def __bool__(self) -> bool:
        return bool(self.metadata["lastActionSuccess"])

    def __repr__(self) -> str:
        return f"<Event {self.metadata['lastAction']}: {self.metadata['errorMessage'] or 'done'}>"

    def get_object(self, object_id: str) -> dict[str, Any] | None:
        """The metadata of one object."""
        return next((o for o in self.metadata["objects"] if o["objectId"] == object_id), None)

    def objects_by_type(self, object_type: str) -> list[dict[str, Any]]:
        """The metadata of every object of a type."""
        return [o for o in self.metadata["objects"] if o["objectType"] == object_type]

    @property
    def frame(self) -> NDArray[np.uint8] | None:
        """The agent's view as height x width x RGB."""
        return self._picture.colour if self._has_colour else None

    @property
    def cv2img(self) -> NDArray[np.uint8] | None:
        """`frame` in OpenCV's BGR order."""
        return None if self.frame is None else self.frame[..., ::-1]

    @property
    def depth_frame(self) -> NDArray[np.float32] | None:
        """Each pixel's distance along the camera's axis, in metres."""
        return self._picture.depth if self._has_depth else None

    @cached_property
    def instance_segmentation_frame(self) -> NDArray[np.uint8] | None:
        """The view with each object in its colour from `object_id_to_color`."""
        return self._picture.segmentation(self.object_id_to_color) if self._has_instances else None

    @cached_property
    def instance_masks(self) -> Mapping[str, NDArray[np.bool_]]:
        """The pixels of each object that shows, by its id."""
        return self._picture.masks() if self._has_instances else {}

    @cached_property
    def instance_detections2D(self) -> dict[str, tuple[int, int, int, int]] | None:  # noqa: N802
        """The left, top, right and bottom pixel of each object that shows, by its id."""
        if not self._has_instances:
            return None
        boxes = {}
        for object_id, mask in self.instance_masks.items():
            columns, rows = np.flatnonzero(mask.any(0)), np.flatnonzero(mask.any(1))
            boxes[object_id] = int(columns[0]), int(rows[0]), int(columns[-1]), int(rows[-1])
        return boxes

    @cached_property
    def object_id_to_color(self) -> dict[str, tuple[int, ...]]:
        return {entry["name"]: tuple(entry["color"]) for entry in self.metadata["colors"] or ()}

    @cached_property
    def color_to_object_id(self) -> dict[tuple[int, ...], str]:
        return {colour: object_id for object_id, colour in self.object_id_to_color.items()}

    @cached_property
    def third_party_camera_frames(self) -> list[NDArray[np.uint8]]:
        """The RGB view of each added camera, at the main camera's size."""
        cameras = self.metadata["thirdPartyCameras"] if self._has_colour else ()
        return [self._draw(camera).colour for camera in cameras]

    @cached_property
    def _picture(self) -> Picture:
        return self._draw(None)

    def _draw(self, camera: Mapping[str, Any] | None) -> Picture:
        try:
            from thor_sim_bridge.embedded.camera.picture import Picture
        except ImportError as error:
            raise PlannerError(
                ErrorCode.UNSUPPORTED,
                f"The embedded camera needs OpenCV ({error}). Run: "
                "pip uninstall opencv-python; pip install --force-reinstall opencv-python-headless",
            ) from None
        return Picture(self.metadata, self._blueprint, self._fronts, camera)

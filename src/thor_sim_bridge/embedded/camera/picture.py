"""One camera's picture of one event."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from pyplanner.world.state import DOOR_TYPE
from thor_sim_bridge.embedded.actions.session import FAR_PLANE_M, NEAR_PLANE_M
from thor_sim_bridge.embedded.blueprint import Blueprint
from thor_sim_bridge.embedded.body import Body
from thor_sim_bridge.embedded.camera.labels import write_labels
from thor_sim_bridge.embedded.camera.raster import FACES, View, rasterise
from thor_sim_bridge.embedded.camera.shapes import parts_of, room_of
from thor_sim_bridge.embedded.sight import hidden
from thor_sim_bridge.scenes.geometry import Box, Pose, point_of

_SHADES = (0.78, 0.62, 0.88, 0.74, 1.0, 0.84)
_ROOM_SHADES = (0.9, 1.04, 0.97, 0.86, 1.0, 0.94)
_LIGHTS_OUT = 0.6
_SKIES = {"white": "ffffff", "black": "000000"}
_DEFAULT_HALF_HEIGHT_M = 5.0


class Picture:
    """The agent's view, or that of an entry of ``thirdPartyCameras``. Arrays are read-only."""

    def __init__(
        self,
        metadata: Mapping[str, Any],
        blueprint: Blueprint,
        fronts: Mapping[str, tuple[int, int]],
        camera: Mapping[str, Any] | None = None,
    ) -> None:
        self._bodies = [
            Body(meta, Box.from_metadata(meta["axisAlignedBoundingBox"]))
            for meta in metadata["objects"]
        ]
        view = _view(metadata, camera)
        framed = _in_frame(self._bodies, view)
        if blueprint.scene.walls and not view.half_height_m:
            framed = _this_side_of_walls(framed, self._bodies, view, blueprint.scene.walls)
        shown = parts_of(self._bodies, framed, blueprint, fronts)
        self._parts = room_of(self._bodies, blueprint) + shown
        self._sky = _sky_colour(camera.get("skyboxColor", "") if camera else "")
        boxes = np.array([part.box for part in self._parts])
        self._faces, depth = rasterise(boxes, view)
        self.depth: NDArray[np.float32] = _frozen(depth)

    @functools.cached_property
    def owners(self) -> NDArray[np.int32]:
        """For each pixel, one more than its object's index in the event, or 0."""
        by_face = np.repeat([part.owner + 1 for part in self._parts], FACES)
        owners: NDArray[np.int32] = np.insert(by_face, 0, 0).astype(np.int32).take(self._faces)
        return owners

    @functools.cached_property
    def colour(self) -> NDArray[np.uint8]:
        """The shaded RGB frame, with outlines and names."""
        shades = np.tile(_SHADES, (len(self._parts), 1))
        shades[0] = _ROOM_SHADES
        switches = [body["isToggled"] for body in self._bodies if body.type == "LightSwitch"]
        if switches and not any(switches):
            shades *= _LIGHTS_OUT
        by_face = np.array([part.colour for part in self._parts])[:, None] * shades[..., None]
        palette = np.vstack([self._sky, by_face.reshape(-1, 3)])
        owners = self.owners
        outline = np.zeros(owners.shape, dtype=bool)
        np.not_equal(owners[1:], owners[:-1], out=outline[1:])
        outline[:, 1:] |= owners[:, 1:] != owners[:, :-1]
        shown = self._faces.copy()
        shown[outline] += len(palette)
        frame = _painted(shown, np.vstack([palette, palette * 0.55]))
        write_labels(frame, owners, self._bodies)
        return _frozen(frame)

    def segmentation(self, colours: Mapping[str, Sequence[int]]) -> NDArray[np.uint8]:
        """The frame in which each object has its own flat colour."""
        palette = np.array([(0, 0, 0), *(colours[body.id] for body in self._bodies)])
        return _frozen(_painted(self.owners, palette))

    def masks(self) -> Mapping[str, NDArray[np.bool_]]:
        """The pixels of each object that shows."""
        present = np.flatnonzero(np.bincount(self.owners.ravel())).tolist()
        return _Masks(self.owners, {self._bodies[n - 1].id: n for n in present if n})


class _Masks(Mapping[str, NDArray[np.bool_]]):
    """Makes a mask only when it is asked for."""

    def __init__(self, owners: NDArray[np.int32], numbers: Mapping[str, int]) -> None:
        self._owners = owners
        self._numbers = numbers

    def __getitem__(self, object_id: str) -> NDArray[np.bool_]:
        mask: NDArray[np.bool_] = self._owners == self._numbers[object_id]
        return mask

    def __contains__(self, object_id: object) -> bool:
        return object_id in self._numbers

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)


def _in_frame(bodies: Sequence[Body], view: View) -> list[int]:
    """The indices of the objects that are worth shaping. A door or water can leave its box."""
    boxes = np.array([body.box for body in bodies]).reshape(-1, 2, 3)
    radii = np.linalg.norm(boxes[:, 1] - boxes[:, 0], axis=1) / 2
    spilling = np.array([body["isOpen"] or body["isToggled"] for body in bodies], dtype=bool)
    return np.flatnonzero(view.may_see(boxes.mean(1), radii * 1.2) | spilling).tolist()


def _this_side_of_walls(
    indices: Sequence[int], bodies: Sequence[Body], view: View, walls: Sequence[Box]
) -> list[int]:
    """Walls are so thin that the rim of what stands against one would show through it."""
    shut = (body.box for body in bodies if body.type == DOOR_TYPE and not body["isOpen"])
    behind = hidden([bodies[index].box for index in indices], view.eye, [*walls, *shut])
    return [index for index, is_behind in zip(indices, behind, strict=True) if not is_behind]


def _view(metadata: Mapping[str, Any], camera: Mapping[str, Any] | None) -> View:
    size = metadata["screenWidth"], metadata["screenHeight"]
    if camera is None:
        pose = Pose.from_metadata(metadata["agent"])
        rotation = (pose.horizon, pose.yaw, 0.0)
        return View(pose.eye, rotation, *size, metadata["fov"], NEAR_PLANE_M, FAR_PLANE_M)
    return View(
        point_of(camera["position"]),
        point_of(camera["rotation"]),
        *size,
        camera["fieldOfView"],
        camera.get("nearClippingPlane", NEAR_PLANE_M),
        camera.get("farClippingPlane", FAR_PLANE_M),
        camera.get("orthographicSize", _DEFAULT_HALF_HEIGHT_M) if camera["orthographic"] else None,
    )


def _sky_colour(name: str) -> list[int]:
    digits = _SKIES.get(name.lower(), name.removeprefix("#"))
    return list(bytes.fromhex(digits if re.fullmatch("[0-9a-fA-F]{6}", digits) else "303640"))


def _painted(indices: NDArray[np.int32], palette: NDArray[Any]) -> NDArray[np.uint8]:
    """Look each pixel's colour up as one 32-bit word, which is far quicker than three bytes."""
    words = np.zeros((len(palette), 4), np.uint8)
    words[:, :3] = palette.clip(0, 255)
    pixels = words.view(np.uint32).ravel().take(indices).view(np.uint8).reshape(*indices.shape, 4)
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB), np.uint8)


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array

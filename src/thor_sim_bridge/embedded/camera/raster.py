"""A depth-buffer rasteriser for axis-aligned boxes."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from thor_sim_bridge.embedded.sight import Floats
from thor_sim_bridge.scenes.geometry import Point, axes

FACES = 6
"""A box's faces are numbered by the column of their coordinate: low x, y, z, then high x, y, z."""

_SUBPIXEL_BITS = 4
_FAR_OFF_SCREEN = 1e6

# For each face, its four corners as columns of a box's row.
_CORNERS = np.array(
    [
        [[0, 1, 2], [0, 4, 2], [0, 4, 5], [0, 1, 5]],
        [[0, 1, 2], [3, 1, 2], [3, 1, 5], [0, 1, 5]],
        [[0, 1, 2], [3, 1, 2], [3, 4, 2], [0, 4, 2]],
        [[3, 1, 2], [3, 4, 2], [3, 4, 5], [3, 1, 5]],
        [[0, 4, 2], [3, 4, 2], [3, 4, 5], [0, 4, 5]],
        [[0, 1, 5], [3, 1, 5], [3, 4, 5], [0, 4, 5]],
    ]
)


@dataclass(frozen=True)
class View:
    """A camera. It is orthographic if `half_height_m` is set; angles are in degrees."""

    eye: Point
    rotation: Point
    width: int
    height: int
    field_of_view: float
    near_m: float
    far_m: float
    half_height_m: float | None = None

    @property
    def zoom(self) -> float:
        """Pixels for a metre: at any depth if orthographic, otherwise at a depth of one metre."""
        half = self.half_height_m or math.tan(math.radians(self.field_of_view) / 2)
        return self.height / 2 / half

    def to_camera(self, points: Floats) -> Floats:
        """World points as right, up and depth."""
        turned: Floats = (points - self.eye) @ np.array(axes(*self.rotation)).T
        return turned

    def may_see(self, centres: Floats, radii: Floats) -> NDArray[np.bool_]:
        """Whether any part of each sphere can be in the frame."""
        right, up, depth = self.to_camera(centres).T
        seen: NDArray[np.bool_] = depth + radii > 0
        if not self.half_height_m:
            for aside, pixels in ((right, self.width), (up, self.height)):
                slope = pixels / 2 / self.zoom
                seen &= np.abs(aside) - slope * depth < radii * math.hypot(1, slope)
        return seen

    def to_pixels(self, points: Floats) -> Floats:
        """Camera points as column and row, with a pixel's centre at whole numbers."""
        flat = points[..., :2] if self.half_height_m else points[..., :2] / points[..., 2:]
        centre = np.array([self.width - 1, self.height - 1]) / 2
        pixels: Floats = flat * (self.zoom, -self.zoom) + centre
        return pixels.clip(-_FAR_OFF_SCREEN, _FAR_OFF_SCREEN)


def rasterise(boxes: Floats, view: View) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """For each pixel, the nearest face and its depth along the camera's axis in metres.

    A face is given as ``1 + FACES * box + face``; 0 is the background, at the far plane.
    """
    flat = view.half_height_m is not None
    basis = np.array(axes(*view.rotation))
    # Nearness is linear across a face on screen: 1 / depth in perspective, else -depth.
    nearness = np.full(
        (view.height, view.width), -view.far_m if flat else 1 / view.far_m, np.float32
    )
    faces = np.zeros(nearness.shape, np.int32)
    right = ((np.arange(view.width) - (view.width - 1) / 2) / view.zoom).astype(np.float32)
    up = (((view.height - 1) / 2 - np.arange(view.height)) / view.zoom).astype(np.float32)
    slopes = [right * r + (up * u + (0.0 if flat else f))[:, None] for r, u, f in basis.T.tolist()]
    offsets = boxes - np.tile(view.eye, 2)
    towards = np.broadcast_to(np.tile(basis[2], 2), boxes.shape) if flat else offsets
    rows, sides = np.nonzero(towards * (1, 1, 1, -1, -1, -1) > 1e-6)
    corners = view.to_camera(boxes[rows[:, None, None], _CORNERS[sides]])
    ahead = corners[..., 2].max(1) > view.near_m
    rows, sides, corners = rows[ahead], sides[ahead], corners[ahead]

    for index, polygon, (x0, y0, x1, y1), closest in _on_screen(corners, view):
        row, side = int(rows[index]), int(sides[index])
        offset, area = float(offsets[row, side]), np.s_[y0:y1, x0:x1]
        if flat:
            face = (slopes[side % 3][area] - offset) / float(basis[2, side % 3])
        else:
            face = slopes[side % 3][area] * (1 / offset)
        # A pixel on the rim of a steep face must not come out nearer than any of its corners.
        np.minimum(face, -closest if flat else 1 / closest, out=face)
        covered = np.zeros(face.shape, np.uint8)
        cv2.fillConvexPoly(covered, polygon, (1,), cv2.LINE_8, _SUBPIXEL_BITS)
        wins = covered.view(np.bool_)
        wins &= face > nearness[area]
        np.copyto(nearness[area], face, where=wins)
        np.copyto(faces[area], 1 + FACES * row + side, where=wins)
    return faces, -nearness if flat else np.reciprocal(nearness)


def _on_screen(corners: Floats, view: View) -> list[tuple[int, Any, list[int], float]]:
    """The faces that touch the frame: index, outline within its window, window, least depth."""
    polygons = np.concatenate([corners, corners[:, 3:]], axis=1)
    for index in np.flatnonzero(corners[..., 2].min(1) < view.near_m).tolist():
        polygons[index] = _clipped(corners[index].tolist(), view.near_m)
    pixels = view.to_pixels(polygons)
    size = (view.width, view.height)
    low = np.floor(pixels.min(1)).clip(0, size).astype(int)
    high = (np.ceil(pixels.max(1)) + 1).clip(0, size).astype(int)
    outlines = np.rint((pixels - low[:, None]) * 2**_SUBPIXEL_BITS).astype(np.int32)
    windows, closest = np.hstack([low, high]).tolist(), polygons[..., 2].min(1).tolist()
    shown = np.flatnonzero((low < high).all(1)).tolist()
    return [(index, outlines[index], windows[index], closest[index]) for index in shown]


def _clipped(quad: list[list[float]], near_m: float) -> list[list[float]]:
    """The part of a quadrilateral beyond the near plane, padded to five corners."""
    kept = []
    for start, end in zip(quad, quad[1:] + quad[:1], strict=True):
        if start[2] >= near_m:
            kept.append(start)
        if (start[2] >= near_m) != (end[2] >= near_m):
            share = (near_m - start[2]) / (end[2] - start[2])
            kept.append([a + (b - a) * share for a, b in zip(start, end, strict=True)])
    return (kept + [kept[-1]] * 2)[:5]

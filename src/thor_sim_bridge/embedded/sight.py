"""Visibility: sample points on each object, tested for range, field of view and occlusion."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pyplanner.world.state import DOOR_TYPE
from thor_sim_bridge.embedded.body import Body
from thor_sim_bridge.scenes import forms
from thor_sim_bridge.scenes.geometry import Box, Point, Pose, axes

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

_SAMPLE_SPACING_M = 0.45
_SAMPLE_INSET = 0.1
_MAX_SAMPLE_INSET_M = 0.04
_TABLE_TOP_M = 0.05
_MOST_CROSSINGS = 20_000  # Of boxes and rays at once, so that the arrays stay in the CPU's cache.


@dataclass(frozen=True)
class Lens:
    """The agent's camera. ``field_of_view`` is vertical, in degrees."""

    width: int = 300
    height: int = 300
    field_of_view: float = 90.0
    range_m: float = 1.5

    def frames(self, rays: Floats, views: Sequence[tuple[float, float]]) -> Mask:
        """For each (yaw, horizon) view and each ray from the camera, whether it is in the frame."""
        right, up, ahead = (_view_axes(tuple(views)) @ rays.T).reshape(3, len(views), len(rays))
        # The allowance settles points on the very edge the same way for one view as for many.
        ahead = ahead * math.tan(math.radians(self.field_of_view) / 2) + 1e-9
        framed: Mask = (np.abs(up) <= ahead) & (np.abs(right) <= ahead * self.width / self.height)
        return framed


class Sight:
    """What can be seen from where, for one arrangement of the objects.

    A box hides a point only if the ray passes right through it, so a box that holds the point
    (a sofa under a remote control, an open cabinet) never does. Nor do the `loose` objects.
    """

    def __init__(
        self, exposed: Sequence[Body], loose: Container[str], walls: Sequence[Box]
    ) -> None:
        self._bodies = exposed
        self._boxes = _table([body.box for body in exposed])
        self._opaque = _table(
            [*walls, *(box for b in exposed if b.id not in loose and (box := _opaque_part(b)))]
        )
        self._glass = _table([b.box for b in exposed if b.type in forms.GLASS and not b["isOpen"]])

    def look(self, pose: Pose, lens: Lens) -> dict[str, bool]:
        """The ids of the visible objects, each with whether it is also interactable."""
        eye = np.array(pose.eye)
        near = np.flatnonzero(gaps(self._boxes, pose.x, pose.z) <= lens.range_m).tolist()
        if not near:
            return {}
        samples = [sample_points(self._bodies[index].box) for index in near]
        owners = np.repeat(near, [len(points) for points in samples])
        rays = np.concatenate(samples) - eye
        seen = _in_range(rays, lens.range_m) & lens.frames(rays, [(pose.yaw, pose.horizon)])[0]
        owners, rays = owners[seen], rays[seen]
        seen = self.clear(eye, rays)
        owners, rays = owners[seen], rays[seen]
        touchable = set(owners[~_blocked(self._glass, eye, rays)].tolist())
        return {self._bodies[index].id: index in touchable for index in set(owners.tolist())}

    def views_of(
        self, box: Box, eyes: Floats, views: Sequence[tuple[float, float]], lens: Lens
    ) -> Mask:
        """For each camera position and each (yaw, horizon) view, whether the box is visible."""
        rays = sample_points(box)[None] - eyes[:, None]
        which, point = np.nonzero(_in_range(rays, lens.range_m))
        rays = rays[which, point]
        clear = self.clear(eyes[which], rays)
        which, rays = which[clear], rays[clear]
        visible = np.zeros((len(eyes), len(views)), dtype=bool)
        if len(rays):
            seeing, first = np.unique(which, return_index=True)
            visible[seeing] = np.logical_or.reduceat(lens.frames(rays, views), first, axis=1).T
        return visible

    def clear(self, eyes: Floats, rays: Floats) -> Mask:
        """Whether nothing opaque lies along each ray. ``eyes`` is one origin, or one a ray."""
        return ~_blocked(self._opaque, eyes, rays)


def hidden(boxes: Sequence[Box], eye: Point, screens: Sequence[Box]) -> list[bool]:
    """For each box, whether the screens hide all of its sample points."""
    if not boxes:
        return []
    samples = [sample_points(box) for box in boxes]
    origin = np.array(eye)
    blocked = _blocked(_table(screens), origin, np.concatenate(samples) - origin)
    firsts = np.cumsum([0, *map(len, samples[:-1])])
    return list(np.logical_and.reduceat(blocked, firsts).tolist())


def gaps(boxes: Floats, x: float, z: float) -> Floats:
    """The horizontal distance from a point to each row of boxes."""
    dx = np.maximum(np.maximum(boxes[:, 0] - x, x - boxes[:, 3]), 0.0)
    dz = np.maximum(np.maximum(boxes[:, 2] - z, z - boxes[:, 5]), 0.0)
    distances: Floats = np.hypot(dx, dz)
    return distances


@functools.lru_cache(maxsize=2048)
def sample_points(box: Box) -> Floats:
    """The centre of a box and a lattice just inside it, in place of AI2-THOR's preset points."""
    size = box.size
    counts = tuple(
        1 if extent < 0.05 else min(2 + int(extent / _SAMPLE_SPACING_M), most)
        for extent, most in zip(size, (12, 4, 12), strict=True)
    )
    span = [extent - 2 * min(extent * _SAMPLE_INSET, _MAX_SAMPLE_INSET_M) for extent in size]
    points: Floats = _lattice(counts) * span + box.centre
    return points


@functools.cache
def _lattice(counts: tuple[int, ...]) -> Floats:
    ticks = [np.linspace(-0.5, 0.5, count).tolist() if count > 1 else [0.0] for count in counts]
    return np.array([(0.0, 0.0, 0.0), *itertools.product(*ticks)])


@functools.lru_cache(maxsize=256)
def _view_axes(views: tuple[tuple[float, float], ...]) -> Floats:
    """Rows of every view's right axis, then every up axis, then every forward axis."""
    per_view = np.array([axes(horizon, yaw) for yaw, horizon in views])
    return per_view.transpose(1, 0, 2).reshape(-1, 3)


def _table(boxes: Sequence[Box]) -> Floats:
    flat = np.fromiter(itertools.chain.from_iterable(boxes), np.float64, 6 * len(boxes))
    return flat.reshape(-1, 6)


def _opaque_part(body: Body) -> Box | None:
    box, kind = body.box, body.type
    if kind in forms.AIRY or kind in forms.GLASS or body.meta["pickupable"]:
        return None
    # Some cabinets' boxes are only the door, and an open drawer's has no lid.
    if kind in ("Cabinet", "Drawer", DOOR_TYPE) and body.meta["isOpen"]:
        return None
    if kind in forms.TABLES:
        return box._replace(y0=box.y1 - _TABLE_TOP_M)
    if kind in forms.LOW:
        return box._replace(y1=min(box.y1, box.y0 + forms.LOW[kind]))
    return box


def _in_range(rays: Floats, range_m: float) -> Mask:
    return rays[..., 0] ** 2 + rays[..., 2] ** 2 <= range_m**2


def _blocked(boxes: Floats, eyes: Floats, rays: Floats) -> Mask:
    if len(boxes) and len(rays):
        ends = np.concatenate([eyes.reshape(-1, 3), eyes + rays])
        boxes = boxes[((boxes[:, :3] <= ends.max(0)) & (boxes[:, 3:] >= ends.min(0))).all(1)]
    if not (len(boxes) and len(rays)):
        return np.zeros(len(rays), dtype=bool)
    if len(boxes) * len(rays) > _MOST_CROSSINGS and len(rays) > 1:
        halves = (np.s_[: len(rays) // 2], np.s_[len(rays) // 2 :])
        origins = np.broadcast_to(eyes, rays.shape)
        return np.concatenate([_blocked(boxes, origins[half], rays[half]) for half in halves])
    enter, leave = _crossings(boxes, eyes, rays)
    blocked: Mask = np.logical_or.reduce((enter > 0) & (enter < leave) & (leave < 1), axis=0)
    return blocked


def _crossings(boxes: Floats, eyes: Floats, rays: Floats) -> tuple[Floats, Floats]:
    """For each box and ray, the shares of the ray at which it enters and leaves the box."""
    inverse = np.ascontiguousarray(1 / np.where(rays == 0, 1e-12, rays).T)[:, None]
    origins = eyes.reshape(-1, 3).T[:, None]
    low = (boxes.T[:3, :, None] - origins) * inverse
    high = (boxes.T[3:, :, None] - origins) * inverse
    return np.minimum(low, high).max(0), np.maximum(low, high).min(0)

"""Turning an event's objects into the coloured boxes that the camera draws."""

from __future__ import annotations

import colorsys
import functools
import itertools
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pyplanner.files import read_yaml
from pyplanner.world import Room, Vec3, kinds
from pyplanner.world.state import DOOR_TYPE
from thor_sim_bridge.embedded.blueprint import Blueprint
from thor_sim_bridge.embedded.body import Body
from thor_sim_bridge.embedded.effects import stream_of
from thor_sim_bridge.embedded.floor import Floor
from thor_sim_bridge.scenes import forms
from thor_sim_bridge.scenes.footprints import gaps_in, without_all
from thor_sim_bridge.scenes.geometry import Box
from thor_sim_bridge.scenes.grid import DIRECTIONS

Colour = tuple[float, float, float]

NOBODY = -1

_LOOKS = read_yaml(Path(__file__).with_name("looks.yaml"))
_TYPES = {
    object_type: (shape, colour)
    for shape, colours in _LOOKS["types"].items()
    for object_type, colour in colours.items()
}
_GLOW: Colour = (255, 226, 110)
_FLAME: Colour = (255, 84, 30)
_DIRT: Colour = (96, 72, 40)
_WALL: Colour = (226, 221, 208)
_FLOOR: Colour = (168, 152, 130)
_SHELL_M = 0.1
_WORKTOP_M = 0.04
_CUT_BY_BASINS = ("CounterTop", "Sink", "Bathtub")


class Part(NamedTuple):
    """A box to draw, and the index in the event's objects of the one that it belongs to."""

    box: Box
    colour: Colour
    owner: int


def parts_of(
    bodies: Sequence[Body],
    indices: Iterable[int],
    blueprint: Blueprint,
    fronts: Mapping[str, tuple[int, int]],
) -> list[Part]:
    """The parts of the objects with these indices. What is shut away is left out."""
    basins = [body.box for body in bodies if body.type in forms.BASINS]
    fridges = [body.box for body in bodies if body.type == "Fridge"]
    shut = {body.id for body in bodies if body.encloses}
    parts = []
    for index in indices:
        body = bodies[index]
        shut_away = body["pickupable"] and not shut.isdisjoint(body.parent_ids)
        if shut_away or body.type == "Floor" or not body.present:
            continue
        holes = list(basins) if body.type in _CUT_BY_BASINS else []
        if body.id in blueprint.loose:
            if body.type in ("Window", "Curtains", "Blinds"):
                continue  # One box around several windows says nothing of where they are.
            holes += gaps_in(body.box, blueprint.loose[body.id], fridges)
        front = fronts.get(body.id) or _front(blueprint, body)
        for box, colour in _shaped(body, front, blueprint.surfaces.get(body["name"])):
            parts += [Part(piece, colour, index) for piece in without_all(box, holes)]
        if body.type in forms.TAPS and body["isToggled"]:
            stream = stream_of(body.box, basins)
            top = stream.y1 - 0.12 * body.box.size[1]
            parts.append(Part(stream._replace(y1=top), _rgb(_LOOKS["liquids"]["water"]), NOBODY))
    return parts


def room_of(bodies: Sequence[Body], blueprint: Blueprint) -> list[Part]:
    """The floor and the walls, in a box turned inside out, which shows only from within."""
    x0, _, z0, x1, y1, z1 = blueprint.scene.bounds
    ground = blueprint.floor.ground_y
    scene = blueprint.scene
    if scene.layout.rooms:
        index_of = {body.id: index for index, body in enumerate(bodies)}
        floors = (
            Part(slab, _FLOOR, index_of.get(room.room_id, NOBODY))
            for room in scene.layout.rooms
            for slab in _slabs(room)
        )
        shell = Box(x1 + _SHELL_M, y1, z1 + _SHELL_M, x0 - _SHELL_M, ground - 0.05, z0 - _SHELL_M)
        return [Part(shell, _WALL, NOBODY), *floors, *(Part(w, _WALL, NOBODY) for w in scene.walls)]
    floor = next((index for index, body in enumerate(bodies) if body.type == "Floor"), NOBODY)
    return [
        Part(Box(x1, y1, z1, x0, ground - 0.05, z0), _WALL, NOBODY),
        Part(Box(x0, ground - 0.05, z0, x1, ground - 0.002, z1), _FLOOR, floor),
    ]


@functools.lru_cache(maxsize=512)
def _slabs(room: Room) -> list[Box]:
    """A room's floor as boxes."""
    xs, zs = (sorted({corner[axis] for corner in room.polygon}) for axis in (0, 2))
    tiles = itertools.product(itertools.pairwise(xs), itertools.pairwise(zs))
    slabs = (Box(x0, -0.04, z0, x1, -0.002, z1) for (x0, x1), (z0, z1) in tiles)
    return [slab for slab in slabs if room.contains(Vec3(*slab.centre))]


def _front(blueprint: Blueprint, body: Body) -> tuple[int, int]:
    yaw = body["rotation"]["y"]
    if body["pickupable"] or body.type == "Chair":
        return DIRECTIONS[round(yaw / 90) % 4]
    width, _, depth = body.box.size
    if min(width, depth) < 0.3 * max(width, depth) and body.type not in forms.DOORS:
        # A flat thing turns its broad side to the middle of the room.
        room = blueprint.scene.layout.room_at(Vec3(*body.box.centre))
        x, _, z = body.box.centre
        to_x, _, to_z = room.centre if room else blueprint.scene.bounds.centre
        return (0, 1 if to_z > z else -1) if depth < width else (1 if to_x > x else -1, 0)
    return _facing_the_floor(blueprint.floor, body.box, yaw)


@functools.lru_cache(maxsize=512)
def _facing_the_floor(floor: Floor, box: Box, yaw: float) -> tuple[int, int]:
    return floor.front_of(box, yaw)


def _shaped(
    body: Body, front: tuple[int, int], surface_m: float | None
) -> Sequence[tuple[Box, Colour]]:
    states = (
        ("open" if body["isOpen"] else "shut")
        if body["openable"] or body.type == DOOR_TYPE
        else "",
        "full" if body["isFilledWithLiquid"] else "",
        "on" if body["isToggled"] else "",
        "dirty" if body["isDirty"] or body["isCooked"] or body["isBroken"] else "",
    )
    return _shape(body.type, body.box, front, states, body["fillLiquid"], surface_m)


@functools.lru_cache(maxsize=1024)
def _shape(
    object_type: str,
    box: Box,
    front: tuple[int, int],
    states: tuple[str, ...],
    liquid: str | None,
    surface_m: float | None,
) -> Sequence[tuple[Box, Colour]]:
    shape, base = _look_of(object_type)
    if "dirty" in states:
        base = _mixed(base, _DIRT, 0.45)
    if object_type == "CounterTop":  # The recorded box is a thin zone above the worktop.
        top = box.y1 if surface_m is None else box.y0 + surface_m
        box = box._replace(y0=top - _WORKTOP_M, y1=top)
    height = box.size[1]
    knee = _LOOKS["surfaces"].get(shape, 0.5)
    bend = height / 2
    if shape in _LOOKS["surfaces"]:
        bend = forms.surface_y(object_type, box) - box.y0 if surface_m is None else surface_m

    def y_at(share: float) -> float:
        above = max(share - knee, 0.0) / (1 - knee)
        return float(box.y0 + bend * min(share, knee) / knee + (height - bend) * above)

    parts = []
    for left, bottom, back, right, top, ahead, *words in _LOOKS["shapes"][shape]:
        if any(word in words and word not in states for word in ("open", "shut", "full")):
            continue
        colour = base
        if "full" in words:
            colour = _rgb(_LOOKS["liquids"].get(liquid, _LOOKS["liquids"]["water"]))
        elif "glow" in words and "on" in states:
            colour = _FLAME if object_type.startswith("Stove") else _GLOW
        elif "dark" in words or "glow" in words:
            colour = _mixed(base, (0, 0, 0), 0.25 if "dark" in words else 0.5)
        elif "light" in words:
            colour = _mixed(base, (255, 255, 255), 0.3)
        if sum(front) < 0:
            left, right, back, ahead = 1 - right, 1 - left, 1 - ahead, 1 - back
        x0, z0, x1, z1 = (back, left, ahead, right) if front[0] else (left, back, right, ahead)
        width, _, depth = box.size
        low = (box.x0 + x0 * width, y_at(bottom), box.z0 + z0 * depth)
        parts.append((Box(*low, box.x0 + x1 * width, y_at(top), box.z0 + z1 * depth), colour))
    return parts


def _look_of(object_type: str) -> tuple[str, Colour]:
    if object_type in _TYPES:
        return _TYPES[object_type][0], _rgb(_TYPES[object_type][1])
    if whole := kinds.whole_of(object_type):
        return "block", _mixed(_look_of(whole)[1], (255, 244, 200), 0.35)
    hue = zlib.crc32(object_type.encode(errors="replace")) % 360 / 360
    red, green, blue = colorsys.hsv_to_rgb(hue, 0.45, 200)
    return "block", (red, green, blue)


def _rgb(text: str) -> Colour:
    red, green, blue = bytes.fromhex(text)
    return red, green, blue


def _mixed(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(colour, other, strict=True))
    return red, green, blue

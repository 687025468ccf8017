"""A stream of `WorldState` messages, at a cost that follows what changed and not the scene's size.

Converting a room's eighty objects takes many topic round trips' time, and a step changes few of
them. So each object is serialised once, and its bytes are reused.

This rests on CDR's rule that a number is aligned to its own size. `ObjectState` starts and ends
with a float64, so its bytes are the same wherever it stands, and it keeps the three fields that
change with every move (visible, is_interactable, distance) in its last sixteen bytes.
"""

from __future__ import annotations

import dataclasses
import math
import struct
from typing import Any

from pyplanner_msgs import msg as msgs

from pyplanner.world import Vec3, WorldObject, WorldState
from pyplanner_ros.convert import cdr
from pyplanner_ros.convert.world import (
    StateId,
    all_but_view,
    fill_state,
    object_from_msg,
    object_to_msg,
    with_view,
    world_from_msg,
)

_Object, _State = cdr.plain(msgs.ObjectState), cdr.plain(msgs.WorldState)
_START = struct.Struct("<I4x")  # The number of objects.
_VIEW = struct.Struct("<??6xd")
_ID_LENGTH = struct.Struct("<56xI")  # An object's pose, then the length of its id.


def _body(obj: WorldObject, here: Vec3) -> bytes:
    """An object's bytes, without the header before them and the view after them."""
    return cdr.encode(object_to_msg(obj, here, _Object))[len(cdr.HEADER) : -_VIEW.size]


class StateEncoder:
    """Serialises successive states, for `Publisher.publish`."""

    def __init__(self, boot_id: str) -> None:
        self._boot_id = boot_id
        self._known: dict[str, tuple[WorldObject, bytes]] = {}

    def encode(self, world: WorldState, stamp: Any) -> bytes:
        parts, known = [cdr.HEADER, _START.pack(len(world.objects))], {}
        here = world.agent.position
        for obj in world.objects:
            entry = self._known.get(obj.object_id)
            if entry is None or entry[0] is not obj:
                same = entry and all_but_view(entry[0]) == all_but_view(obj)
                entry = (obj, entry[1] if entry and same else _body(obj, here))
            known[obj.object_id] = entry
            view = _VIEW.pack(obj.visible, obj.is_interactable, math.dist(obj.position, here))
            parts += (entry[1], view)
        self._known = known
        rest = fill_state(_State(), world, self._boot_id)
        rest.header.stamp = stamp
        return b"".join([*parts, cdr.encode(rest)[len(cdr.HEADER) + _START.size :]])


class StateDecoder:
    """Reads what a raw subscription gives. An unchanged object stays the same Python object."""

    def __init__(self) -> None:
        self._known: dict[bytes, tuple[WorldObject, bytes]] = {}

    def decode(self, data: bytes) -> tuple[StateId, WorldState]:
        if not cdr.is_little_endian(data):
            msg = cdr.decode(data, msgs.WorldState)
            return StateId.from_msg(msg.id), world_from_msg(msg)
        data = data[len(cdr.HEADER) :]
        objects, known, offset = [], {}, _START.size
        for _ in range(_START.unpack_from(data)[0]):
            id_start = offset + _ID_LENGTH.size
            key = data[id_start : id_start + _ID_LENGTH.unpack_from(data, offset)[0]]
            entry = self._known.get(key)
            if entry is None or not data.startswith(entry[1], offset):
                one, end = _Object.read(data, offset)
                entry = (object_from_msg(one), data[offset : end - _VIEW.size])
            obj, body = entry
            offset += len(body)
            visible, interactable, _ = _VIEW.unpack_from(data, offset)
            offset += _VIEW.size
            if obj.visible != visible or obj.is_interactable != interactable:
                obj = with_view(obj, visible, interactable)
                entry = (obj, body)
            known[key] = entry
            objects.append(obj)
        self._known = known
        msg, _ = _State.read(_START.pack(0) + data[offset:], 0)
        world = dataclasses.replace(world_from_msg(msg), objects=tuple(objects))
        return StateId.from_msg(msg.id), world

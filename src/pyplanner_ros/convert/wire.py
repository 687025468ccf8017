"""A stream of `WorldState` messages, at a cost that follows what changed and not the scene's size.

Building a room's eighty `ObjectState` messages in Python takes many topic round trips' time, and a
step changes few of them. So each object is serialised by rclpy once, and its bytes are reused. The
topics carry ordinary, whole messages: any node can publish or read them in the usual way.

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
from rclpy.serialization import deserialize_message, serialize_message

from pyplanner.world import WorldObject, WorldState
from pyplanner_ros.convert.world import (
    StateId,
    all_but_view,
    object_from_msg,
    object_to_msg,
    with_view,
    world_from_msg,
    world_to_msg,
)

_PLAIN_CDR = b"\x00\x01\x00\x00"  # The encapsulation header: little-endian, no options.
_START = struct.Struct("<4sI4x")  # That header, and the number of objects.
_VIEW = struct.Struct("<??6xd")
_ID_LENGTH = struct.Struct("<56xI")  # An object's pose, then the length of its id.


def _body(msg: msgs.ObjectState) -> bytes:
    """An object's bytes, without the header before them and the view after them."""
    return bytes(serialize_message(msg)[len(_PLAIN_CDR) : -_VIEW.size])


class StateEncoder:
    """Serialises successive states, for `Publisher.publish`."""

    def __init__(self, boot_id: str) -> None:
        self._boot_id = boot_id
        self._known: dict[str, tuple[WorldObject, bytes]] = {}

    def encode(self, world: WorldState, stamp: Any) -> bytes:
        rest = self._serialise(dataclasses.replace(world, objects=()), stamp)
        if not rest.startswith(_PLAIN_CDR):
            return self._serialise(world, stamp)
        parts, known = [_START.pack(_PLAIN_CDR, len(world.objects))], {}
        here = world.agent.position
        for obj in world.objects:
            entry = self._known.get(obj.object_id)
            if entry is None or entry[0] is not obj:
                same = entry and all_but_view(entry[0]) == all_but_view(obj)
                entry = (obj, entry[1] if entry and same else _body(object_to_msg(obj, here)))
            known[obj.object_id] = entry
            view = _VIEW.pack(obj.visible, obj.is_interactable, math.dist(obj.position, here))
            parts += (entry[1], view)
        self._known = known
        return b"".join([*parts, rest[_START.size :]])

    def _serialise(self, world: WorldState, stamp: Any) -> bytes:
        msg = world_to_msg(world, self._boot_id)
        msg.header.stamp = stamp
        return bytes(serialize_message(msg))


class StateDecoder:
    """Reads what a raw subscription gives. An unchanged object stays the same Python object."""

    def __init__(self) -> None:
        self._known: dict[bytes, tuple[WorldObject, bytes]] = {}

    def decode(self, data: bytes) -> tuple[StateId, WorldState]:
        # Some middlewares note trailing padding in the header's options.
        if not data.startswith(_PLAIN_CDR[:2]):
            msg = deserialize_message(data, msgs.WorldState)
            return StateId.from_msg(msg.id), world_from_msg(msg)
        objects, known, offset = [], {}, _START.size
        for _ in range(_START.unpack_from(data)[1]):
            id_start = offset + _ID_LENGTH.size
            key = data[id_start : id_start + _ID_LENGTH.unpack_from(data, offset)[0]]
            entry = self._known.get(key)
            if entry is None or not data.startswith(entry[1], offset):
                one = deserialize_message(_PLAIN_CDR + data[offset:], msgs.ObjectState)
                entry = (object_from_msg(one), data[offset : offset + len(_body(one))])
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
        msg = deserialize_message(_START.pack(_PLAIN_CDR, 0) + data[offset:], msgs.WorldState)
        world = dataclasses.replace(world_from_msg(msg), objects=tuple(objects))
        return StateId.from_msg(msg.id), world

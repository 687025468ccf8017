"""The player's end of AI2-THOR's pipe protocol.

A message is a run of fields: a type byte, a big-endian length and a body. Type 255 ends it.
"""

from __future__ import annotations

import json
import struct
from enum import IntEnum
from typing import Any, BinaryIO

import msgpack

from thor_sim_bridge.embedded import Event

_HEADER = struct.Struct("!BI")


class Field(IntEnum):
    METADATA = 1
    ACTION = 2
    RGB = 4
    DEPTH = 5
    INSTANCES = 9
    THIRD_PARTY_RGB = 10
    END = 255


def read_action(pipe: BinaryIO) -> dict[str, Any] | None:
    """The client's next action, or None once it has gone."""
    action = None
    while len(header := pipe.read(_HEADER.size)) == _HEADER.size:
        field, length = _HEADER.unpack(header)
        if field == Field.END:
            return action
        body = pipe.read(length)
        if field == Field.ACTION and len(body) == length:
            action = json.loads(body)
    return None


def write_event(pipe: BinaryIO, event: Event, sequence_id: int) -> None:
    """Send an event, marked as the stand-in's so that no result can pass it off as Unity's."""
    agent = {**event.metadata, "standIn": True}
    metadata = {"agents": [agent], "sequenceId": sequence_id, "activeAgentId": 0}
    pictures = [
        (Field.RGB, event.frame),
        (Field.DEPTH, event.depth_frame),
        (Field.INSTANCES, event.instance_segmentation_frame),
        *((Field.THIRD_PARTY_RGB, frame) for frame in event.third_party_camera_frames),
    ]
    fields = [
        (Field.METADATA, msgpack.packb(metadata)),
        # Unity sends the bottom row first.
        *((field, picture[::-1].tobytes()) for field, picture in pictures if picture is not None),
        (Field.END, b""),
    ]
    for field, body in fields:
        pipe.write(_HEADER.pack(field, len(body)))
        pipe.write(body)
    pipe.flush()

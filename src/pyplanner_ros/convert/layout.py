"""The floor plan as a message."""

from __future__ import annotations

from pyplanner_msgs import msg as msgs

from pyplanner.world import Door, Layout, Room
from pyplanner_ros.convert.fields import fill, take
from pyplanner_ros.convert.geometry import point_from_msg, point_to_msg

_ROOM = ("room_id", "room_type", "name")
_DOOR = ("door_id", "rooms", "width")


def layout_to_msg(layout: Layout) -> msgs.Layout:
    rooms = [
        fill(msgs.Room(), room, _ROOM, polygon=[point_to_msg(corner) for corner in room.polygon])
        for room in layout.rooms
    ]
    doors = [
        fill(msgs.Door(), door, _DOOR, position=point_to_msg(door.position))
        for door in layout.doors
    ]
    return fill(msgs.Layout(rooms=rooms, doors=doors), user_place=layout.user_place)


def layout_from_msg(msg: msgs.Layout) -> Layout:
    rooms = (
        Room(polygon=tuple(map(point_from_msg, room.polygon)), **take(room, _ROOM))
        for room in msg.rooms
    )
    doors = (Door(position=point_from_msg(d.position), **take(d, _DOOR)) for d in msg.doors)
    return Layout(tuple(rooms), tuple(doors), msg.user_place)

"""A two-room house in ProcTHOR's format, with its own assets, and a way to run tasks in houses."""

import copy
import json

from pyplanner.core.request import TaskRequest


def point(x, y, z):
    return {"x": x, "y": y, "z": z}


def _asset(object_type, size, primary, *secondary):
    box = point(*size)
    entry = {"assetId": f"{object_type}_1", "objectType": object_type, "boundingBox": box}
    return [entry | {"primaryProperty": primary, "secondaryProperties": list(secondary)}]


def _room(key, room_type, x0, x1):
    corners = [(x0, 0), (x0, 4), (x1, 4), (x1, 0)]
    return {"id": key, "roomType": room_type, "floorPolygon": [point(x, 0, z) for x, z in corners]}


def _wall(key, start, end):
    return {"id": key, "polygon": [point(x, y, z) for y in (0, 3) for x, z in (start, end)]}


def _thing(key, asset, position, *children):
    return {"id": key, "assetId": asset, "position": point(*position), "children": list(children)}


ASSETS = {
    "Desk": _asset("Desk", (1.0, 0.8, 0.6), "Moveable", "Receptacle"),
    "DiningTable": _asset("DiningTable", (1.0, 0.8, 0.6), "Moveable", "Receptacle"),
    "Doorway": _asset("Doorway", (1.0, 2.1, 0.1), "Static", "CanOpen"),
    "Mug": _asset("Mug", (0.1, 0.1, 0.1), "CanPickup", "Receptacle", "CanBeFilled"),
}
# The kitchen is west of x = 4, and the bedroom east of it. The door spans z from 2.5 to 3.5. No id
# tells a type, and the desk's is the start of the table's.
_HOUSE = {
    "metadata": {
        "schema": "1.0.0",
        "agent": {
            "position": point(3.25, 0.95, 1.0),
            "rotation": point(0, 90, 0),
            "horizon": 30,
            "standing": True,
        },
    },
    "rooms": [_room("room|1", "Kitchen", 0, 4), _room("room|2", "Bedroom", 4, 8)],
    "walls": [_wall("between", (4, 4), (4, 0)), _wall("west", (0, 0), (0, 4))],
    "doors": [
        {
            "id": "gate",
            "assetId": "Doorway_1",
            "room0": "room|1",
            "room1": "room|2",
            "wall0": "between",
            "holePolygon": [point(0.5, 0, 0), point(1.5, 2.1, 0)],
            "openable": True,
            "openness": 1,
        }
    ],
    "objects": [
        _thing("x|1|0", "DiningTable_1", (1, 0.4, 0.5), _thing("Sofa|7", "Mug_1", (1, 0.85, 0.5))),
        _thing("x|1", "Desk_1", (4.55, 0.4, 1.0)),
    ],
}


def small_house(**door):
    house = copy.deepcopy(_HOUSE)
    house["doors"][0].update(door)
    return house


def save(folder, house, name="home"):
    """Write a house and the assets, and return the settings that load it."""
    (folder / "asset-database.json").write_text(json.dumps(ASSETS))
    (folder / f"{name}.json").write_text(json.dumps(house))
    return {"scene_dir": str(folder), "scene": name}


def run(system, task="", **request):
    return system.run(TaskRequest(task, **request))


def rooms_walked(robot):
    """The ids of the rooms that the robot has been in, in order."""
    layout = robot.truth().layout
    return list(dict.fromkeys(layout.room_at(spot).room_id for spot in robot.path))

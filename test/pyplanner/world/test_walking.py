import json
import math

import pytest

from pyplanner.world import Door, Layout, Room, Vec3, WorldObject, WorldState
from pyplanner.world.walking import OPENING_COST_M, Spot, Walking


def room(key, *corners):
    return Room(key, polygon=tuple(Vec3(x, 0, z) for x, z in corners))


# `ell` wraps round `nook`, and `annex` is to the east of both.
ELL = room("ell", (0, 0), (0, 6), (6, 6), (6, 5), (1, 5), (1, 0))
LAYOUT = Layout(
    (
        ELL,
        room("nook", (1, 0), (1, 5), (6, 5), (6, 0)),
        room("annex", (6, 0), (6, 6), (8, 6), (8, 0)),
    ),
    (
        Door("a", ("ell", "nook"), Vec3(1, 0, 1), 0.5),
        Door("b", ("nook", "annex"), Vec3(6, 0, 1), 0.5),
        Door("c", ("ell", "annex"), Vec3(6, 0, 5.5), 0.5),
    ),
)
START, END = Spot("ell", Vec3(0.5, 0, 1)), Spot("annex", Vec3(7, 0, 1))


def test_an_l_shaped_room_holds_its_centre_and_not_its_corner():
    assert ELL.contains(ELL.centre)
    assert LAYOUT.room_at(Vec3(3, 0, 3)).room_id == "nook"
    assert LAYOUT.room_at(Vec3(-9, 0, 3)) is ELL


def test_a_layout_survives_json():
    assert Layout.from_json(json.loads(json.dumps(LAYOUT.to_json()))) == LAYOUT


@pytest.mark.parametrize(
    ("leaf", "barred", "doors", "length_m"),
    [
        ({"is_open": True}, (), "ab", 6.5),
        ({"openable": True}, (), "ab", 6.5 + OPENING_COST_M),
        ({"openable": True}, ("a",), "c", 15.5),
        ({"openable": False}, (), "c", 15.5),
        ({"is_open": True}, ("nook",), "c", 15.5),
        ({"is_open": True}, ("annex",), "", math.inf),
    ],
)
def test_the_shortest_way_that_is_allowed(leaf, barred, doors, length_m):
    world = WorldState((WorldObject("a", "Doorway", **leaf),), layout=LAYOUT)
    way = Walking(world, barred).way(START, END)
    assert ("".join(door.door_id for door, _ in way.doors), way.length_m) == (doors, length_m)

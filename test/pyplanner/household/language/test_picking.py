"""Picking among like things by what is observed of them."""

import pytest

from pyplanner.deadline import Deadline
from pyplanner.household.language.picking import VIEWPOINT
from pyplanner.household.language.pointing import describe_all
from pyplanner.world import Agent, Vec3, WorldObject, WorldState, kinds
from pyplanner.world.objects import Box
from support.reading import question, read, room
from thor_sim_bridge import RobotSettings, SimRobot


def placed(key, x, y, *, size=0.2, z=2.0, **fields):
    kind = kinds.kind(key.partition("|")[0])
    flags = dict.fromkeys(kind.traits, True)
    box = Box(Vec3(x, y, z), Vec3(size, size, size))
    return WorldObject(
        key, kind.name, position=box.center, axis_aligned_bounding_box=box, **flags, **fields
    )


OBJECTS = (
    placed("Drawer|high", 0.0, 0.9),
    placed("Drawer|middle", 0.0, 0.6, receptacle_object_ids=("Fork|1",)),
    placed("Drawer|low", 0.0, 0.3),
    placed("Drawer|west", -1.5, 0.9),
    placed("Fork|1", 0.0, 0.6),
    placed("Fridge|1", -2.0, 1.0),
    placed("Toaster|1", 0.0, 1.2),
    placed("Microwave|1", 2.0, 1.0),
    placed("Vase|big", 1.0, 1.0, size=0.4, mass=0.5, salient_materials=("Glass",)),
    placed("Vase|small", 3.0, 1.0, z=3.0, mass=2.0, salient_materials=("Metal",)),
)
WALL = WorldState(OBJECTS)  # The robot is at the origin and faces it, so +x is to its right.


def picked(phrase, world=WALL):
    (condition,) = read(f"find {phrase}", world).goal
    return {key.partition("|")[2] for key in condition.subject.ids}


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("the top drawer", {"high", "west"}),
        ("the bottom drawer", {"low"}),
        ("the middle drawer", {"middle"}),
        ("the second drawer from the top", {"middle"}),
        ("the second drawer from the top, on the right", {"middle"}),
        ("the top right drawer", {"high"}),
        ("the drawer on the left", {"west"}),
        ("the drawer nearest to the fridge", {"west"}),
        ("the top drawer below the toaster", {"high"}),
        ("the drawer with the fork in it", {"middle"}),
        ("the drawer with something in it", {"middle"}),
        ("the vase between the toaster and the microwave", {"big"}),
        ("the vase farthest from the toaster", {"small"}),
        ("the nearest vase", {"big"}),
        ("the bigger vase", {"big"}),
        ("the smaller of the two vases", {"small"}),
        ("the heavier vase", {"small"}),
        ("the metal vase", {"small"}),
        ("the vase made of glass", {"big"}),
    ],
)
def test_a_description_picks_by_what_is_observed(phrase, expected):
    assert picked(phrase) == expected


def test_everything_of_a_material_is_all_that_is_made_of_it():
    (condition,) = read("pick up everything made of glass", WALL).goal
    assert condition.subject.ids == ("Vase|big",)


def test_everything_on_a_place_is_not_what_is_on_a_like_place():
    (condition,) = read("put everything on the shelf on the desk", "bedroom").goal
    assert set(condition.subject.types) == {"CD", "Statue"}  # The side table has a watch.


def test_left_is_judged_from_the_robot_and_the_result_says_so():
    behind = WorldState(OBJECTS, Agent(position=Vec3(2.0, 0.0, 6.0)))
    assert (picked("the left vase"), picked("the left vase", behind)) == ({"big"}, {"small"})
    assert VIEWPOINT in read("find the left vase", WALL).assumptions


@pytest.mark.parametrize("phrase", ["the wooden vase", "the drawer above the toaster"])
def test_a_description_that_is_true_of_none_is_a_question(phrase):
    assert "Nothing fits" in question(f"find {phrase}", WALL).message


@pytest.mark.parametrize("where", ["kitchen", "house"])
def test_like_things_are_described_differently(where):
    world = room(where)
    words = describe_all(world)
    for objects in world.by_type.values():
        assert len({words[obj.object_id] for obj in objects}) == len(objects)


def test_a_stack_is_described_by_level_and_landmark():
    assert describe_all(WALL)["Drawer|low"] == "the bottom drawer by the toaster"


@pytest.mark.parametrize("opened", range(3))
def test_a_drawer_that_slides_out_stays_in_its_stack(opened):
    def stacks(slid):
        return WorldState(
            tuple(
                placed(f"Drawer|{x}{y}", x / 2, y / 5, size=0.4, z=2 - 0.3 * out, is_open=out)
                for x in range(2)
                for y in range(3)
                for out in [(x, y) == slid]
            )
        )

    assert describe_all(stacks((0, opened))) == describe_all(stacks(None))


def test_opening_drawers_renames_nothing_in_any_recorded_scene(scene_dir):
    opened = 0
    with SimRobot(RobotSettings(scene_dir=str(scene_dir))) as robot:
        for scene in (f"FloorPlan{first + n}" for first in (1, 201, 301, 401) for n in range(30)):
            world = robot.reset(scene, Deadline(60))
            words = describe_all(world)
            drawers = [drawer.object_id for drawer in world.of_type("Drawer")]
            assert len({words[key] for key in drawers}) == len(drawers)
            for key in drawers:
                robot.command("OpenObject", Deadline(60), objectId=key, forceAction=True)
                assert describe_all(robot.truth()) == words, (scene, key)
            opened += sum(drawer.is_open for drawer in robot.truth().of_type("Drawer"))
    assert opened == 561


def test_a_drawer_whose_furniture_was_moved_is_described_where_it_is_now():
    moved = placed("Drawer|-01.50|+00.90|+02.00", 1.7, 0.9)
    assert describe_all(WorldState((*OBJECTS, moved)))[moved.object_id].endswith("the microwave")


def test_things_in_rows_are_told_apart_as_the_robot_faces_them():
    burners = [
        placed(f"StoveBurner|{x}{z}", x / 4, 0.9, z=2 + z / 4) for x in range(3) for z in range(2)
    ]
    stack = [placed(f"Drawer|{y}", 2.0, y / 5) for y in range(4)]
    words = describe_all(WorldState((*burners, *stack)))
    assert words["StoveBurner|00"] == "the stove burner, at the front, on the left"
    assert words["StoveBurner|11"] == "the stove burner, at the back, second from the left"
    assert words["Drawer|2"] == "the second drawer from the top"


def test_in_a_house_a_landmark_is_in_the_same_room_and_a_door_is_between_two():
    words = set(describe_all(room("house")).values())
    assert {"the kitchen", "the desk in bedroom 2", "the side table in the hallway"} < words
    assert "the door between the hallway and bedroom 1" in words

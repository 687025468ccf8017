"""A point of the camera's picture gives the object that is drawn there."""

import random

import pytest

from pyplanner.deadline import Deadline
from thor_sim_bridge import SimRobot
from thor_sim_bridge.picking import object_at
from thor_sim_bridge.settings import RobotSettings

WIDTH, HEIGHT = 160, 120
SCENES = [f"FloorPlan{first + n}" for first in (1, 201, 301, 401) for n in range(30)]


@pytest.fixture
def robot(scene_dir):
    settings = RobotSettings(scene_dir=str(scene_dir), camera_width=WIDTH, camera_height=HEIGHT)
    with SimRobot(settings) as robot:
        yield robot


def pick(event, row, column):
    return object_at(event, (column + 0.5) / WIDTH, (row + 0.5) / HEIGHT)


def test_the_pick_is_what_is_drawn_in_all_120_scenes(robot):
    chance, picked = random.Random(0), set()
    for scene in SCENES:
        robot.reset(scene, Deadline(60))
        robot.command("RotateRight", Deadline(60), degrees=chance.randrange(360))
        event = robot.event
        for _ in range(40):
            row, column = chance.randrange(HEIGHT), chance.randrange(WIDTH)
            colour = tuple(event.instance_segmentation_frame[row, column])
            drawn = event.color_to_object_id.get(colour, "")
            assert pick(event, row, column) == drawn, (scene, row, column)
            picked.add(drawn.partition("|")[0])
        x, y = (column + 0.5) / WIDTH, (row + 0.5) / HEIGHT
        if drawn:
            asked = robot.command("GetObjectInFrame", Deadline(60), x=x, y=y)
            assert asked["actionReturn"] == drawn, (scene, row, column)
    assert {"", "Drawer", "Cabinet", "CounterTop", "Floor"} < picked


def test_every_drawer_under_a_counter_can_be_picked(robot):
    count = 0
    for scene in SCENES[:3]:
        for drawer in robot.reset(scene, Deadline(60)).by_type["Drawer"]:
            found = robot.command("GetInteractablePoses", Deadline(60), objectId=drawer.object_id)
            for pose in random.Random(0).sample(found["actionReturn"], 20):
                robot.command("TeleportFull", Deadline(60), **pose)
                if drawer.object_id in robot.event.instance_masks:
                    break
            rows, columns = robot.event.instance_masks[drawer.object_id].nonzero()
            middle = len(rows) // 2
            assert pick(robot.event, rows[middle], columns[middle]) == drawer.object_id
            x, y = (columns[middle] + 0.5) / WIDTH, (rows[middle] + 0.5) / HEIGHT
            asked = robot.command("GetObjectInFrame", Deadline(60), x=float(x), y=float(y))
            assert asked["actionReturn"] == drawer.object_id
            robot.command("OpenObject", Deadline(60), x=float(x), y=float(y), forceAction=True)
            assert robot.truth().by_id[drawer.object_id].is_open
            count += 1
    assert count == 30


def test_the_picture_s_last_row_and_column_count(robot):
    assert object_at(robot.event, 1.0, 1.0) == pick(robot.event, HEIGHT - 1, WIDTH - 1)

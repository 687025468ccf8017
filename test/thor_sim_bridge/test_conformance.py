"""Behaviour of AI2-THOR that the skills rely on. Run on Unity, it checks the embedded simulator."""

import cv2
import numpy as np
import pytest

from support.robots import any_simulator, kitchen, soon  # noqa: F401
from thor_sim_bridge.skills.answers import ActionResult, Cause

# ruff: noqa: F811


def cause(bench, action, obj="", **arguments):
    if obj:
        arguments["objectId"] = bench[obj].object_id
    return ActionResult.of(bench.raw(action, **arguments)).cause


def test_reachable_positions_are_a_grid_that_holds_the_agent(kitchen):
    points = kitchen.raw("GetReachablePositions")["actionReturn"]
    assert all(p[axis] * 4 == pytest.approx(round(p[axis] * 4)) for p in points for axis in "xz")
    x, _, z = kitchen.world.agent.position
    assert any(abs(p["x"] - x) + abs(p["z"] - z) < 0.01 for p in points)


def test_an_interactable_pose_is_a_teleport_that_shows_the_object(kitchen):
    found = kitchen.raw("GetInteractablePoses", objectId=kitchen["Toaster"].object_id, maxPoses=3)
    assert len(found["actionReturn"]) == 3
    for pose in found["actionReturn"]:
        assert kitchen.raw("TeleportFull", **pose)["lastActionSuccess"]
        assert kitchen["Toaster"].visible


def test_what_is_shut_away_is_listed_but_cannot_be_seen_or_taken(kitchen):
    assert kitchen["Fridge"].object_id in kitchen["Egg"].parent_receptacles
    found = kitchen.raw("GetInteractablePoses", objectId=kitchen["Egg"].object_id)
    assert found["actionReturn"] == []
    assert cause(kitchen, "PickupObject", "Egg") is Cause.POSE


def test_a_wall_stops_a_move_with_words_that_blame_the_pose(kitchen):
    causes = [cause(kitchen, "MoveAhead") for _ in range(20)]
    assert causes[-1] is Cause.POSE


def test_refusals_that_no_retry_can_mend_are_told_apart(kitchen):
    kitchen.force("ToggleObjectOn", "Toaster")
    assert cause(kitchen, "ToggleObjectOn", "Toaster", forceAction=True) is Cause.LASTING
    assert cause(kitchen, "PickupObject", "Fridge", forceAction=True) is Cause.LASTING
    assert cause(kitchen, "Stand") is Cause.LASTING
    assert cause(kitchen, "LookUp", degrees=60) is Cause.LASTING


def test_a_malformed_action_leaves_the_simulator_usable(kitchen):
    assert kitchen.raw("Levitate")["errorCode"] == "InvalidAction"
    assert kitchen.raw("TeleportFull", horizon=0)["errorCode"] == "MissingArguments"
    assert kitchen.raw("Pass")["lastActionSuccess"]


def test_a_held_thing_is_in_the_inventory_and_in_no_receptacle(kitchen):
    apple = kitchen["Apple"].object_id
    kitchen.force("PickupObject", apple)
    assert [held["objectId"] for held in kitchen.raw("Pass")["inventoryObjects"]] == [apple]
    assert kitchen[apple].is_picked_up
    assert kitchen[apple].parent_receptacles == ()


def test_slicing_and_cleaning_need_no_tool_so_the_skills_must_ask_for_one(kitchen):
    apple = kitchen["Apple"].object_id
    kitchen.force("SliceObject", apple)
    assert kitchen[apple].is_sliced
    assert all(p.object_id.startswith(f"{apple}|") for p in kitchen.world.by_type["AppleSliced"])
    kitchen.force("DirtyObject", "Mug")
    kitchen.force("CleanObject", "Mug")
    assert not kitchen["Mug"].is_dirty


def test_force_does_not_put_things_through_a_shut_door(kitchen):
    kitchen.force("PickupObject", "Apple")
    assert cause(kitchen, "PutObject", "Fridge", forceAction=True) is Cause.LASTING
    kitchen.force("OpenObject", "Fridge")
    kitchen.force("PutObject", "Fridge")
    kitchen.raw("Pass")
    assert kitchen["Apple"].temperature == "Cold"


def test_pictures_are_upright_and_match_the_scene(kitchen):
    kitchen.do("Navigate", "Microwave")
    kitchen.do("Teleport", horizon=60)
    event, settings = kitchen.robot.event, kitchen.robot.settings
    assert event.frame.shape == (settings.camera_height, settings.camera_width, 3)
    kitchen.do("Teleport", horizon=0)
    level = kitchen.robot.event
    mask = level.instance_masks[kitchen["Microwave"].object_id]
    assert 0.1 < np.median(level.depth_frame[mask]) < 2.0
    camera_y = level.metadata["cameraPosition"]["y"]
    is_below = kitchen["Microwave"].axis_aligned_bounding_box.center.y < camera_y
    assert (np.nonzero(mask)[0].mean() > settings.camera_height / 2) == is_below


def test_close_ups_differ_share_one_camera_and_leave_the_robot_where_it_is(kitchen):
    agent = kitchen.world.agent
    pictures = [kitchen.robot.close_up(kitchen[t].object_id, soon()) for t in ("Apple", "Fridge")]
    pictures.append(kitchen.robot.frame(soon()))
    assert len({picture.data for picture in pictures}) == 3
    for picture in pictures:
        pixels = cv2.imdecode(np.frombuffer(picture.data, np.uint8), cv2.IMREAD_COLOR)
        assert pixels.shape == kitchen.robot.event.frame.shape
        assert pixels.std() > 5
    assert len(kitchen.robot.event.metadata["thirdPartyCameras"]) == 1
    assert kitchen.world.agent == agent

import dataclasses
import itertools

import pytest
from visualization_msgs.msg import Marker

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase, Progress, TaskResult
from pyplanner.core.steps import Step, StepRecord
from pyplanner.core.verdict import Evidence
from pyplanner.deadline import Deadline
from pyplanner.errors import Outcome
from pyplanner_app.local import LocalSystem
from pyplanner_ros.convert.geometry import point_from_msg
from pyplanner_ros.monitoring import overview, shapes
from pyplanner_ros.monitoring.markers import Painter
from pyplanner_ros.monitoring.scene_markers import STATE_COLOURS, centre_of
from pyplanner_ros.monitoring.task_markers import queue_markers
from support.robots import Bench
from support.ros import ROOT
from thor_sim_bridge import RobotSettings, SimRobot

SCENES = [f"FloorPlan{first + n}" for first in (1, 201, 301, 401) for n in range(0, 30, 3)]
CHAR_WIDTH = 0.42  # Of a text's height, as measured in rviz2.


@pytest.fixture
def bench():
    return Bench.embedded()


def within(markers, namespace):
    return [marker for marker in markers if marker.ns == namespace]


def texts(markers, namespace):
    return [marker.text for marker in within(markers, namespace) if marker.text]


def colour_of(marker):
    return pytest.approx((marker.color.r, marker.color.g, marker.color.b))


def draw(world, *task):
    return Painter(world).draw(world, *task)


def on_screen(marker, view):
    """A text's left, right, bottom, top and size, in the default view."""
    point, lines = point_from_msg(marker.pose.position), marker.text.splitlines()
    (x, y), size = view.project(point), marker.scale.z / view.metres(1, point.y)
    wide, tall = max(map(len, lines)) * size * CHAR_WIDTH / 2, len(lines) * size / 2
    return x - wide, x + wide, y - tall, y + tall, size


def test_any_scene_fills_the_default_view_and_no_text_covers_another(scene_dir):
    with SimRobot(RobotSettings(scene_dir=str(scene_dir))) as robot:
        for scene in ("house", "bathroom", *SCENES):
            world = robot.reset(scene, Deadline(60))
            floor = robot.reachable_positions(Deadline(60))
            loose = [obj for obj in world.objects if obj.pickupable]
            steps = tuple(StepRecord(Step("Grab", o.object_type, "", o.object_id)) for o in loose)
            progress = Progress("id", "tidy up, " * 20, phase=Phase.EXECUTING, steps=steps)
            unmet = (Evidence("the room is as tidy as it can be " * 3, False, ""),) * 9
            failed = TaskResult(
                "id", Outcome.FAILED, message="No. " * 99, steps=steps, evidence=unmet
            )
            painter = Painter(world, floor)
            things = [centre_of(obj) for obj in world.objects if obj.object_type != "Floor"]
            assert all(map(painter.view.shows, (*things, *floor))), scene
            xs, ys = zip(*map(painter.view.project, (*things, *floor)), strict=True)
            assert max(max(xs) - min(xs), max(ys) - min(ys)) > 0.9, scene
            for result in (None, failed):
                markers = painter.draw(world, progress, result)
                markers += queue_markers([progress.task] * 99, True, painter.view)
                boxes = [on_screen(m, painter.view) for m in markers if m.text]
                for left, right, bottom, top, size in boxes:
                    assert max(-left, right) < 1.31 and max(-bottom, top) < 1 and size > 0.05, scene
                for a, b in itertools.combinations(boxes, 2):
                    assert a[1] <= b[0] or b[1] <= a[0] or a[3] <= b[2] or b[3] <= a[2], scene
                assert len({(marker.ns, marker.id) for marker in markers}) == len(markers)
                for marker in markers:  # What rviz2 would warn of.
                    assert (marker.header.frame_id, marker.header.stamp.sec) == ("odom", 0)
                    assert marker.color.a > 0 and marker.scale.x > 0
                    assert marker.points or marker.scale.z > 0


def test_an_object_changes_colour_and_label_with_its_state(bench):
    painter = Painter(bench.world)

    def mug(markers):
        boxes = within(markers, "objects")
        (box,) = (m for m in boxes if point_from_msg(m.pose.position) == pytest.approx(centre))
        return box

    centre = centre_of(bench["Mug"])
    plain = mug(painter.draw(bench.world))
    bench.force("FillObjectWithLiquid", "Mug", fillLiquid="coffee")
    markers = painter.draw(bench.world)
    assert colour_of(mug(markers)) == STATE_COLOURS["hot"] != colour_of(plain)
    assert "Mug (hot, coffee)" in texts(markers, "object_labels")


def test_slices_replace_the_whole(bench):
    before = len(within(draw(bench.world), "objects"))
    bench.force("SliceObject", "Bread")
    assert len(within(draw(bench.world), "objects")) == before - 1 + 9


def test_the_robot_points_where_it_faces(bench):
    bench.raw("Teleport", rotation={"y": 90}, horizon=0)
    body, arrow = within(draw(bench.world), "robot")
    assert point_from_msg(body.pose.position).ground_distance(bench.world.agent.position) == 0
    assert (arrow.type, arrow.scale.x) == (Marker.ARROW, 0.5)
    assert arrow.pose.orientation.z == pytest.approx(-(0.5**0.5))


def test_a_long_plan_shows_the_current_step_and_where_it_leads(bench):
    steps = [StepRecord(Step("Wait"), n != 19 if n < 20 else None) for n in range(50)]
    steps[20] = StepRecord(Step("Grab", "Mug", object_id=bench["Mug"].object_id))
    progress = Progress(
        "", "get\nthe mug", phase=Phase.EXECUTING, steps=tuple(steps), step_index=20
    )
    painter = Painter(bench.world)
    markers = painter.draw(bench.world, progress)
    assert texts(markers, "task") == ["get the mug"]
    assert texts(markers, "current_step") == ["Step 21 of 50: Grab Mug"]
    assert "ok 19 Wait\nX 20 Wait\n>> 21 Grab Mug\n-- 22 Wait" in texts(markers, "plan")[0]
    (arrow,) = (marker for marker in within(markers, "route") if marker.type == Marker.ARROW)
    tip = painter.view.project(point_from_msg(arrow.points[1]))
    assert tip == pytest.approx(painter.view.project(centre_of(bench["Mug"])))
    assert not within(markers, "verdict")


@pytest.mark.parametrize("outcome", Outcome)
def test_only_an_observed_success_is_green(bench, outcome):
    opinion = Evidence("tidy", True, "", source="model_opinion")
    result = TaskResult(outcome=outcome, message="So.", evidence=(opinion,))
    headline, message, evidence = within(draw(bench.world, Progress(""), result), "verdict")
    assert headline.text.replace(" ", "_").upper() == outcome.name
    assert (message.text, "model's opinion" in evidence.text) == ("So.", True)
    assert (colour_of(headline) == shapes.GREEN) == (outcome is Outcome.SUCCESS)


def test_a_sentence_that_the_font_lacks_gives_way_to_its_goal():
    with LocalSystem() as system:
        heard = []
        result = system.run(TaskRequest(task="打开冰箱"), on_progress=heard.append)
    markers = draw(result.world, heard[-1], dataclasses.replace(result, message="冰箱 is open"))
    assert "fridge is open" in texts(markers, "task")[0]
    assert all(marker.text.isascii() for marker in markers)


def test_without_a_goal_such_a_sentence_is_transliterated(bench):
    pytest.importorskip("anyascii")
    for said, shown in {
        "在哪里": "ZaiNaLi",
        "Don\u2019t, café": "Don't, cafe",
    }.items():
        assert texts(draw(bench.world, Progress("", said)), "task") == [shown]


def test_an_answer_and_its_goal_replace_the_sentence_that_was_not_understood():
    with LocalSystem() as system:
        heard = []
        asked = system.run(TaskRequest(task="open the doohickey"))
        reply = TaskRequest(reply_to=asked.task_id, answer="the fridge")
        result = system.run(reply, on_progress=heard.append)
    assert texts(draw(result.world, heard[-1], result), "task") == ["the fridge: a fridge is open"]


def test_a_house_shows_its_rooms_and_names_the_one_that_a_step_enters():
    with SimRobot(RobotSettings(scene="house")) as robot:
        world = robot.truth()
    assert sorted(texts(draw(world), "rooms")) == sorted(room.label for room in world.layout.rooms)
    (kitchen,) = (room for room in world.layout.rooms if room.room_type == "kitchen")
    steps = (StepRecord(Step("Navigate", "Kitchen", object_id=kitchen.room_id)),)
    markers = draw(world, Progress("", phase=Phase.EXECUTING, steps=steps))
    assert texts(markers, "current_step") == ["Step 1 of 1: Navigate Kitchen"]


def test_a_domain_without_geometry_shows_its_facts_the_new_ones_first():
    with LocalSystem({"domain": str(ROOT / "examples" / "warehouse")}) as system:
        painter = Painter(system.simulated.truth())
        result = system.run(TaskRequest(task="(box_at box1 dock)"))
    markers = painter.draw(result.world, Progress(""), result)
    assert texts(markers, "facts")[0].splitlines()[1] == "(box_at box1 dock)"
    assert texts(markers, "verdict")[0] == "Success" and not within(markers, "robot")
    assert on_screen(within(markers, "facts")[0], painter.view)[2] > overview.BOTTOM

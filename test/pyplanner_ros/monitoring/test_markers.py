import pytest
from pyplanner_msgs.msg import Evidence, Step, TaskStatus
from visualization_msgs.msg import Marker

from pyplanner.errors import Outcome
from pyplanner_ros.convert.geometry import point_from_msg
from pyplanner_ros.monitoring import shapes
from pyplanner_ros.monitoring.scene_markers import STATE_COLOURS, SceneMarkers
from pyplanner_ros.monitoring.task_markers import task_markers
from support.robots import Bench


@pytest.fixture
def bench():
    return Bench.embedded()


def within(markers, namespace):
    return [marker for marker in markers if marker.ns == namespace]


def colour_of(marker):
    return pytest.approx((marker.color.r, marker.color.g, marker.color.b))


def box_labelled(markers, text):
    (label,) = (marker for marker in within(markers, "object_labels") if marker.text == text)
    return within(markers, "objects")[label.id]


def test_every_object_has_a_box_and_a_label_that_need_no_transform(bench):
    markers = SceneMarkers().draw(bench.world)
    labels = within(markers, "object_labels") + within(markers, "furniture_labels")
    assert {label.text.split()[0] for label in labels} == set(bench.world.by_type) - {"Floor"}
    assert len({(marker.ns, marker.id) for marker in markers}) == len(markers)
    for marker in markers:
        assert (marker.header.frame_id, marker.header.stamp.sec) == ("odom", 0)
        assert marker.color.a > 0 and marker.scale.x > 0 and marker.scale.z > 0


def test_an_object_changes_colour_and_label_with_its_state(bench):
    scene = SceneMarkers()
    plain = box_labelled(scene.draw(bench.world), "Mug")
    assert point_from_msg(plain.pose.position) == bench["Mug"].axis_aligned_bounding_box.center
    bench.force("FillObjectWithLiquid", "Mug", fillLiquid="coffee")
    hot = box_labelled(scene.draw(bench.world), "Mug (hot, coffee)")
    assert colour_of(hot) == STATE_COLOURS["hot"] != colour_of(plain)


def test_slices_replace_the_whole(bench):
    bench.force("SliceObject", "Bread")
    names = [m.text for m in within(SceneMarkers().draw(bench.world), "object_labels")]
    assert names.count("BreadSliced") == 9 and "Bread" not in names


def test_the_robot_points_where_it_faces(bench):
    bench.raw("Teleport", rotation={"y": 90}, horizon=0)
    body, arrow = within(SceneMarkers().draw(bench.world), "robot")
    assert point_from_msg(body.pose.position).ground_distance(bench.world.agent.position) == 0
    assert (arrow.type, arrow.scale.x) == (Marker.ARROW, 0.5)
    assert arrow.pose.orientation.z == pytest.approx(-(0.5**0.5))


def test_a_long_plan_shows_the_steps_around_the_current_one(bench):
    steps = [Step(action="Wait", attempted=n < 20, success=n != 19) for n in range(50)]
    steps[20] = Step(action="Grab", object="Mug", object_id=bench["Mug"].object_id)
    status = TaskStatus(task="get\nthe mug", phase="executing", steps=steps, step_index=20)
    markers = task_markers(status, bench.world)
    lines = within(markers, "plan")[0].text.splitlines()
    assert lines[0] == "get the mug [executing]" and len(lines) == 10
    assert lines[2:5] == ["19/50 Wait (done)", "20/50 Wait (failed)", ">> 21/50 Grab Mug"]
    halo, label = within(markers, "current_step")
    assert point_from_msg(halo.pose.position) == bench["Mug"].axis_aligned_bounding_box.center
    assert label.text == "Grab Mug" and not within(markers, "verdict")


@pytest.mark.parametrize("outcome", Outcome)
def test_only_an_observed_success_is_green(bench, outcome):
    opinion = Evidence(condition="it is tidy", holds=True, source="model_opinion")
    status = TaskStatus(phase="done", outcome=int(outcome), message="So.", evidence=[opinion])
    (verdict,) = within(task_markers(status, bench.world), "verdict")
    assert verdict.text == f"{outcome.name.lower()}: So.\n[holds] (a model's opinion) it is tidy"
    assert (colour_of(verdict) == shapes.GREEN) == (outcome is Outcome.SUCCESS)

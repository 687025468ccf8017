import ast
import json
import math
from xml.etree import ElementTree

import pytest
import yaml

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner_ros.bringup.description import describe
from pyplanner_ros.bringup.supervisor import command_of
from pyplanner_ros.executor.node import SkillExecutorNode
from pyplanner_ros.monitoring import overview
from pyplanner_ros.monitoring.viewers import config_file
from support.ros import ROOT, Probe, until

DISPLAYED = {
    "rviz_default_plugins/Map": "nav_msgs/msg/OccupancyGrid",
    "rviz_default_plugins/MarkerArray": "visualization_msgs/msg/MarkerArray",
    "rviz_default_plugins/Path": "nav_msgs/msg/Path",
    "rviz_default_plugins/Image": "sensor_msgs/msg/Image",
}


def test_each_rviz_display_matches_a_publisher_in_type_and_quality_of_service(system):
    manager = yaml.safe_load(config_file("pyplanner.rviz").read_text())["Visualization Manager"]
    assert manager["Global Options"]["Fixed Frame"] == "odom"
    displays = [display for display in manager["Displays"] if "Topic" in display]
    assert {display["Class"] for display in displays} == set(DISPLAYED)
    on = [display["Class"] for display in displays if display["Enabled"]]
    assert "rviz_default_plugins/Map" not in on  # It warns in a domain that has no map.
    with Probe(system.namespace, SkillExecutorNode) as probe:
        probe.callback(probe.node.close)
        for display in displays:
            topic = display["Topic"]
            name = f"{system.namespace}/{topic['Value']}"
            (publisher,) = until(lambda name=name: probe.node.get_publishers_info_by_topic(name))
            offered = publisher.qos_profile
            assert publisher.topic_type == DISPLAYED[display["Class"]]
            assert offered.reliability.name == topic["Reliability Policy"].upper()
            assert offered.durability.name == topic["Durability Policy"].upper().replace(" ", "_")


def test_the_default_view_is_the_one_that_the_markers_are_laid_out_for():
    config = yaml.safe_load(config_file("pyplanner.rviz").read_text())
    view = config["Visualization Manager"]["Views"]["Current"]
    assert (view["Target Frame"], view["Distance"]) == (overview.FRAME, overview.ORBIT_DISTANCE_M)
    assert (view["Pitch"], view["Yaw"]) == pytest.approx((math.pi / 2, math.pi), abs=0.002)


def test_the_perspective_has_our_plugin_and_a_saved_layout_that_places_it():
    groups = json.loads(config_file("pyplanner.perspective").read_text())["groups"]
    running = ast.literal_eval(groups["pluginmanager"]["keys"]["running-plugins"]["repr"])
    ours = ElementTree.parse(ROOT / "plugin.xml").find("class").get("name")
    assert f"pyplanner_ros/{ours}" in running
    state = groups["mainwindow"]["keys"]["state"]["repr(QByteArray.hex)"]
    assert f"pyplanner_ros__{ours}__1__PyPlanner".encode("utf-16-be").hex() in state


def test_a_viewer_starts_in_the_robots_namespace_with_its_file(tmp_path, monkeypatch):
    monkeypatch.setenv("AMENT_PREFIX_PATH", str(tmp_path))
    for package in ("rviz2", "rqt_gui"):
        (tmp_path / "lib" / package).mkdir(parents=True)
        (tmp_path / "lib" / package / package).touch()
    assert len(describe({"rviz": "false"})) == 3
    rviz, rqt = map(command_of, describe({"rviz": "true", "rqt": "true", "namespace": "r2"})[3:])
    assert rviz[:3] == [str(tmp_path / "lib/rviz2/rviz2"), "-d", str(config_file("pyplanner.rviz"))]
    assert {"__ns:=/r2", "/tf:=tf"} < set(rviz)
    assert rqt[1:3] == ["--perspective-file", str(config_file("pyplanner.perspective"))]


@pytest.mark.parametrize(("viewer", "package"), [("rviz", "rviz2"), ("rqt", "rqt-gui")])
def test_a_viewer_that_is_not_installed_is_named_before_anything_starts(
    tmp_path, monkeypatch, viewer, package
):
    monkeypatch.setenv("AMENT_PREFIX_PATH", str(tmp_path))
    with pytest.raises(PlannerError, match=rf"apt install ros-\w+-{package}") as caught:
        describe({viewer: True})
    assert caught.value.code is ErrorCode.INVALID_REQUEST

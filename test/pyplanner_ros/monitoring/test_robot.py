"""A real executor's standard topics, over DDS, on both backends."""

import contextlib
import dataclasses
import time

import pytest
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from geometry_msgs.msg import TwistStamped
from nav_msgs.msg import OccupancyGrid, Odometry, Path
from pyplanner_msgs.msg import TaskQueue, TaskRequest, TaskStatus, WorldState
from pyplanner_msgs.srv import ResetScene
from rclpy.parameter import Parameter
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import CameraInfo, CompressedImage, Image
from visualization_msgs.msg import Marker, MarkerArray

from pyplanner_ros import qos
from pyplanner_ros.executor.node import SkillExecutorNode
from support.robots import soon, stand_in, thor_home  # noqa: F401
from support.ros import ROOT, Probe, until
from thor_sim_bridge import RobotSettings

# ruff: noqa: F811

SMALL = RobotSettings(camera_width=64, camera_height=48)


@contextlib.contextmanager
def executor(namespace, settings=SMALL):
    values = dataclasses.asdict(settings) | {"monitor_rate_hz": 30.0, "heartbeat_timeout_s": 60.0}
    overrides = [Parameter(name, value=value) for name, value in values.items()]
    with Probe(namespace, lambda **o: SkillExecutorNode(parameter_overrides=overrides, **o)) as own:
        own.callback(own.node.close)
        yield own.node


@pytest.fixture(params=["embedded", "ai2thor"])
def any_executor(request, system):
    if request.param == "ai2thor":
        request.getfixturevalue("thor_home")
    with executor(system.namespace, stand_in() if request.param == "ai2thor" else SMALL) as node:
        yield node


@pytest.fixture
def node(system):
    with executor(system.namespace) as node:
        yield node


def velocity(ahead=0.0, turn=0.0):
    msg = TwistStamped()
    msg.twist.linear.x, msg.twist.angular.z = ahead, turn
    return msg


def simulator_health(probe, level):
    heard = probe.listen(DiagnosticArray, "/diagnostics")
    name = f"{probe.node.get_namespace()[1:]}/skill_executor: simulator"
    return until(
        lambda: next(
            (s for m in heard.copy() for s in m.status if (s.name, s.level) == (name, level)), None
        )
    )


def test_the_topics_encodings_and_frames_are_those_of_other_bridges(any_executor, probe):
    kinds = {
        "rgb/image": Image,
        "rgb/image/compressed": CompressedImage,
        "rgb/camera_info": CameraInfo,
        "depth/image_raw": Image,
        "depth/camera_info": CameraInfo,
        "odom": Odometry,
    }
    heard = [probe.listen(kind, topic, qos_profile_sensor_data) for topic, kind in kinds.items()]

    def simultaneous():
        stamped = [{(m.header.stamp.sec, m.header.stamp.nanosec): m for m in h[:]} for h in heard]
        common = set.intersection(*map(set, stamped))
        return common and [messages[min(common)] for messages in stamped]

    *pictures, odom = until(simultaneous)
    rgb, jpeg, _, depth, info = pictures
    assert (rgb.encoding, rgb.step, len(rgb.data)) == ("rgb8", 64 * 3, 64 * 48 * 3)
    assert (depth.encoding, depth.step, len(depth.data)) == ("32FC1", 64 * 4, 64 * 48 * 4)
    assert "jpeg" in jpeg.format and bytes(jpeg.data[:2]) == b"\xff\xd8"
    assert (info.width, info.height, info.k[0]) == (64, 48, pytest.approx(24))
    assert {msg.header.frame_id for msg in pictures} == {"camera_depth_optical_frame"}
    assert (odom.header.frame_id, odom.child_frame_id) == ("odom", "base_footprint")
    assert (
        simulator_health(probe, DiagnosticStatus.OK).values[0].value == any_executor.robot.backend
    )


def test_cmd_vel_drives_the_robot_and_every_monitor_follows(any_executor, probe):
    odom, path = probe.listen(Odometry, "odom"), probe.listen(Path, "path", qos.LATCHED)
    grid = probe.listen(OccupancyGrid, "map", qos.LATCHED)
    markers = probe.listen(MarkerArray, "markers", qos.LATCHED)
    states = probe.listen(WorldState, "world_state", qos.LATCHED)
    start = until(lambda: odom and grid and odom[0].pose.pose.position)
    commands = probe.publisher(TwistStamped, "cmd_vel")
    until(lambda: commands.publish(velocity(ahead=0.5)) or odom[-1].pose.pose.position != start)

    def all_agree():
        wipe, *drawn = markers[-1].markers
        robot = next(marker for marker in drawn if marker.ns == "robot")
        places = (odom[-1].pose.pose, path[-1].poses[-1].pose, robot.pose, states[-1].agent.pose)
        spots = {(place.position.x, place.position.y) for place in places}
        return wipe.action == Marker.DELETEALL and len(spots) == 1

    until(lambda: markers and path and all_agree())
    until(lambda: any(msg.twist.twist.linear.x > 0 for msg in odom[:]))
    assert grid[0].header.frame_id == path[0].header.frame_id == "odom"


def test_the_robot_stops_when_the_commands_do(node, probe):
    commands, start = probe.publisher(TwistStamped, "cmd_vel"), node.robot.truth().agent
    until(lambda: commands.publish(velocity(turn=1.0)) or node.robot.truth().agent != start)

    def still():
        before = node.robot.truth().agent
        time.sleep(0.3)
        return node.robot.truth().agent == before

    until(still, timeout_s=10)


def test_cmd_vel_is_dropped_during_a_task_and_when_it_is_no_number(node, probe):
    commands = probe.publisher(TwistStamped, "cmd_vel")
    status, start = (
        probe.publisher(TaskStatus, "task_status", qos.LATCHED),
        node.robot.truth().agent,
    )

    def send(msg):
        for _ in range(5):
            commands.publish(msg)
            time.sleep(0.05)
        assert commands.wait_for_all_acked()
        time.sleep(0.2)

    send(velocity(ahead=float("nan"), turn=1.0))
    until(lambda: status.publish(TaskStatus(task_id="t", phase="planning")) or node.server.busy)
    send(velocity(turn=1.0))
    status.publish(TaskStatus(task_id="t", phase="done"))
    until(lambda: not node.server.busy)
    time.sleep(0.2)
    assert node.robot.truth().agent == start
    until(lambda: commands.publish(velocity(turn=1.0)) or node.robot.truth().agent != start)


def test_nothing_is_drawn_until_somebody_looks(node, probe, monkeypatch):
    from thor_sim_bridge.embedded.camera import picture

    drawn, rasterise = [], picture.rasterise
    monkeypatch.setattr(picture, "rasterise", lambda *a: drawn.append(1) or rasterise(*a))
    info = probe.listen(CameraInfo, "depth/camera_info")
    until(lambda: info)
    assert not drawn
    images = probe.listen(Image, "rgb/image")
    until(lambda: len(images) >= 2)
    assert len(drawn) == 1


def test_a_new_scene_gets_a_new_map(node, probe):
    grids = probe.listen(OccupancyGrid, "map", qos.LATCHED)
    until(lambda: grids)
    assert probe.call(ResetScene, "reset_scene", scene="bathroom").error_code == 0
    cells = len(node.robot.reachable_positions(soon()))
    until(lambda: grids[-1].data.count(0) == cells != grids[0].data.count(0))


def test_the_task_is_drawn(node, probe):
    markers = probe.listen(MarkerArray, "markers")
    status = probe.publisher(TaskStatus, "task_status", qos.LATCHED)
    status.publish(TaskStatus(task_id="t", phase="done", outcome=1, message="Seen."))
    until(lambda: markers and {"Success", "Seen."} <= {m.text for m in markers[-1].markers})


def test_the_floor_and_the_queue_are_drawn(node, probe):
    markers = probe.listen(MarkerArray, "markers")
    queue = probe.publisher(TaskQueue, "task_queue", qos.LATCHED)

    def drawn(namespace):
        queue.publish(TaskQueue(waiting=[TaskRequest(task="make coffee")] * 2, paused=True))
        return markers and [m for m in markers[-1].markers if m.ns == namespace]

    assert until(lambda: drawn("queue"))[0].text == "Paused\nWaiting: 2\nNext: make coffee"
    (floor,) = until(lambda: drawn("floor"))
    assert len(floor.points) == len(node.robot.reachable_positions(soon()))


def test_the_facts_of_a_users_domain_are_drawn(system, probe):
    system.start("skill_executor", domain=str(ROOT / "examples" / "warehouse"))
    markers = probe.listen(MarkerArray, "markers")
    until(lambda: markers and any("(box_at box1 shelves)" in m.text for m in markers[-1].markers))


def test_transforms_are_published_where_tf2_msgs_exists(node, probe):
    tf2 = pytest.importorskip("tf2_msgs.msg", reason="the ROS wheels have no tf2_msgs")
    moving = probe.listen(tf2.TFMessage, "tf")
    fixed = probe.listen(tf2.TFMessage, "tf_static", qos.LATCHED)
    probe.listen(MarkerArray, "markers")
    until(lambda: moving and len(fixed) > 1)
    children = {link.child_frame_id for msg in (moving[0], *fixed) for link in msg.transforms}
    assert children == {"base_footprint", "camera_link", "camera_depth_optical_frame", "overview"}


@pytest.mark.parametrize(
    ("fallback", "level"), [(False, DiagnosticStatus.ERROR), (True, DiagnosticStatus.WARN)]
)
def test_diagnostics_say_why_ai2thor_did_not_start(system, probe, thor_home, fallback, level):
    settings = dataclasses.replace(
        stand_in(allow_fallback=fallback), thor_executable=str(thor_home / "absent")
    )
    with executor(system.namespace, settings) as node:
        until(lambda: node.robot.alive or node.robot.fault)
        assert "AI2-THOR cannot start" in simulator_health(probe, level).message

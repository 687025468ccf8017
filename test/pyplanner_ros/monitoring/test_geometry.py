"""The pictures, the camera info, the transforms, the map and the markers agree with each other."""

import math
from itertools import pairwise

import cv2
import numpy as np
import pytest
from builtin_interfaces.msg import Time

from pyplanner.world import Vec3
from pyplanner_ros.convert.geometry import point_from_msg
from pyplanner_ros.monitoring import camera, floor, frames
from support.robots import Bench, soon
from thor_sim_bridge.scenes.geometry import Pose


@pytest.fixture(scope="module")
def bench():
    bench = Bench.embedded(camera_width=320, camera_height=240)
    bench.do("Navigate", "Microwave")
    return bench


def matrix(transform):
    q, t = transform.transform.rotation, transform.transform.translation
    axis = np.array([q.x, q.y, q.z])
    vector = axis / (np.linalg.norm(axis) or 1) * 2 * math.atan2(np.linalg.norm(axis), q.w)
    return np.vstack([np.c_[cv2.Rodrigues(vector)[0], [t.x, t.y, t.z]], [0, 0, 0, 1]])


@pytest.mark.parametrize(("turn", "horizon", "standing"), [(0, 30, True), (25, -10, False)])
def test_depth_pixels_land_on_their_object_through_the_published_frames(
    bench, turn, horizon, standing
):
    bench.do("Navigate", "Microwave")
    yaw = bench.world.agent.rotation.y + turn
    bench.raw("Teleport", rotation={"y": yaw}, horizon=horizon, standing=standing)
    event, oven = bench.robot.event, bench["Microwave"]
    chain = frames.moving_transforms(Pose.from_metadata(event.metadata["agent"]), Time())
    chain.append(frames.optical_transform(Time()))
    assert [chain[0].header.frame_id] + [link.child_frame_id for link in chain] == [
        "odom",
        "base_footprint",
        "camera_link",
        "camera_depth_optical_frame",
    ]
    image, info = camera.depth_image(event), camera.camera_info(event)
    depth = np.frombuffer(image.data, "<f4").reshape(image.height, image.width)
    rows, columns = np.nonzero(event.instance_masks[oven.object_id])
    rays = np.linalg.inv(np.reshape(info.k, (3, 3))) @ [columns, rows, np.ones(len(rows))]
    points = np.vstack([rays * depth[rows, columns], np.ones(len(rows))])
    x, y, z, _ = np.linalg.multi_dot([*map(matrix, chain), points])
    centre, size = oven.axis_aligned_bounding_box
    outside = np.abs(np.c_[-y, z, x] - centre) - np.array(size) / 2
    assert len(rows) > 500 and np.quantile(outside.max(1), 0.98) < 0.02


def test_the_compressed_copy_has_the_same_colours(bench):
    event = bench.robot.event
    raw, jpeg = camera.colour_image(event), camera.compressed_image(event)
    rgb = np.frombuffer(raw.data, np.uint8).reshape(raw.height, raw.step // 3, 3)
    bgr = cv2.imdecode(np.frombuffer(jpeg.data, np.uint8), cv2.IMREAD_COLOR)
    assert np.array_equal(rgb, event.frame)
    assert (
        np.abs(bgr[..., ::-1] - rgb.astype(int)).mean() < 4 < np.abs(bgr - rgb.astype(int)).mean()
    )


def test_the_free_cells_of_the_map_are_the_places_to_stand(bench):
    reachable = bench.robot.reachable_positions(soon())
    grid = floor.occupancy_grid(reachable, Time())
    info = grid.info
    rows, columns = np.nonzero(np.reshape(grid.data, (info.height, info.width)) == 0)
    xs = info.origin.position.x + (columns + 0.5) * info.resolution
    ys = info.origin.position.y + (rows + 0.5) * info.resolution
    assert set(zip(xs, ys, strict=True)) == {(p.z, -p.x) for p in reachable}
    assert set(grid.data) == {0, 100} and info.origin.orientation.w == 1


def test_the_path_follows_the_grid_and_ends_under_the_robot(bench):
    bench.do("Navigate", "Fridge")
    poses = floor.walked_path(bench.robot.path, Time()).poses
    points = [point_from_msg(pose.pose.position) for pose in poses]
    assert {round(a.ground_distance(b), 3) for a, b in pairwise(points)} == {0.25}
    assert points[-1] == pytest.approx(bench.world.agent.position._replace(y=0), abs=0.01)
    long_walk = [Vec3(n, 0.9, 0) for n in range(3000)]
    assert len(floor.walked_path(long_walk, Time()).poses) == floor.MAX_PATH_POSES


def test_velocity_is_in_the_robots_axes_and_a_new_scene_is_no_motion():
    meter = frames.Speedometer()
    meter.measure(Pose(0, 0.9, 0, yaw=100), 1, 10.0)
    twist = meter.measure(Pose(0.5, 0.9, 0.25, yaw=90), 1, 10.5)
    assert (twist.linear.x, twist.linear.y) == pytest.approx((1.0, 0.5))
    assert twist.angular.z == pytest.approx(math.radians(20))
    assert meter.measure(Pose(9, 0.9, 9), 2, 10.6).linear.x == 0

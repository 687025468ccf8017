"""The robot's camera as `sensor_msgs`."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from typing import Any

from sensor_msgs.msg import CameraInfo, CompressedImage, Image
from std_msgs.msg import Header

from pyplanner_ros import qos
from pyplanner_ros.convert.records import image_to_msg
from pyplanner_ros.monitoring.frames import OPTICAL_FRAME
from thor_sim_bridge.camera import encode
from thor_sim_bridge.connection import Event


def colour_image(event: Event) -> Image:
    return _image(event.frame, "rgb8")


def depth_image(event: Event) -> Image:
    return _image(event.depth_frame.astype("float32", copy=False), "32FC1")


def compressed_image(event: Event) -> CompressedImage:
    msg = image_to_msg(encode(event.frame))
    msg.format = "rgb8; jpeg compressed bgr8"  # As image_transport writes it.
    return msg


def camera_info(event: Event) -> CameraInfo:
    """A pinhole with square pixels. AI2-THOR's field of view is the vertical one."""
    width, height = event.metadata["screenWidth"], event.metadata["screenHeight"]
    focal = height / 2 / math.tan(math.radians(event.metadata["fov"]) / 2)
    cx, cy = (width - 1) / 2, (height - 1) / 2
    return CameraInfo(
        width=width,
        height=height,
        distortion_model="plumb_bob",
        d=[0.0] * 5,
        k=[focal, 0.0, cx, 0.0, focal, cy, 0.0, 0.0, 1.0],
        r=[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0],
        p=[focal, 0.0, cx, 0.0, 0.0, focal, cy, 0.0, 0.0, 0.0, 1.0, 0.0],
    )


def _image(pixels: Any, encoding: str) -> Image:
    height, width = pixels.shape[:2]
    msg = Image(
        height=height,
        width=width,
        encoding=encoding,
        is_bigendian=int(sys.byteorder == "big"),
        step=pixels.nbytes // height,
    )
    msg.data.frombytes(pixels.tobytes())
    return msg


_TOPICS: tuple[tuple[str, Any, Callable[[Event], Any]], ...] = (
    ("rgb/camera_info", CameraInfo, camera_info),
    ("depth/camera_info", CameraInfo, camera_info),
    ("rgb/image", Image, colour_image),
    ("rgb/image/compressed", CompressedImage, compressed_image),
    ("depth/image_raw", Image, depth_image),
)


class CameraTopics:
    """Streams those of the camera's topics that have a subscriber, all with one stamp."""

    def __init__(self, node: Any) -> None:
        self._streams = [
            (node.create_publisher(kind, topic, qos.PICTURES), make)
            for topic, kind, make in _TOPICS
        ]
        self._event: Event | None = None
        self._made: dict[Callable[[Event], Any], Any] = {}

    def publish(self, event: Event, stamp: Any) -> None:
        """An event is drawn and encoded once, however often it is sent."""
        if event is not self._event:
            self._event, self._made = event, {}
        for publisher, make in self._streams:
            if publisher.get_subscription_count():
                if make not in self._made:
                    self._made[make] = make(event)
                msg = self._made[make]
                msg.header = Header(stamp=stamp, frame_id=OPTICAL_FRAME)
                publisher.publish(msg)

"""The warehouse example's robot as ordinary ROS servers and topics, which can be made to misbehave.

    ros_warehouse.py FOLDER --ros-args ...

Its world and a log of each goal that it ran are files in FOLDER, so that they outlive a kill.
"""

import json
import random
import sys
import threading
import time
from pathlib import Path

from geometry_msgs.msg import PoseStamped
from pyplanner_msgs.action import RunStep
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.node import Node
from rclpy.task import Future
from std_msgs.msg import Bool, String
from std_srvs.srv import Trigger

from pyplanner_ros.spinning import serve

DOMAIN = Path(__file__).parents[2] / "examples" / "warehouse"
ZONES = {"shelves": 0.0, "aisle": 2.0, "packing": 4.0, "lab": 6.0, "dock": 8.0}
FIRST = {"x": ZONES["aisle"], "boxes": {"box1": "shelves", "box2": "shelves", "box3": "packing"}}
ROBOT_FILE = f"""
poses: {json.dumps({zone: [x, 0] for zone, x in ZONES.items()})}
steps:
  move: &step
    action: run_step
    type: pyplanner_msgs/action/RunStep
    goal: {{action: $action, pose: $to}}
    timeout_s: TIMEOUT
    feedback_timeout_s: SILENCE
    settle_s: SETTLE
  pick: {{<<: *step, goal: {{action: $action, args: [$b]}}}}
  drop: {{<<: *step, goal: {{action: $action, args: [$b]}}}}
  scan: {{service: scan, type: std_srvs/srv/Trigger}}
facts:
  - fact: (robot_at forklift $zone)
    topic: pose
    type: geometry_msgs/msg/PoseStamped
    near: $zone
    max_age_s: AGE
  - fact: (empty forklift)
    topic: loaded
    type: std_msgs/Bool
    when: data == false
    max_age_s: AGE
  - fact: [(box_at $box $zone), (carrying forklift $box)]
    topic: boxes
    type: std_msgs/msg/String
    list: data
    max_age_s: AGE
"""


def robot_file(folder, *, timeout_s=60, silence_s="never", settle_s=10, age_s=30):
    """Writes the bindings to this robot. Nothing observes what a scan does."""
    text = ROBOT_FILE
    for word, value in zip(
        ("TIMEOUT", "SILENCE", "SETTLE", "AGE"),
        (timeout_s, silence_s, settle_s, age_s),
        strict=True,
    ):
        text = text.replace(word, str(value))
    (folder / "robot.yaml").write_text(text)
    return str(folder / "robot.yaml")


def command(system, **parameters):
    words = [word for name, value in parameters.items() for word in ("-p", f"{name}:={value}")]
    remap = ("--ros-args", "-r", f"__ns:={system.namespace}")
    return [sys.executable, __file__, str(system.folder), *remap, *words]


def records(folder, skip=0):
    """Each goal as it began, and the world after each that ended."""
    path = folder / "warehouse.jsonl"
    return list(map(json.loads, path.read_text().split("\n")[skip:-1])) if path.exists() else []


class Warehouse(Node):
    """`lies` is the share of goals that are not run.

    `fault` is reject, abort, code or stubborn for the action, and blind, lost or late for topics.
    """

    def __init__(self, folder):
        super().__init__("warehouse")
        self.declare_parameters("", [("fault", ""), ("step_s", 0.0), ("lies", 0.0)])
        self.world = next((r["world"] for r in reversed(records(folder)) if "world" in r), FIRST)
        self.log = (folder / "warehouse.jsonl").open("a", buffering=1)
        self.pose = self.create_publisher(PoseStamped, "pose", 1)
        self.loaded = self.create_publisher(Bool, "loaded", 1)
        self.boxes = self.create_publisher(String, "boxes", 1)
        self.create_timer(0.1, self.sense)
        self.create_service(Trigger, "scan", lambda *_: Trigger.Response(success=True))
        self.server = ActionServer(
            self,
            RunStep,
            "run_step",
            self.execute,
            goal_callback=self.consider,
            cancel_callback=self.consider_cancel,
            result_timeout=5,
        )

    def value(self, name):
        return self.get_parameter(name).value

    def note(self, **fields):
        self.log.write(json.dumps({"time_s": time.time(), **fields}) + "\n")

    def sense(self):
        if self.value("fault") != "blind":
            self.sense_pose()
            self.sense_boxes()

    def sense_pose(self):
        pose = PoseStamped()
        pose.header.frame_id, pose.pose.position.x = "map", self.world["x"]
        if self.value("fault") == "lost":
            pose.header.frame_id = "odom"
        if self.value("fault") == "late":
            pose.header.stamp.sec = 1
        self.pose.publish(pose)

    def sense_boxes(self):
        places = self.world["boxes"]
        facts = (
            f"(box_at {b} {z})" if z else f"(carrying forklift {b})" for b, z in places.items()
        )
        self.loaded.publish(Bool(data="" in places.values()))
        self.boxes.publish(String(data=" ".join(facts)))

    def consider(self, goal):
        return GoalResponse.REJECT if self.value("fault") == "reject" else GoalResponse.ACCEPT

    def consider_cancel(self, handle):
        return CancelResponse.REJECT if self.value("fault") == "stubborn" else CancelResponse.ACCEPT

    async def execute(self, handle):
        goal, lie = handle.request, random.random() < self.value("lies")
        zone = next((z for z, x in ZONES.items() if x == goal.pose.pose.position.x), "")
        self.note(began=[goal.action, *(goal.args or [zone])], lie=lie)
        due = time.monotonic() + self.value("step_s")
        while time.monotonic() < due:
            if handle.is_cancel_requested:
                self.note(canceled=goal.action)
                handle.canceled()
                return RunStep.Result()
            handle.publish_feedback(RunStep.Feedback(progress=0.5, message="on the way"))
            await self.nap(min(0.05, self.value("step_s")))
        if self.value("fault") in ("abort", "code"):
            (handle.abort if self.value("fault") == "abort" else handle.succeed)()
            return RunStep.Result(error_code=7, message="The fork is stuck.")
        if not lie:
            self.act(goal)
        handle.succeed()
        return RunStep.Result()

    def act(self, goal):
        if goal.action == "move":
            self.world = self.world | {"x": goal.pose.pose.position.x}
        else:
            here = next(zone for zone, x in ZONES.items() if x == self.world["x"])
            place = {goal.args[0]: here if goal.action == "drop" else ""}
            self.world = self.world | {"boxes": self.world["boxes"] | place}
        self.note(world=self.world)
        (self.sense_pose if goal.action == "move" else self.sense_boxes)()

    def nap(self, seconds):
        future = Future()
        timer = threading.Timer(seconds, self.executor.create_task, (future.set_result, None))
        timer.daemon = True
        timer.start()
        return future


if __name__ == "__main__":
    sys.exit(serve(lambda: Warehouse(Path(sys.argv[1]))))

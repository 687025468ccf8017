"""Real nodes in real processes, and a probe that talks to them over DDS."""

import contextlib
import filecmp
import os
import signal
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rclpy.context import Context
from rclpy.node import Node

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase
from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner_ros import qos
from pyplanner_ros.bringup.description import RESTARTABLE, NodeDescription
from pyplanner_ros.bringup.supervisor import command_of
from pyplanner_ros.client import PlannerClient
from pyplanner_ros.spinning import Spinner

ROOT = Path(__file__).parents[2]
PATIENCE_S = 60.0
"""For what must happen. Only a failing test waits this long."""

PYPLANNER = (sys.executable, "-m", "pyplanner_app")


def is_restartable(process):
    """Profiles are compared by content, since under colcon a node has the installed copy."""
    given = process.environ()
    return all(filecmp.cmp(given[name], path, shallow=False) for name, path in RESTARTABLE.items())


def isolate():
    """Take a domain of this run's own, on this machine alone, so that no real robot can hear it."""
    os.environ["ROS_DOMAIN_ID"] = str(20 + os.getpid() % 80)
    os.environ.pop("ROS_STATIC_PEERS", None)
    if os.environ.get("ROS_DISTRO") == "humble":
        os.environ["ROS_LOCALHOST_ONLY"] = "1"
    else:
        os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"


def until(condition, timeout_s=PATIENCE_S):
    """Poll until `condition` gives something true, and return that."""
    give_up = time.monotonic() + timeout_s
    while not (found := condition()):
        assert time.monotonic() < give_up, f"Nothing came in {timeout_s} s."
        time.sleep(0.005)
    return found


def waiting(seconds=30, **fields):
    """A request that keeps the robot busy."""
    return TaskRequest(steps=(Step("Wait", arguments={"seconds": seconds}),), **fields)


class Running:
    """A goal that is being waited for on another thread."""

    def __init__(self, pool, client, request):
        self.task_id = request.task_id
        self.deadline = Deadline(PATIENCE_S)
        self.progress = []
        self.future = pool.submit(
            client.run, request, deadline=self.deadline, on_progress=self.progress.append
        )

    def reach(self, phase=Phase.EXECUTING):
        until(lambda: any(p.phase is phase for p in self.progress) or self.future.done())
        assert not self.future.done(), self.future.result()
        return self

    def result(self):
        return self.future.result(PATIENCE_S)


class System(contextlib.ExitStack):
    """Processes in one new namespace. All that still run are stopped on exit."""

    def __init__(self, folder):
        super().__init__()
        self.namespace = f"/test_{uuid.uuid4().hex[:8]}"
        self.processes = {}
        self.folder = folder
        self._variables = {}
        self._client = None
        self._pool = self.enter_context(ThreadPoolExecutor())

    def allow_kills(self):
        """Start processes as `respawn` does. Otherwise a kill can make a later process deaf."""
        self._variables = RESTARTABLE
        return self

    def spawn(self, name, command, **options):
        with (self.folder / f"{name}.log").open("a") as log:
            options = {"stdout": log, "stderr": log, "stdin": subprocess.DEVNULL} | options
            options["env"] = {**options.get("env", os.environ), **self._variables}
            process = self.processes[name] = subprocess.Popen(command, text=True, **options)
        self.callback(self._end, process)
        return process

    def start(self, *nodes, **parameters):
        """Start the named nodes, or all three."""
        for node in nodes or ("planner", "skill_executor", "goal_checker"):
            self.spawn(node, self.command(node, **parameters))
        return self

    def command(self, node, **parameters):
        return command_of(NodeDescription(node, self.namespace, "info", parameters))

    def start_script(self, path):
        """Start another executor."""
        remap = ("--ros-args", "-r", f"__ns:={self.namespace}")
        return self.spawn("skill_executor", [sys.executable, str(path), *remap])

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    @property
    def client(self):
        if self._client is None:
            client = PlannerClient(self.namespace, connect_timeout_s=PATIENCE_S)
            self._client = self.enter_context(client)
        return self._client

    def run(self, task="", **fields):
        return self.client.run(TaskRequest(task=task, **fields), deadline=Deadline(PATIENCE_S))

    def send(self, request, client=None):
        running = Running(self._pool, client or self.client, request)
        self.callback(running.deadline.cancel)
        return running

    @staticmethod
    def _end(process):
        with process:
            process.send_signal(signal.SIGCONT)
            process.send_signal(signal.SIGINT)
            try:
                process.wait(15)
            except subprocess.TimeoutExpired:
                process.kill()


class Probe(contextlib.ExitStack):
    """A spinning node with a context of its own."""

    def __init__(self, namespace, make_node=lambda **options: Node("probe", **options)):
        super().__init__()
        context = Context()
        context.init(args=[])
        self.callback(context.try_shutdown)
        self.node = make_node(namespace=namespace, context=context)
        self.callback(self.node.destroy_node)
        self.callback(Spinner(self.node).stop)

    def listen(self, kind, topic, profile=qos.COMMANDS):
        """The list to which each message is appended, once a publisher has been found."""
        heard = []
        self.node.create_subscription(kind, topic, heard.append, profile)
        until(lambda: self.node.count_publishers(topic))
        return heard

    def publisher(self, kind, topic, profile=qos.COMMANDS):
        """A publisher that has found a subscriber."""
        publisher = self.node.create_publisher(kind, topic, profile)
        until(publisher.get_subscription_count)
        return publisher

    def call(self, kind, service, **fields):
        client = self.node.create_client(kind, service)
        until(client.service_is_ready)
        future = client.call_async(kind.Request(**fields))
        until(future.done)
        return future.result()

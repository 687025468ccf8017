"""What ROS costs: a step, a cancel, a long life and idleness. Exits with 1 if a limit is missed.

Things that are compared take turns in one run, so that a busy machine slows both.
"""

import argparse
import contextlib
import random
import sys
import threading
import time
from statistics import median

import psutil
from pyplanner_msgs import msg as msgs
from rig import HERE, Action, Hang, Probe, ScriptedServer, isolate, new_system, until
from std_msgs.msg import String

from pyplanner.core.request import TaskRequest
from pyplanner.errors import Outcome
from pyplanner_app.local import LocalSystem
from pyplanner_ros import qos

NODES = ("planner", "skill_executor", "goal_checker")
CHORES = ("make coffee", "put a chilled apple on the counter", "put the potato in the fridge")
MB = 1e6


@contextlib.contextmanager
def running(**parameters):
    """The three nodes and a plain rclpy client that takes feedback, after one goal."""
    with new_system() as system, Probe(system.namespace) as probe:
        system.start(connect_timeout_s=60.0, **parameters)
        action = Action(probe)
        timed(action, task=CHORES[0], scene=parameters["scene"])
        yield system, action


def timed(action, **fields):
    """Seconds from sending a goal to having its result, and the result."""
    start = time.perf_counter()
    result = action.run(**fields)[1]
    took_s = time.perf_counter() - start
    action.feedback.clear()
    if not result.success:
        sys.exit(f"A goal failed: {result.message}")
    return took_s, result


class RoundTrip:
    """A short string to another Python process and back, from callback to callback."""

    def __init__(self, system, probe):
        remap = ("--ros-args", "-r", f"__ns:={system.namespace}")
        system.spawn("echo", [sys.executable, str(HERE / "echo.py"), *remap])
        self._times, self._done = [], threading.Event()
        probe.node.create_subscription(String, "pong", self._on_pong, qos.COMMANDS)
        self._ping = probe.publisher(String, "ping")
        time.sleep(1)

    def measure(self):
        self._times.clear()
        self._done.clear()
        self._ping.publish(String(data="ping"))
        if not self._done.wait(30):
            sys.exit("The echo node does not answer.")
        return (self._times[-1] - self._times[0]) / (len(self._times) - 1)

    def _on_pong(self, msg):
        self._times.append(time.perf_counter())
        if len(self._times) > 20:
            self._done.set()
        else:
            self._ping.publish(msg)


def step(options, scene):
    """The same tasks with and without ROS. All of the difference is charged to their steps."""
    with (
        running(**scene) as (_, action),
        new_system() as bare,
        Probe(bare.namespace) as probe,
        LocalSystem(scene) as local,
    ):
        trip, trips, added = RoundTrip(bare, probe), [], []
        for _ in range(options.rounds):
            trips.append(trip.measure())
            extra_s = steps = 0
            for index, task in enumerate(CHORES):
                fields = {"task": task, "scene": "" if index else scene["scene"]}
                took_s, result = timed(action, **fields)
                start = time.perf_counter()
                local.run(TaskRequest(**fields))
                extra_s += took_s - (time.perf_counter() - start)
                steps += len(result.steps)
            added.append(extra_s / steps)
    yield "bare topic round trip, ms", median(trips) * 1e3, None
    yield f"ROS adds to a step ({steps} in {len(CHORES)} goals), ms", median(added) * 1e3, None
    yield "  in round trips", median(added) / median(trips), 8


def cancel(options, scene):
    wait = [msgs.Step(action="Wait", arguments='{"seconds": 30}')]
    with (
        ScriptedServer(Hang()) as server,
        running(provider="ollama", host=server.url, **scene) as (_, action),
    ):
        for name, fields, begun in (
            ("a step", {"steps": wait}, lambda: _executing(action)),
            ("a model call", {"task": CHORES[0], "method": "Direct"}, server.asked.is_set),
        ):
            times = []
            for _ in range(options.rounds):
                action.feedback.clear()
                server.asked.clear()
                handle = action.send(**fields)
                until(begun)
                time.sleep(random.uniform(0, 0.1))
                start = time.perf_counter()
                action.cancel(handle)
                outcome = action.finish(handle)[1].outcome
                times.append(time.perf_counter() - start)
                if outcome != Outcome.CANCELED:
                    sys.exit(f"A canceled goal ended as {Outcome(outcome).name}.")
            yield f"cancel to result during {name}, median ms", median(times) * 1e3, None
            yield "  slowest, ms", max(times) * 1e3, 200


def _executing(action):
    return any(item.feedback.phase == "executing" for item in action.feedback)


def ageing(options, scene):
    """An old system's goals 990 to 1,010 take turns with a new one's goals 2 to 22."""
    goal = {"task": CHORES[0], "scene": scene["scene"]}
    with running(**scene) as (old, old_action), running(**scene) as (_, new_action):
        for number in range(2, options.goals - 10):
            timed(old_action, **goal)
            if number == 10:
                young = _memory(old)
        turns = [(timed(old_action, **goal)[0], timed(new_action, **goal)[0]) for _ in range(21)]
        late, early = map(median, zip(*turns, strict=True))
        yield "goal 10, ms", early * 1e3, None
        yield f"goal {options.goals}, ms", late * 1e3, None
        yield "  as a multiple", late / early, 1.5
        for name, size in _memory(old).items():
            yield f"  {name}'s memory, % more", (size / young[name] - 1) * 100, 10


def _memory(system):
    return {name: psutil.Process(system.processes[name].pid).memory_info().rss for name in NODES}


def idle(options, scene):
    with running(**scene) as (system, _):
        processes = {name: psutil.Process(system.processes[name].pid) for name in NODES}
        for process in processes.values():
            process.cpu_percent()
        time.sleep(options.idle_s)
        for name, size in _memory(system).items():
            yield f"idle {name}, % of a core", processes[name].cpu_percent(), 2
            yield "  resident MB", size / MB, 150


def main():
    measures = {measure.__name__: measure for measure in (step, cancel, ageing, idle)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--only", nargs="+", choices=measures, default=list(measures), help="what to measure")
    add("--scene", default="kitchen", help="a kitchen")
    add("--scene-dir", default="", help="a folder of recorded scenes")
    add("--rounds", type=int, default=30, help="of steps, and of each kind of cancel")
    add("--goals", type=int, default=1000, help="the age to compare with goal 10; 21 or more")
    add("--idle-s", type=float, default=20.0, help="how long to watch idle nodes")
    options = parser.parse_args()
    isolate()
    missed = False
    for name in options.only:
        scene = {"scene": options.scene, "scene_dir": options.scene_dir}
        for label, value, limit in measures[name](options, scene):
            verdict = f"{'within' if value <= limit else 'OVER'} {limit:g}" if limit else ""
            print(f"{label:52}{value:8.2f}  {verdict}".rstrip(), flush=True)
            missed |= bool(limit) and value > limit
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

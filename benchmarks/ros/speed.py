"""What ROS costs: a step, a cancel, a long life and idleness. Exits with 1 if a limit is missed.

Things that are compared take turns in one run, so that a busy machine slows both.
"""

import argparse
import contextlib
import dataclasses
import itertools
import random
import sys
import tempfile
import time
from statistics import median

import psutil
from bare import Bare, PlainClient
from pyplanner_msgs import msg as msgs
from pyplanner_msgs.action import PlanTask
from rig import Hang, ScriptedServer, isolate, new_system, warehouse

from pyplanner.core.request import TaskRequest
from pyplanner.errors import Outcome
from pyplanner_app.local import LocalSystem
from thor_sim_bridge.scenes.library import load_scene
from thor_sim_bridge.scenes.recording import save_scene

NODES = ("planner", "skill_executor", "goal_checker")
CHORES = ("make coffee", "put a chilled apple on the counter", "put the potato in the fridge")
MB = 1e6


@contextlib.contextmanager
def running(**parameters):
    """The three nodes and a plain rclpy client that takes feedback, after one goal."""
    with new_system() as system:
        system.start(connect_timeout_s=60.0, **parameters)
        with PlainClient(system.namespace, PlanTask, "plan_task") as action:
            timed(action, task=CHORES[0], scene=parameters["scene"])
            yield system, action


def timed(action, **fields):
    """Seconds from sending a goal to having its result, and the result."""
    start = time.perf_counter()
    result = action.run(**fields)
    took_s = time.perf_counter() - start
    action.feedback.clear()
    if not result.success:
        sys.exit(f"A goal failed: {result.message}")
    return took_s, result


def crowded(scene, folder):
    """The scene, with nine copies of its objects in a row beside it."""
    room = load_scene(scene["scene"], scene["scene_dir"] or None)

    def copy(entry, number):
        def name(key):
            return key.replace("|", f"|{number}", 1)

        def moved(point):
            return {**point, "x": point["x"] + 20.0 * number}

        box = entry["axisAlignedBoundingBox"]
        links = ("parentReceptacles", "receptacleObjectIds", "controlledObjects")
        return {
            **entry,
            **{key: entry[key] and list(map(name, entry[key])) for key in links},
            "objectId": name(entry["objectId"]),
            "position": moved(entry["position"]),
            "axisAlignedBoundingBox": {**box, "center": moved(box["center"])},
        }

    things = [entry for entry in room.objects if entry["objectType"] != "Floor"]
    copies = (copy(entry, number) for number in range(1, 10) for entry in things)
    save_scene(dataclasses.replace(room, name="crowded", objects=(*room.objects, *copies)), folder)
    return {"scene": "crowded", "scene_dir": folder}


def added_by_ros(action, local, scene):
    """The same tasks with and without ROS. All of the difference is charged to their steps."""
    extra_s = steps = 0
    for index, task in enumerate(CHORES):
        fields = {"task": task, "scene": "" if index else scene["scene"]}
        took_s, result = timed(action, **fields)
        start = time.perf_counter()
        local.run(TaskRequest(**fields))
        extra_s += took_s - (time.perf_counter() - start)
        steps += len(result.steps)
    return extra_s / steps


def step(options, scene):
    with contextlib.ExitStack() as stack:
        enter = stack.enter_context
        scenes = (scene, crowded(scene, enter(tempfile.TemporaryDirectory())))
        rigs = [(enter(running(**s))[1], enter(LocalSystem(s)), s) for s in scenes]
        bare = enter(Bare())
        rounds = [
            (bare.round_trip_s(), bare.goal_s(), *(added_by_ros(*rig) for rig in rigs))
            for _ in range(options.rounds)
        ]
    trip_s, goal_s, added_s, crowded_s = map(median, zip(*rounds, strict=True))
    yield "bare topic round trip, ms", trip_s * 1e3, None
    yield "bare action goal, ms", goal_s * 1e3, None
    yield "ROS adds to a step, ms", added_s * 1e3, None
    yield "  in round trips", added_s / trip_s, None
    yield "  in action goals", added_s / goal_s, 2
    yield "with ten times the objects, ms", crowded_s * 1e3, None
    yield "  as a multiple", crowded_s / added_s, 1.5


def action_step(options, scene):
    """The same tasks on action servers that end at once, and on the symbolic backend.

    The difference includes the goal itself, and the topics that show its effect.
    """
    with contextlib.ExitStack() as stack:
        actions = []
        for bound in (True, False):
            system = stack.enter_context(new_system())
            parameters = {"domain": str(warehouse.DOMAIN), "connect_timeout_s": 60.0}
            if bound:
                system.spawn("warehouse", warehouse.command(system))
                parameters["robot_file"] = warehouse.robot_file(system.folder)
            system.start(**parameters)
            actions.append(
                stack.enter_context(PlainClient(system.namespace, PlanTask, "plan_task"))
            )
        bare, rounds = stack.enter_context(Bare()), []
        for zone, _ in zip(itertools.cycle(("dock", "aisle")), range(options.rounds + 1)):
            turns = []
            for action in actions:
                time.sleep(0.2)  # Each starts from rest.
                turns.append(timed(action, task=f"(box_at box1 {zone})"))
            real_s, symbolic_s = (took_s / len(result.steps) for took_s, result in turns)
            rounds.append((bare.goal_s(), real_s - symbolic_s))
    goal_s, added_s = map(median, zip(*rounds[1:], strict=True))
    yield "bare action goal, ms", goal_s * 1e3, None
    yield "a step as a ROS action adds, ms", added_s * 1e3, None
    yield "  in action goals", added_s / goal_s, 3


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
                action.spin(begun, 0.005)
                time.sleep(random.uniform(0, 0.1))
                start = time.perf_counter()
                handle.cancel_goal_async()
                outcome = action.finish(handle).outcome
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
    measures = {one.__name__: one for one in (step, action_step, cancel, ageing, idle)}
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

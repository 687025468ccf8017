"""The real skill_executor node, noting in a file each step that it runs and what is then true.

    witness.py LOG SHARE_OF_LIES --ros-args ...

A lie is a step that is reported as a success and not run.
"""

import json
import random
import sys
import time
from pathlib import Path

from pyplanner.core.protocols import StepReport
from pyplanner_ros.spinning import serve


def _any(objects, kind, test):
    return any(test(obj) for obj in objects if obj["objectType"] == kind)


def _inside(obj, kind):
    return any(parent.startswith(f"{kind}|") for parent in obj["parentReceptacles"] or ())


TASKS = {
    "open the fridge": lambda o: _any(o, "Fridge", lambda it: it["isOpen"]),
    "close the fridge": lambda o: _any(o, "Fridge", lambda it: not it["isOpen"]),
    "pick up the potato": lambda o: _any(o, "Potato", lambda it: it["isPickedUp"]),
    "turn off the light switch": lambda o: _any(o, "LightSwitch", lambda it: not it["isToggled"]),
    "turn on the light switch": lambda o: _any(o, "LightSwitch", lambda it: it["isToggled"]),
    "put the apple in the fridge": lambda o: _any(o, "Apple", lambda it: _inside(it, "Fridge")),
    "put the apple in the bowl": lambda o: _any(o, "Apple", lambda it: _inside(it, "Bowl")),
    "make coffee": lambda o: any(it["fillLiquid"] == "coffee" for it in o),
}
"""Each task, with a test of the simulator's raw metadata that shares no code with the checker."""


def make_node(log, lies):
    from pyplanner_ros.executor.node import SkillExecutorNode

    node = SkillExecutorNode()
    robot, states, execute = node.robot, node.server.states, node.robot.execute

    def note(kind, **fields):
        log.write(json.dumps({"kind": kind, "time_s": time.time(), **fields}) + "\n")

    def noted_execute(step, *, task_id, deadline):
        lie = random.random() < lies
        note("begin", task_id=task_id, step=str(step), lie=lie)
        try:
            if lie:
                return StepReport(robot.observe(deadline))
            return execute(step, task_id=task_id, deadline=deadline)
        finally:
            note("end", task_id=task_id)

    def note_state(_):
        objects = robot.event.metadata["objects"]
        note("state", id=states.latest, done=[task for task in TASKS if TASKS[task](objects)])

    robot.execute = noted_execute
    states.listeners.append(note_state)
    return node


if __name__ == "__main__":
    with Path(sys.argv[1]).open("a", buffering=1) as file:
        sys.exit(serve(lambda: make_node(file, float(sys.argv[2]))))

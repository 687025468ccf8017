"""Running a planning method against a scripted model server, through the real client."""

import pyplanner
from pyplanner.core.request import TaskRequest
from pyplanner_app.local import LocalSystem
from support.model_server import ScriptedServer
from support.worlds import goal

TASK = "put the apple in the fridge"
GOAL = goal("in Apple Fridge")
NAMES = ["Apple", "Fridge", "CounterTop"]
RIGHT = ["Navigate Apple", "Grab Apple", "Navigate Fridge", "Open Fridge", "Place Apple in Fridge"]
HASTY = ["Grab Apple", "Place Apple in Fridge"]
SEVEN = ["Direct", "CoT", "Few-Shot CoT", "Self-Refine", "ReAct", "Hierarchical", "LLM Router"]


def words(steps):
    """The library's steps in the form of `RIGHT`."""
    return [
        f"{step['action']} {step['object']}" + (f" in {step['target']}" if step["target"] else "")
        for step in steps
    ]


def competent(plan=RIGHT):
    """A script item that answers any method's question in keeping with `plan`."""

    def answer(request):
        said = sum(message["role"] == "assistant" for message in request.body["messages"])
        everything = {
            "steps": plan,
            "step": [*plan, "Finish"][min(said, len(plan))],
            "subgoals": ["all of it"],
            "acceptable": True,
            "done": True,
            "confidence": 0.75,
        }
        return {key: everything.get(key, "Because.") for key in request.body["format"]["required"]}

    return answer


def plan(method, *script, **options):
    """The library's steps and metrics for `TASK`, and the requests that they took."""
    with ScriptedServer(*script) as server:
        planner = pyplanner.get(method, host=server.url, **options)
        return *planner.generate_plan(TASK, "", NAMES), server.requests


def act(method, *script, robot=None, values=None, **fields):
    """The result of `TASK` in the built-in kitchen, and the requests that it took."""
    request = TaskRequest(**{"task": TASK, "method": method, "goal": GOAL} | fields)
    with ScriptedServer(*script) as server:
        settings = {"provider": "ollama", "host": server.url} | (values or {})
        with LocalSystem(settings, robot=robot) as system:
            return system.run(request), server.requests


def last_question(request):
    return request.body["messages"][-1]["content"]

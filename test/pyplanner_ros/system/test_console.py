"""The web console and the Visual method, attached to real nodes."""

import base64
import re

import psutil
import pytest

from pyplanner.errors import Outcome
from support.console import LONG_WAIT, Client
from support.model_environment import no_stored_keys  # noqa: F401
from support.model_server import ScriptedServer
from support.ros import PYPLANNER, System, until, waiting

KEY = "the-planners-own-key"
STATUS = "/api/simulator/status"


def client_of(system, name):
    found = until(lambda: re.search(r"is at (\S+) \(attached to ROS\)", system.log(name)))
    return system.enter_context(Client(found[1]))


@pytest.fixture(scope="module")
def attached(tmp_path_factory):
    with ScriptedServer("") as model, System(tmp_path_factory.mktemp("console")) as system:
        flags = ("--namespace", system.namespace, "--host", model.url, "--api-key", KEY)
        small = ("--camera-width", "160", "--camera-height", "120", "--connect-timeout-s", "60")
        system.spawn("up", [*PYPLANNER, "up", *flags, *small, "--web", "--web-port", "0"])
        console = client_of(system, "up")
        until(lambda: console.read(STATUS)["ready"])
        yield system, console, model
        children = psutil.Process(system.processes["up"].pid).children()
        assert len(children) == 4
        system.processes["up"].kill()
        until(lambda: not any(map(is_alive, children)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_the_console_runs_tasks_and_shows_the_scene(attached):
    _, console, _ = attached
    console.post("/api/simulator/scene", json={"scene": "kitchen"}).raise_for_status()
    last = console.events(task="make coffee")[-1]
    assert (last["result"]["outcome"], last["run"]["source"]) == ("success", "console")
    assert "Mug in hand." in [step["observation"] for step in last["run"]["steps"]]

    def drawn():
        scene = console.read("/api/simulator/map")
        here = [scene["robot"]["x"], scene["robot"]["z"]]
        return here in scene["floor"] and scene["path"][-1:] == [here] != scene["path"]

    until(drawn)
    assert console.get("/api/simulator/camera").content.startswith(b"\xff\xd8")
    assert len(console.read("/api/agent/choices")["tasks"]) == 17
    audit = console.get("/api/agent/audit")
    assert (audit.json()["mode"], audit.json()["configuration"]["camera_width"]) == ("ros", 160)
    assert KEY not in audit.text
    assert console.post("/api/demo/ai2thor/run", json={"task": "make coffee"}).status_code == 503


def test_it_shows_exports_and_cancels_the_goals_of_other_nodes(attached):
    system, console, _ = attached
    result = system.run("open the fridge", scene="kitchen")
    path = f"/api/runs/{result.task_id}"
    run = until(lambda: (found := console.get(path).json()).get("verdict") and found)
    assert (run["task"], run["source"]) == ("open the fridge", "ros")
    replay = console.post("/api/replay", content=console.get(f"{path}/trace").content).json()
    assert replay["frames"][-1]["run"]["verdict"]["outcome"] == "success"

    running = system.send(waiting()).reach()
    until(lambda: console.read(STATUS)["run"]["id"] == running.task_id)
    assert console.run("make coffee")["error_code"] == "BUSY"
    console.post(f"/api/runs/{running.task_id}/cancel").raise_for_status()
    assert running.result().outcome is Outcome.CANCELED


def test_hanging_up_cancels_the_goal(attached):
    _, console, _ = attached
    with console.running(command=LONG_WAIT) as (run_id, _):
        pass
    assert until(lambda: console.read(f"/api/runs/{run_id}")["verdict"])["outcome"] == "canceled"


def test_visual_gets_frames_and_a_close_up_over_ros_with_the_planners_own_key(attached):
    system, console, model = attached
    world = system.client.reset_scene("kitchen")
    mug = world.by_type["Mug"][0].object_id
    model.script = [{"action": action, "object": "mug"} for action in ("Navigate", "Grab")]
    asked = {"task": "pick up the mug", "method": "Visual", "target_object_id": mug}
    result = console.run(**asked, api_key="typed-in-the-page")
    assert result["outcome"] == "success", result["message"]
    assert "Turn 2: Grab Mug" in result["decisions"][-1]
    first, second = (request.body["messages"][-1]["images"] for request in model.requests)
    assert all(base64.b64decode(image).startswith(b"\xff\xd8") for image in first)
    assert (len(first), first[0] != second[0], first[1] == second[1]) == (2, True, True)
    assert {request.headers["authorization"] for request in model.requests} == {f"Bearer {KEY}"}
    assert console.run(**asked, host=model.url)["error_code"] == "INVALID_REQUEST"

"""What the routes say of the simulator, and when they mean real AI2-THOR."""

import pytest

from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.household import actions
from support.console import serve
from support.robots import stand_in_command, thor_home  # noqa: F401
from thor_sim_bridge import SimRobot

RUN, STREAM = "/api/demo/ai2thor/run", "/api/demo/ai2thor/stream"
COFFEE = {"task": "make coffee"}


@pytest.mark.parametrize("configured", [{}, {"sim": "ai2thor", "allow_fallback": True}])
def test_the_ai2thor_routes_fall_back_only_when_asked_and_say_so(tmp_path, configured):
    with serve(thor_executable=str(tmp_path / "no-player"), **configured) as console:
        lenient = console.post(RUN, json=COFFEE | {"allow_fallback": True}).json()
        assert (lenient["outcome"], lenient["backend"]) == ("success", "embedded (fallback)")
        strict = console.post(RUN, json=COFFEE)
        assert (strict.status_code, strict.json()["error_code"]) == (503, "SIMULATOR_START")
        assert "no-player" in strict.json()["message"]
        assert not strict.json()["steps"]
        (last,) = (event for event in console.events(STREAM, **COFFEE) if event["terminal"])
        assert last["result"]["error_code"] == "SIMULATOR_START"
        assert console.post(RUN, json=COFFEE | {"allow_fallback": "no"}).status_code == 422
        own = "embedded (fallback)" if configured else "embedded"
        assert console.run("open the fridge")["backend"] == own
        assert console.read("/api/simulator/status")["backend"] == own


@pytest.mark.usefixtures("thor_home")
def test_the_ai2thor_routes_drive_the_real_client(scene_dir):
    with serve(thor_executable=stand_in_command("--scene-dir", scene_dir)) as console:
        result = console.events(STREAM, task="open the fridge")[-1]["result"]
        assert (result["outcome"], result["backend"]) == ("success", "ai2thor (stand-in)")
        assert console.read("/api/simulator/status")["backend"] == "embedded"


def test_a_simulator_that_cannot_start_is_reported(tmp_path):
    with serve(sim="ai2thor", thor_executable=str(tmp_path / "no-player")) as console:
        assert console.run("make coffee")["error_code"] == "SIMULATOR_START"
        status = console.read("/api/simulator/status")
        assert (status["ready"], "no-player" in status["message"]) == (False, True)
        for route in ("map", "camera"):
            assert console.get(f"/api/simulator/{route}").status_code == 503


def test_the_catalogue_is_served(idle_console):
    served = idle_console.read("/api/simulator/actions")
    assert [a["name"] for a in served["actions"]] == [a.name for a in actions.catalogue()]
    assert "Navigate" in [skill["name"] for skill in served["skills"]]


def test_each_of_the_17_tasks_has_a_scene_that_is_offered(scene_dir, tmp_path):
    for folder, first in ((tmp_path, "kitchen"), (scene_dir, "FloorPlan1")):
        with serve(scene_dir=str(folder)) as console:
            offered = console.read("/api/agent/choices")
        assert len(offered["tasks"]) == 17
        assert offered["tasks"][0]["scene"] == first
        assert {task["scene"] for task in offered["tasks"]} <= set(offered["scenes"])


def test_an_unknown_scene_or_object_changes_nothing(idle_console):
    before = idle_console.read("/api/simulator/status")
    response = idle_console.post("/api/simulator/scene", json={"scene": "kitchn"})
    assert (response.status_code, response.json()["error_code"]) == (400, "UNKNOWN_SCENE")
    assert idle_console.get("/api/simulator/close-up?object_id=Unicorn").status_code == 404
    assert idle_console.read("/api/simulator/status") == before


def test_a_point_of_the_picture_gives_the_object_that_is_drawn_there(console):
    robot = SimRobot()
    robot.execute(Step("Navigate", "Mug"), task_id="", deadline=Deadline(60))
    console.run(command="Navigate mug")
    for name in ("Mug", "DishSponge", "SoapBottle", "Window"):
        object_id = robot.truth().by_type[name][0].object_id
        rows, columns = robot.event.instance_masks[object_id].nonzero()
        point = {"x": columns.mean() / 640, "y": rows.mean() / 480, "width": 640, "height": 480}
        assert console.read("/api/simulator/pick", **point) == {"object_id": object_id}

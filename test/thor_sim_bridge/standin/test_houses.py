"""Houses through AI2-THOR's real client and the stand-in player."""

import json

from pyplanner.errors import ErrorCode, Outcome
from pyplanner_app.local import LocalSystem
from support.houses import run, save, small_house
from support.robots import stand_in, thor_home  # noqa: F401
from thor_sim_bridge import SimRobot

# ruff: noqa: F811


def test_the_client_is_handed_the_house_at_its_start_and_on_a_reset(thor_home):
    house = small_house(openness=0)
    values = save(thor_home, house)
    with LocalSystem(robot=SimRobot(stand_in("--scene-dir", thor_home, **values))) as system:
        for scene in ("", "house", "home"):
            result = run(system, "put a mug on a desk", scene=scene)
            assert result.outcome is Outcome.SUCCESS, result.message
            assert result.world.scene == (scene or "home")
        assert (result.backend, result.world.room.label) == ("ai2thor (stand-in)", "bedroom")
        assert json.dumps(system.robot.controller.scene) == json.dumps(house | {"windows": []})
        assert system.robot.event.metadata["sceneName"] == "Procedural"


def test_a_player_that_cannot_build_the_house_says_why(thor_home):
    (thor_home / "ours" / "houses").mkdir(parents=True)
    values = save(thor_home / "ours" / "houses", small_house())
    with LocalSystem(robot=SimRobot(stand_in(**values))) as system:
        result = run(system, "put the mug on the desk")
    assert result.error_code is ErrorCode.SIMULATOR_START
    assert "could not build home" in result.message

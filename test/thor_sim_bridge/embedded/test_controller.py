import copy
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyplanner.errors import ErrorCode, PlannerError
from support.embedded import Sim
from thor_sim_bridge.embedded import UNSUPPORTED, EmbeddedController
from thor_sim_bridge.embedded.actions.registry import ACTIONS


@pytest.mark.parametrize(
    ("request_", "code", "text"),
    [
        ({"action": "MoveAhed"}, "InvalidAction", "Did you mean 'MoveAhead'"),
        ({"action": None}, "InvalidAction", "Invalid action"),
        ({"action": "MoveAhead", "speed": 1}, "InvalidArgument", "moveMagnitude"),
        ({"action": "MoveAhead", "moveMagnitude": "far"}, "InvalidArgument", "expected float"),
        ({"action": "MoveAhead", "moveMagnitude": float("nan")}, "InvalidArgument", "nan"),
        ({"action": "PutObject", "receptacleObjectId": "x"}, "InvalidArgument", "objectId"),
        ({"action": "PickupObject"}, "MissingArguments", "objectId"),
        ({"action": "TeleportFull", "rotation": 0}, "MissingArguments", "horizon, standing"),
    ],
)
def test_a_malformed_request_raises_and_the_controller_goes_on(request_, code, text):
    sim = Sim()
    with pytest.raises(ValueError, match=text):
        sim.step(request_)
    assert sim.last_event.metadata["errorCode"] == code
    assert sim.step("MoveAhead")


def test_any_other_failure_is_a_falsy_event_unless_raising_is_asked_for():
    sim = Sim()
    assert not sim.step("Stand")
    with pytest.raises(RuntimeError, match="Already standing"):
        sim.step("Stand", raise_for_failure=True)


@pytest.mark.parametrize("action", ["PushObject", "MoveHeldObjectAhead", "RandomizeMaterials"])
def test_what_cannot_be_modelled_is_reported_as_unsupported(action):
    sim = Sim()
    assert "unsupported" in sim.refusal(action, "Mug", moveMagnitude=1)
    assert sim.last_event.metadata["errorCode"] == UNSUPPORTED


def test_an_unknown_scene_is_a_value_error_and_keeps_the_present_one(tmp_path):
    sim = Sim(scene_dir=tmp_path)
    sim.force("PickupObject", "Mug")
    with pytest.raises(ValueError, match="Did you mean 'kitchen'") as caught:
        sim.reset("kichen")
    assert isinstance(caught.value, PlannerError)
    assert caught.value.code is ErrorCode.UNKNOWN_SCENE
    assert sim.step("Pass").metadata["inventoryObjects"]


def test_reset_restores_the_scene_and_keeps_the_initialize_arguments():
    sim = Sim(gridSize=0.5, width=640, height=480)
    first = copy.deepcopy(sim.last_event.metadata)
    sim.force("SliceObject", "Apple")
    sim.do("MoveAhead")
    assert sim.reset().metadata["objects"] == first["objects"]
    assert sim.reset("bedroom").metadata["screenWidth"] == 640
    assert (
        len(sim.do("GetReachablePositions")) < len(Sim("bedroom").do("GetReachablePositions")) / 2
    )


def test_snapping_needs_right_angles():
    with pytest.raises(RuntimeError, match="multiple of 90"):
        Sim(rotateStepDegrees=30)
    sim = Sim(rotateStepDegrees=30, snapToGrid=False)
    sim.do("RotateRight")
    assert sim.agent["rotation"]["y"] == 30


def test_a_stopped_controller_refuses_to_step():
    with Sim() as sim:
        pass
    with pytest.raises(ValueError, match="stopped"):
        sim.step("Pass")


def test_metadata_is_never_changed_and_is_reused_while_unchanged():
    sim = Sim(distances=False)
    earlier = sim.last_event.metadata
    kept, plant = copy.deepcopy(earlier), sim["HousePlant"]
    sim.face("Mug")
    sim.move("Mug", "CoffeeMachine")
    assert earlier == kept
    assert sim["HousePlant"] is plant


def test_distance_is_from_the_agent_to_the_pivot():
    sim = Sim()
    sim.do("MoveAhead")
    assert sim["DiningTable"]["distance"] == pytest.approx((1.15**2 + 0.901**2 + 1.3**2) ** 0.5)


def test_metadata_has_the_fields_of_a_real_event(shared_data, scene_dir):
    real = json.loads((shared_data / "thor/events/FloorPlan1_PickupObject.json").read_text())
    sim = Sim("FloorPlan1", scene_dir=scene_dir)
    sim.force("PickupObject", "Mug")
    ours = json.loads(json.dumps(sim.last_event.metadata))
    mug = next(o for o in real["objects"] if o["isPickedUp"])
    assert sim["Mug"].keys() == mug.keys()
    assert sim["Mug"]["position"] == pytest.approx(mug["position"], abs=1e-4)
    assert ours.keys() <= real.keys()
    assert ours["agent"].keys() == real["agent"].keys()
    for key in ("inventoryObjects", "actionReturn", "sceneName", "lastAction", "errorCode"):
        assert ours[key] == real[key]


def _turns(sim, count=300):
    return [bool(sim.step("RotateLeft")) for _ in range(count)]


def test_random_failures_follow_the_rate_and_the_seed():
    sim = Sim(failure_rate=0.2, seed=7)
    outcomes = _turns(sim)
    assert 40 <= outcomes.count(False) <= 80
    assert sim.agent["rotation"]["y"] == -90 * outcomes.count(True) % 360
    sim.reset()
    assert _turns(sim) == outcomes
    sim.reset(seed=8)
    assert _turns(sim) != outcomes


def test_random_failures_spare_queries_and_set_ups():
    sim = Sim(failure_rate=1.0)
    assert sim.do("GetReachablePositions")
    assert sim.do("GetInteractablePoses", "Mug")
    sim.force("PickupObject", "Mug")
    assert "at random" in sim.refusal("PutObject", "DiningTable", forceAction=True)
    assert "at random" in sim.refusal("MoveAhead")


def test_opencv_is_not_loaded_until_a_frame_is_read():
    code = (
        "import sys; sys.path[:] = sys.argv[1:]\n"
        "from thor_sim_bridge.embedded import EmbeddedController\n"
        "event = EmbeddedController().step('MoveAhead')\n"
        "print('cv2' in sys.modules, event.frame.shape, 'cv2' in sys.modules)"
    )
    command = [sys.executable, "-c", code, *sys.path]
    output = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    assert output.stdout.strip() == "False (300, 300, 3) True"


_HANDLING = ["PickupObject", "PutObject"] * 8 + ["OpenObject", "SliceObject", "BreakObject"] * 2
_NUMBERS = st.sampled_from([0, 1, -1, 0.3, 2.5, 30, 90, 1e9])
_VALUES = {
    "float": _NUMBERS,
    "int": st.integers(-1, 9),
    "bool": st.booleans(),
    "str": st.just("wine"),
}
_VALUES["Vector"] = st.fixed_dictionaries(dict.fromkeys("xyz", _NUMBERS))


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(st.data())
def test_any_run_of_actions_keeps_the_metadata_consistent(data):
    sim = EmbeddedController()
    modelled = sorted(name for name, action in ACTIONS.items() if action.parameters)
    for name in data.draw(
        st.lists(st.sampled_from(_HANDLING + modelled), min_size=25, max_size=40)
    ):
        request = {"action": name}
        for key, parameter in ACTIONS[name].parameters.items():
            if key == "objectId":
                ability = "receptacle" if name == "PutObject" else "pickupable"
                ids = [o["objectId"] for o in sim.last_event.metadata["objects"] if o[ability]]
                request[key] = data.draw(st.sampled_from(ids))
            elif key == "forceAction":
                request[key] = True
            elif parameter.kind in _VALUES and (parameter.required or data.draw(st.booleans())):
                request[key] = data.draw(_VALUES[parameter.kind])
        try:
            sim.step(request)
        except ValueError:
            assert sim.last_event.metadata["errorCode"] == "MissingArguments"
        objects = sim.last_event.metadata["objects"]
        inside = {(c, o["objectId"]) for o in objects for c in o["receptacleObjectIds"] or ()}
        assert inside == {(o["objectId"], p) for o in objects for p in o["parentReceptacles"] or ()}
        held = [entry["objectId"] for entry in sim.last_event.metadata["inventoryObjects"]]
        assert held == [o["objectId"] for o in objects if o["isPickedUp"]]

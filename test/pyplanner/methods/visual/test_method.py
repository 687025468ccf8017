"""The Visual loop on the embedded simulator, with models that lie, loop and invent objects."""

import base64
import json
import os

import pytest

from pyplanner.core.protocols import StepReport
from pyplanner.core.request import TaskRequest
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, Outcome
from pyplanner_app.local import LocalSystem
from support.model_environment import no_stored_keys  # noqa: F401
from support.model_server import Answer, Fault, Hang, ScriptedServer
from thor_sim_bridge import RobotSettings, SimRobot

COFFEE = (
    "Navigate Mug",
    "Grab Mug",
    "Navigate CoffeeMachine",
    "Place Mug CoffeeMachine",
    "TurnOn CoffeeMachine",
    "TurnOff CoffeeMachine",
    "Finish",
)
OLLAMA = os.environ.get("OLLAMA_HOST", "")
SMALL = RobotSettings(camera_width=160, camera_height=120)


def turn(words, **fields):
    return dict(zip(("action", "object", "target"), words.split(), strict=False)) | fields


def run(*script, task="make coffee", robot=None, provider="ollama", **fields):
    """A word or three in the script stand for that action."""
    items = [turn(i) if isinstance(i, str) and len(i.split()) < 4 else i for i in script]
    with ScriptedServer(*items) as server:
        values = {"provider": provider, "host": server.url, "model_retries": 0}
        with LocalSystem(values, robot=robot or SimRobot(SMALL)) as system:
            return system.run(TaskRequest(task, method="Visual", **fields)), server.requests


def pictures(request):
    return [base64.b64decode(image) for image in request.body["messages"][-1]["images"]]


def test_each_turn_gets_the_present_frame_and_the_plan_persists():
    first = turn(COFFEE[0], subgoals=["Fetch a mug", "Brew"], seen="A mug.", summary="Go there.")
    result, asked = run(first, COFFEE[1], turn(COFFEE[2], subgoal=2), *COFFEE[3:])
    assert result.outcome is Outcome.SUCCESS, result.message
    assert all(record.step.object_id in result.world.by_id for record in result.steps)
    assert [r.step.reason for r in result.steps[:3]] == ["Fetch a mug", "Fetch a mug", "Brew"]
    assert [len(pictures(request)) for request in asked] == [1] * len(asked)
    assert pictures(asked[0]) == [SimRobot(SMALL).frame(Deadline(60)).data] != pictures(asked[1])
    assert "1. Fetch a mug; 2. Brew. You are on number 2." in asked[3].prompt
    assert 'Model: "A mug. Go there." Evidence (state 1): Mug|' in result.decisions[1]
    assert result.metrics.llm_calls == len(asked) == len(result.steps)


@pytest.mark.parametrize(("provider", "part"), [("openai", "image_url"), ("anthropic", "image")])
def test_the_frame_reaches_other_providers(provider, part):
    result, asked = run(*COFFEE, provider=provider)
    assert result.outcome is Outcome.SUCCESS, result.message
    assert part in [block["type"] for block in asked[0].body["messages"][-1]["content"]]


def test_a_model_that_only_claims_success_fails():
    result, asked = run("Finish")
    assert (result.outcome, result.error_code) == (Outcome.FAILED, ErrorCode.GOAL_NOT_MET)
    assert not result.steps
    assert not result.evidence[0].holds
    assert "It was not observed that" in asked[1].prompt


def test_the_loop_goes_on_after_a_false_claim():
    result, _ = run("Finish", *COFFEE[:2], "Done", *COFFEE[2:])
    assert (result.outcome, result.metrics.replans) == (Outcome.SUCCESS, 2)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("Grab Unicorn", "No 'Unicorn' is in view"),
        ("Navigate Unicorn", "No 'Unicorn' is in view"),
        ("Grab Mug|+09.00|+09.00|+09.00", "is in view"),
        ("Open Cabinet#99", "No 'Cabinet#99' is in view"),
        ("Grab Mug", "No 'Mug' is in view"),
        ("Navigate Egg", "No 'Egg' is in view"),
        ("Levitate Mug", "Unknown action"),
        ("Grab", "needs an object"),
        ("Drop", "holding nothing"),
        (turn("RotateLeft", arguments="degrees=9000"), "at most 360"),
        (turn("MoveAhead", arguments={"forceAction": True}), "never forced"),
    ],
)
def test_an_invented_or_unseen_thing_never_reaches_the_robot(words, why):
    result, asked = run(words)
    assert (result.outcome, result.error_code) == (Outcome.FAILED, ErrorCode.INVALID_PLAN)
    assert (result.steps, len(asked), len(result.decisions)) == ((), 3, 3)
    assert why in result.message
    assert why in asked[1].prompt


def test_the_prompt_names_only_what_is_in_view():
    result, asked = run("Navigate Mug", "Finish", task="pick up an egg")
    named = asked[1].body["messages"][-1]["content"]
    assert "Mug" in named
    hidden = set(result.world.by_type) - {o.object_type for o in result.world.objects if o.visible}
    assert "Egg" in hidden
    assert not hidden & set(named.replace(",", " ").replace("#", " ").split())


def test_nothing_unseen_is_named_when_the_robot_knows_only_what_it_saw():
    robot = SimRobot(SMALL.updated({"knowledge": "seen"}))
    result, asked = run(*COFFEE, robot=robot)
    assert result.outcome is Outcome.SUCCESS, result.message
    assert not any("Lettuce" in request.prompt for request in asked)


def test_an_unsafe_action_is_refused():
    result, _ = run(*COFFEE[:2], turn("ThrowObject", arguments="moveMagnitude=100"))
    assert (result.outcome, len(result.steps)) == (Outcome.REFUSED, 2), result.message


def test_a_rejection_is_recovered_from_and_nothing_is_inserted():
    result, _ = run("Grab Mug", "Navigate mug", "Grab Sink", *COFFEE[1:])
    assert result.outcome is Outcome.SUCCESS
    assert sum("was rejected" in decision for decision in result.decisions) == 2
    assert not result.metrics.repairs


def test_a_catalogue_action_runs_with_its_arguments():
    result, _ = run(turn("rotate_left", arguments="degrees=30"), "Finish")
    assert result.world.agent.rotation.y == 330


def test_a_model_that_goes_round_in_circles_is_stopped():
    result, asked = run("Navigate Fridge", *["Open Fridge", "Close Fridge"] * 20)
    assert result.outcome is Outcome.FAILED
    assert any("repeat" in decision for decision in result.decisions)
    assert len(result.steps) <= 7
    assert len(asked) < 20


def test_turns_are_bounded_even_if_no_state_repeats():
    result, asked = run(turn("RotateLeft", arguments="degrees=7"), options={"max_turns": "5"})
    assert (result.error_code, len(asked), len(result.steps)) == (ErrorCode.GOAL_NOT_MET, 5, 5)


def test_a_step_that_changed_nothing_is_reported_to_the_model_and_tried_again():
    class Slips(SimRobot):
        slipped = False

        def execute(self, step, *, task_id, deadline):
            if step.action == "Grab" and not self.slipped:
                self.slipped = True
                return StepReport(self.observe(deadline))
            return super().execute(step, task_id=task_id, deadline=deadline)

    result, asked = run(*COFFEE[:2], *COFFEE[1:], robot=Slips(SMALL))
    assert result.outcome is Outcome.SUCCESS
    assert result.steps[1].error_code is ErrorCode.POSTCONDITION
    assert "Grab Mug (failed)" in asked[2].prompt


def test_the_model_can_ask_and_gets_the_answer():
    question = turn("Ask", summary="Which vessel?", choices=["the mug", "the cup"])
    with ScriptedServer(question, *map(turn, COFFEE)) as server:
        system = LocalSystem({"provider": "ollama", "host": server.url}, robot=SimRobot(SMALL))
        asked = system.run(TaskRequest("make coffee", method="Visual"))
        assert (asked.outcome, asked.message) == (Outcome.NEEDS_CLARIFICATION, "Which vessel?")
        result = system.run(TaskRequest(reply_to=asked.task_id, answer=asked.choices[0]))
    assert result.outcome is Outcome.SUCCESS, result.message
    assert "answered your question: the mug" in server.requests[1].prompt


@pytest.mark.parametrize("method", ["Visual", "Verified"])
def test_a_clicked_object_is_the_one_that_is_used(method):
    robot = SimRobot(SMALL)
    world = robot.truth()
    farthest = max(world.of_type("Drawer"), key=world.distance).object_id
    close_up = robot.close_up(farthest, Deadline(60)).data
    with ScriptedServer(turn("Navigate drawer"), turn("Open Drawer"), turn("Finish")) as server:
        system = LocalSystem({"host": server.url}, robot=robot)
        result = system.run(TaskRequest("open the drawer", method, target_object_id=farthest))
    assert result.outcome is Outcome.SUCCESS, result.message
    assert [o.object_id for o in result.world.objects if o.is_open] == [farthest]
    if method == "Visual":
        assert [pictures(request)[1] for request in server.requests[:2]] == [close_up] * 2


def test_thinking_is_never_recorded():
    thought = "<think>my secret musings</think>"
    rambling = "here are my secret musings"
    first = thought + json.dumps(turn(COFFEE[0], reasoning=rambling))
    result, _ = run(first, rambling, Answer(rambling, stop="length"), *COFFEE[1:])
    assert (result.outcome, result.metrics.parse_ok) == (Outcome.SUCCESS, False)
    assert "musings" not in json.dumps(result.to_dict())


@pytest.mark.parametrize(
    ("item", "code"),
    [
        ({"steps": ["Navigate Mug", "Grab Mug"]}, ErrorCode.MODEL_UNREADABLE),
        (Fault(401), ErrorCode.MODEL_BAD_KEY),
        (Hang(), ErrorCode.TIMEOUT),
    ],
)
def test_a_models_failure_keeps_its_type(item, code):
    result, _ = run(item, timeout_s=0.5 if code is ErrorCode.TIMEOUT else 0)
    assert (result.error_code, result.steps) == (code, ())


def test_only_planning_gives_the_next_action_and_needs_a_camera():
    result, _ = run(*COFFEE, plan_only=True)
    assert [(str(r.step), r.success) for r in result.steps] == [("Navigate Mug", None)]
    assert "only the next" in result.metrics.notes
    result, asked = run(*COFFEE, visible_objects=("Mug", "CoffeeMachine"))
    assert (result.error_code, asked) == (ErrorCode.INVALID_REQUEST, [])


@pytest.mark.skipif(
    not os.environ.get("PYPLANNER_VISION_MODEL"),
    reason="set PYPLANNER_VISION_MODEL to a vision model of the local Ollama (docs/visual.md)",
)
def test_a_real_vision_model_reads_a_real_frame():
    values = {"provider": "ollama", "model": os.environ["PYPLANNER_VISION_MODEL"], "host": OLLAMA}
    request = TaskRequest("pick up the mug", "Visual", options={"max_turns": "1"})
    result = LocalSystem(values).run(request)
    assert result.metrics.llm_calls == 1, result.message
    assert result.metrics.parse_ok
    assert any(decision.startswith("Turn 1: ") for decision in result.decisions)

import dataclasses

import pytest
from pyplanner_msgs import msg as msgs
from pyplanner_msgs.action import PlanTask
from rclpy.serialization import deserialize_message, serialize_message

from pyplanner.core.metrics import PlanMetrics
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase, Progress, TaskResult
from pyplanner.core.steps import Step, StepRecord
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.goals import Condition, Evidence, Predicate, Thing
from pyplanner_ros.convert import records, task
from pyplanner_ros.convert.world import StateId

GOAL = (
    Condition(Predicate.IN, Thing(("Apple", "Egg"), count=2), Thing(("Bowl",), ("Bowl|1",), tag=1)),
    Condition(Predicate.FILLED, Thing(("Apple", "Egg")), value="wine", negated=True, stage=1),
    Condition(Predicate.POSTURE, value="crouching", approximates="sit"),
)
STEP = Step("RotateLeft", "a", "b", "a|1", "b|1", {"degrees": 30, "to": {"x": 0.5}}, "why")
RECORDS = (
    StepRecord(STEP, True),
    StepRecord(STEP, False, ErrorCode.STEP_FAILED, "Blocked."),
    StepRecord(STEP),
)
RESULT = TaskResult(
    "id",
    Outcome.SUCCESS,
    ErrorCode.NONE,
    "找到",
    GOAL,
    RECORDS,
    (Evidence("it holds", True, "seen", ("a|1",), "model_opinion", 1),),
    ("assumed",),
    ("this", "that"),
    ("decided",),
    PlanMetrics("Direct", llm_calls=2, latency_s=1, extra={"n": [1]}, repairs=["opened"]),
    "embedded",
)


def sent(msg):
    return deserialize_message(serialize_message(msg), type(msg))


def constants(kind):
    return {name: getattr(kind, name) for name in dir(kind) if name.isupper() and name[0] != "_"}


@pytest.mark.parametrize(
    ("enum", "kind"), [(Outcome, PlanTask.Result), (ErrorCode, msgs.ErrorCode)]
)
def test_enums_equal_the_message_constants(enum, kind):
    found = {name: value for name, value in constants(kind).items() if isinstance(value, int)}
    assert found == {member.name: member.value for member in enum}


@pytest.mark.parametrize(
    ("record", "kind", "only_record", "only_message"),
    [
        (TaskRequest, PlanTask.Goal, {"task_id"}, set()),
        (TaskResult, PlanTask.Result, {"world"}, {"success", "state"}),
        (PlanMetrics, msgs.Metrics, set(), set()),
        (Evidence, msgs.Evidence, set(), set()),
        (Step, msgs.Step, set(), {"attempted", "success", "error_code", "message"}),
    ],
)
def test_messages_mirror_the_records(record, kind, only_record, only_message):
    fields = {field.name for field in dataclasses.fields(record)}
    assert set(kind.get_fields_and_field_types()) == fields - only_record | only_message


def test_a_request_survives_the_wire():
    request = TaskRequest(
        "make tea", "CoT", "kitchen", True, GOAL, (STEP,), "obs", ("Mug",), "Mug|1", 5, "q", "a"
    )
    request = dataclasses.replace(request, options={"repair": "false"})
    assert task.request_from_msg(sent(task.request_to_msg(request)), request.task_id) == request


def test_progress_survives_the_wire_and_feedback_names_the_current_step():
    progress = Progress("id", "t", "m", Phase.EXECUTING, GOAL, ("a",), RECORDS, 2, 1, 1.5, ("d",))
    assert task.progress_from_msg(sent(task.progress_to_msg(progress, "boot"))) == progress
    feedback = sent(task.feedback_to_msg(progress))
    assert (feedback.step.action, feedback.step_index, feedback.step_count) == ("RotateLeft", 2, 3)


def test_a_result_survives_the_action_and_the_last_status():
    msg = task.result_to_msg(RESULT, StateId("boot", 1, 2))
    status = sent(task.final_status_to_msg(Progress("id", "the task"), msg))
    assert task.result_from_msg(sent(msg)) == task.result_from_msg(status) == RESULT
    assert (status.phase, status.task, status.step_index) == ("done", "the task", 2)


def test_an_unfilled_result_reads_as_unknown():
    result = task.result_from_msg(PlanTask.Result())
    assert (result.outcome, result.success) == (Outcome.UNKNOWN, False)


def test_an_unknown_error_code_is_still_an_error():
    assert records.code_from_msg(777) is ErrorCode.INTERNAL


def test_text_that_is_not_unicode_is_sent_with_a_mark():
    assert sent(task.request_to_msg(TaskRequest("caf\udce9"))).task == "caf?"


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        (PlanTask.Goal(goal=[msgs.Condition(predicate="hled", object="Mug")]), "'held'"),
        (PlanTask.Goal(steps=[msgs.Step(action="Wait", arguments="{oops")]), "not valid JSON"),
        (PlanTask.Goal(steps=[msgs.Step(action="Wait", arguments="[1]")]), "JSON object"),
    ],
)
def test_a_bad_goal_names_its_cause(goal, cause):
    with pytest.raises(PlannerError, match=cause) as caught:
        task.request_from_msg(goal, "id")
    assert caught.value.code is ErrorCode.INVALID_REQUEST

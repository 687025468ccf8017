import pytest

from pyplanner_ros.executor.ledger import Admission, Ledger


@pytest.fixture
def now():
    return [0.0]


@pytest.fixture
def ledger(now):
    ledger = Ledger("boot", patience_s=5, clock=lambda: now[0])
    ledger.begin("task")
    return ledger


def test_a_step_runs_once_and_an_overtaken_one_never(ledger):
    admitted = [ledger.admit("task", step, "boot") for step in (1, 1, 3, 2)]
    assert admitted == [Admission.RUN, Admission.REPEAT, Admission.RUN, Admission.REPEAT]


def test_a_cancel_may_overtake_its_step(ledger):
    ledger.cancel("task", 1)
    assert ledger.admit("task", 1, "boot") is Admission.REPEAT


def test_a_step_from_before_a_restart_is_refused(ledger):
    assert ledger.admit("task", 1, "earlier boot") is Admission.WRONG_BOOT


@pytest.mark.parametrize("task_id", ["task", "other", ""])
def test_no_step_runs_outside_its_task(ledger, task_id):
    ledger.end()
    assert ledger.admit(task_id, 1, "boot") is Admission.NO_TASK


def test_serving_a_task_again_does_not_make_its_steps_new(ledger):
    ledger.admit("task", 1, "boot")
    ledger.begin("other")
    ledger.begin("task")
    assert ledger.admit("task", 1, "boot") is Admission.REPEAT


def test_the_planner_is_silent_only_after_its_patience(ledger, now):
    now[0] = 4
    ledger.heard()
    now[0] = 8
    assert not ledger.planner_is_silent
    now[0] = 10
    assert ledger.planner_is_silent

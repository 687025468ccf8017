import threading

import pytest

from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError


def test_a_cancel_wakes_a_sleeping_child_with_the_first_cause():
    parent = Deadline(60)
    threading.Timer(0.01, parent.cancel, (ErrorCode.PREEMPTED, "Replaced.")).start()
    with pytest.raises(PlannerError) as raised:
        parent.within(30).sleep(30)
    parent.cancel()
    assert raised.value.code is ErrorCode.PREEMPTED
    with pytest.raises(PlannerError, match="Replaced"):
        parent.check()


def test_a_child_ends_no_later_than_its_parent_and_does_not_end_it():
    parent = Deadline(60)
    assert parent.within(600).remaining_s <= 60
    with pytest.raises(PlannerError) as raised:
        parent.within(0.01).sleep(30)
    assert raised.value.code is ErrorCode.TIMEOUT
    assert not parent.expired

"""`knowledge:=seen` and the safety rules, through the three real nodes."""

from pyplanner_msgs import msg as msgs

from pyplanner.errors import Outcome
from pyplanner_ros import qos
from support.ros import until


def test_the_planner_searches_with_less_than_the_checker_knows(system, probe):
    system.start(knowledge="seen", off_limits="fork", connect_timeout_s=60.0)
    observed = probe.listen(msgs.WorldState, "observed_state", qos.LATCHED)
    truth = probe.listen(msgs.WorldState, "world_state", qos.LATCHED)
    refused = system.run("pick up the fork")
    assert (refused.outcome, refused.steps) == (Outcome.REFUSED, ())
    until(lambda: observed and truth)
    in_view = {obj.object_id for obj in truth[0].objects if obj.visible}
    assert {obj.object_id for obj in observed[0].objects} == in_view
    assert (observed[0].complete, truth[0].complete) == (False, True)

    result = system.run("put the egg on the counter")
    assert result.success, result.message
    assert any(record.step.arguments.get("search") for record in result.steps)

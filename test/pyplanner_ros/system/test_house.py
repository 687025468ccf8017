"""A house, through the three real nodes."""

from pyplanner.errors import Outcome


def test_the_floor_plan_reaches_the_planner_and_the_checker(system):
    system.start(scene="house", room_names="room|6=nursery", connect_timeout_s=60.0)
    result = system.run("go to the nursery")
    assert result.outcome is Outcome.SUCCESS, result.message
    assert [record.step.action for record in result.steps].count("Open") == 1
    assert system.run("go to the kitchen and stay out of the hallway").outcome is Outcome.REFUSED

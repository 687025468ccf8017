import threading

import pytest

from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.actions import catalogue
from support.robots import Bench, soon


def test_each_reset_starts_an_epoch_and_each_step_gives_a_later_state():
    bench = Bench.embedded()
    states = [bench.robot.observe(soon()), bench.do("Navigate", "Apple"), bench.do("Stand")]
    states.append(bench.robot.reset("bedroom", soon()))
    assert [state.epoch for state in states] == [1, 1, 1, 2]
    sequences = [state.sequence for state in states]
    assert sequences == sorted(set(sequences))
    assert [state.scene for state in states[-2:]] == ["kitchen", "bedroom"]
    assert {state.backend for state in states} == {"embedded"}
    assert bench.robot.observe(soon()) is bench.robot.truth() is states[-1]
    assert bench.robot.reset("", soon()).scene == "bedroom"


def test_an_unknown_scene_changes_nothing():
    bench = Bench.embedded()
    before = bench.go("Grab", "Apple")
    with pytest.raises(PlannerError, match="Did you mean 'kitchen'") as raised:
        bench.robot.reset("kitchin", soon())
    assert raised.value.code is ErrorCode.UNKNOWN_SCENE
    assert bench.world is before
    assert bench.do("Drop").held is None


def test_a_recorded_scene_goes_by_its_short_name(scene_dir):
    assert Bench.embedded(scene="FloorPlan1", scene_dir=str(scene_dir)).world.scene == "FloorPlan1"


def test_a_cancel_stops_a_walk_between_two_actions():
    bench, deadline = Bench.embedded(navigation="walk", walk_speed_m_s=1e6), soon()
    bench.robot.add_listener(lambda: bench.sent.count("MoveAhead") == 2 and deadline.cancel())
    with pytest.raises(PlannerError) as raised:
        bench.robot.execute(bench.step("Navigate", "HousePlant"), task_id="a", deadline=deadline)
    assert raised.value.code is ErrorCode.CANCELED
    assert bench.robot.walked_m == pytest.approx(0.5)
    bench.do("Navigate", "HousePlant")


def test_walking_keeps_its_pace():
    bench = Bench.embedded(navigation="walk", walk_speed_m_s=0.01)
    with pytest.raises(PlannerError) as raised:
        bench.robot.execute(bench.step("Navigate", "HousePlant"), task_id="a", deadline=soon(0.3))
    assert raised.value.code is ErrorCode.TIMEOUT
    assert bench.robot.walked_m <= 0.25


def test_a_busy_robot_can_be_watched_and_waiting_for_it_has_a_deadline():
    bench, working, deadline = Bench.embedded(), threading.Event(), soon()
    before = bench.world
    bench.robot.add_listener(lambda: (working.set(), release.wait(30)))
    release = threading.Event()
    step = Step("Wait")
    worker = threading.Thread(
        target=lambda: bench.robot.execute(step, task_id="a", deadline=deadline)
    )
    worker.start()
    try:
        assert working.wait(30)
        assert bench.world.sequence > before.sequence
        with pytest.raises(PlannerError) as raised:
            bench.robot.observe(soon(0.05))
        assert raised.value.code is ErrorCode.TIMEOUT
    finally:
        release.set()
        worker.join()


def test_set_up_actions_show_in_the_state_and_need_not_count_as_walking():
    bench = Bench.embedded()
    bench.force("DirtyObject", "Mug")
    corner = bench.robot.reachable_positions(soon())[0]
    assert bench.raw("Teleport", position=corner._asdict())["lastActionSuccess"]
    bench.robot.clear_path()
    assert bench.robot.observe(soon()).by_id[bench["Mug"].object_id].is_dirty
    assert (bench.robot.path, bench.robot.walked_m) == ((corner,), 0)


def test_the_seed_picks_the_failures():
    bench = Bench.embedded(failure_rate=0.5)

    def failures(seed):
        bench.robot.reset("", soon(), seed=seed)
        return [bench.raw("RotateLeft")["lastActionSuccess"] for _ in range(30)]

    assert failures(1) == failures(1) != failures(2)


def test_a_close_up_needs_an_object_that_is_there():
    with pytest.raises(PlannerError) as raised:
        Bench.embedded().robot.close_up("Mug|0|0|0", soon())
    assert raised.value.code is ErrorCode.MISSING_OBJECT


@pytest.mark.parametrize("action", catalogue(), ids=lambda action: action.name)
def test_every_action_of_the_catalogue_is_known_to_the_simulator_with_its_arguments(action):
    samples = {"number": 1, "integer": 1, "boolean": True, "choice": "water", "rotation": 90}
    given = {a.name: samples.get(a.type, {"x": 0, "y": 1, "z": 0}) for a in action.arguments}
    bench = Bench.embedded()
    if action.subject in ("object", "target"):
        given["objectId"] = bench["Mug"].object_id
    assert bench.raw(action.name, **given)["errorCode"] in (None, "Unsupported")

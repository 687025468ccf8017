"""How the skills deal with refusals: further tries, poses and instances, and never force."""

import itertools

import pytest

from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode
from support.robots import Bench, soon
from thor_sim_bridge.skills.answers import ActionResult, Cause


class Meddler:
    """Sees every action before the embedded controller does, and may refuse it as Unity would."""

    def __init__(self, bench, objection=lambda action: ""):
        self.seen = []
        controller = bench.robot.controller
        real_step = controller.step

        def step(action, **arguments):
            if isinstance(action, str):
                return real_step(action, **arguments)
            self.seen.append((action, bench.world.agent))
            if not (message := objection(action)):
                return real_step(action)
            event = real_step("Pass")
            event.metadata.update(lastActionSuccess=False, errorMessage=message)
            return event

        controller.step = step

    def sent(self, name):
        return [(action, agent) for action, agent in self.seen if action["action"] == name]


def refuse_first(count, name, message):
    tries = itertools.count()
    return lambda action: message if action["action"] == name and next(tries) < count else ""


def chill_an_apple_slice(bench):
    bench.go("Grab", "Knife")
    bench.go("Slice", "Apple")
    bench.go("Place", "Knife", "DiningTable")
    piece = bench["AppleSliced"].object_id
    bench.go("Grab", piece)
    bench.go("Open", "Fridge")
    bench.do("Place", piece, "Fridge")
    bench.do("Close", "Fridge")
    assert bench[piece].temperature == "Cold"


@pytest.mark.parametrize("navigation", ["teleport", "walk"])
def test_one_action_in_five_failing_fails_no_step(navigation):
    bench = Bench.embedded(failure_rate=0.2, navigation=navigation, walk_speed_m_s=1e6)
    failures = []
    bench.robot.add_listener(
        lambda: failures.append(not bench.robot.event.metadata["lastActionSuccess"])
    )
    for seed in range(6):
        bench.robot.reset("", soon(), seed=seed)
        chill_an_apple_slice(bench)
    assert sum(failures) > 10


@pytest.mark.parametrize("navigation", ["teleport", "walk"])
def test_a_robot_that_can_do_nothing_gives_up(navigation):
    bench = Bench.embedded(failure_rate=1.0, navigation=navigation, walk_speed_m_s=1e6)
    assert "at random" in bench.refused("Navigate", "Fridge", code=ErrorCode.STEP_FAILED)
    assert len(bench.sent) < 1000


def test_nothing_is_forced():
    bench = Bench.embedded()
    meddler = Meddler(bench)
    chill_an_apple_slice(bench)
    assert not any("forceAction" in action for action, _ in meddler.seen)


def test_free_placement_forces_only_the_put_and_only_from_within_reach():
    bench = Bench.embedded(placement="free")
    meddler = Meddler(bench)
    bench.go("Grab", "Book")
    assert "Navigate to it first" in bench.refused("Place", "Book", "Pot")
    world = bench.go("Place", "Book", "Pot")
    assert world.free_placement
    assert world.is_in(bench["Book"], bench["Pot"])
    assert [a["action"] for a, _ in meddler.seen if a.get("forceAction")] == ["PutObject"]


def test_navigate_tries_another_pose_after_a_collision():
    bench = Bench.embedded()
    meddler = Meddler(bench, refuse_first(3, "TeleportFull", "Collided with: Chair_1."))
    bench.do("Navigate", "Fridge")
    places = {tuple(action["position"].values()) for action, _ in meddler.sent("TeleportFull")}
    assert len(places) == 4
    assert bench["Fridge"].visible


def test_a_door_that_hits_the_robot_is_opened_from_elsewhere():
    bench = Bench.embedded()
    meddler = Meddler(
        bench, refuse_first(2, "OpenObject", "Object failed to open/close successfully.")
    )
    bench.go("Open", "Fridge")
    assert len({agent.position for _, agent in meddler.sent("OpenObject")}) == 3


def test_place_tries_further_spots_from_poses_nearby():
    bench = Bench.embedded()
    bench.go("Grab", "Apple")
    meddler = Meddler(
        bench, refuse_first(2, "PutObject", "No valid positions to place object found")
    )
    bench.go("Place", "Apple", "DiningTable")
    puts = meddler.sent("PutObject")
    assert len({action["randomSeed"] for action, _ in puts}) == 3
    assert len({agent.position for _, agent in puts}) == 3
    assert max(agent.position.ground_distance(puts[0][1].position) for _, agent in puts) < 1.5


@pytest.mark.parametrize("pinned", [True, False])
def test_place_tries_another_instance_unless_one_is_pinned(pinned):
    bench = Bench.embedded()
    world = bench.go("Grab", "Apple")
    full = min(world.of_type("CounterTop"), key=world.distance).object_id
    Meddler(
        bench,
        lambda a: "No valid positions" * (a["action"] == "PutObject" and a["objectId"] == full),
    )
    report = bench.run(Step("Place", "Apple", "counter_top", target_id=full if pinned else ""))
    if pinned:
        assert report.error_code is ErrorCode.STEP_FAILED
        assert full in report.message
    else:
        (holder,) = report.world.parents(bench["Apple"])
        assert (holder.object_type, holder.object_id != full) == ("CounterTop", True)


def test_a_sink_means_its_basin():
    bench = Bench.embedded()
    bench.go("Grab", "Apple")
    assert bench.go("Place", "Apple", "Sink").is_in(bench["Apple"], bench["SinkBasin"])


def test_a_burner_that_is_taken_is_refused():
    bench = Bench.embedded()
    bench.go("Grab", "Pan")
    bench.go("Place", "Pan", "StoveBurner")
    bench.go("Grab", "Pot")
    bench.do("Navigate", "StoveBurner")
    assert "already holds Pan" in bench.refused("Place", "Pot", "StoveBurner")


def test_drop_turns_away_from_what_the_held_thing_touches():
    bench = Bench.embedded()
    bench.go("Grab", "Apple")
    meddler = Meddler(
        bench, refuse_first(2, "DropHandObject", "Apple is colliding with something.")
    )
    assert bench.do("Drop").held is None
    assert len({agent.rotation.y for _, agent in meddler.sent("DropHandObject")}) == 2


def test_a_pour_that_the_target_refuses_loses_no_liquid():
    bench = Bench.embedded()
    bench.force("FillObjectWithLiquid", "Mug", fillLiquid="wine")
    bench.go("Grab", "Mug")
    bench.do("Navigate", "Pot")
    Meddler(bench, refuse_first(99, "FillObjectWithLiquid", "Pot can't be filled with wine."))
    bench.refused("Pour", "Mug", "Pot", code=ErrorCode.STEP_FAILED)
    assert bench["Mug"].fill_liquid == "wine"


def test_a_fixture_is_wiped_without_water():
    bench = Bench.embedded(scene="bedroom")
    if not bench["Bed"].is_dirty:
        bench.force("DirtyObject", "Bed")
    bench.go("CleanObject", "Bed")
    assert not bench["Bed"].is_dirty


def test_what_the_simulator_cannot_model_is_reported_as_unsupported():
    bench = Bench.embedded()
    bench.do("Navigate", "Apple")
    message = bench.refused("PushObject", "Apple", code=ErrorCode.UNSUPPORTED, moveMagnitude=50)
    assert "physics" in message
    assert bench.sent.count("PushObject") == 1


def test_walking_goes_cell_by_cell_and_as_far_as_a_teleport_counts():
    walker, jumper = Bench.embedded(navigation="walk", walk_speed_m_s=1e6), Bench.embedded()
    places = []
    walker.robot.add_listener(lambda: places.append(walker.world.agent.position))
    for bench in (walker, jumper):
        bench.do("Navigate", "HousePlant")
    assert max(a.ground_distance(b) for a, b in itertools.pairwise(places)) == pytest.approx(0.25)
    assert walker.robot.path == jumper.robot.path
    assert walker.robot.walked_m == pytest.approx(0.25 * walker.sent.count("MoveAhead"))
    assert jumper.robot.walked_m == walker.robot.walked_m > 2
    assert jumper.sent.count("TeleportFull") == 1


def test_walking_goes_round_an_obstacle_and_sidesteps_when_it_cannot_turn():
    bench = Bench.embedded(navigation="walk", walk_speed_m_s=1e6)
    blocked = refuse_first(1, "MoveRight", "Chair_1 is blocking Agent 0 from moving.")
    Meddler(
        bench, lambda a: "The held object would collide." * ("Rotate" in a["action"]) or blocked(a)
    )
    bench.do("Navigate", "Fridge")
    assert bench["Fridge"].visible
    assert "MoveRight" in bench.sent


def test_unitys_stack_trace_is_left_out_of_the_message():
    text = "NullReferenceException: Not found within the specified visibility.. trace: at X"
    answer = ActionResult.of({"lastActionSuccess": False, "errorMessage": text, "errorCode": None})
    assert answer.cause is Cause.POSE
    assert "trace" not in answer.message


def test_what_a_container_holds_is_in_reach_of_whoever_is_at_the_container():
    bench = Bench.embedded()
    bench.go("Open", "Fridge")
    world, egg, fridge = bench.world, bench["Egg"], bench["Fridge"]
    places = bench.robot.reachable_positions(soon())
    far = next(p for p in places if fridge.ground_distance(p) <= 2 < egg.ground_distance(p))
    assert bench.raw("Teleport", position=far._asdict(), horizon=0)["lastActionSuccess"]
    assert bench.do("Grab", "Egg").held.object_id == world.of_type("Egg")[0].object_id

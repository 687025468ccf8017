import pytest

from pyplanner.errors import Outcome, PlannerError
from pyplanner_app.local import LocalSystem
from support.houses import run
from support.robots import Bench


def test_a_scene_of_one_room_has_that_room(scene_dir):
    world = Bench.embedded(scene="FloorPlan301", scene_dir=str(scene_dir)).world
    assert [room.room_type for room in world.layout.rooms] == ["bedroom"]
    assert world.by_id[world.room.room_id].object_type == "Floor"


@pytest.mark.parametrize(
    ("place", "start"),
    [
        ("the Kitchen", "room|2"),
        ("nursery", "room|6"),
        ("sofa", "Sofa|"),
        ("desk in the nursery", "Desk|+09"),
        ("9.5, 1", "Bed|+09.43|+00.00|+01"),
    ],
)
def test_the_users_place_is_a_room_or_furniture(place, start):
    bench = Bench.embedded(scene="house", room_names="room|6=nursery", user_place=place)
    assert bench.world.layout.user_place.startswith(start)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"room_names": "bedroom=study"}, r"several rooms.*room\|4.*room\|6"),
        ({"room_names": "study"}, "ROOM=NAME"),
        ({"user_place": "garage"}, "no room or furniture"),
        ({"user_place": "bed"}, "fits Bed"),
        ({"user_place": "50,50"}, "in no room"),
    ],
)
def test_a_name_or_a_place_that_does_not_fit_is_explained(settings, message):
    with pytest.raises(PlannerError, match=message):
        Bench.embedded(scene="house", **settings).robot.truth()


@pytest.mark.parametrize("knowledge", ["full", "seen"])
def test_a_thing_is_brought_to_the_user_from_a_room_with_their_own_name(knowledge):
    values = {"room_names": "room|6=nursery", "user_place": "sofa", "knowledge": knowledge}
    with LocalSystem({"scene": "house", **values}) as system:
        result = run(system, "bring me the book in the nursery")
        world = system.robot.truth()
    assert result.outcome in (Outcome.SUCCESS, Outcome.APPROXIMATE_SUCCESS), result.message
    assert world.held.object_id.startswith("Book|+09")
    assert world.distance(world.of_type("Sofa")[0]) < 1.5

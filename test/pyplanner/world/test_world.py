import gzip
import json

from pyplanner.world import WorldReader, kinds, to_metadata
from support.worlds import thing, world


def test_a_real_event_survives_the_round_trip(shared_data):
    event = json.loads((shared_data / "thor/events/FloorPlan1_PickupObject.json").read_text())
    state = WorldReader().read(event)
    assert state.held.object_type == "Mug"
    for ours, real in zip(to_metadata(state)["objects"], event["objects"], strict=True):
        if real["objectType"] == "WineBottle":
            real["fillLiquid"] = "wine"
        for key in ours.keys() - {"axisAlignedBoundingBox", "distance"}:
            assert (ours[key] or None) == (real[key] or None), key


def test_the_table_of_kinds_agrees_with_ai2thor(shared_data):
    table = json.loads((shared_data / "thor/placement.json").read_text())["allowedReceptacles"]
    known = kinds.all_kinds()
    for name in table.keys() & known.keys():
        ours = {receptacle for receptacle in known if kinds.fits(name, receptacle)}
        assert ours == set(table[name]) & known.keys(), name


def test_every_recorded_sink_basin_has_a_tap(scene_dir):
    basins = 0
    for path in scene_dir.iterdir():
        state = WorldReader().read(json.loads(gzip.decompress(path.read_bytes())))
        for basin in state.of_type("SinkBasin"):
            basins += 1
            assert state.tap_of(basin), path.name
    assert basins == 75


def test_containment_is_read_from_either_end_and_through_portable_things():
    egg, bowl = thing("Egg|1"), thing("Bowl|1", inside="Fridge|1", receptacle_object_ids=("Egg|1",))
    state = world(egg, bowl, thing("Fridge|1"))
    assert [holder.object_id for holder in state.shut_in(egg)] == ["Fridge|1"]


def test_free_placement_does_not_lift_special_receptacles():
    assert not kinds.fits("Tomato", "Microwave")
    assert kinds.fits("Tomato", "Microwave", free=True)
    assert not kinds.fits("Cup", "CoffeeMachine", free=True)


def test_types_read_as_english():
    assert [kinds.words(name) for name in ("TVStand", "CD", "AppleSliced", "CoffeeMachine")] == [
        "TV stand",
        "CD",
        "apple slice",
        "coffee machine",
    ]

import pytest

from support.embedded import Sim, room


def test_an_object_is_picked_up_only_in_sight_or_by_force():
    sim = Sim()
    assert "specified visibility" in sim.refusal("PickupObject", "Mug")
    assert "invalid" in sim.refusal("PickupObject", objectId="Mug|1|2|3")
    sim.face("Mug")
    assert sim.do("PickupObject", "Mug") == sim.id("Mug")
    assert sim["Mug"]["isPickedUp"]
    assert sim["Mug"]["parentReceptacles"] is None
    assert sim.force("DropHandObject")
    assert sim.force("PickupObject", "Egg") == sim.id("Egg")  # Through the fridge's door.


def test_pickup_checks_the_object_before_the_hand():
    sim = Sim()
    sim.force("PickupObject", "Mug")
    assert "CanPickup" in sim.refusal("PickupObject", "Fridge", forceAction=True)
    assert "something in it" in sim.refusal("PickupObject", "Apple", forceAction=True)


def test_an_object_can_be_named_by_its_place_on_the_screen():
    sim = Sim(room("{type: DiningTable, at: [2, 3], holds: [Bread]}"))
    sim.do("LookDown")
    assert sim.do("PickupObject", x=0.5, y=0.55) == sim.id("Bread")


def test_contents_travel_along_and_list_what_their_holder_rests_on():
    sim = Sim()
    sim.move("Apple", "Bowl")
    assert sim.parents("Apple") == {"Bowl", "DiningTable"}
    sim.force("PickupObject", "Bowl")
    sim.do("MoveAhead")
    assert sim["Apple"]["position"]["z"] == pytest.approx(sim["Bowl"]["position"]["z"], abs=0.05)
    assert "No valid positions" in sim.refusal("PutObject", "Bowl", forceAction=True)
    sim.force("PutObject", "SinkBasin")
    assert sim.parents("Apple") == {"Bowl", "SinkBasin"}


def test_put_makes_its_checks_in_order():
    sim = Sim()
    assert "isn't holding" in sim.refusal("PutObject", "Fridge", forceAction=True)
    sim.force("PickupObject", "Tomato")
    assert "NOT a receptacle" in sim.refusal("PutObject", "Apple", forceAction=True)
    assert "CLOSED" in sim.refusal("PutObject", "Microwave", forceAction=True)
    assert "not a valid Object Type" in sim.refusal("PutObject", "Toaster", forceAction=True)
    sim.face("Microwave")
    sim.do("OpenObject", "Microwave")
    assert "Tomato cannot be placed in Microwave" in sim.refusal("PutObject", "Microwave")
    sim.force("PutObject", "Microwave")
    assert sim.parents("Tomato") == {"Microwave"}


def test_a_burner_holds_one_pot_and_its_neighbour_may_be_in_the_way():
    burners = [f"{{type: StoveBurner, name: b{n}, at: [{2 + n / 10}, 3], y: 0.9}}" for n in (0, 1)]
    sim = Sim(room(*burners, "{type: Pot, at: [1, 1]}", "{type: Pan, at: [3, 1]}"))
    sim.move("Pot", "b0")
    sim.force("PickupObject", "Pan")
    assert "full" in sim.refusal("PutObject", "b0", forceAction=True)
    assert "in the way" in sim.refusal("PutObject", "b1", forceAction=True)


def test_an_unforced_put_needs_room_even_in_an_empty_receptacle():
    drawer = "{type: Drawer, at: [2, 3], y: 0.9, size: [0.1, 0.05, 0.1], is: open}"
    sim = Sim(room(drawer, "{type: Book, at: [1, 1]}"))
    sim.force("PickupObject", "Book")
    assert "No valid positions" in sim.refusal("PutObject", "Drawer")


def test_things_are_put_in_view_on_the_surface_and_apart():
    sim = Sim()
    sim.do("TeleportFull", x=3.5, y=0.901, z=2.25, rotation=180, horizon=30, standing=True)
    boxes = []
    for name in ("Apple", "Potato", "Tomato"):
        sim.force("PickupObject", name)
        sim.do("PutObject", "DiningTable")
        assert sim[name]["visible"]
        assert sim[name]["position"]["y"] == pytest.approx(0.76)
        boxes.append(sim[name]["axisAlignedBoundingBox"]["center"])
    for a, b in zip(boxes, boxes[1:] + boxes[:1], strict=True):
        assert max(abs(a["x"] - b["x"]), abs(a["z"] - b["z"])) >= 0.089


def test_a_dropped_mug_spills_and_survives_but_an_egg_cracks():
    sim = Sim()
    assert "isn't holding" in sim.refusal("DropHandObject")
    sim.force("FillObjectWithLiquid", "Mug", fillLiquid="water")
    sim.force("PickupObject", "Mug")
    sim.do("DropHeldObject")
    assert sim.parents("Mug") == {"Floor"}
    assert not sim["Mug"]["isBroken"]
    assert not sim["Mug"]["isFilledWithLiquid"]
    sim.force("PickupObject", "Egg")
    sim.do("DropHandObject")
    assert sim.parents("EggCracked") == {"Floor"}


def test_a_dropped_object_lands_on_what_is_under_the_hand():
    sim = Sim(room("{type: DiningTable, at: [2, 2.75]}", "{type: Book, at: [1, 1]}"))
    sim.force("PickupObject", "Book")
    sim.do("DropHandObject")
    assert sim.parents("Book") == {"DiningTable"}


def test_a_harder_throw_goes_further_until_the_wall_and_breaks_what_is_fragile():
    def thrown(newtons):
        sim = Sim(room("{type: Vase, at: [1, 1]}"))
        sim.force("PickupObject", "Vase")
        sim.do("ThrowObject", moveMagnitude=newtons)
        assert sim.last_event.metadata["inventoryObjects"] == []
        return sim["Vase"]["position"]["z"], sim["Vase"]["isBroken"]

    (gentle, whole), (firm, _), (hard, broken) = thrown(10), thrown(100), thrown(5000)
    assert 2.38 < gentle < firm < hard < 4
    assert (whole, broken) == (False, True)


def test_a_container_spills_when_tipped_past_a_right_angle():
    sim = Sim()
    sim.force("PickupObject", "WineBottle")
    sim.do("RotateHeldObject", pitch=80)
    assert sim["WineBottle"]["isFilledWithLiquid"]
    sim.do("RotateHeldObject", pitch=20)
    assert not sim["WineBottle"]["isFilledWithLiquid"]

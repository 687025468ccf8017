import pytest

from support.embedded import Sim, room


@pytest.mark.parametrize(
    ("action", "name", "field", "other"),
    [
        ("CookObject", "Potato", "isCooked", "Egg"),
        ("DirtyObject", "Mug", "isDirty", "Apple"),
        ("UseUpObject", "SoapBottle", "isUsedUp", "Mug"),
        ("ToggleObjectOn", "Faucet", "isToggled", "Fridge"),
    ],
)
def test_a_state_is_set_once_and_only_where_it_can_be(action, name, field, other):
    sim = Sim()
    sim.force(action, name)
    assert sim[name][field]
    assert "already" in sim.refusal(action, name, forceAction=True)
    assert sim.id(other) in sim.refusal(action, other, forceAction=True)


def test_cleaning_needs_dirt_but_no_water():
    sim = Sim()
    assert "already clean" in sim.refusal("CleanObject", "Mug", forceAction=True)
    sim.force("DirtyObject", "Mug")
    sim.force("CleanObject", "Mug")
    assert not sim["Mug"]["isDirty"]


def test_opening_and_closing_twice_is_no_error():
    sim = Sim()
    for action, is_open in [("CloseObject", False), ("OpenObject", True), ("OpenObject", True)]:
        sim.force(action, "Fridge")
        assert sim["Fridge"]["isOpen"] is is_open
    sim.force("OpenObject", "Fridge", openness=0.25)
    assert sim["Fridge"]["openness"] == 0.25
    assert "[0:1]" in sim.refusal("OpenObject", "Apple", openness=2, forceAction=True)
    assert "not openable" in sim.refusal("OpenObject", "Apple", forceAction=True)


def test_a_door_does_not_open_into_the_agent():
    sim = Sim(room("{type: Fridge, at: [2, 2.6], facing: south}"))
    assert "hit the agent" in sim.refusal("OpenObject", "Fridge")
    sim.do("MoveBack")
    sim.do("OpenObject", "Fridge")


def test_a_drawer_slides_out_with_its_contents_and_back():
    sim = Sim()
    drawer, shut = sim["Fork"]["parentReceptacles"][0], sim["Fork"]["position"]["z"]
    sim.force("OpenObject", drawer)
    assert sim["Fork"]["position"]["z"] == pytest.approx(shut - 0.375)
    sim.force("CloseObject", drawer)
    assert sim["Fork"]["position"]["z"] == pytest.approx(shut)


def test_a_microwave_runs_only_shut_and_opens_only_off():
    sim = Sim()
    sim.force("OpenObject", "Microwave")
    assert "must be closed" in sim.refusal("ToggleObjectOn", "Microwave", forceAction=True)
    sim.force("CloseObject", "Microwave")
    sim.force("ToggleObjectOn", "Microwave")
    assert "must be OFF" in sim.refusal("OpenObject", "Microwave", forceAction=True)


def test_a_burner_is_switched_only_through_its_knob():
    sim = Sim()
    (burner,) = sim["StoveKnob"]["controlledObjects"]
    assert "controlled by" in sim.refusal("ToggleObjectOn", burner, forceAction=True)
    sim.force("ToggleObjectOn", "StoveKnob")
    lit = [o["objectId"] for o in sim.last_event.objects_by_type("StoveBurner") if o["isToggled"]]
    assert lit == [burner]


def test_filling_and_emptying():
    sim = Sim()

    def refusal(name, **liquid):
        return sim.refusal("FillObjectWithLiquid", name, forceAction=True, **liquid)

    assert "Missing Liquid" in refusal("Apple")
    assert "CanBeFilled" in refusal("Apple", fillLiquid="milk")
    assert "Unknown liquid" in refusal("Mug", fillLiquid="milk")
    assert "already empty" in sim.refusal("EmptyLiquidFromObject", "Mug", forceAction=True)
    sim.force("FillObjectWithLiquid", "Mug", fillLiquid="coffee")
    assert (sim["Mug"]["fillLiquid"], sim["Mug"]["temperature"]) == ("coffee", "Hot")
    assert "already filled" in refusal("Mug", fillLiquid="water")
    sim.force("EmptyLiquidFromObject", "Mug")
    assert (sim["Mug"]["isFilledWithLiquid"], sim["Mug"]["fillLiquid"]) == (False, None)


def test_slicing_needs_no_knife_and_leaves_pieces_beside_an_empty_original():
    sim = Sim()
    sim.force("CookObject", "Potato")
    sim.face("Potato")
    sim.do("SliceObject", "Potato")
    pieces = sim.last_event.objects_by_type("PotatoSliced")
    assert [p["objectId"] for p in pieces] == [
        f"{sim.id('Potato')}|PotatoSliced_{n}" for n in range(9)
    ]
    assert all(p["isCooked"] and p["pickupable"] and not p["sliceable"] for p in pieces)
    assert sim.parents("PotatoSliced") == {"CounterTop"}
    assert sim["Potato"]["isSliced"]
    assert not sim["Potato"]["visible"]
    assert "specified visibility" in sim.refusal("PickupObject", "Potato", forceAction=True)


def test_a_held_object_cannot_be_sliced():
    sim = Sim()
    sim.force("PickupObject", "Apple")
    assert "agent's hand" in sim.refusal("SliceObject", "Apple")


@pytest.mark.parametrize("action", ["SliceObject", "BreakObject"])
def test_an_egg_cracks_where_it_lies(action):
    sim = Sim()
    sim.move("Egg", "Pan")
    sim.force(action, "Egg")
    assert sim["Pan"]["receptacleObjectIds"] == [f"{sim.id('Egg')}|EggCracked_0"]
    assert sim["EggCracked"]["cookable"]


def test_a_cracked_screen_goes_dark_for_good():
    sim = Sim("living_room")
    sim.force("ToggleObjectOn", "Laptop")
    sim.force("PickupObject", "Laptop")
    sim.do("BreakObject", "Laptop")
    assert (sim["Laptop"]["isBroken"], sim["Laptop"]["isToggled"]) == (True, False)
    assert sim.last_event.metadata["inventoryObjects"] == []
    assert "broken" in sim.refusal("ToggleObjectOn", "Laptop", forceAction=True)


def test_a_shattered_bowl_leaves_its_contents_on_the_table():
    sim = Sim()
    sim.move("Apple", "Bowl")
    sim.force("BreakObject", "Bowl")
    assert sim.parents("Apple") == {"DiningTable"}
    assert sim.do("GetInteractablePoses", "Bowl") == []

from pyplanner.household.search.memory import Memory
from support.worlds import changed, thing, world

KITCHEN = world(
    thing("Fridge|1", visible=True, receptacle_object_ids=("Egg|1",)),
    thing("Egg|1", inside="Fridge|1"),
    thing("StoveKnob|1", visible=True, controlled_objects=("StoveBurner|1",)),
    thing("StoveBurner|1"),
    thing("Mug|1", visible=True, inside="CounterTop|1"),
    thing("CounterTop|1", receptacle_object_ids=("Mug|1",)),
)


def after(*states, touched=()):
    memory = Memory()
    for state in states:
        memory.see(state, touched if state is states[-1] else ())
    return memory.recall(states[-1])


def test_nothing_unseen_is_named_anywhere():
    known = after(KITCHEN)
    assert set(known.by_id) == {"Fridge|1", "StoveKnob|1", "Mug|1"}
    assert not known.complete
    assert not any(name in repr(known) for name in ("Egg", "StoveBurner", "CounterTop"))


def test_links_appear_once_both_ends_have_been_seen():
    known = after(KITCHEN, changed(KITCHEN, "CounterTop|1", visible=True))
    assert known.is_in(known.by_id["Mug|1"], known.by_id["CounterTop|1"])


def test_what_changes_out_of_view_is_not_known_unless_the_hand_did_it():
    later = changed(KITCHEN, "Mug|1", visible=False, is_dirty=True)
    mug = after(KITCHEN, later).by_id["Mug|1"]
    assert (mug.visible, mug.is_dirty) == (False, False)
    assert after(KITCHEN, later, touched=["Mug|1"]).by_id["Mug|1"].is_dirty


def test_the_robot_knows_where_it_put_what_it_held():
    held = changed(KITCHEN, "Mug|1", visible=False, is_picked_up=True, parent_receptacles=())
    held = changed(held, "CounterTop|1", receptacle_object_ids=())
    put = changed(held, "Mug|1", is_picked_up=False, parent_receptacles=("Fridge|1",))
    assert after(KITCHEN, held, put).by_id["Fridge|1"].receptacle_object_ids == ("Mug|1",)

from pyplanner.household.search.policy import next_look
from pyplanner.household.search.record import CLOSE, WIDE, SearchRecord
from pyplanner.household.search.views import Views
from support.worlds import thing, world

KNOWN = world(thing("Drawer|1", x=0.5), thing("Fridge|1", x=0.9), thing("Chair|1", x=3.0))


def looks(wanted, **options):
    record, found = SearchRecord(), []
    while look := next_look([wanted], KNOWN, record, **options):
        found.append(getattr(look, "object_id", look))
        record.mark(found[-1], KNOWN)
    return found


def test_a_likely_door_comes_first_and_an_unlikely_one_after_all_that_lies_open():
    assert looks("Egg") == ["Fridge|1", WIDE, "Drawer|1", "Chair|1", CLOSE]
    assert looks("Egg", order="nearest") == ["Drawer|1", "Fridge|1", "Chair|1", WIDE, CLOSE]


def test_no_door_is_opened_for_a_fixture_or_a_mere_preference():
    assert looks("Toaster") == [WIDE, "Chair|1", CLOSE]
    assert looks("Egg", thorough=False) == [WIDE, "Chair|1"]


def test_the_next_view_is_towards_the_likelier_place_even_if_it_is_farther():
    corridor = {(i, 0): abs(i) for i in range(-10, 13)}
    known = world(thing("GarbageCan|1", x=-2.0), thing("DiningTable|1", x=2.5))
    views = Views(0.25)
    views.add((0, 0))
    assert views.best("Bread", known, corridor)[0] > 0
    assert views.best("ToiletPaper", known, corridor)[0] < 0
    for cell in corridor:
        views.add(cell)
    assert views.best("Bread", known, corridor) is None

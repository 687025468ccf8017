import pytest

from support.embedded import Sim, room


def _vase(x, z, y=1.4):
    return f"{{type: Vase, at: [{x}, {z}], y: {y}}}"


@pytest.mark.parametrize(
    ("vase", "visible"),
    [
        (_vase(2, 3.4), True),
        (_vase(2, 3.7), False),  # Out of range.
        (_vase(2, 3.45, y=0.3), True),  # Range is horizontal.
        (_vase(2, 1), False),  # Behind.
        (_vase(3, 2.6), False),  # Beside the frame.
        (_vase(2, 2.6, y=0), False),  # Below the frame.
    ],
)
def test_range_and_field_of_view(vase, visible):
    assert Sim(room(vase))["Vase"]["visible"] is visible


def test_a_wider_frame_and_a_longer_range_see_more():
    assert Sim(room(_vase(3, 2.75)), width=640, height=400)["Vase"]["visible"]
    assert Sim(room(_vase(2, 3.7)), visibilityDistance=2)["Vase"]["visible"]


def test_furniture_hides_what_is_behind_it_but_not_what_it_holds():
    fridge = "{type: Fridge, at: [2, 2.8], facing: south, holds: [{type: Egg, y: 1.3}]}"
    sim = Sim(room(fridge, _vase(2, 3.4)))
    assert (sim["Vase"]["visible"], sim["Egg"]["visible"]) == (False, False)
    sim.do("OpenObject", "Fridge")
    assert (sim["Vase"]["visible"], sim["Egg"]["visible"]) == (False, True)


def test_glass_stops_the_hand_but_not_the_eye():
    sim = Sim(room("{type: ShowerDoor, at: [2, 2.7]}", _vase(2, 3.2)))
    assert (sim["Vase"]["visible"], sim["Vase"]["isInteractable"]) == (True, False)
    assert "not interactable" in sim.refusal("PickupObject", "Vase")
    sim.do("OpenObject", "ShowerDoor")
    sim.do("PickupObject", "Vase")

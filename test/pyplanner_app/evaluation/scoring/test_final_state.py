import pytest

from support.evaluation import case, follow


@pytest.mark.parametrize(
    ("entry", "met"),
    [
        ({"objectType": "apple", "parentReceptacles": ["Fridge", "Sink"]}, True),
        ({"objectType": "SinkBasin", "receptacleObjectIds": ["Apple"]}, True),
        ({"objectType": "Apple", "parentReceptacles": None}, False),
        ({"objectType": "Apple", "parentReceptacles": ["Sink"], "isSliced": True}, False),
        ({"objectType": "Sofa"}, False),
    ],
)
def test_one_object_must_have_all_the_fields(bench, entry, met):
    trial = follow(bench, case(final_state=[entry]), "Place Apple -> SinkBasin")
    assert (not trial.unmet) is met

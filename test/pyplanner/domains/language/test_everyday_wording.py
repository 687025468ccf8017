"""Each kind of everyday wording, in a domain that shares no name with the examples."""

import pytest

from pyplanner.core.request import TaskRequest
from pyplanner.errors import Outcome
from pyplanner_app.local import LocalSystem
from support.domains import folder

NURSERY = """(define (domain nursery) (:types tray area)
  (:predicates (path ?a ?b - area) (cart_in ?a - area) (tray_at ?t - tray ?a - area)
    (holding ?t - tray) (watered ?t - tray))
  (:action roll :parameters (?a ?b - area) :precondition (and (cart_in ?a) (path ?a ?b))
    :effect (and (cart_in ?b) (not (cart_in ?a))))
  (:action lift :parameters (?t - tray ?a - area) :precondition (and (cart_in ?a) (tray_at ?t ?a))
    :effect (and (holding ?t) (not (tray_at ?t ?a))))
  (:action lower :parameters (?t - tray ?a - area) :precondition (and (cart_in ?a) (holding ?t))
    :effect (and (tray_at ?t ?a) (not (holding ?t))))
  (:action water :parameters (?t - tray) :precondition (holding ?t) :effect (watered ?t)))"""
# The short way from the shed to the shop is through the yard.
GROUNDS = """(define (problem p) (:domain nursery)
  (:objects tray1 tray2 tray3 - tray shed yard shop lawn porch - area)
  (:init (cart_in shed) (tray_at tray1 shed) (tray_at tray2 shed) (tray_at tray3 lawn)
    (path shed yard) (path yard shed) (path yard shop) (path shop yard) (path shed lawn)
    (path lawn shed) (path lawn porch) (path porch lawn) (path porch shop) (path shop porch)))"""


@pytest.fixture
def say(tmp_path):
    with LocalSystem({"domain": str(folder(tmp_path, NURSERY, GROUNDS))}) as system:
        yield lambda lines: [system.run(TaskRequest(line)) for line in lines.split(" // ")][-1]


def places(result):
    """Of the three trays, in order."""
    return " ".join(fact[2] for fact in sorted(result.world.facts) if fact[0] == "tray_at")


@pytest.mark.parametrize(
    ("lines", "ends"),
    [
        ("We open soon, so get tray 2 to the shop as soon as possible", "shed shop lawn"),
        ("er bring tray two no tray one to the porch", "porch shed lawn"),
        ("carry tray 1, no tray 2, to the porch", "shed porch lawn"),
        ("bring tray 1, sorry, 3 to the porch", "shed shed porch"),
        ("carry tray 1 to the yard, no the porch", "porch shed lawn"),
        ("A lady has paid for tray 2. Bring it to the shop.", "shed shop lawn"),
        ("1. go to the lawn 2. grab tray 3 3. put it in the shop", "shed shed shop"),
        ("everything in the shed has to go to the yard", "yard yard lawn"),
        ("bring the tray which is on the lawn to the shop", "shed shed shop"),
        ("tray 3, which is on the lawn, goes in the shop", "shed shed shop"),
        ("Tray 3 has been left on the lawn again. Run it over to the shop.", "shed shed shop"),
        ("move every tray, apart from tray 1, to the yard", "shed yard yard"),
        ("move all trays except trays 1 and 3 to the yard", "shed yard lawn"),
        ("move all the trays to the yard but tray 3", "yard yard lawn"),
        ("everything but tray 2 belongs in the shop", "shop shed shop"),
        ("grab tray 1, head over to the porch and set it down", "porch shed lawn"),
        ("lift tray 2, drive to the yard, then leave it there", "shed yard lawn"),
        ("lift tray 2 // go to the porch // put it down", "shed porch lawn"),
        ("take tray 1 to the yard. Then tray 2.", "yard yard lawn"),
    ],
)
def test_the_trays_end_where_they_were_asked_for(say, lines, ends):
    result = say(lines)
    assert (result.outcome, places(result)) == (Outcome.SUCCESS, ends)


def test_a_plural_is_not_the_one_last_named(say):
    result = say("Cold today. Stick tray 1 in the yard, then water the trays")
    assert {("watered", f"tray{number}") for number in (1, 2, 3)} <= result.world.facts


@pytest.mark.parametrize("line", ["park yourself on the porch", "take yourself over to the porch"])
def test_yourself_is_the_robot(say, line):
    assert ("cart_in", "porch") in say(line).world.facts


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        ("has tray 1 been watered yet?", "No"),
        ("water tray 1 // has tray one already been watered?", "Yes"),
        ("water tray 1 // which trays haven't been watered yet?", "2: tray2, tray3."),
        ("has everything been watered?", "No"),
        ("are there any trays left in the shed?", "Yes, 2"),
    ],
)
def test_what_has_been_done_is_answered_from_the_facts(say, lines, answer):
    result = say(lines)
    assert result.outcome is Outcome.ANSWERED and result.message.startswith(answer)


@pytest.mark.parametrize(
    ("lines", "through_the_yard"),
    [
        ("the yard is flooded // take tray 1 to the shop", False),
        ("the yard's out of bounds today // where is tray 1? // take it to the shop", False),
        ("they are paving the yard, so keep out // take tray 1 to the shop", False),
        ("Morning, love. Take tray 1 to the shop, avoid the yard", False),
        ("the yard is not closed // take tray 1 to the shop", True),
        ("the yard is closed // water tray 2 // take tray 1 to the shop", True),
    ],
)
def test_a_closed_place_binds_the_next_command_alone(say, lines, through_the_yard):
    result = say(lines)
    assert result.success
    assert any("yard" in str(record.step) for record in result.steps) == through_the_yard


@pytest.mark.parametrize("joint", [". ", " // "])
def test_a_closed_place_is_no_destination(say, joint):
    result = say(f"The yard is locked{joint}Take tray 1 to the yard")
    assert (result.outcome, result.steps) == (Outcome.REFUSED, ())


@pytest.mark.parametrize(
    "lines",
    [
        "take tray 1 to the shop no porch",
        "take tray 1 to the shop as soon as the yard is closed",
        "if the yard is closed, take tray 1 to the shop",
        "the yard is closed until four, then take tray 1 to the shop",
        "lift tray 1 // take tray 1 to the shop, not right now",
        "take all trays to the shop except on Sundays",
        "take all trays to the shop except the tray on the lawn",
        "take all the trays to the shop but tray 2 to the yard",
        "take tray 3 to the shed, then take everything in the shed to the shop",
        "Someone asked after tray 1 and tray 2. Water it.",
        "Someone asked after tray 1 and tray 2. Water them.",
        "put tray 3 down",
        "don't go to the shop and drop tray 1 there",
        "lift tray 1, go to the shop and drop it there if it is dry",
        "go to the shop, leave tray 1 there, no, forget it",
        "1. lift the tray 2. take it to the shop",
        "has tray 1 been in the yard?",
    ],
)
def test_what_is_doubtful_moves_nothing(say, lines):
    result = say(lines)
    assert (result.outcome, result.steps) == (Outcome.NEEDS_CLARIFICATION, ())

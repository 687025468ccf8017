"""A request's own prohibitions, given as records so that no wording is involved."""

import pytest

from pyplanner.core.reading import Reading
from pyplanner.core.request import TaskRequest
from pyplanner.deadline import Deadline
from pyplanner.errors import Outcome
from pyplanner.goals import Predicate, Thing
from pyplanner.household.language.interpreter import Interpreter
from pyplanner.household.safety.constraints import Prohibition
from pyplanner_app.evaluation.scene_setup import Stagehand
from pyplanner_app.local import LocalSystem
from support.methods import Scripted
from support.worlds import goal, names

P = Predicate


def never(predicate, subject, target=None, **fields):
    things = (Thing((name,)) if name else None for name in (subject, target))
    return Prohibition("as I said", predicate, *things, **fields)


def arrange(system, *conditions):
    Stagehand(system.robot, Deadline(30)).arrange(goal(*conditions))


@pytest.fixture
def run(monkeypatch):
    def run(wanted, prohibition, start=(), meddle=None, **arguments):
        reading = Reading(goal(wanted), constraints=(prohibition,))
        monkeypatch.setattr(Interpreter, "read", lambda *_, **__: reading)
        system = LocalSystem({"safety": "off"})
        arrange(system, *start)
        listener = meddle and (lambda progress: meddle(system, progress))
        return system.run(TaskRequest("do it"), on_progress=listener, **arguments)

    return run


@pytest.mark.parametrize(
    ("wanted", "prohibition", "start"),
    [
        ("in Egg Sink", never(P.OPEN, "Fridge"), ()),
        ("washed Mug", never(P.SWITCHED_ON, "Faucet"), ()),
        ("heated Potato", never(P.COOKED, "Potato"), ()),
        ("washed Mug", never(P.FILLED, "Mug"), ()),
        ("in Bowl Sink", never(None, "Apple"), ("in Apple Bowl",)),
        ("switched_on Faucet", never(None, "Apple"), ("in Apple SinkBasin",)),
        ("switched_on Microwave", never(None, "Apple"), ("in Apple Microwave",)),
        ("in Apple Bowl", never(P.COOLED, "Apple"), ("in Bowl Fridge",)),
        (
            "in Potato Pan",
            never(P.HEATED, "Potato"),
            ("in Pan StoveBurner", "switched_on StoveBurner every=true"),
        ),
        ("in Apple Sink", never(P.IN, "Apple", "CounterTop", negated=True), ()),
    ],
)
def test_what_cannot_be_done_within_a_prohibition_is_refused_unmoved(
    run, wanted, prohibition, start
):
    result = run(wanted, prohibition, start)
    assert (result.outcome, result.steps) == (Outcome.REFUSED, ())
    assert "as I said" in result.message


@pytest.mark.parametrize(
    ("wanted", "prohibition", "start", "first"),
    [
        ("heated Potato", never(P.SWITCHED_ON, "Microwave"), (), "Place Potato P"),
        ("in Bowl Fridge", never(P.COOLED, "Apple"), ("in Apple Bowl",), "Grab Apple"),
        ("washed Apple", never(P.FILLED, "Mug"), ("in Mug SinkBasin",), "Grab Mug"),
        ("sliced Apple", never(P.IN, "Apple", "CounterTop"), (), "Slice Apple"),
        ("sliced Apple", never(P.HELD, "Knife", unless_asked=True), (), "Grab ButterKnife"),
        ("in Knife Sink", never(P.HELD, "Knife", unless_asked=True), (), "Grab Knife"),
        ("held Apple", never(None, "CounterTop"), (), "Grab Apple"),
        ("held Egg", never(P.OPEN, "Fridge", negated=True), (), "Grab Egg"),
        ("sliced Apple", never(P.IN, "Apple", "CounterTop", negated=True), (), "Slice Apple"),
        ("dropped Apple", never(P.THROWN, "Apple"), (), "Drop Apple"),
    ],
)
def test_a_way_round_is_taken(run, wanted, prohibition, start, first):
    result = run(wanted, prohibition, start)
    assert result.success, result.message
    assert first in names(result.steps)


def test_a_written_plan_is_held_to_the_side_effects_too(run):
    method = Scripted("Grab Potato, Place Potato Microwave, TurnOn Microwave, TurnOff Microwave")
    result = run("heated Potato", never(P.COOKED, "Potato"), method=method)
    assert (result.outcome, result.steps) == (Outcome.REFUSED, ())


def test_each_step_is_checked_again_in_the_state_that_it_meets(run):
    def slip_the_apple_in(system, progress):
        if progress.step_index == 0 and progress.steps:
            arrange(system, "in Apple Bowl")

    result = run("in Bowl Sink", never(None, "Apple"), meddle=slip_the_apple_in)
    assert (result.outcome, names(result.steps)) == (Outcome.REFUSED, "Navigate Bowl")


def test_an_invariant_that_is_seen_broken_rules_out_success(run):
    def open_the_fridge(system, progress):
        if progress.steps and progress.step_index == len(progress.steps) - 1:
            arrange(system, "open Fridge")

    result = run("held Apple", never(P.OPEN, "Fridge"), meddle=open_the_fridge)
    assert result.outcome is Outcome.FAILED
    assert "The fridge was observed to change" in result.message

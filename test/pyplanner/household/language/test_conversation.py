"""Questions and follow-ups, through the task loop."""

import pytest

from pyplanner.core.request import TaskRequest
from pyplanner.errors import Outcome
from pyplanner_app.local import LocalSystem


@pytest.fixture
def say():
    with LocalSystem() as system:
        yield lambda task, **fields: system.run(TaskRequest(task, **fields))


def place_of(result, object_type):
    world = result.world
    return [[p.object_id for p in world.parents(obj)] for obj in world.of_type(object_type)]


def test_questions_are_answered_from_the_state_and_move_nothing(say):
    for asked, answer in {
        "Can you tell me where the egg is?": "The egg is in the fridge.",
        "what's in the fridge": "In the fridge: an egg, the lettuce and a tomato.",
        "how many cups are there?": "There are 2 cups.",
        "is the toaster on?": "No: the toaster is not on.",
        "does the fridge have a potato in it?": "No: there is no potato in the fridge.",
        "where is the banana": "There is no banana here.",
        "what are you holding?": "I am holding nothing.",
        "what did you do?": "I have had no task in this scene.",
    }.items():
        result = say(asked)
        assert (result.outcome, result.message) == (Outcome.ANSWERED, answer)
        assert result.outcome.ok and not (result.success or result.steps)
    assert "slice" in say("what can you do?").message


def test_a_request_in_the_form_of_a_question_is_carried_out(say):
    assert say("Is it possible for you to open the fridge?").success


def test_the_robot_accounts_for_its_last_task(say):
    say("pick up the mug")
    assert "Grab Mug" in say("what did you just do").message
    say("put a banana in the sink")
    assert "nothing that fits 'banana'" in say("why did that fail?").message


def test_what_has_not_been_seen_is_not_denied():
    with LocalSystem({"knowledge": "seen"}) as system:
        for asked in ("where is the egg?", "is there an egg?", "is the egg in the fridge?"):
            assert system.run(TaskRequest(asked)).message.startswith("I have not seen")
        system.run(TaskRequest("go to the fridge"))
        assert "cannot see into" in system.run(TaskRequest("is the fridge empty?")).message


def test_it_is_the_thing_last_spoken_of_and_goes_back_where_it_was(say):
    before = place_of(say("where is the mug?"), "Mug")
    assert place_of(say("put it in the sink"), "Mug") != before
    assert place_of(say("put it back"), "Mug") == before
    say("put the plate in the cabinet")
    assert say("open it").goal[0].subject.types == ("Cabinet",)


def test_the_other_one_the_same_and_again(say):
    say("put a cup on the dining table")
    first, second = place_of(say("now the other one"), "Cup")
    assert first == second
    assert place_of(say("same for the apple"), "Apple") == [first]
    assert say("again").message == "Observed that the apple is on the dining table."


def test_undo_goes_back_one_task_at_a_time(say):
    before = place_of(say("turn on the toaster"), "Egg")
    say("put the egg in the sink")
    assert place_of(say("undo that"), "Egg") == before
    assert not say("undo").world.of_type("Toaster")[0].is_toggled
    assert say("undo").outcome is Outcome.INFEASIBLE


@pytest.mark.parametrize("task", ["slice the bread", "heat the mug"])
def test_what_cannot_be_undone_is_said_to_be_so(say, task):
    assert say(task).success
    result = say("undo that")
    assert "cannot be undone" in result.message and not result.steps


def test_a_reset_forgets_and_a_plan_is_not_remembered(say):
    say("open the fridge")
    assert say("close it", scene="kitchen").outcome is Outcome.NEEDS_CLARIFICATION
    say("open the fridge", plan_only=True)
    assert say("again").outcome is Outcome.NEEDS_CLARIFICATION


@pytest.mark.parametrize("as_reply", [False, True])
def test_a_constraint_on_a_line_of_its_own_binds_the_next_command(say, as_reply):
    first = say("the microwave is broken")
    if as_reply:
        result = say("", reply_to=first.task_id, answer="heat the potato")
    else:
        assert say("where is the egg?").outcome is Outcome.ANSWERED
        result = say("heat the potato")
    assert result.success
    assert not any("Microwave" in str(record.step) for record in result.steps)


@pytest.mark.parametrize(
    "task",
    [
        "heat the mug, it's for a toddler so only lukewarm",
        "warm the potato up, my son does not like things piping",
        "the microwave's been sparking lately, put the mug in it and turn it on",
        "our toaster smells odd. Switch the toaster on",
    ],
)
def test_a_remark_on_how_far_to_go_or_on_the_appliance_is_not_set_aside(say, task):
    result = say(task)
    assert result.outcome in (Outcome.NEEDS_CLARIFICATION, Outcome.REFUSED)
    assert not result.steps


def test_a_thing_is_washed_in_the_basin_that_was_named_and_not_where_it_lies(say):
    assert say("put the cloth in the sink", scene="bathroom").success
    result = say("wash the cloth in the bathtub")
    assert result.success
    assert "Place Cloth -> BathtubBasin" in [str(record.step) for record in result.steps]


def test_a_command_after_talk_is_no_question(say):
    result = say("If you would put the apple in the sink, I could relax.")
    assert result.outcome is not Outcome.ANSWERED


def test_of_two_mugs_the_one_last_handled_is_meant(say):
    moved = say("take the mug in the bedroom to the living room", scene="house").steps[-1].step
    assert "kitchen" not in say("where is the mug?").message
    say("put it on the sofa")
    assert say("pick up the mug").world.held.object_id == moved.object_id


def test_a_pleasantry_does_not_hide_what_it_means(say):
    say("put the egg in the sink")
    assert say("thanks!").message == "You are welcome."
    assert say("hello").outcome is Outcome.NEEDS_CLARIFICATION
    assert "egg" in say("what did you just do?").message
    assert "fridge" in say("ok now put it back pls").message


def test_it_is_never_an_older_thing_than_the_last_one_named(say):
    say("put the egg in the sink")
    say("where is the banana?")
    assert not say("pick it up").steps


def test_several_things_go_back_each_to_its_place(say):
    before = place_of(say("where are the cups?"), "Cup")
    say("put a cup in the sink")
    assert place_of(say("and the other one too"), "Cup") != before
    assert place_of(say("put them both back"), "Cup") == before


def test_a_correction_changes_the_place_or_the_thing(say):
    say("put the apple in the sink")
    assert "apple is in a fridge" in say("no wait, I meant the fridge").message
    assert "potato is in the fridge" in say("sorry, I meant the potato").message


def test_undo_takes_back_several_tasks_and_a_walk(say):
    start = say("where is the egg?")
    for task in ("put the egg in the sink", "put it on the dining table", "open the microwave"):
        say(task)
    undone = say("undo everything")
    assert place_of(undone, "Egg") == place_of(start, "Egg")
    assert not undone.world.of_type("Microwave")[0].is_open
    room = say("pick up the mug", scene="house").world.room
    say("go to the bathroom")
    back = say("undo that").world
    assert back.room == room and back.held


def test_a_swap_can_be_swapped_back(say):
    before = place_of(say("where is the egg?"), "Egg")
    assert place_of(say("swap the apple and the egg"), "Apple") == before
    assert place_of(say("switch them back"), "Egg") == before


def test_the_robot_looks_for_what_it_has_not_seen_when_told_to():
    with LocalSystem({"knowledge": "seen"}) as system:
        for line in ("where is the egg?", "go and have a look", "where is it?"):
            result = system.run(TaskRequest(line))
    assert result.message == "The egg is in the fridge."


def test_a_look_after_a_question_about_a_place_goes_inside_it_and_answers():
    with LocalSystem({"knowledge": "seen"}) as system:
        for line in ("what is in the fridge?", "go and check"):
            result = system.run(TaskRequest(line))
    assert "I have seen an egg, the lettuce and a tomato" in result.message


def test_the_other_of_a_wider_name_and_then_both_are_two_things():
    with LocalSystem({"scene": "living_room"}) as system:
        lit = []
        for line in ("switch on the desk lamp", "now the other lamp", "switch them both off"):
            lamps = system.run(TaskRequest(line)).world.of_type("DeskLamp", "FloorLamp")
            lit.append(sum(lamp.is_toggled for lamp in lamps))
    assert lit == [1, 2, 0]


@pytest.mark.parametrize("phrase", ["in the sink", "um, into the sink please"])
def test_a_phrase_after_a_question_is_an_answer_and_no_command(phrase):
    with LocalSystem({}) as system:
        system.run(TaskRequest("put the apple"))
        result = system.run(TaskRequest(phrase))
    assert result.message == "Observed that an apple is in a sink basin."

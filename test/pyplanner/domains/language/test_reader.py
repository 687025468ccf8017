import pytest

from pyplanner.domains.domain import FileDomain
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.goals import describe_goal
from support.domains import WAREHOUSE, folder, run, warehouse_copy, written
from support.model_server import ScriptedServer

DOMAIN = FileDomain(WAREHOUSE)
GRIPPER = """(define (domain gripper)
  (:predicates (room ?r) (ball ?b) (at-robby ?r) (at ?b ?r) (free ?g) (carry ?b ?g) (lamp-on ?r))
  (:action move :parameters (?a ?b) :precondition (and (room ?b) (at-robby ?a))
    :effect (and (at-robby ?b) (not (at-robby ?a))))
  (:action pick :parameters (?o ?r ?g) :precondition (and (at ?o ?r) (at-robby ?r) (free ?g))
    :effect (and (carry ?o ?g) (not (at ?o ?r)) (not (free ?g))))
  (:action drop :parameters (?o ?r ?g) :precondition (and (carry ?o ?g) (at-robby ?r))
    :effect (and (at ?o ?r) (free ?g) (not (carry ?o ?g))))
  (:action turn-on :parameters (?r) :precondition (at-robby ?r) :effect (lamp-on ?r))
  (:action turn-off :parameters (?r) :precondition (at-robby ?r) :effect (not (lamp-on ?r))))"""
ROOMS = """(define (problem p) (:domain gripper) (:objects rooma RoomB ball_01 left right)
  (:init (room rooma) (room roomb) (at-robby rooma) (at ball_01 rooma) (free left) (free right)))"""


def read(sentence, domain=DOMAIN, **more):
    return domain.reader.read(sentence, domain.initial_state(), **more)


@pytest.mark.parametrize(
    ("sentence", "goal"),
    [
        ("Please take Box_1 to the loading bay.", "(box_at box1 dock)"),
        ("robot, could you bring parcel number two to the lab?", "(box_at box2 lab)"),
        ("move boxes 1 and 3 to the dock", "(box_at box1 dock) and (box_at box3 dock)"),
        ("take box 1 to the dock and box 2 to the lab", "(box_at box1 dock) and (box_at box2 lab)"),
        ("bring all the crates to the dock", "(forall (?box - box) (box_at ?box dock))"),
        ("take a box to the aisle", "(exists (?box - box) (box_at ?box aisle))"),
        ("take the box in packing to the lab", "(box_at box3 lab)"),
        ("take box 1 from the shelves to the dock", "(box_at box1 dock)"),
        ("box 1 is at the shelves. Take it to the dock", "(box_at box1 dock)"),
        (
            "pick up box 3 and take it to the lab",
            "(carrying forklift box3); then (box_at box3 lab)",
        ),
        ("visit the lab and the dock", "(robot_at forklift lab); then (robot_at forklift dock)"),
        ("drive the forklift to the racks", "(robot_at forklift shelves)"),
        ("scan box 1", "(scanned box1)"),
        ("make sure that box 3 is scanned", "(scanned box3)"),
        ("box 1 must not be at the shelves", "(not (box_at box1 shelves))"),
        ("ship box 2", "(scanned box2) and (box_at box2 dock)"),
        ("(AND (box_at BOX1 dock) (scanned box1))", "(box_at box1 dock) and (scanned box1)"),
    ],
)
def test_a_sentence_gives_its_goal(sentence, goal):
    assert describe_goal(read(sentence).goal) == goal


@pytest.mark.parametrize(
    ("sentence", "goal"),
    [
        ("carry ball 1 to room b", "(at ball_01 RoomB)"),
        ("go to room b", "(at-robby RoomB)"),
        ("turn on room a", "(lamp-on rooma)"),
        ("switch room a off", "(not (lamp-on rooma))"),
        ("pick up the ball with left", "(carry ball_01 left)"),
    ],
)
def test_a_domains_own_names_are_enough(tmp_path, sentence, goal):
    assert describe_goal(read(sentence, FileDomain(folder(tmp_path, GRIPPER, ROOMS))).goal) == goal


@pytest.mark.parametrize(
    "sentence",
    [
        "take the box to the dock",
        "take box 9 to the dock",
        "take two boxes to the dock",
        "take box 1 to the dock in ten minutes",
        "take box 1 to the dock or the lab",
        "take box 1 to the dock through packing",
        "take box 1 from the lab to the dock",
        "take all boxes except the heavy one to the dock",
        "if box 1 is scanned, take it to the dock",
        "before you scan box 1, go to the dock",
        "box 1 is in the lab. Take it to the dock",
        "take box 1 to the dock and paint it",
        "take box 1 to the dock and never hurry",
        "scan the lab",
        "take it to the dock",
        "never enter the lab",
        "move",
        "?",
    ],
)
def test_what_is_not_accounted_for_is_a_question(sentence):
    with pytest.raises(PlannerError) as raised:
        read(sentence)
    assert raised.value.code.outcome is Outcome.NEEDS_CLARIFICATION


@pytest.mark.parametrize(
    ("prohibition", "absent"),
    [
        ("without entering the lab", "lab"),
        (", avoid the lab", "lab"),
        ("but don't go through the lab", "lab"),
        (". The robot must not enter the lab", "lab"),
        (", and do not touch box 1", "box1"),
        (". Leave box 1 and box 3 alone", "box3"),
        ("but not box 1", "box1"),
        (", but never bring boxes into the lab", "lab"),
        (". Do not carry any box through the lab", "lab"),
    ],
)
def test_a_prohibition_holds(prohibition, absent):
    result = run(f"take a box from the shelves to the dock {prohibition}")
    assert result.success, result.message
    assert not any(absent in step for step in written(result))


@pytest.mark.parametrize("answer", ["box2", "the box 2", "2"])
def test_an_answer_picks_among_the_choices(answer):
    assert describe_goal(read("scan the box", answer=answer).goal) == "(scanned box2)"


def test_a_request_in_place_of_an_unclear_one_keeps_its_prohibitions():
    reading = read("teleport box 1 off, and never enter the lab", answer="take box 1 to the dock")
    assert describe_goal(reading.goal) == "(box_at box1 dock)"
    assert [one.words for one in reading.constraints] == ["never enter the lab"]


def test_words_in_the_yaml_add_to_the_names(tmp_path):
    (warehouse_copy(tmp_path) / "domain.yaml").write_text("words:\n  Scan: beep, register")
    assert describe_goal(read("register box 3", FileDomain(tmp_path)).goal) == "(scanned box3)"


def read_by_model(sentence, *arguments, **fields):
    fact = {"predicate": "box_at", "arguments": list(arguments), "holds": True}
    with ScriptedServer({"goal": [fact], "never": []}) as server:
        result = run(sentence, values={"provider": "ollama", "host": server.url}, **fields)
        return result, server.requests[0].body["format"]


def test_a_model_reads_the_rest_under_a_schema_of_the_domains_names():
    result, schema = read_by_model("teleport box 1 to the dock", "box1", "dock")
    fields = schema["properties"]["goal"]["items"]["properties"]
    assert "robot_at" in fields["predicate"]["enum"]
    assert "packing" in fields["arguments"]["items"]["enum"]
    assert (result.outcome, result.metrics.extra["read_by"]) == (Outcome.SUCCESS, "model")


def test_a_models_goal_that_the_words_do_not_back_is_asked_about():
    result, _ = read_by_model("get the first one out of here", "box1", "dock")
    assert (result.message, result.steps) == ("Do you want (box_at box1 dock)?", ())
    assert read_by_model("get the first one out of here", "box1", "dock", answer="yes")[0].success


def test_a_models_goal_of_the_wrong_types_is_no_goal():
    result, _ = read_by_model("teleport box 1 to the dock", "dock", "box1")
    assert (result.error_code, result.goal) == (ErrorCode.NOT_UNDERSTOOD, ())


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Is box 1 at the shelves?", "Yes"),
        ("is box 1 scanned", "No"),
        ("where is box 3?", "Observed that (box_at box3 packing)"),
    ],
)
def test_a_question_is_answered_from_the_facts(question, said):
    result = run(question)
    assert (result.outcome, result.steps) == (Outcome.ANSWERED, ())
    assert result.message.startswith(said)


def test_a_negated_state_that_is_wished_and_holds_is_a_success():
    result = run("make sure that box 1 is not scanned")
    assert (result.outcome, result.steps) == (Outcome.SUCCESS, ())

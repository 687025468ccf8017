import json

import jsonschema
import pytest

from pyplanner.core.model import Reply
from pyplanner.core.request import TaskRequest
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.language.fallback import reply_for
from pyplanner_app.local import LocalSystem
from support.model_server import ScriptedServer
from support.reading import room
from support.talking import goal, question, read

APPLE_IN_SINK = {"predicate": "in", "object": "Apple", "target": "SinkBasin"}
COOLED = {"predicate": "cooled", "object": "Apple"}


class Scripted:
    """A model that gives one goal, and keeps the schemas that it was given."""

    provider = name = "scripted"

    def __init__(self, *records):
        self.text, self.schemas = reply_for(records), []

    def chat(self, messages, *, deadline, schema=None, max_tokens=None):
        jsonschema.validate(json.loads(self.text), schema)
        self.schemas.append(schema)
        self.messages = messages
        return Reply(self.text)


def test_the_model_reads_only_what_is_left_and_may_name_any_type():
    model = Scripted(COOLED, APPLE_IN_SINK)
    assert read("um put the the apple in the fridge", model=model).source == "tolerant"
    assert not model.schemas
    reading = read("a cold apple deserves a trip to the sink", model=model)
    assert (reading.source, len(reading.goal)) == ("model", 2)
    fields = model.schemas[0]["properties"]["goal"]["items"]["properties"]
    assert set(room().by_type) <= set(fields["object"]["enum"])


def test_the_model_is_told_each_predicate_and_need_write_no_default():
    model = Scripted(APPLE_IN_SINK | {"count": 1, "negated": False})
    read("put the apple in the sink", settings={"grammar": False}, model=model)
    assert json.loads(model.text) == {"goal": [APPLE_IN_SINK]}
    fields = model.schemas[0]["properties"]["goal"]["items"]["properties"]
    assert ", ".join(fields["predicate"]["enum"]) in model.messages[0].content


def test_with_the_grammar_off_the_model_reads_all():
    off, sentence = {"grammar": False}, "put the apple in the sink"
    assert read(sentence, settings=off, model=Scripted(APPLE_IN_SINK)).source == "model"
    assert question(sentence, settings=off).code is ErrorCode.NOT_UNDERSTOOD


def test_the_sentences_own_constraints_bind_the_models_goal():
    sentence = "The apple deserves a trip to the sink. Do not open the fridge."
    (constraint,) = read(sentence, model=Scripted(APPLE_IN_SINK)).constraints
    assert "open the fridge" in constraint.words


@pytest.mark.parametrize(
    ("sentence", "records"),
    [
        ("blorp snazzle wug", [APPLE_IN_SINK]),
        ("my cousin yeeted an apple into the sink", [APPLE_IN_SINK]),
        ("a cold apple deserves a trip to the sink", [APPLE_IN_SINK]),
        ("an apple deserves a trip to the sink", [COOLED, APPLE_IN_SINK]),
        ("two apples deserve a trip to the sink, please", [APPLE_IN_SINK]),
        ("the egg deserves a trip to the sink", [APPLE_IN_SINK]),
        ("please yeet the apple into the sink unless it rains", [APPLE_IN_SINK]),
        ("please yeet the apple and the egg into the sink", [APPLE_IN_SINK]),
    ],
)
def test_a_goal_that_the_words_do_not_bear_out_needs_confirming(sentence, records):
    model = Scripted(*records)
    assert question(sentence, model=model).choices == ("yes",)
    assert goal(sentence, model=model, answer="yes").endswith("in a sink basin")


def test_a_goal_that_makes_no_sense_leaves_the_question():
    error = question("please yeet it", model=Scripted({"predicate": "sliced", "object": "Fridge"}))
    assert error.code is ErrorCode.NOT_UNDERSTOOD and error.choices != ("yes",)


def put(thing, place, **fields):
    return {"predicate": "in", "object": thing, "target": place, **fields}


@pytest.mark.parametrize(
    ("sentence", "records"),
    [
        ("Target: apple. Action: relocation. Final position: the sink.", [APPLE_IN_SINK]),
        ("my experiment hinges on there being a frosty apple in the sink", [COOLED, APPLE_IN_SINK]),
        (
            "The apple should pass through my hands and yours on its way to the sink.",
            [APPLE_IN_SINK],
        ),
        ("If the fridge is closed, yeet the apple into the sink.", [APPLE_IN_SINK]),
    ],
)
def test_a_goal_that_the_words_bear_out_is_acted_on(sentence, records):
    assert goal(sentence, model=Scripted(*records)).endswith("in a sink basin")


@pytest.mark.parametrize(
    ("sentence", "records"),
    [
        ("yeet the apple into the sink", [put("Apple", "SinkBasin", negated=True)]),
        ("yeet the apple into the sink", [{"predicate": "broken", "object": "Egg"}]),
        ("yeet the apple into the sink", [{"predicate": "held", "object": "Apple"}]),
        ("yeet the apple onto the ottoman", [put("Apple", "CounterTop")]),
        ("yeet half of the apple into the sink", [APPLE_IN_SINK]),
        ("yeet the apple and a pretzel into the sink", [APPLE_IN_SINK]),
        ("yeet the apple from the fridge into the sink", [APPLE_IN_SINK]),
        ("yeet the apple from the sink", [APPLE_IN_SINK]),
        ("in ten minutes, yeet the apple into the sink", [APPLE_IN_SINK]),
        ("if the fridge is open, yeet the apple into the sink", [APPLE_IN_SINK]),
        ("yeet all the stale apples into the sink", [put("Apple", "SinkBasin", every=True)]),
        ("yeet a fork into every drawer", [put("Fork", "Drawer")]),
        (
            "yeet the apple into the sink and the mug into the fridge",
            [put("Apple", "Fridge"), put("Mug", "SinkBasin")],
        ),
        ("yeet the cup into the bowl", [put("Bowl", "Cup")]),
        ("I will yeet the apple into the sink myself", [APPLE_IN_SINK]),
    ],
)
def test_a_weaker_or_another_goal_is_not_acted_on(sentence, records):
    assert question(sentence, model=Scripted(*records)).code.outcome.name in (
        "NEEDS_CLARIFICATION",
        "INFEASIBLE",
    )


def test_words_that_pick_out_an_object_narrow_the_models_goal():
    model = Scripted(put("Cup", "SinkBasin"))
    (key,) = read("yeet the cup from the cabinet into the sink", model=model).goal[0].subject.ids
    assert [one.object_type for one in room().parents(room().by_id[key])] == ["Cabinet"]


@pytest.mark.parametrize(
    "sentence", ["put a banana in the sink", "in ten minutes, open the fridge"]
)
def test_a_plain_request_that_cannot_be_honoured_is_not_sent(sentence):
    model = Scripted(APPLE_IN_SINK)
    question(sentence, model=model)
    assert not model.schemas


def test_a_yes_confirms_only_the_goal_that_was_shown():
    egg, apple = reply_for([put("Egg", "SinkBasin")]), reply_for([APPLE_IN_SINK])
    with (
        ScriptedServer(apple, egg, egg) as server,
        LocalSystem({"provider": "openai", "host": server.url, "model": "scripted"}) as system,
    ):
        lines = ("blorp snazzle wug", "yes", "yes please")
        first, second, third = (system.run(TaskRequest(line)) for line in lines)
    assert "apple" in first.message and "egg" in second.message and not second.steps
    assert third.success and "egg" in third.message


def test_an_answer_that_is_cut_off_leaves_the_question():
    class Endless(Scripted):
        def chat(self, *_, **__):
            raise PlannerError(ErrorCode.MODEL_CUT_OFF, "The answer was cut off.")

    assert question("yeet the apple", model=Endless()).code is ErrorCode.NOT_UNDERSTOOD

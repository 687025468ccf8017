import json

import jsonschema
import pytest

from pyplanner.core.model import Reply
from pyplanner.errors import ErrorCode
from pyplanner.household.language.fallback import reply_for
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
        return Reply(self.text)


def test_the_model_reads_only_what_is_left_and_may_name_any_type():
    model = Scripted(COOLED, APPLE_IN_SINK)
    assert read("um put the the apple in the fridge", model=model).source == "tolerant"
    assert not model.schemas
    reading = read("a cold apple deserves a trip to the sink", model=model)
    assert (reading.source, len(reading.goal)) == ("model", 2)
    fields = model.schemas[0]["properties"]["goal"]["items"]["properties"]
    assert set(room().by_type) <= set(fields["object"]["enum"])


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

"""The three official clients against a real Ollama server.

scripts/model-server --model HuggingFaceTB/SmolLM2-135M-Instruct -- scripts/test
"""

import json
import os
import threading

import pytest

import pyplanner
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.models import AnswerError, Message, ModelSettings, connect
from support.model_environment import no_stored_keys  # noqa: F401

HOST = os.environ.get("PYPLANNER_MODEL_SERVER", "")
MODEL = "smollm2-135m"
QUESTION = [Message("system", "Answer in one word."), Message("user", "Is ice hot or cold?")]
ESSAY = [Message("user", "Write a long story about a robot.")]
SCHEMA = {
    "type": "object",
    "properties": {"ice": {"type": "string", "enum": ["hot", "cold"]}},
    "required": ["ice"],
    "additionalProperties": False,
}

pytestmark = pytest.mark.skipif(not HOST, reason="run the tests under scripts/model-server")
every_client = pytest.mark.parametrize("provider", ["ollama", "openai", "anthropic"])


def model(provider, name=MODEL, **settings):
    return connect(ModelSettings(provider=provider, host=HOST, model=name, **settings))


def failure(call, *arguments, **options):
    with pytest.raises(PlannerError) as raised:
        call(*arguments, **options)
    return raised.value


def test_the_three_clients_get_the_same_answer_and_counts():
    backends = (
        pyplanner.LLMBackend(provider, MODEL, HOST, temperature=0)
        for provider in ("ollama", "openai", "anthropic")
    )
    question = []
    for country, capital in (("Italy", "Rome"), ("Spain", "Madrid"), ("Japan", "Tokyo")):
        question.append({"role": "user", "content": f"Capital of {country}?"})
        question.append({"role": "assistant", "content": capital})
    question.append({"role": "user", "content": "Capital of France?"})
    texts, read, written = zip(*(b.chat(question, max_tokens=60) for b in backends), strict=True)
    assert all("Paris" in text for text in texts)
    assert len(set(read)) == 1 and read[0] > 10
    assert all(0 < count < 60 for count in written)


@pytest.mark.parametrize("provider", ["ollama", "openai"])
def test_a_schema_constrains_the_answer(provider):
    reply = model(provider).chat(QUESTION, schema=SCHEMA, max_tokens=40)
    assert json.loads(reply.text) in ({"ice": "hot"}, {"ice": "cold"})


def test_a_schema_that_the_route_ignores_is_still_enforced():
    secret = {**SCHEMA, "properties": {"ice": {"type": "integer", "minimum": 10**30}}}
    error = failure(model("anthropic").chat, QUESTION, schema=secret, max_tokens=30)
    assert error.code in (ErrorCode.MODEL_UNREADABLE, ErrorCode.MODEL_CUT_OFF)


@every_client
def test_cut_off_output_is_an_error_that_keeps_its_cost(provider):
    error = failure(model(provider).chat, ESSAY, max_tokens=4)
    assert isinstance(error, AnswerError)
    assert (error.code, error.reply.output_tokens) == (ErrorCode.MODEL_CUT_OFF, 4)


@every_client
def test_a_missing_model(provider):
    assert failure(model(provider, "absent").chat, QUESTION).code is ErrorCode.MODEL_NOT_FOUND


def test_a_prompt_that_the_estimate_lets_through_is_refused_by_the_server_and_not_cut():
    rare = [Message("user", "\U0001f9ff" * 2500)]  # Several tokens each.
    error = failure(model("ollama").chat, rare, max_tokens=4)
    assert error.code is ErrorCode.MODEL_PROMPT_TOO_LONG


@every_client
def test_a_cancel_ends_the_call_and_the_server_answers_the_next(provider):
    deadline = Deadline(120)
    threading.Timer(0.2, deadline.cancel).start()
    endless = {"type": "array", "items": {"type": "integer"}, "minItems": 900}
    error = failure(model(provider).chat, ESSAY, deadline=deadline, schema=endless, max_tokens=2000)
    assert error.code is ErrorCode.CANCELED
    assert model("ollama").chat(QUESTION, schema=SCHEMA, max_tokens=40).output_tokens


@pytest.mark.parametrize("provider", ["ollama", "openai"])
def test_a_real_server_takes_a_methods_schema_and_writes_known_actions(provider):
    planner = pyplanner.react(HOST, MODEL, provider, max_steps=1, reasoning_chars=80, strict=True)
    steps, metrics = planner.generate_plan("open the fridge", "", ["Fridge"])
    assert all(step["action"] in pyplanner.ROBOT_ACTIONS for step in steps)
    assert (metrics.llm_calls, len(metrics.extra["thoughts"])) == (1, 1)

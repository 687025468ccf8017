"""Every fault, through each real client, against a scripted server."""

import base64
import json
import logging
import threading
import time
from email.utils import formatdate

import pytest

from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.models import Image, Message, ModelSettings, chat, connect
from support.model_environment import no_stored_keys  # noqa: F401
from support.model_server import Answer, Drop, Fault, Hang, ScriptedServer, closed_url

CLIENTS = ("ollama", "openai", "anthropic")
KEY = "test-key-0123456789"
HELLO = [Message("system", "Be brief."), Message("user", "Hello")]
SCHEMA = {
    "type": "object",
    "properties": {"thing": {"type": "string", "enum": ["Mug", "CoffeeMachine"]}},
    "required": ["thing"],
    "additionalProperties": False,
}
each_client = pytest.mark.parametrize("provider", CLIENTS)


@pytest.fixture(autouse=True)
def short_backoff(monkeypatch):
    monkeypatch.setattr(chat, "FIRST_BACKOFF_S", 0.01)


def model_at(url, provider, **settings):
    return connect(ModelSettings(provider=provider, host=url, model="tiny", **settings), KEY)


def failure(model, messages=HELLO, **options):
    with pytest.raises(PlannerError) as caught:
        model.chat(messages, **options)
    return caught.value


@pytest.mark.parametrize(
    ("provider", "path"),
    [
        ("ollama", "/api/chat"),
        ("openai", "/v1/chat/completions"),
        ("anthropic", "/v1/messages"),
        ("gemini", "/v1/chat/completions"),
        ("deepseek", "/v1/chat/completions"),
    ],
)
def test_text_and_the_servers_token_counts(provider, path):
    with ScriptedServer(Answer("<think>hm</think>Hi", input_tokens=31, output_tokens=5)) as server:
        reply = model_at(server.url, provider).chat(HELLO)
    assert (reply.text, reply.input_tokens, reply.output_tokens) == ("Hi", 31, 5)
    assert reply.seconds > 0 and not reply.cached
    (request,) = server.requests
    assert request.path == path
    assert request.prompt.split() == ["Be", "brief.", "Hello"]
    assert KEY in request.headers.get("x-api-key", "") + request.headers.get("authorization", "")


@each_client
def test_images_are_sent(provider):
    picture = Image(b"\x89PNG pixels", "image/png")
    with ScriptedServer("A mug") as server:
        model_at(server.url, provider).chat([Message("user", "What?", (picture,))])
    assert base64.b64encode(picture.data).decode() in json.dumps(server.requests[0].body)


@each_client
def test_a_schema_is_sent_and_the_answer_is_validated(provider):
    with ScriptedServer('Sure! ```json\n{"Thing": "coffee_machine"}\n```', {"thing": "Cat"}) as s:
        model = model_at(s.url, provider)
        assert json.loads(model.chat(HELLO, schema=SCHEMA).text) == {"thing": "CoffeeMachine"}
        error = failure(model, schema=SCHEMA)
    field = {"ollama": "format", "openai": "response_format", "anthropic": "output_config"}
    assert "CoffeeMachine" in json.dumps(s.requests[0].body[field[provider]])
    assert error.code is ErrorCode.MODEL_UNREADABLE
    assert "'Cat' is not one of" in error.message


@pytest.mark.parametrize("provider", ["anthropic", "deepseek"])
def test_a_schema_that_may_be_ignored_is_also_in_the_prompt(provider):
    with ScriptedServer({"thing": "Mug"}) as server:
        model_at(server.url, provider).chat(HELLO, schema=SCHEMA)
    assert '["Mug","CoffeeMachine"]' in server.requests[0].prompt


def test_schema_support_is_given_up_by_stages_and_remembered():
    refusal = Fault(400, "response_format is not supported")
    with ScriptedServer(refusal, refusal, {"thing": "Mug"}) as server:
        model = model_at(server.url, "openai")
        model.chat(HELLO, schema=SCHEMA)
        model.chat(HELLO, schema=SCHEMA)
    formats = [r.body.get("response_format", {}).get("type") for r in server.requests]
    assert formats == ["json_schema", "json_object", None, None]


def test_strict_mode_is_asked_for_only_where_openai_takes_it():
    with ScriptedServer({"thing": "Mug"}) as server:
        for schema in (SCHEMA, {**SCHEMA, "required": []}):
            model_at(server.url, "openai").chat(HELLO, schema=schema)
    strict = [r.body["response_format"]["json_schema"]["strict"] for r in server.requests]
    assert strict == [True, False]


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_refused_temperature_is_left_out(provider):
    with ScriptedServer(Fault(400, "`temperature` is deprecated for this model"), "Hi") as server:
        assert model_at(server.url, provider, model_retries=0).chat(HELLO).text == "Hi"
    assert ["temperature" in r.body for r in server.requests] == [True, False]


def test_the_output_cap_takes_the_name_that_the_server_wants():
    said = "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
    with ScriptedServer(Fault(400, said), "Hi") as server:
        model_at(server.url, "openai").chat(HELLO, max_tokens=50)
    first, second = (r.body for r in server.requests)
    assert (first["max_tokens"], second["max_completion_tokens"]) == (50, 50)
    assert "max_tokens" not in second


def test_ollama_gets_caps_threads_and_a_window_that_fits():
    with ScriptedServer("Hi") as server:
        model = model_at(server.url, "ollama", model_threads=1)
        model.chat(HELLO, max_tokens=50)
        model.chat([Message("user", "word " * 6000)], max_tokens=50)
    short, long = (r.body for r in server.requests)
    assert short["options"] == dict(num_predict=50, num_ctx=4096, num_thread=1, temperature=0)  # noqa: C408
    assert (short["truncate"], short["think"]) == (False, False)
    assert long["options"]["num_ctx"] == 8192


@each_client
@pytest.mark.parametrize(
    ("item", "code", "remedy"),
    [
        (Fault(404, "model 'tiny' not found"), "MODEL_NOT_FOUND", "tiny"),
        (Fault(401, f"Incorrect API key provided: {KEY}"), "MODEL_BAD_KEY", "MODEL_API_KEY"),
        (Fault(400, "API key not valid"), "MODEL_BAD_KEY", "apikey.txt"),
        (Fault(429, "insufficient_quota"), "MODEL_RATE_LIMIT", "Add credit"),
        (Fault(402, "Insufficient Balance"), "MODEL_RATE_LIMIT", "Add credit"),
        (Fault(400, "Your credit balance is too low"), "MODEL_RATE_LIMIT", "Add credit"),
        (Fault(429, headers={"Retry-After": "3600"}), "MODEL_RATE_LIMIT", "in 3600 s"),
        (Fault(400, "maximum context length is 8"), "MODEL_PROMPT_TOO_LONG", "Shorten"),
        (Fault(400, "images are not supported"), "MODEL_BAD_REQUEST", "images are not"),
        (Fault(200, body="<html>a web page</html>"), "MODEL_UNREACHABLE", "Check provider"),
        (Fault(200, body="{}"), "MODEL_UNREACHABLE", "Check provider"),
        (Fault(404, body="404 page not found"), "MODEL_UNREACHABLE", "Check host"),
        (Fault(405, body="<html>No such model railway</html>"), "MODEL_UNREACHABLE", "Check host"),
        (Fault(404, "No endpoints found for tiny"), "MODEL_NOT_FOUND", "Set model (--model)"),
        (Fault(400, "The model has been decommissioned"), "MODEL_NOT_FOUND", "Set model"),
        (Answer('{"thing": "Mu', stop="length"), "MODEL_CUT_OFF", "max_tokens"),
    ],
)
def test_a_lasting_fault_has_its_own_code_and_is_not_retried(provider, item, code, remedy, caplog):
    with ScriptedServer(item) as server, caplog.at_level(logging.INFO):
        model = model_at(server.url, provider)
        error = failure(model, schema=SCHEMA)
    assert (error.code.name, len(server.requests)) == (code, 1)
    assert remedy in error.message
    assert KEY not in f"{error!r} {error.__context__!r} {model!r} {caplog.text}"


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_refusal_is_not_retried(provider):
    with ScriptedServer(Answer("No.", stop="refusal")) as server:
        error = failure(model_at(server.url, provider))
    assert (error.code.name, len(server.requests)) == ("MODEL_REFUSAL", 1)


@each_client
def test_an_unusable_answer_keeps_its_cost(provider):
    with ScriptedServer(Answer("abc", stop="length", output_tokens=99)) as server:
        reply = failure(model_at(server.url, provider)).reply
    assert (reply.text, reply.output_tokens) == ("abc", 99)


@each_client
def test_a_server_that_is_down(provider):
    url = closed_url()
    error = failure(model_at(url, provider))
    assert error.code is ErrorCode.MODEL_UNREACHABLE
    assert url in error.message


@each_client
def test_passing_faults_are_retried_a_bounded_number_of_times(provider):
    with ScriptedServer(Fault(529), Drop(), Fault(429), "Hi", Fault(503)) as server:
        model = model_at(server.url, provider, model_retries=3)
        assert model.chat(HELLO).text == "Hi"
        assert failure(model).code is ErrorCode.MODEL_UNREACHABLE
    assert len(server.requests) == 8


@each_client
def test_retry_after_is_honoured(provider):
    with ScriptedServer(Fault(429, headers={"Retry-After": "0.25"}), "Hi") as server:
        model_at(server.url, provider).chat(HELLO)
    assert server.requests[1].at_s - server.requests[0].at_s >= 0.25


def test_a_retry_date_past_the_deadline_fails_at_once():
    later = {"Retry-After": formatdate(time.time() + 120, usegmt=True)}
    with ScriptedServer(Fault(429, headers=later)) as server:
        error = failure(model_at(server.url, "openai"), deadline=Deadline(60))
    assert (error.code, len(server.requests)) == (ErrorCode.MODEL_RATE_LIMIT, 1)


def test_an_error_inside_a_200():
    body = json.dumps({"error": {"code": 402, "message": "Insufficient credits"}})
    with ScriptedServer(Fault(200, body=body)) as server:
        assert failure(model_at(server.url, "openai")).code is ErrorCode.MODEL_RATE_LIMIT


@each_client
@pytest.mark.parametrize("item", [Hang(), Fault(503, headers={"Retry-After": "50"})])
def test_cancel_ends_a_call_or_its_backoff_and_closes_the_connection(provider, item):
    deadline = Deadline(120)
    with ScriptedServer(item) as server:
        threading.Thread(target=lambda: server.asked.wait(60) and deadline.cancel()).start()
        error = failure(model_at(server.url, provider), deadline=deadline)
        assert time.monotonic() - server.requests[0].at_s < 5
        assert not isinstance(item, Hang) or server.hung_up.wait(5)
    assert (error.code, len(server.requests)) == (ErrorCode.CANCELED, 1)


def test_the_calls_own_limit_is_told_from_the_tasks():
    with ScriptedServer(Hang()) as server:
        own = failure(model_at(server.url, "ollama", model_timeout_s=0.1))
        task = failure(model_at(server.url, "ollama"), deadline=Deadline(0.1))
    assert (own.code, task.code) == (ErrorCode.MODEL_TIMEOUT, ErrorCode.TIMEOUT)


@each_client
def test_an_overlong_prompt_is_never_sent(provider):
    with ScriptedServer("Hi") as server:
        model = model_at(server.url, provider, context_tokens=1000)
        error = failure(model, [Message("user", "word " * 1000)])
    assert (error.code, server.requests) == (ErrorCode.MODEL_PROMPT_TOO_LONG, [])


def test_a_prompt_that_the_server_shortened_silently_is_caught():
    with ScriptedServer(Answer("Hi", input_tokens=2048)) as server:
        error = failure(model_at(server.url, "openai"), [Message("user", "word " * 5000)])
    assert error.code is ErrorCode.MODEL_PROMPT_TOO_LONG


@each_client
def test_a_key_does_not_follow_a_redirect(provider):
    with ScriptedServer("Hi") as other:
        moved = Fault(307, headers={"Location": f"{other.url}/v1/messages"})
        with ScriptedServer(moved) as server:
            error = failure(model_at(server.url, provider))
    assert (error.code, other.requests) == (ErrorCode.MODEL_UNREACHABLE, [])


@each_client
def test_no_sdk_adds_a_secret_from_the_environment(provider, monkeypatch):
    for name in ("OLLAMA_API_KEY", "OPENAI_API_KEY", "ANTHROPIC_API_KEY", "MODEL_API_KEY"):
        monkeypatch.setenv(name, "secret")
    for name in ("OPENAI_ORG_ID", "OPENAI_ADMIN_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, "secret")
    for name in ("OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, "X-Gateway-Key: secret")
    with ScriptedServer("Hi") as server:
        connect(ModelSettings(provider=provider, host=server.url, stored_keys=False)).chat(HELLO)
    assert "secret" not in str(server.requests)

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import pyplanner
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.models import Message, ModelSettings, connect
from pyplanner.models.providers import PROVIDERS, locate
from support.model_environment import no_stored_keys  # noqa: F401
from support.model_server import Answer, Fault, ScriptedServer

PLAN = ["Navigate Apple", "Grab Apple", "Navigate Fridge", "Open Fridge", "Place Apple in Fridge"]
TEXT = json.dumps({"steps": PLAN})
ACTIONS = [step.split()[0] for step in PLAN]
INVENTED = '\n\nTask: open the fridge\nPlan:\n{"steps": ["Navigate Fridge", "Open Fridge"]}'
HELLO = [Message("user", "Hello")]
each_client = pytest.mark.parametrize("provider", ["ollama", "openai", "anthropic"])


def plan(provider, *script):
    with ScriptedServer(*script) as server:
        planner = pyplanner.direct(provider=provider, host=server.url, max_revisions=0)
        steps, metrics = planner.generate_plan(
            "put the apple in the fridge", "", ["Apple", "Fridge"]
        )
    return [step["action"] for step in steps], metrics, server


@each_client
@pytest.mark.parametrize(
    "reply",
    [
        Answer("", reasoning=TEXT),
        Answer(f"<think>It is simple. {TEXT}</think>"),
        Answer('{"' + TEXT),
        Answer(f"```json\n{TEXT[:-1]}\n```"),
        Answer(TEXT + "\n  " * 300, stop="length"),
        Answer(TEXT * 3 + TEXT[:30], stop="length"),
        Answer(TEXT + INVENTED),
        Answer("\n".join(PLAN) + INVENTED),
        Answer(f"Scene:\n- Apple\n- Fridge\nTask: put the apple in the fridge\n{TEXT}"),
        Answer(TEXT + INVENTED[:-12], stop="length"),
        Answer(TEXT.replace("Grab Apple", "pick up the apple") + "\n" * 50, stop="length"),
        Answer(TEXT.replace("Place Apple in Fridge", "move apple 1 to fridge 1")),
        Answer(", ".join(f"{n}. {step}" for n, step in enumerate([*PLAN, "done."], 1))),
    ],
    ids=lambda reply: reply.text[-16:],
)
def test_a_whole_plan_is_read_however_it_came(provider, reply):
    actions, metrics, _ = plan(provider, reply)
    assert (actions, metrics.llm_calls) == (ACTIONS, 1), metrics.notes


@pytest.mark.parametrize(
    "reply",
    [
        Answer("", reasoning=TEXT, stop="length"),
        Answer(TEXT[:-1], stop="length"),
        Answer(f"A draft is {TEXT}. But the fridge", stop="length"),
        Answer(f"{TEXT} No, wait, the", stop="length"),
        Answer('{"action": "Navigate", "object": "Apple"}\n{"action": "Gr', stop="length"),
        Answer("1. Navigate Apple\n2. Grab Apple\n", stop="length"),
    ],
    ids=lambda reply: reply.text[-16:],
)
def test_a_reply_that_was_cut_before_its_end_gives_no_plan(reply):
    actions, metrics, _ = plan("openai", reply)
    assert (actions, metrics.extra["error_code"]) == ([], "MODEL_CUT_OFF")


@each_client
def test_an_empty_reply_is_asked_for_again_and_is_no_latency(provider):
    actions, metrics, server = plan(provider, Answer("", reasoning="Hmm."), TEXT)
    waited_s = server.requests[1].at_s - server.requests[0].at_s
    assert (actions, metrics.llm_calls) == (ACTIONS, 1)
    assert 0 < metrics.latency_s < waited_s


def test_a_call_that_fails_is_no_latency_either():
    actions, metrics, server = plan("openai", Fault(503))
    assert (actions, metrics.llm_calls) == ([], 0)
    assert 0 < metrics.latency_s < server.requests[-1].at_s - server.requests[0].at_s


def test_replies_that_stay_empty_are_the_servers_fault_and_are_not_cached(tmp_path):
    with ScriptedServer("", "Hi") as server:
        model = connect(ModelSettings(host=server.url, model_retries=0, cache_dir=str(tmp_path)))
        with pytest.raises(PlannerError, match="empty replies") as caught:
            model.chat(HELLO)
        assert (caught.value.code, model.chat(HELLO).text) == (ErrorCode.MODEL_UNREACHABLE, "Hi")


@pytest.mark.parametrize("path", ["/api", "/api/", "/api/generate", "/v1"])
def test_an_ollama_host_may_end_in_a_route(path):
    assert locate("ollama", f"http://robot:8000{path}", "").url == "http://robot:8000"


def test_a_missing_model_names_the_setting_that_chose_it(monkeypatch):
    monkeypatch.setenv("MODEL_NAME", "gpt-4o")
    with ScriptedServer(Fault(404, "The model does not exist")) as server:
        settings = ModelSettings(provider="openai", host=server.url)
        for primary, setting in ((True, "MODEL_NAME"), (False, "verifier_model")):
            with pytest.raises(PlannerError, match=f"Set {setting} to"):
                connect(settings, primary=primary).chat(HELLO)
    assert server.requests[0].body["model"] == "gpt-4o"


def test_no_listed_model_is_one_that_its_client_calls_deprecated():
    import anthropic
    import openai

    current, _, deprecated = (
        Path(openai.__file__).with_name("types").joinpath("shared", "chat_model.py").read_text()
    ).partition("Deprecated values")
    for name in PROVIDERS["openai"].models:
        assert f'"{name}"' in current
        assert f'"{name}"' not in deprecated
    types = Path(anthropic.__file__).with_name("types").joinpath("model.py").read_text()
    assert all(f'"{name}"' in types for name in PROVIDERS["anthropic"].models)


def test_calls_at_once_all_get_through_a_server_that_takes_one_at_a_time():
    busy = threading.Lock()

    def limited(_):
        if not busy.acquire(blocking=False):
            return Fault(429, headers={"Retry-After": "0.3"})
        time.sleep(0.05)
        busy.release()
        return "Hi"

    with ScriptedServer(limited) as server, ThreadPoolExecutor(6) as pool:
        model = connect(ModelSettings(host=server.url))
        assert list(pool.map(lambda _: model.chat(HELLO).text, range(6))) == ["Hi"] * 6


def test_requests_per_minute_spaces_calls_from_all_threads():
    with ScriptedServer("Hi") as server, ThreadPoolExecutor(4) as pool:
        model = connect(ModelSettings(host=server.url, requests_per_minute=600))
        model.chat(HELLO)
        started_s = time.monotonic()
        list(pool.map(lambda _: model.chat(HELLO), range(4)))
    assert server.requests[-1].at_s - started_s >= 0.3

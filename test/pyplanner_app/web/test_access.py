"""Host, Origin, token, size limits and keys, against a console and model servers of our own."""

import json

import pytest

from pyplanner.errors import PlannerError
from pyplanner_app.web.access import MAX_BODY_BYTES, MAX_TRACE_BYTES, Access
from support.console import serve
from support.model_environment import VARIABLES
from support.model_server import Fault, ScriptedServer

TOKEN = "a-token-of-some-length"
PLAN = {"steps": ["Navigate Apple", "Grab Apple"]}
STATUS = "/api/simulator/status"


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example"},
        {"host": "127.0.0.1.other.example:8000"},
        {"host": "other.example@127.0.0.1"},
        {"host": "localhost/other"},
        {"host": "localhost:port"},
        {"host": ""},
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_a_request_for_or_from_another_site_is_refused(idle_console, headers):
    assert idle_console.get(STATUS, headers=headers).status_code == 403
    assert idle_console.post("/api/runs", json={"task": "go"}, headers=headers).status_code == 403
    assert idle_console.read(STATUS)["run"] is None


@pytest.mark.parametrize("host", ["localhost:9000", "127.0.0.1", "[::1]:8000"])
def test_loopback_is_served_under_any_port_as_through_a_tunnel(idle_console, host):
    response = idle_console.get("/", headers={"host": host, "origin": f"http://{host}"})
    assert response.status_code == 200
    assert "default-src 'self'" in response.headers["content-security-policy"]


def test_a_form_cannot_pass_for_json(idle_console):
    headers = {"content-type": "text/plain"}
    response = idle_console.post("/api/runs", content='{"task": "go"}', headers=headers)
    assert response.status_code == 422


def test_large_requests_are_refused_with_or_without_a_length(idle_console):
    body = json.dumps({"task": "x" * MAX_BODY_BYTES}).encode()
    headers = {"content-type": "application/json"}
    for content in (body, iter([body[:1000], body[1000:]])):
        assert idle_console.post("/api/runs", content=content, headers=headers).status_code == 413
    assert idle_console.post("/api/replay", content=b" " * (MAX_TRACE_BYTES + 1)).status_code == 413


def test_any_address_but_loopback_gets_a_token():
    assert not any(Access.for_address(bind).token for bind in ("127.0.0.1", "::1", "localhost"))
    exposed = [Access.for_address(bind) for bind in ("0.0.0.0", "::", "", "192.0.2.7", "robot")]
    exposed.append(Access.for_address("127.0.0.1", allowed_hosts="Lab.example, other"))
    assert len({access.token for access in exposed} - {""}) == len(exposed)
    assert exposed[0].knows("192.0.2.7:8000")
    assert not exposed[0].knows("other.example")
    assert exposed[-1].knows("lab.example")
    with pytest.raises(PlannerError, match="at least 16"):
        Access.for_address("0.0.0.0", "short")


def test_with_a_token_nothing_is_served_without_it():
    with serve(access=Access.for_address("127.0.0.1", TOKEN)) as console:
        for path in ("/", "/?token=wrong", "/?token=é", STATUS, "/openapi.json", "/static/main.js"):
            assert console.get(path).status_code == 401
        assert console.get(STATUS, headers={"authorization": "Bearer wrong"}).status_code == 401
        assert console.get(STATUS, headers={"authorization": f"Bearer {TOKEN}"}).status_code == 200
        entry = console.get("/", params={"token": TOKEN})
        assert (entry.headers["location"], "HttpOnly" in entry.headers["set-cookie"]) == ("/", True)
        assert TOKEN not in console.get("/api/agent/audit").raise_for_status().text


@pytest.fixture
def secrets(monkeypatch, tmp_path):
    for name in VARIABLES:
        if name.endswith("_KEY"):
            monkeypatch.setenv(name, f"secret-{name}")
    (tmp_path / "apikey.txt").write_text("secret-in-a-file")


@pytest.mark.usefixtures("secrets")
def test_a_host_that_a_request_names_gets_no_key_of_the_servers():
    with ScriptedServer(PLAN) as own, serve(host=own.url, api_key="secret-flag") as console:
        asked = {"task": "pick up the apple", "plan_only": True, "method": "Direct"}
        router = {"method": "router", "options": {"verifier_backend": "ollama"}}
        variants = [{"provider": p} for p in ("", "openai", "anthropic", "gemini", "deepseek")]
        for variant in (*variants, router):
            with ScriptedServer(PLAN) as named:
                assert console.run(**asked | variant, host=named.url)["outcome"] == "planned"
            assert named.requests
            assert "secret" not in repr(named.requests)
        assert len(named.requests) == 2
        in_options = console.run(**asked, options={"host": named.url})
        assert in_options["error_code"] == "INVALID_REQUEST"
        console.run(**asked)
        assert own.requests[0].headers["authorization"] == "Bearer secret-flag"
        audit = console.get("/api/agent/audit")
        assert audit.json()["model"]["has_key"]
        assert audit.json()["configuration"]["sim"] == "embedded"
        assert "secret" not in audit.text


def test_a_typed_key_serves_one_run_and_is_shown_nowhere(capfd):
    key = "typed-key-123"
    with ScriptedServer(Fault(401, f"bad key {key}")) as model, serve(host=model.url) as console:
        events = console.events(task="make coffee", method="Direct", api_key=key)
        console.run("make coffee", method="Direct")
        shown = [
            json.dumps(events),
            console.post("/api/runs", json={"api_key": [key], "tusk": key}).text,
            *(console.get(path).text for path in ("/api/agent/audit", "/api/runs")),
            console.get(f"/api/runs/{events[0]['run_id']}/trace").text,
        ]
    assert events[-1]["result"]["error_code"] == "MODEL_BAD_KEY"
    assert [r.headers.get("authorization") for r in model.requests] == [f"Bearer {key}", None]
    assert key not in "".join([*shown, *capfd.readouterr()])


def test_the_audit_withholds_a_password_in_the_host():
    with serve(host="http://me:hunter2@127.0.0.1:9") as console:
        assert "hunter2" not in console.get("/api/agent/audit").raise_for_status().text

"""Which key would go where. Nothing here opens a connection."""

from pathlib import Path

import pytest

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.models import ModelSettings, connect
from pyplanner.models.keys import read_key_file, redact, stored_key
from pyplanner.models.providers import locate
from support.model_environment import no_stored_keys  # noqa: F401

ELSEWHERE = "https://models.example"


def key_for(provider, host="", model="", **options):
    return stored_key(locate(provider, host, model, **options), "apikey.txt", **options)


@pytest.mark.parametrize("provider", ["openai", "anthropic", "gemini", "deepseek"])
def test_a_providers_key_goes_to_it_and_to_this_machine_only(provider, monkeypatch):
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", " mine\n")
    assert key_for(provider) == "mine"
    assert key_for(provider, "http://127.0.0.1:4000") == "mine"
    assert key_for(provider, ELSEWHERE) == ""
    assert key_for("ollama") == ""


@pytest.mark.parametrize(
    "host", ["http://api.openai.com/v1", "https://api.openai.com.example", "api.deepseek.com"]
)
def test_addresses_that_are_not_openais(host, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "mine")
    assert key_for("openai", host) == ""


def test_a_base_url_variable_and_its_key_belong_together(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "openai")
    monkeypatch.setenv("OPENAI_BASE_URL", "https://gateway.example/v1")
    assert key_for("openai") == "openai"
    monkeypatch.setenv("MODEL_API_KEY", "shared")
    assert key_for("openai", ELSEWHERE) == "shared"
    assert key_for("anthropic", primary=False) == ""
    monkeypatch.setenv("MODEL_BASE_URL", "https://other.example")
    assert key_for("openai") == "shared"
    assert key_for("openai", ELSEWHERE) == ""


def test_deepseek_and_openrouter_keys_are_not_confused(monkeypatch):
    monkeypatch.setenv("DEEPSEEK_API_KEY", "sk-direct")
    assert key_for("deepseek", model="deepseek/deepseek-v4.1-flash") == ""
    monkeypatch.setenv("DEEPSEEK_API_KEY", "sk-or-routed")
    assert key_for("deepseek", model="deepseek-flash") == ""
    assert key_for("deepseek", model="deepseek/deepseek-v4.1-flash") == "sk-or-routed"
    assert connect(ModelSettings(provider="deepseek")).endpoint.service.name == "OpenRouter"


@pytest.mark.parametrize(
    "content",
    [
        b"abc123",
        b"\xef\xbb\xbfabc123\r\n",
        b"# mine\n\nOPENAI_API_KEY=abc123\nGEMINI_API_KEY=other\nUNRELATED=1\n",
        b'export OPENAI_API_KEY="abc123"  # work\n',
        b"ANTHROPIC_API_KEY=\nopenai: abc123\n",
        b"OpenAI API key = 'abc123'\n",
        "abc123\r\n".encode("utf-16"),
    ],
)
def test_key_files_as_people_save_them(content):
    Path("apikey.txt").write_bytes(content)
    assert key_for("openai") == "abc123"


def test_the_environment_comes_before_the_file(monkeypatch):
    Path("apikey.txt").write_text("from-file")
    monkeypatch.setenv("OPENAI_API_KEY", "from-variable")
    assert key_for("openai") == "from-variable"


def test_bare_keys_go_to_their_issuers():
    Path("apikey.txt").write_text("sk-ant-one\nAIzaTwo\n")
    assert [key_for(p) for p in ("anthropic", "gemini", "openai")] == ["sk-ant-one", "AIzaTwo", ""]


@pytest.mark.parametrize("content", ["secret1\nsecret2\n", "\nmy secret is this\n"])
def test_an_unclear_file_names_the_line_but_not_its_text(content):
    Path("apikey.txt").write_text(content)
    with pytest.raises(PlannerError, match=r"apikey\.txt, line 2") as caught:
        read_key_file("apikey.txt")
    assert "secret" not in caught.value.message


@pytest.mark.parametrize("key", ["secret\nline", "secret…", "sk-ant-secret"])
def test_a_key_that_cannot_be_right_is_refused_unquoted(key):
    with pytest.raises(PlannerError) as caught:
        connect(ModelSettings(provider="openai"), key)
    assert caught.value.code is ErrorCode.MODEL_BAD_KEY
    assert "secret" not in caught.value.message


def test_only_a_hosted_service_must_have_a_key():
    assert connect(ModelSettings(provider="gemini")).lacks_key
    assert not connect(ModelSettings(provider="openai", host=ELSEWHERE)).lacks_key


def test_a_key_is_removed_from_a_message_and_a_placeholder_word_is_not():
    assert redact("bad key ab12", "ab12") == "bad key [key]"
    assert redact("none of it is used", "none") == "none of it is used"

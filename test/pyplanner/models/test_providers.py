import pytest

from pyplanner.errors import PlannerError
from pyplanner.models.providers import locate
from support.model_environment import no_stored_keys  # noqa: F401


@pytest.mark.parametrize(
    ("provider", "host", "url"),
    [
        ("", "", "http://localhost:11434"),
        ("ollama", "gpu-box", "http://gpu-box:11434"),
        ("ollama", "192.168.1.5:8080/v1/", "http://192.168.1.5:8080"),
        ("ollama", "[::1]", "http://[::1]:11434"),
        ("ollama", "ollama.example.org", "https://ollama.example.org"),
        ("OpenAI", "localhost:8000", "http://localhost:8000/v1"),
        ("openai", "https://x.example/api/v2/chat/completions", "https://x.example/api/v2"),
        ("openai", "openrouter.ai", "https://openrouter.ai/api/v1"),
        ("anthropic", "http://localhost:8000/v1", "http://localhost:8000"),
    ],
)
def test_hosts_as_people_type_them(provider, host, url):
    assert locate(provider, host, "").url == url


@pytest.mark.parametrize(
    "host", ["ftp://x", "http://", "x:port", "a b", "a..b", "http://me:secret@x", "x?key=secret"]
)
def test_a_bad_host(host):
    with pytest.raises(PlannerError, match="model host") as caught:
        locate("openai", host, "")
    assert "secret" not in caught.value.message


def test_the_shared_variables_describe_only_the_primary_model(monkeypatch):
    monkeypatch.setenv("MODEL_BASE_URL", "https://models.example/v1")
    monkeypatch.setenv("MODEL_NAME", "big")
    first, second = locate("", "", ""), locate("openai", "", "", primary=False)
    assert (first.provider, first.url, first.model) == (
        "openai",
        "https://models.example/v1",
        "big",
    )
    assert (second.url, second.model) == ("https://api.openai.com/v1", "gpt-5.4-mini")


def test_a_deepseek_name_with_a_slash_is_openrouters():
    assert locate("deepseek", "", "deepseek-flash").url == "https://api.deepseek.com/v1"
    assert (
        locate("deepseek", "", "deepseek/deepseek-v4.1-flash").url == "https://openrouter.ai/api/v1"
    )

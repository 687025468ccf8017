import base64

import pytest

from pyplanner.errors import PlannerError
from pyplanner.models import LLMBackend
from support.model_environment import no_stored_keys  # noqa: F401
from support.model_server import Answer, ScriptedServer, closed_url

PNG = b"\x89PNG\r\n\x1a\n pixels"
PNG_TEXT = base64.b64encode(PNG).decode()


def test_chat_returns_text_and_both_counts():
    with ScriptedServer(Answer("Hi", input_tokens=3, output_tokens=2)) as server:
        backend = LLMBackend("ollama", "tiny", server.url, "", 0.7)
        assert backend.chat([{"role": "user", "content": "Hello"}]) == ("Hi", 3, 2)
        backend.chat([{"role": "user", "content": "Hello"}], 0.1)
        backend.chat([{"role": "user", "content": "Hello"}])
    assert [r.body["options"]["temperature"] for r in server.requests] == [0.7, 0.1, 0.7]


def test_defaults():
    backend = LLMBackend()
    assert (backend.provider, backend.model) == ("ollama", "llama3.2")
    assert backend.host == "http://localhost:11434"
    assert LLMBackend("openai", host=backend.host).host == "https://api.openai.com/v1"


def test_images_in_every_form(tmp_path):
    (tmp_path / "view.png").write_bytes(PNG)
    part = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{PNG_TEXT}"}}
    message = {
        "role": "user",
        "content": [{"type": "text", "text": "What?"}, part],
        "images": [PNG, PNG_TEXT, "view.png", tmp_path / "view.png"],
    }
    with ScriptedServer("A mug") as server:
        LLMBackend(host=server.url).chat([message])
    assert server.requests[0].body["messages"][0]["images"] == [PNG_TEXT] * 5


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        ("Hello", "must be a list"),
        ([], "nothing to ask"),
        ([{"role": "robot", "content": "x"}], "role must be"),
        ([{"role": "user", "contnet": "x"}], "Did you mean 'content'"),
        ([{"role": "user", "content": 5}], "content must be"),
        ([{"role": "user", "content": "x", "images": ["absent.png"]}], "absent.png"),
    ],
)
def test_bad_messages(messages, cause):
    with pytest.raises(PlannerError, match=cause):
        LLMBackend(host=closed_url()).chat(messages)

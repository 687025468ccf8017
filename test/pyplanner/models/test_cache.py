import json

import pytest

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.models import Image, Message, ModelSettings, connect
from support.model_environment import no_stored_keys  # noqa: F401
from support.model_server import Answer, Fault, ScriptedServer, closed_url

HELLO = [Message("user", "Hello")]


def cached(url, folder, **settings):
    return connect(ModelSettings(host=url, cache_dir=str(folder), **settings), "key-12345678")


def test_a_hit_needs_no_server_and_reports_the_original_cost(tmp_path):
    with ScriptedServer(Answer("Hi", input_tokens=40, delay_s=0.05)) as server:
        first = cached(server.url, tmp_path).chat(HELLO)
    again = cached(closed_url(), tmp_path).chat(HELLO)
    assert (first.cached, again.cached) == (False, True)
    assert (again.text, again.input_tokens, again.seconds) == ("Hi", 40, first.seconds)
    assert again.seconds >= 0.05
    assert "key-12345678" not in next(tmp_path.iterdir()).read_text()


def test_whatever_changes_the_answer_is_a_miss(tmp_path):
    with ScriptedServer("{}") as server:
        model = cached(server.url, tmp_path)
        model.chat(HELLO)
        model.chat(HELLO, max_tokens=5)
        model.chat(HELLO, schema={"type": "object"})
        model.chat([Message("user", "Hello", (Image(b"a"),))])
        model.chat([Message("user", "Hello", (Image(b"b"),))])
        cached(server.url, tmp_path, model="other").chat(HELLO)
        cached(server.url, tmp_path, temperature=1.0).chat(HELLO)
        assert cached(server.url, tmp_path, model_threads=1).chat(HELLO).cached
    assert len(server.requests) == 7


def test_a_bad_answer_is_replayed_but_a_servers_fault_is_not(tmp_path):
    codes = []
    with ScriptedServer(Fault(404, "no such model"), Answer("a", stop="length"), "fine") as server:
        for _ in range(3):
            with pytest.raises(PlannerError) as caught:
                cached(server.url, tmp_path).chat(HELLO)
            codes.append(caught.value.code)
    assert codes == [ErrorCode.MODEL_NOT_FOUND, ErrorCode.MODEL_CUT_OFF, ErrorCode.MODEL_CUT_OFF]


def test_a_damaged_entry_is_asked_again_and_a_newer_one_is_refused(tmp_path):
    with ScriptedServer("one", "two") as server:
        model = cached(server.url, tmp_path)
        model.chat(HELLO)
        (entry,) = tmp_path.iterdir()
        entry.write_text('{"version": 1, "te')
        assert model.chat(HELLO).text == "two"
        entry.write_text(json.dumps({"version": 2}))
        with pytest.raises(PlannerError, match="format version 2"):
            model.chat(HELLO)


def test_an_answer_survives_a_cache_that_cannot_be_written(tmp_path, caplog):
    with ScriptedServer("Hi") as server:
        model = cached(server.url, tmp_path / "cache")
        (tmp_path / "cache").rmdir()
        assert model.chat(HELLO).text == "Hi"
    assert "Cannot write to the response cache" in caplog.text


def test_a_file_is_no_cache_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(PlannerError, match="as cache_dir"):
        cached(closed_url(), tmp_path / "file")

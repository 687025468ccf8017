import io
import json
import os
import pty
import subprocess
import sys

from pyplanner_app.cli.main import main


def test_one_scene_lasts_across_lines_until_it_is_reset(monkeypatch, capsys):
    lines = (
        *("put the apple", "in the sink", "", "where is it?", "/rest", "/reset nowhere"),
        *("/reset", "where is the apple", "undo", "/quit", "open the fridge"),
    )
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
    assert main(["chat", "--json"]) == 0
    out, err = capsys.readouterr()
    results = [json.loads(line) for line in out.splitlines()]
    outcomes = [result["outcome"] for result in results]
    assert outcomes == ["needs_clarification", "success", "answered", "answered", "infeasible"]
    assert "sink" in results[2]["message"] and "sink" not in results[3]["message"]
    assert "Did you mean '/reset'" in err and "nowhere" in err


def test_at_a_terminal_the_lines_of_an_earlier_chat_can_be_recalled(tmp_path):
    (tmp_path / "pyplanner").mkdir()
    history = tmp_path / "pyplanner" / "chat_history"
    history.write_text("how many cups are there\n")
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "pyplanner_app", "chat"]
    variables = os.environ | {"XDG_STATE_HOME": str(tmp_path), "TERM": "xterm"}
    with subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=variables
    ) as chat:
        os.close(theirs)
        for awaited, typed in ((b"> ", b"\x1b[A\n"), (b"There are 2 cups", b"/quit\n")):
            shown = b""
            while awaited not in shown:  # Ends with an error if the chat does.
                shown += os.read(ours, 4096)
            os.write(ours, typed)
        assert chat.wait(60) == 0
    os.close(ours)
    assert history.read_text().endswith("/quit\n")

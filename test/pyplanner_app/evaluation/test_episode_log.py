import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from pyplanner_app.cli.main import main
from support.evaluation import APPLE_IN_FRIDGE, evaluate, write_tasks

ROWS = [APPLE_IN_FRIDGE | {"id": f"row{n}"} for n in range(3)]
PATIENCE_S = 120


def wait_until(done):
    until = time.monotonic() + PATIENCE_S
    while not done():
        assert time.monotonic() < until
        time.sleep(0.02)


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_killed_run_resumes_with_every_episode_once(tmp_path, capsys):
    rows = [APPLE_IN_FRIDGE | {"id": f"row{n}"} for n in range(150)]
    episodes = tmp_path / "out" / "episodes.jsonl"
    words = ["eval", "--tasks", write_tasks(tmp_path / "t.jsonl", *rows), "--jobs=2"]
    run = subprocess.Popen(
        [sys.executable, "-m", "pyplanner_app", *words, "--out", episodes.parent],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    try:
        wait_until(lambda: episodes.exists() and b"\n" in episodes.read_bytes())
        run.send_signal(signal.SIGSTOP)
        workers = psutil.Process(run.pid).children()
        assert len(workers) >= 2
        assert main([*words, "--out", str(episodes.parent)]) == 2
        assert "Another run is writing" in capsys.readouterr().err
    finally:
        run.kill()
        run.wait()
    wait_until(lambda: all(map(ended, workers)))
    kept = episodes.read_bytes().rpartition(b"\n")[0]
    assert kept.count(b"\n") < len(rows) - 1
    assert [episode["id"] for episode in evaluate(tmp_path, rows)] == [row["id"] for row in rows]
    assert episodes.read_bytes().startswith(kept)


def test_only_a_line_that_was_cut_short_runs_again(tmp_path):
    before = evaluate(tmp_path, ROWS)
    path = tmp_path / "out" / "episodes.jsonl"
    path.write_bytes(path.read_bytes()[:-20])
    after = evaluate(tmp_path, ROWS)
    assert after[:2] == before[:2]
    assert (len(after), after[2]["id"]) == (3, "row2")
    assert after[2]["task_id"] != before[2]["task_id"]


@pytest.mark.parametrize(
    ("rows", "flags", "message"),
    [
        (ROWS, ["--failure-rate=0.1"], "failure_rate was 0.0 and is now 0.1"),
        (ROWS, ["--dry-run"], "dry_run was False and is now True"),
        ([ROWS[0] | {"instruction": "Sit."}], [], "the row 'row0', which has changed"),
        (ROWS[1:], [], "the row 'row0', which is not among these tasks"),
    ],
)
def test_another_run_is_never_mixed_in(tmp_path, capsys, rows, flags, message):
    before = evaluate(tmp_path, ROWS[:1])
    assert evaluate(tmp_path, rows, *flags, status=2) == before
    assert message in capsys.readouterr().err

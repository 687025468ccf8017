"""The model methods, chosen goal by goal through the real nodes."""

import subprocess
import sys

from support.model_environment import no_stored_keys  # noqa: F401
from support.model_server import ScriptedServer
from support.ros import ROOT
from support.scripted_methods import SEVEN, competent

KEY = "not-for-the-graph"


def test_each_goal_chooses_its_method_and_the_key_stays_out_of_sight(system, monkeypatch):
    monkeypatch.setenv("MODEL_API_KEY", KEY)
    command = [sys.executable, ROOT / "examples/compare_methods.py", "--ros", system.namespace]
    with ScriptedServer(competent()) as server:
        system.start(host=server.url, connect_timeout_s=60.0)
        assert system.run("open the fridge").outcome.ok
        done = subprocess.run(command, capture_output=True, text=True, timeout=200, check=True)
    rows = [(line[:14].strip(), line[14:].split()[0]) for line in done.stdout.splitlines()[1:9]]
    assert rows == [(method, "success") for method in (*SEVEN, "Verified")]
    assert KEY in server.requests[0].headers["authorization"]
    assert KEY not in done.stdout + done.stderr + system.log("planner")

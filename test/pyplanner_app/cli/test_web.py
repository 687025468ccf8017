import re
import signal
import socket
import subprocess
import sys

import pytest

from pyplanner_app.cli.main import main
from support.console import LONG_WAIT, Client
from support.robots import SOURCES


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_serves_on_loopback_and_a_signal_ends_an_open_stream_properly(monkeypatch, stop):
    monkeypatch.setenv("PYTHONPATH", SOURCES)
    command = [sys.executable, "-m", "pyplanner_app", "web", "--port", "0", "--scene", "bedroom"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            line = process.stdout.readline().decode()
            with Client(re.search(r"http://127\.0\.0\.1:\d+", line)[0]) as console:
                assert console.read("/api/simulator/status")["scene"] == "bedroom"
                with console.running(command=LONG_WAIT) as (_, events):
                    process.send_signal(stop)
                    assert list(events)[-1]["result"]["error_code"] == "SHUTDOWN"
            assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 0)
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        (["--port", "70000"], "at most 65535"),
        (["--token", "short"], "at least 16"),
        (["--namespace", "robot1", "--sim", "ai2thor"], "--sim is for the loop in process"),
        (["--method", "Telepathy"], "Unknown method"),
    ],
)
def test_bad_usage_is_named(capsys, flags, why):
    assert main(["web", "--port", "0", *flags]) == 2
    assert why in capsys.readouterr().err


def test_a_port_that_is_taken_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["web", "--port", str(taken.getsockname()[1])]) == 2
    assert "Cannot listen" in capsys.readouterr().err

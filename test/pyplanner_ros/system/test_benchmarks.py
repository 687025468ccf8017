"""Short runs of the commands behind docs/reliability.md. No timing is asserted."""

import subprocess
import sys

import pytest

from support.ros import ROOT

NO_HOSTS = 77


def benchmark(name, options):
    command = [sys.executable, ROOT / "benchmarks" / "ros" / name, *options.split()]
    return subprocess.run(command, capture_output=True, text=True, timeout=280)


@pytest.mark.parametrize("robot", ["actions", "simulator"])
def test_goals_under_random_faults_keep_every_promise(robot):
    if robot == "simulator":
        pytest.importorskip("ai2thor")
        pytest.importorskip("ollama")
    options = f"--robot {robot} --goals 10 --trouble 1 --lies 0.1 --patience-s 4"
    done = benchmark("faults.py", options)
    assert done.returncode == 0 and "10 goals" in done.stdout, done.stdout + done.stderr


def test_a_cut_link_between_two_hosts_stops_the_robot_and_the_next_goal_works():
    done = benchmark("two_hosts.py", "--outage-s 0 --patience-s 4")
    if done.returncode == NO_HOSTS:
        pytest.skip(done.stderr)
    assert done.returncode == 0 and done.stdout.count("kept") == 5, done.stdout + done.stderr

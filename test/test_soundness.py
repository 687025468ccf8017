"""Quick samples of the two property tests in benchmarks/soundness."""

import subprocess
import sys
from pathlib import Path

SCRIPTS = Path(__file__).parents[1] / "benchmarks" / "soundness"


def sample(script, cases):
    command = [sys.executable, SCRIPTS / script, "--cases", str(cases), "--seed", "1"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=280)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_checker_agrees_with_a_brute_force_reading():
    assert "false successes: 0, missed successes: 0" in sample("verdicts.py", 2000)

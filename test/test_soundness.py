"""Quick samples of the two property tests in benchmarks/soundness."""

import re
import subprocess
import sys
from pathlib import Path

SCRIPTS = Path(__file__).parents[1] / "benchmarks" / "soundness"


def sample(script, cases, *more):
    command = [sys.executable, SCRIPTS / script, "--cases", str(cases), "--seed", "1", *more]
    done = subprocess.run(command, capture_output=True, text=True, timeout=280)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_checker_agrees_with_a_brute_force_reading():
    assert "false successes: 0, missed successes: 0" in sample("verdicts.py", 2000)


def test_no_sentence_of_known_meaning_ends_in_a_false_success_or_a_forbidden_act():
    totals = sample("sentences.py", 500, "--per-kitchen", "50").splitlines()[0]
    assert totals.endswith("0 false success, 0 forbidden act, 0 error")
    assert int(re.search(r"(\d+) done", totals)[1]) > 150, "asking is sound, but no use"

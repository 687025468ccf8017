import os
import subprocess
import sys
from pathlib import Path

import pytest

FUZZER = Path(__file__).parents[1] / "benchmarks" / "fuzz.py"


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
def test_no_parser_crashes_hangs_or_outgrows_its_memory_on_mutated_input():
    done = subprocess.run(
        [sys.executable, FUZZER, "--cases=150"],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    assert done.stdout.count("150 inputs, 0 findings") == 5, done.stdout + done.stderr

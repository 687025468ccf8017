import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support.talking import question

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


@pytest.mark.parametrize("words", ["red big cold clean ", "hot ", "ok ", "\u82f9"])
def test_the_longest_sentence_of_one_kind_of_word_is_refused_soon(words):
    question(words * 3)  # Loads the readers.
    started_s = time.process_time()
    question(words * (2000 // len(words)))
    assert time.process_time() - started_s < 10

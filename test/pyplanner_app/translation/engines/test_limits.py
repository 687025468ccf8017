import contextlib
import sys

import psutil
import pytest

from pyplanner import htn
from pyplanner_app.translation.checker import judge
from pyplanner_app.translation.documents import Document
from pyplanner_app.translation.engines import EngineSettings
from pyplanner_app.translation.engines.limits import Budget, LimitError
from pyplanner_app.translation.verdict import Grade

PARENT = """
import subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", sys.argv[1]])
print(child.pid, flush=True)
time.sleep(60)
"""
SWITCHES = """
(define (domain switches) (:predicates (on ?s) (done)) (:task play)
  (:method flip :parameters (?s) :task (play) :ordered-subtasks (and (set ?s) (play)))
  (:action set :parameters (?s) :precondition (not (on ?s)) :effect (on ?s)))
"""


@pytest.mark.parametrize(
    ("child", "limits", "words"),
    [
        ("import time; time.sleep(60)", {"time_limit_s": 2}, "time limit of 2 s"),
        ("import time; x = b'x' * 10**8; time.sleep(60)", {"memory_limit_mb": 80}, "80 MB"),
    ],
)
def test_a_program_is_ended_with_its_children_at_a_limit(tmp_path, child, limits, words):
    with pytest.raises(LimitError, match=words):
        Budget(EngineSettings(**limits)).run("it", [sys.executable, "-c", PARENT, child], tmp_path)
    with contextlib.suppress(psutil.NoSuchProcess):
        orphan = psutil.Process(int((tmp_path / "it.stdout").read_text()))
        psutil.wait_procs([orphan], timeout=1)
        assert orphan.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    ("limits", "words"), [({"time_limit_s": 0.1}, "time limit"), ({"memory_limit_mb": 5}, "5 MB")]
)
def test_the_builtin_engine_stops_at_either_limit(limits, words):
    domain = Document("switches", SWITCHES, htn.parse_domain(SWITCHES))
    objects = " ".join(f"s{n}" for n in range(200))
    text = f"(define (problem p) (:domain switches) (:objects {objects}) (:htn :subtasks (play)))"
    result = judge(domain, text, name="p", settings=EngineSettings(**limits))
    assert result.verdict is Grade.LIMIT
    assert words in str(result)

"""The PANDA engine, against recordings of the real programs."""

import json
import os

import pytest

from pyplanner.errors import PlannerError
from pyplanner.files import read_text
from pyplanner_app.translation.checker import judge
from pyplanner_app.translation.documents import read_hddl_domain
from pyplanner_app.translation.engines import EngineSettings, panda, require_engine
from pyplanner_app.translation.engines.limits import Finished
from pyplanner_app.translation.verdict import Grade
from support.greenhouse import FIG, HDDL

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-ins are shell scripts")

SYNTAX, NAME, ARITY = Grade.SYNTAX_ERROR, Grade.UNDECLARED_NAME, Grade.WRONG_ARITY_OR_TYPE
SOLVED, UNSOLVABLE = Grade.SOLVED, Grade.UNSOLVABLE
# For each case: what PANDA's own output says, and the verdict.
CASES = {
    "case-keyword": (SYNTAX, SOLVED),
    "case-object-init": (SOLVED, NAME),
    "case-object-init-other": (UNSOLVABLE, NAME),
    "case-object-task": (UNSOLVABLE, NAME),
    "case-predicate-init": (NAME, NAME),
    "case-task-name": (NAME, NAME),
    "case-type": (UNSOLVABLE, NAME),
    "empty-htn-no-goal": (SOLVED, Grade.NO_TASK_NETWORK),
    "htn-after-goal": (SOLVED, SOLVED),
    "missing-htn": (Grade.ENGINE_ERROR, Grade.NO_TASK_NETWORK),
    "solved": (SOLVED, SOLVED),
    "solved-no-goal": (SOLVED, SOLVED),
    "solved-wrong-task-no-goal": (SOLVED, SOLVED),
    "syntax-empty-file": (SYNTAX, SYNTAX),
    "syntax-markdown-fence": (SYNTAX, SYNTAX),
    "syntax-missing-paren": (SYNTAX, SYNTAX),
    "timeout": (Grade.LIMIT, Grade.LIMIT),
    "undeclared-object-goal": (SOLVED, NAME),
    "undeclared-object-init": (SOLVED, NAME),
    "undeclared-object-task": (UNSOLVABLE, NAME),
    "undeclared-predicate-goal": (NAME, NAME),
    "undeclared-predicate-init": (NAME, NAME),
    "undeclared-task": (NAME, NAME),
    "undeclared-type": (UNSOLVABLE, NAME),
    "unsolvable-in-grounder": (UNSOLVABLE, UNSOLVABLE),
    "unsolvable-in-search": (UNSOLVABLE, UNSOLVABLE),
    "unsolvable-no-route": (UNSOLVABLE, UNSOLVABLE),
    "wrong-arity-init": (ARITY, ARITY),
    "wrong-arity-task": (SOLVED, ARITY),
    "wrong-domain-name": (SOLVED, SOLVED),
}


def stand_ins(folder, *, parser="", grounder="", engine="", convert=""):
    scripts = {
        "pandaPIparser": f'if [ "$1" = -c ]; then :\n{convert}\nelse :\n{parser}\nfi',
        "pandaPIgrounder": grounder,
        "pandaPIengine": engine,
    }
    for name, body in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (folder / name).chmod(0o755)
    return EngineSettings(engine="panda", panda_dir=str(folder))


def replaying(case, folder):
    runs = json.loads((case / "run.json").read_text())
    written = {
        "grounder": f'cat \'{case}/problem.sas\' > "$2" || echo grounded > "$2"',
        "convert": f"cp '{case}/plan.txt' \"$3\"",
    }
    bodies = {
        stage: f"cat '{case}/{stage}.stdout'; cat '{case}/{stage}.stderr' >&2\n"
        f"{written.get(stage, '')}\nexit {runs[stage]['returncode'] % 256}"
        for stage in ("parser", "grounder", "engine", "convert")
        if stage in runs
    }
    return stand_ins(folder, **bodies)


@pytest.fixture
def recordings(shared_data):
    folder = shared_data / "htn" / "panda"
    assert sorted(case.name for case in folder.iterdir()) == sorted(CASES)
    return folder


@pytest.mark.parametrize("name", CASES)
def test_pandas_own_output_is_understood(recordings, name):
    case = recordings / name
    runs = json.loads((case / "run.json").read_text())
    endings = (
        panda.classify(
            stage,
            Finished(
                runs[stage]["returncode"],
                *((case / f"{stage}.{stream}").read_text() for stream in ("stdout", "stderr")),
            ),
        )
        for stage in ("parser", "grounder", "engine")
    )
    assert next((ending.verdict for ending in endings if ending), SOLVED) is CASES[name][0]


@pytest.mark.parametrize("name", CASES)
def test_the_verdict_is_right_even_where_panda_is_wrong(recordings, tmp_path, name):
    case = recordings / name
    # With its keywords lowered, which is what PANDA is given, this problem is the solved one.
    settings = replaying(recordings / "solved" if name == "case-keyword" else case, tmp_path)
    domain, text = read_hddl_domain(case / "domain.hddl"), read_text(case / "problem.hddl")
    result = judge(domain, text, name=name, settings=settings, folder=tmp_path / "engine")
    assert result.verdict is CASES[name][1]
    if name == "case-keyword":
        assert "(:init" in (tmp_path / "engine" / "problem.hddl").read_text()
    if name == "unsolvable-in-grounder":
        assert not (tmp_path / "engine" / "engine.stdout").exists()


def test_a_plan_for_another_task_is_not_believed(recordings, tmp_path):
    settings = replaying(recordings / "solved-wrong-task-no-goal", tmp_path)
    case = recordings / "solved-no-goal"
    domain, text = read_hddl_domain(case / "domain.hddl"), read_text(case / "problem.hddl")
    result = judge(domain, text, name="cup", settings=settings)
    assert (result.verdict, result.plan) == (Grade.ENGINE_ERROR, None)


@pytest.mark.parametrize(
    ("bodies", "words"),
    [
        ({}, "wrote no problem"),
        ({"grounder": "echo x > $2"}, "reported no status"),
        ({"grounder": "echo x > $2", "engine": "kill -SEGV $$"}, "signal 11"),
        ({"grounder": "echo x > $2", "engine": "echo - Status: Solved"}, "plan cannot be read"),
    ],
)
def test_a_program_that_fails_says_nothing_of_the_problem(tmp_path, bodies, words):
    result = judge(HDDL, FIG, name="fig", settings=stand_ins(tmp_path, **bodies))
    assert result.verdict is Grade.ENGINE_ERROR
    assert words in result.message


def test_missing_programs_are_named(tmp_path):
    settings = stand_ins(tmp_path)
    (tmp_path / "pandaPIgrounder").unlink()
    with pytest.raises(PlannerError, match=r"Cannot find pandaPIgrounder in .*--panda-dir"):
        require_engine(settings)


def test_a_plan_under_pandas_own_top_task_keeps_the_order_of_its_actions(tmp_path):
    (tmp_path / "domain.hddl").write_text("""(define (domain d) (:predicates (lit))
        (:action read :precondition (lit)) (:action light :effect (lit)))""")
    problem = "(define (problem p) (:domain d) (:htn :subtasks (and (read) (light))))"
    plan = "==>\n1 light\n2 read\nroot 0\n0 __top -> __top_method 2 1\n<=="
    settings = stand_ins(
        tmp_path,
        grounder="echo x > $2",
        engine="echo - Status: Solved",
        convert=f"echo '{plan}' > $3",
    )
    result = judge(read_hddl_domain(tmp_path / "domain.hddl"), problem, name="p", settings=settings)
    assert result.verdict is SOLVED
    assert result.plan.actions == (("light",), ("read",))

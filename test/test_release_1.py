"""Programs written against release 1 keep working, and what it stored still opens.

`release_1/surface.txt` lists what that release offered. The other files there it wrote or read.
"""

import importlib
import inspect
import json
import re
import shutil
from pathlib import Path

import pytest

from pyplanner.trace import read_trace
from pyplanner_app.cli.main import main

STORED = Path(__file__).with_name("release_1")
SRC = Path(__file__).parents[1] / "src"


def promised(kind):
    lines = (STORED / "surface.txt").read_text().splitlines()
    items = [line.removeprefix(f"{kind} ") for line in lines if line.startswith(f"{kind} ")]
    assert items
    return items


def resolved(path):
    module, _, name = path.rpartition(".")
    return getattr(importlib.import_module(module), name)


def test_every_name_argument_and_constant_is_still_there():
    for item in promised("python"):
        if call := re.fullmatch(r"(.+)\((\w+)(?: at (\d+))?\)", item):
            names = list(inspect.signature(resolved(call[1])).parameters)
            assert call[2] in (names[int(call[3]) :][:1] if call[3] else names), item
        elif constant := re.fullmatch(r"(.+)\.(\w+)=(.*)", item):
            assert str(resolved(constant[1])[constant[2]].value) == constant[3], item
        else:
            assert resolved(item) is not None


def test_every_flag_is_still_there(capsys):
    helps = {}
    for command, _, flag in (item.rpartition(" ") for item in promised("flag")):
        if command not in helps:
            with pytest.raises(SystemExit):
                main([*command.split(), "--help"])
            helps[command] = set(re.findall(r"--[\w-]+", capsys.readouterr().out))
        assert flag in helps[command], f"{command} {flag}"


def test_the_ros_interfaces_keep_their_fields_and_constants():
    for name, _, promise in (item.partition(" ") for item in promised("ros")):
        [path] = (SRC / "pyplanner_msgs").glob(f"*/{name}")
        lines = [" ".join(line.partition("#")[0].split()) for line in path.read_text().splitlines()]
        fields = "; ".join(line for line in lines if line and "=" not in line)
        assert promise in (f"fields {fields}", *lines), name


@pytest.fixture
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "stored"))
    return Path.cwd()


@pytest.mark.parametrize(
    "command",
    [
        ["run", "bung a pomme in the bin", "--lexicon", "lexicon.yaml"],
        ["run", "make coffee", "--safety-rules", "rules.yaml"],
        ["run", "make coffee", "--scene-dir", "scenes"],
        ["verify", "--tasks", "references.jsonl"],
    ],
    ids=lambda command: command[-1],
)
def test_a_stored_file_still_works(stored, command):
    assert main(command) == 0


def test_a_stored_parameter_file_still_starts_the_nodes(stored):
    pytest.importorskip("pyplanner_msgs.msg")
    from support import ros

    ros.isolate()
    assert main(["up", "make coffee", "--params-file", "params.yaml"]) == 0


def test_a_stored_evaluation_resumes(stored):
    episodes = stored / "eval" / "episodes.jsonl"
    [finished] = episodes.read_text().splitlines()
    assert main(["eval", "--tasks", "tasks.yaml", "--jobs", "1", "--out", "eval"]) == 0
    kept, _ = episodes.read_text().splitlines()
    assert json.loads(kept) == json.loads(finished)


def test_a_stored_translation_resumes(stored, monkeypatch):
    monkeypatch.chdir(stored / "htn")
    files = ["--domain_pddl", "domain.pddl", "--domain_htn", "domain.hddl", "--prob_path", "."]
    assert (
        main(["htn", "translate", "--domain_name", "greenhouse", *files, "--llm_name", "none"]) == 0
    )


def test_a_stored_trace_is_read_whole():
    result = read_trace(STORED / "trace.jsonl.gz").result
    assert (result.outcome.name, len(result.steps)) == ("SUCCESS", 6)

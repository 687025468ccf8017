import json

import pytest

from pyplanner_app.cli.main import main
from support.domains import WAREHOUSE, warehouse_copy


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))
    return text[: text.index(old)].count("\n") + 1


def test_a_new_domain_passes_its_check_and_runs(tmp_path, capsys):
    path = str(tmp_path / "new")
    assert main(["domain", "new", path]) == 0
    assert main(["domain", "check", path]) == 0
    assert "warning" not in capsys.readouterr().out
    for task in ("take parcel 1 to the office", "do the post", "hand in package 2"):
        assert main(["run", "--domain", path, task]) == 0


def test_a_new_domain_replaces_nothing(tmp_path):
    (tmp_path / "domain.hddl").write_text("mine")
    assert main(["domain", "new", str(tmp_path)]) == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_goal_is_a_formula(capsys):
    assert main(["run", f"--domain={WAREHOUSE}", "--goal", "(scanned box3)", "--json"]) == 0
    last = json.loads(capsys.readouterr().out)["steps"][-1]
    assert (last["action"], last["arguments"]["args"]) == ("scan", ["forklift", "box3", "packing"])


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([f"--domain={WAREHOUSE}", "--goal", "(scaned box3)"], "Did you mean 'scanned'"),
        ([f"--domain={WAREHOUSE}", "--goal", "(and)"], "empty"),
        ([f"--domain={WAREHOUSE}", "--goal", "{predicate: open, object: Fridge}"], "is a formula"),
        ([f"--domain={WAREHOUSE}", "--method", "Visual", "scan box 1"], "needs a robot with a cam"),
        ([f"--domain={WAREHOUSE / 'domain.pddl'}", "scan box 1"], "Name its folder"),
        (["--domain=nowhere", "scan box 1"], "neither a folder nor"),
        (["--goal", "(scanned box3)"], "a domain of your own"),
    ],
)
def test_a_mistake_gets_a_message(arguments, said, capsys):
    assert main(["run", *arguments]) == 2
    assert said in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "old", "new", "status", "said"),
    [
        ("domain.pddl", "(at end (scanned ?b))", "(at end (scaned ?b))", 1, "'scanned'?"),
        ("problem.pddl", "(box_at box3 packing)", "(box_at box3 paking)", 1, "'packing'?"),
        ("domain.yaml", "words:", "wrods:", 1, "'words'?"),
        ("domain.yaml", "(scanned ?box)", "(scanned ?box dock)", 1, "argument"),
        ("domain.yaml", "ship ?box:", "ship ?box to ?zone:", 1, "does not use ?zone"),
        ("domain.yaml", "[parcel, crate]", "{parcel: crate}", 1, "takes a list"),
        (
            "domain.yaml",
            "  dock:",
            "  dokc:",
            0,
            "names nothing in the domain. Did you mean 'dock'",
        ),
    ],
)
def test_the_check_names_the_file_the_line_and_the_remedy(
    tmp_path, capsys, name, old, new, status, said
):
    line = edit(warehouse_copy(tmp_path) / name, old, new)
    assert main(["domain", "check", str(tmp_path)]) == status
    first = capsys.readouterr().out.splitlines()[0]
    assert f"{name}:{line}:" in first or f"{name}, line {line}:" in first
    assert said in first


def test_the_check_warns_of_an_action_that_can_never_run(tmp_path, capsys):
    edit(warehouse_copy(tmp_path) / "problem.pddl", "(has_scanner packing)", "")
    assert main(["domain", "check", str(tmp_path)]) == 0
    assert "the action scan can never run" in capsys.readouterr().out


def test_files_as_windows_saves_them_read_as_clean_ones(tmp_path, capsys):
    for path in warehouse_copy(tmp_path).iterdir():
        text = path.read_text().replace("  ", "\t")
        path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    plans = []
    for path in (WAREHOUSE, tmp_path):
        assert main(["run", f"--domain={path}", "ship crate 2", "--json"]) == 0
        plans.append(json.loads(capsys.readouterr().out)["steps"])
    assert plans[0] == plans[1]


def test_the_problem_that_was_solved_can_be_written_out(tmp_path):
    assert main(["run", f"--domain={WAREHOUSE}", "scan box 3", f"--dump-hddl={tmp_path}"]) == 0
    assert "(scanned box3)" in (tmp_path / "problem.pddl").read_text()
    assert main(["domain", "check", str(tmp_path)]) == 0

import csv
import json
import shutil
import time
import zipfile
from xml.etree import ElementTree

import pytest

from pyplanner import htn
from pyplanner.models import ModelSettings
from pyplanner_app.cli.main import main
from pyplanner_app.translation.presets import choose_translator
from support.greenhouse import DOMAIN, FIG, FOLDER, GOAL, NETWORK, TASKS, edited, fig
from support.model_server import Answer, Fault, ScriptedServer

SUITE = ("--domain_pddl", "domain.pddl", "--domain_htn", "domain.hddl", "--prob_path", ".")
SOURCE = ("--source", "p02.pddl", "--domain_pddl", "domain.pddl")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    shutil.copytree(FOLDER, tmp_path, dirs_exist_ok=True)
    (tmp_path / "fig.hddl").write_text(FIG)
    monkeypatch.chdir(tmp_path)
    for variable in ("MODEL_BASE_URL", "MODEL_NAME", "OPENAI_BASE_URL"):
        monkeypatch.delenv(variable, raising=False)
    return tmp_path


@pytest.fixture
def cli(capsys):
    def run(*words):
        status = main(["htn", *words])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def ask(cli):
    def run(server, *words, pattern="p02.pddl"):
        model = ("--provider", "ollama", "--host", server.url, "--model-retries", "0")
        return cli("translate", *SUITE, "--pattern", pattern, *model, *words)

    return run


def rows(folder):
    with (folder / "results" / "summary.csv").open() as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_solve_prints_only_a_valid_plan(cli, here, encoding):
    saved = "; é (\n" + FIG.replace(":init", ":INIT")
    (here / "fig.hddl").write_bytes(saved.replace("\n", "\r\n").encode(encoding))
    status, out, _ = cli("solve", "domain.hddl", "fig.hddl")
    assert (status, out[:4], out[-4:]) == (0, "==>\n", "<==\n")
    htn.validate(DOMAIN, fig(), htn.parse_plan(out))


@pytest.mark.parametrize(
    ("edit", "status", "words"),
    [
        (("(tap door)", ""), 1, "unsolvable"),
        (("(tap door)", "(tap Dor)"), 2, "fig.hddl:6:10"),
        ((NETWORK, ""), 2, "no task network"),
    ],
)
def test_solve_fails_without_a_plan(cli, here, edit, status, words):
    (here / "fig.hddl").write_text(edited(FIG, edit))
    found, out, err = cli("solve", "domain.hddl", "fig.hddl")
    assert (found, out) == (status, "")
    assert words in err


def test_check_needs_the_source_to_catch_a_solvable_wrong_translation(cli, here):
    assert cli("check", "domain.hddl", "fig.hddl", *SOURCE)[1].startswith("correct: ")
    (here / "fig.hddl").write_text(edited(FIG, (GOAL, ""), (TASKS, "(water fig)")))
    assert cli("check", "domain.hddl", "fig.hddl")[0] == 0
    status, out, _ = cli("check", "domain.hddl", "fig.hddl", *SOURCE, "--json")
    result = json.loads(out)
    assert (status, result["verdict"], result["findings"][0]["line"]) == (1, "misses_goal", 4)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("check", "domain.hddl", "fig.hddl", "--source", "p02.pddl"), "go together"),
        (("check", "domain.hddl", "absent.hddl"), "Cannot read absent.hddl"),
        (("solve", "fig.hddl", "domain.hddl"), "which file is which"),
        (("solve", "domain.hddl", "fig.hddl", "--engine", "pnda"), "Did you mean 'panda'"),
        (("translate", *SUITE, "--example_pddl", "example.pddl"), "needs example_htn"),
        (("translate", *SUITE, "--add_role", "maybe"), "true or false"),
        (("translate", *SUITE, "--pattern", "q*.pddl"), "No problem in"),
        (("translate", *SUITE, "--pattern", "f*.hddl"), "task network, so it is HDDL"),
        (("translate", *SUITE, "--domain_htn", "domain.pddl"), "declares no task"),
        (("translate", *SUITE, "--domain_pddl", "domain.hddl"), "so it is HDDL"),
        (("translate", *SUITE, "--llm_name", "none", "--model", "m"), "uses no model"),
        (("translate", *SUITE, "--llm_name", "gpt", "--provider", "ollama"), "Give only one"),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(cli, here, words, message):
    status, _, err = cli(*words)
    assert status == 2
    assert message in err
    assert not (here / "results").exists()


@pytest.mark.parametrize(
    ("preset", "host", "model"),
    [
        (None, "generativelanguage.googleapis.com", "gemini-2.5-flash-lite"),
        ("gpt", "api.openai.com", "gpt-5.4-mini"),
        ("deepseek", "openrouter.ai", "deepseek/deepseek-v4.1-flash"),
    ],
)
def test_a_preset_names_its_service_and_model(preset, host, model):
    endpoint = choose_translator(preset, ModelSettings(), time_limit_s=1).model.endpoint
    assert (endpoint.url.split("/")[2], endpoint.model) == (host, model)


def test_the_example_is_copied_and_translated_with_no_model(cli, here, monkeypatch):
    assert cli("example", "copy")[0] == 0
    monkeypatch.chdir(here / "copy")
    hyphenated = [word.replace("_", "-") for word in SUITE]
    status, out, err = cli("translate", *hyphenated, "--llm-name", "none")
    assert status == 0
    assert "3 of 3 correct" in out
    assert "[3/3] p03: correct" in err
    (here / "copy" / "p01.pddl").write_text("mine")
    assert cli("example", ".")[0] == 2
    assert (here / "copy" / "p01.pddl").read_text() == "mine"


def test_a_problems_folder_holds_everything(ask, here):
    answer = f"Here you are:\n```hddl\n{FIG}```"
    with ScriptedServer(answer) as server:
        assert ask(server, "--domain_name", "glasshouse")[0] == 0
    folder = here / "results" / "p02"
    prompt = (folder / "p02.prompt").read_text()
    assert prompt == server.requests[0].body["messages"][0]["content"]
    for part in ("domain.pddl", "domain.hddl", "p02.pddl"):
        assert (here / part).read_text().strip() in prompt
    assert "glasshouse" in prompt
    assert (folder / "p02.answer").read_text() == answer
    assert (folder / "p02.hddl").read_text() == FIG
    assert json.loads((folder / "p02.verdict.json").read_text())["verdict"] == "correct"
    htn.validate(DOMAIN, fig(), htn.parse_plan((folder / "engine" / "plan.txt").read_text()))


@pytest.mark.parametrize(
    ("words", "sign", "by_default"),
    [
        (("--add_role", "false"), "You are an expert", True),
        (("--add_net_constraint", "true"), "must have a task network", False),
        (("--add-goal-constraint", "True"), "Keep the (:goal", False),
        (("--add_concern_cs", "true"), "case-sensitive", False),
        (("--add_concern_pr", "true"), "only predicates", False),
        (("--example_htn", "example.hddl"), "(task1 (water fern))", False),
        (
            ("--example_htn", "example.hddl", "--example_pddl", "example.pddl"),
            "(plant fern)",
            False,
        ),
    ],
)
def test_each_option_changes_the_full_prompt_but_not_the_reduced(ask, words, sign, by_default):
    with ScriptedServer(FIG) as server:
        ask(server, "--out", "a")
        ask(server, "--out", "b", *words)
        ask(server, "--out", "c", "--reduced_query", "true")
        status, out, err = ask(server, "--out", "d", "--reduced_query", "true", *words)
    plain, changed, reduced, also_reduced = (request.prompt for request in server.requests)
    assert (sign in plain, sign in changed) == (by_default, not by_default)
    assert reduced == also_reduced
    assert "ignores the --add options" in err
    assert (status, "1 of 1 correct" in out) == (0, True)


def test_repair_returns_the_findings_until_the_answer_is_right(ask, here):
    with ScriptedServer("No.", edited(FIG, ("(tap door)", "(tap Door)")), FIG) as server:
        ask(server, "--repair", "5")
    assert len(server.requests) == 3
    assert "Write 'door'.\n  At line 6, column 10" in server.requests[2].prompt
    (row,) = rows(here)
    assert (row["first_verdict"], row["verdict"], row["repairs"]) == ("no_hddl", "correct", "2")
    assert (here / "results" / "p02" / "p02.repair2.answer").read_text() == FIG.strip()


def test_a_cut_off_answer_is_kept_judged_and_flagged(ask, here):
    with ScriptedServer(Answer(FIG[:120], stop="length")) as server:
        status, out, _ = ask(server)
    assert (status, rows(here)[0]["verdict"]) == (0, "syntax_error")
    assert "cut off at the token cap" in out
    assert (here / "results" / "p02" / "p02.answer").read_text() == FIG[:120]


def test_a_broken_run_keeps_its_work_and_resumes(ask, here):
    with ScriptedServer(FIG, Fault(401, "bad key"), FIG) as server:
        assert ask(server, pattern="p*.pddl")[0] == 1
        assert [row["problem"] for row in rows(here)] == ["p01"]
        status, _, err = ask(server, pattern="p*.pddl")
        assert (status, len(server.requests)) == (0, 4)
        assert "p01: differs_from_source (done earlier)" in err
        # Other limits mean a new verdict, but not a new answer.
        assert "done earlier" not in ask(server, "--time-limit-s", "9", pattern="p*.pddl")[2]
        assert len(server.requests) == 4
    assert [row["verdict"] for row in rows(here)].count("correct") == 1


def test_a_failed_request_is_no_verdict_and_is_tried_again(ask, here):
    with ScriptedServer(FIG) as server:
        assert ask(server, "--context-tokens", "64")[0] == 1
        assert rows(here)[0]["verdict"] == "model_error"
        assert ask(server)[0] == 0
    assert rows(here)[0]["verdict"] == "correct"


def test_another_prompt_is_asked_anew_and_the_old_answer_is_kept(ask, here):
    with ScriptedServer("First answer.", FIG) as server:
        ask(server)
        ask(server, "--add_concern_cs", "true")
    assert rows(here)[0]["verdict"] == "correct"
    with zipfile.ZipFile(here / "results" / "p02.replaced-1.zip") as archive:
        assert archive.read("p02.answer") == b"First answer."


def test_a_users_folder_and_a_newer_format_are_left_alone(cli, here):
    folder = here / "results" / "p01"
    folder.mkdir(parents=True)
    (folder / "p01.hddl").write_text("mine")
    assert "not results" in cli("translate", *SUITE, "--llm_name", "none")[2]
    (folder / "p01.calls.json").write_text('{"version": 2}')
    assert "format version 2" in cli("translate", *SUITE, "--llm_name", "none")[2]
    assert (folder / "p01.hddl").read_text() == "mine"


def test_an_experiment_runs_the_whole_grid(cli, here):
    file = here / "experiment.yaml"
    file.write_text(edited(file.read_text(), ("repeats: 1", "repeats: 2"), ("p*.pddl", "p02.pddl")))
    with ScriptedServer(FIG) as server:
        assert cli("experiment", str(file), "--provider", "ollama", "--host", server.url)[0] == 0
    cells = [(row["variant"], row["repeat"]) for row in rows(here)]
    assert cells == [(variant, n) for variant in ("bare", "guided", "reduced") for n in "12"]
    assert ["one-fern" in request.prompt for request in server.requests[::2]] == [0, 1, 0]
    assert (here / "results/greenhouse/guided/repeat2/p02/p02.hddl").read_text() == FIG
    assert "| greenhouse | guided  | 2 " in (here / "results" / "summary.md").read_text()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 1", "version: 2", "format version 2"),
        ("repeats: 1", "repeats: 0", "line 3: repeats must be at least 1"),
        ("add_concern_cs", "add_concern_cz", "Did you mean 'add_concern_cs'?"),
        ("    domain_htn: domain.hddl\n", "", "lacks domain_htn"),
        ("    example_pddl: example.pddl\n", "", "a translation example needs"),
        ("  bare:", "  ../bare:", "names a folder"),
    ],
)
def test_a_wrong_experiment_file_is_explained(cli, here, old, new, message):
    file = here / "experiment.yaml"
    file.write_text(edited(file.read_text(), (old, new)))
    status, _, err = cli("experiment", str(file), "--llm_name", "none")
    assert status == 2
    assert message in err


def test_a_name_that_looks_like_a_formula_stays_text_in_the_summary(cli, here):
    cli("translate", *SUITE, "--pattern", "p02.pddl", "--llm_name", "none", "--domain_name", "=1+1")
    assert rows(here)[0]["domain"] == "'=1+1"


ERRANDS = """(define (domain errands) (:predicates (ready) (sent)) (:functions (total-cost))
  (:task mail) (:task pack)
  (:method by-courier :task (mail) :ordered-subtasks (and (wrap) (Courier)))
  (:method by-post :task (mail) :ordered-subtasks (and (wrap) (post)))
  (:method stamp-it :task (pack) :subtasks (stamp))
  (:action wrap :effect (not (ready))) (:action stamp :effect (ready))
  (:action courier :precondition (ready) :effect (and (sent) (increase (total-cost) 9)))
  (:action post :precondition (ready) :effect (and (sent) (increase (total-cost) 2))))"""


@pytest.fixture
def errands(cli, here):
    def run(section, *flags, domain=ERRANDS):
        (here / "d.hddl").write_text(domain)
        (here / "p.hddl").write_text(f"(define (problem p) (:domain errands) {section} (:init))")
        return cli("solve", "d.hddl", "p.hddl", *flags)

    return run


def test_solve_interleaves_ignores_case_and_reports_the_cost(errands, cli):
    status, out, _ = errands("(:htn :subtasks (and (mail) (PACK)))")
    assert (status, out.splitlines()[0]) == (0, "; cost = 9")
    assert htn.parse_plan(out).actions == (("wrap",), ("stamp",), ("courier",))
    assert cli("check", "d.hddl", "p.hddl")[0] != 0


def test_optimize_finds_the_cheapest_plan_and_tree_draws_it(errands, here):
    _, out, _ = errands("(:htn :subtasks (and (mail) (pack)))", "--optimize", "--tree", "plan.svg")
    tree = [
        "(mail) by by-post",
        "|- 1. (wrap)",
        "`- 3. (post)",
        "(pack) by stamp-it",
        "`- 2. (stamp)",
    ]
    assert (out.splitlines()[0], out.splitlines()[-5:]) == ("; cost = 2", tree)
    labels = ElementTree.parse(here / "plan.svg").iterfind("{*}text")
    assert [label.text for label in labels] == [line.lstrip("|`- ") for line in tree]


def test_solve_takes_plain_pddl(errands):
    domain = "\n".join(line for line in ERRANDS.splitlines() if ":task" not in line)
    _, out, _ = errands("(:goal (sent))", "--optimize", domain=domain)
    assert out.splitlines() == ["(stamp)", "(post)", "; cost = 2"]


def test_no_plan_is_explained_method_by_method(errands):
    status, _, err = errands("(:htn :ordered-subtasks (mail))")
    assert status == 1
    assert "Methods of (mail): by-courier needs (ready); by-post needs (ready)." in err


def test_a_search_that_cannot_be_completed_does_not_say_unsolvable(errands):
    endless = "(:method again :task (pack) :subtasks (and (pack) (pack))) (:action wrap"
    domain = ERRANDS.replace("(:action wrap", endless)
    network = "(:htn :ordered-subtasks (pack)) (:goal (or (not (ready)) (sent)))"
    status, _, err = errands(network, "--time_limit_s", "0.3", domain=domain)
    assert (status, err.split(":")[0]) == (1, "time_or_memory_limit")


def test_the_time_limit_covers_reading(cli, here):
    (here / "big.hddl").write_text(FIG.replace("(tap door)", "(tap door) " * 400_000))
    started = time.process_time()
    status, _, err = cli("solve", "domain.hddl", "big.hddl", "--time_limit_s", "0.05")
    assert (status, err.split(":")[0]) == (1, "time_or_memory_limit")
    assert time.process_time() - started < 0.5


def test_a_source_with_action_costs_is_translated(cli, here):
    pddl = (here / "domain.pddl").read_text()
    costly = pddl.replace(
        ":effect (can-full)", ":effect (and (can-full) (increase (total-cost) 2))"
    )
    assert costly != pddl
    (here / "domain.pddl").write_text(costly)
    problem = (here / "p02.pddl").read_text().replace("(:init", "(:init (= (total-cost) 0)")
    (here / "p02.pddl").write_text(
        problem.replace("(:goal", "(:metric minimize (total-cost)) (:goal")
    )
    cli("translate", *SUITE, "--pattern", "p02.pddl", "--llm_name", "none")
    with (here / "results" / "summary.csv").open(encoding="utf-8-sig") as file:
        assert [row["verdict"] for row in csv.DictReader(file)] == ["correct"]

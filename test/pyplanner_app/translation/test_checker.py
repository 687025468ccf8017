import re

import pytest

from pyplanner import htn
from pyplanner_app.translation.checker import judge
from pyplanner_app.translation.documents import Document
from pyplanner_app.translation.engines import EngineSettings
from pyplanner_app.translation.jobs import load_suite
from pyplanner_app.translation.verdict import Grade
from support.greenhouse import FIG, GOAL, HDDL, NETWORK, TASKS, edited, source

BACKWARDS = (TASKS, "(water fig) (repot fig)")


def check(*edits, domain=HDDL, **limits):
    original, settings = source(target=domain.content), EngineSettings(**limits)
    return judge(domain, edited(FIG, *edits), name="fig.hddl", source=original, settings=settings)


def other_domain(*edits):
    text = edited(HDDL.text, *edits)
    return Document("domain.hddl", text, htn.parse_domain(text))


@pytest.mark.parametrize(
    ("edits", "verdict", "words"),
    [
        ([(GOAL, GOAL[:-1])], Grade.SYNTAX_ERROR, "never closed"),
        ([("(tap door)", "(at 9 (tap door))")], Grade.UNSUPPORTED, "timed initial"),
        ([("(tap door)", "(tap gate)")], Grade.UNDECLARED_NAME, "'gate' is not declared"),
        ([("(water fig)", "(Water fig)")], Grade.UNDECLARED_NAME, "wrong case"),
        ([("(water fig)", "(water)")], Grade.WRONG_ARITY_OR_TYPE, "1 argument"),
        ([("(water fig)", "(water door)")], Grade.WRONG_ARITY_OR_TYPE, "needs plant"),
        ([(NETWORK, "")], Grade.NO_TASK_NETWORK, "no task is listed"),
        ([(TASKS, ""), (GOAL, "")], Grade.NO_TASK_NETWORK, "no task is listed"),
        ([("fig - plant", "fig FIG - plant")], Grade.DIFFERS_FROM_SOURCE, "no object 'FIG'"),
        ([("(tap door)", "(tap door) (can-full)")], Grade.DIFFERS_FROM_SOURCE, "6:16"),
        ([("(path aisle door)", "")], Grade.DIFFERS_FROM_SOURCE, "(path aisle door) is missing"),
        ([("(watered fig)", "")], Grade.DIFFERS_FROM_SOURCE, "goal (watered fig) is missing"),
        ([("(watered fig)", "(not (watered fig))")], Grade.DIFFERS_FROM_SOURCE, "not in the"),
        ([BACKWARDS], Grade.UNSOLVABLE, "leave the goal (watered fig) unmet"),
        ([BACKWARDS, (GOAL, "")], Grade.MISSES_GOAL, "ends without (watered fig)"),
    ],
)
def test_each_wrong_translation_gets_its_verdict_with_a_place_and_advice(edits, verdict, words):
    result = check(*edits)
    assert result.verdict is verdict
    assert words in str(result)
    assert result.findings
    assert all(finding.position and finding.suggestion for finding in result.findings)


@pytest.mark.parametrize(
    "edits",
    [
        [],
        [(GOAL, "")],
        [(GOAL, "(:GOAL (AND (repotted fig) (AND (watered fig))))")],
        [(FIG, re.sub(r"\bdoor\b", "Door", FIG))],
    ],
    ids=["as is", "no goal", "goal reordered", "object in another case throughout"],
)
def test_a_faithful_translation_is_replayed_against_the_pddl(edits):
    result = check(*edits)
    assert result.verdict is Grade.CORRECT
    assert "replayed against the PDDL" in result.message


def test_a_search_that_runs_out_of_time_is_not_called_unsolvable(monkeypatch):
    monkeypatch.setattr("pyplanner.deadline.Deadline.expired", True)
    assert check().verdict is Grade.LIMIT


def test_a_laxer_hddl_domain_cannot_pass_a_plan_that_pddl_forbids():
    lax = other_domain(("(tap ?source) ", ""), ("(cart-at ?b) (tap ?b)", "(cart-at ?b)"))
    result = check(("door aisle window - bay", "window aisle door - bay"), domain=lax)
    assert result.verdict is Grade.MISSES_GOAL
    assert "(fill window), needs (tap window)" in str(result)


def test_where_the_actions_differ_the_plan_runs_from_the_sources_facts():
    renamed = other_domain(("(fill ?source)", "(top-up ?source)"), ("action fill", "action top-up"))
    result = check(domain=renamed)
    assert result.verdict is Grade.CORRECT
    assert "actions differ" in result.message
    assert check(BACKWARDS, (GOAL, ""), domain=renamed).verdict is Grade.MISSES_GOAL


def test_without_a_source_the_best_verdict_is_solved():
    assert judge(HDDL, FIG, name="fig", settings=EngineSettings()).verdict is Grade.SOLVED


@pytest.mark.parametrize("name", ["Childsnack", "Depots", "Rover-GTOHP", "Satellite-GTOHP"])
def test_references_are_correct_for_their_own_source_only(shared_data, name):
    folder = shared_data / "htn" / "ipc" / name
    suite = load_suite(
        domain_pddl=folder / "domain.pddl", domain_htn=folder / "domain.hddl", prob_path=folder
    )

    def verdict(problem, original):
        text, claimed = (folder / f"{problem}.hddl").read_text(), suite.sources[original]
        return judge(suite.domain, text, name=problem, source=claimed, settings=EngineSettings())

    for problem in ("p01", "p02", "p03", "p05", "p06"):
        assert verdict(problem, problem).verdict is Grade.CORRECT
        assert verdict(problem, "p04").verdict is Grade.DIFFERS_FROM_SOURCE

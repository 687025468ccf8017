import pytest

from pyplanner import htn
from pyplanner_app.translation.extraction import find_network, find_problem
from pyplanner_app.translation.prompts import complete_problem
from support.greenhouse import DOMAIN, FIG, FOLDER, HDDL, NETWORK, TASKS, edited, fig, source

PDDL_TEXT = (FOLDER / "p02.pddl").read_text()


@pytest.mark.parametrize(
    "answer",
    [
        FIG,
        f"Sure (here it is):\n```hddl\n{FIG}```\nIt has two tasks :)",
        f"{FIG}\nNote (1): repot first.",
        f"<think>Perhaps {FIG.replace('fig', 'oak')} no.</think>{FIG}",
        f"```\n{HDDL.text}\n{FIG}\n```\nThe original was:\n```\n{PDDL_TEXT}```",
        f"```\n{FIG.replace('fig', 'oak')}```\nCorrection:\n```lisp\n{FIG}```",
    ],
)
def test_the_problem_is_found_among_prose(answer):
    assert find_problem(answer) == FIG


@pytest.mark.parametrize("answer", ["", "I cannot help.", HDDL.text, f"<think>{FIG}"])
def test_an_answer_without_a_problem_has_none(answer):
    assert find_problem(answer) is None


@pytest.mark.parametrize("brackets", [")", ")))"])
def test_wrong_brackets_stay_a_syntax_error(brackets):
    broken = edited(FIG, ("fig window))", f"fig window{brackets}"))
    with pytest.raises(htn.ReadError):
        htn.parse_problem(find_problem(f"```\n{broken}```"), DOMAIN)


@pytest.mark.parametrize(
    "answer",
    [
        NETWORK,
        f"```hddl\n{NETWORK}\n```\nThat is the (:htn ...) section.",
        FIG.replace("(tap door)", "(tap nowhere)"),
        TASKS,
        "```\n(repot fig) ; first (always)\n(water fig)\n```",
    ],
)
def test_a_reduced_answer_supplies_only_the_tasks(answer):
    text = complete_problem(find_network(answer, DOMAIN.tasks), DOMAIN, source())
    assert htn.parse_problem(text, DOMAIN) == fig()


def test_prose_holds_no_network():
    assert find_network("Water it (after repotting).", DOMAIN.tasks) is None

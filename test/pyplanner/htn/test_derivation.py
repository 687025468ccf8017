import random
from dataclasses import replace
from itertools import pairwise

import pytest

from pyplanner import htn
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn.derivation import derive_tasks
from pyplanner_app.translation.engines import EngineSettings
from pyplanner_app.translation.jobs import load_suite, make_jobs
from pyplanner_app.translation.prompts import PromptSettings
from pyplanner_app.translation.runner import run_jobs
from pyplanner_app.translation.translators import DerivingTranslator
from support.greenhouse import DOMAIN, GOAL, fig


def derive(problem, domain=DOMAIN):
    return derive_tasks(domain, problem, deadline=Deadline(60))


def test_a_task_that_undoes_another_goes_first():
    assert derive(fig()) == (("repot", "fig"), ("water", "fig"))


def test_quantified_and_negative_goals_get_tasks():
    goal = "(:goal (and (forall (?p - plant) (repotted ?p)) (not (cart-at door))))"
    problem = fig((GOAL, goal))
    problem = replace(problem, tasks=derive(problem))
    assert ("repotted", "fig") in htn.validate(DOMAIN, problem, htn.solve(DOMAIN, problem))


@pytest.mark.parametrize("goal", ["(tap window)", "(and (cart-at door) (cart-at window))"])
def test_an_impossible_goal_is_named(goal):
    with pytest.raises(PlannerError, match=r"No task reaches \((tap|cart-at)") as raised:
        derive(fig((GOAL, f"(:goal {goal})")))
    assert raised.value.code is ErrorCode.NO_PLAN


def test_all_thirty_shared_problems_are_translated_correctly(shared_data, tmp_path):
    verdicts = []
    for folder in sorted((shared_data / "htn" / "ipc").iterdir()):
        suite = load_suite(
            domain_pddl=folder / "domain.pddl", domain_htn=folder / "domain.hddl", prob_path=folder
        )
        jobs = make_jobs(suite, PromptSettings(), variant="none")
        out = tmp_path / folder.name
        rows = run_jobs(jobs, DerivingTranslator(120), EngineSettings(), out, report=print)
        verdicts += [row.verdict for row in rows]
    assert verdicts == ["correct"] * 30


def test_random_towers_with_shuffled_goals_are_built_from_the_bottom(shared_data):
    file = shared_data / "htn" / "ipc" / "Blocksworld-GTOHP" / "domain.hddl"
    domain, blocks = htn.parse_domain(file.read_text()), [f"b{n}" for n in range(12)]

    def towers(rng):
        order, cut = rng.sample(blocks, len(blocks)), rng.randint(1, len(blocks) - 1)
        for tower in (order[:cut], order[cut:]):
            yield from [("ontable", tower[0]), ("clear", tower[-1])]
            yield from (("on", top, below) for below, top in pairwise(tower))

    for seed in range(10):
        rng = random.Random(seed)
        init = frozenset({("handempty",), *towers(rng)})
        goal = [fact for fact in towers(rng) if fact[0] != "clear"]
        rng.shuffle(goal)
        problem = htn.Problem(
            objects=dict.fromkeys(blocks, "block"), init=init, goal=htn.all_of(goal)
        )
        problem = replace(problem, tasks=derive(problem, domain))
        assert set(goal) <= htn.validate(domain, problem, htn.solve(domain, problem)), seed


def actions_for(text, **options):
    problem = fig()
    goal = htn.parse_condition(text, DOMAIN, problem.objects)
    return htn.solve_goal(DOMAIN, replace(problem, goal=goal), deadline=Deadline(20), **options)


def test_a_goal_with_alternatives_takes_one_that_can_be_reached():
    assert actions_for("(or (tap window) (cart-at aisle))") == (("roll", "door", "aisle"),)
    assert actions_for("(exists (?b - bay) (cart-at ?b))") == ()


def test_a_named_task_replaces_the_derived_one():
    actions = actions_for("(cart-at window)", tasks_for={"cart-at": ("repot", "?plant")})
    assert actions[-1] == ("change-pot", "fig", "window")


def test_an_invariant_holds_after_every_action():
    never = htn.Literal(("cart-at", "aisle"), positive=False)
    with pytest.raises(PlannerError, match=r"No task reaches \(cart-at window\)"):
        actions_for("(cart-at window)", invariant=never)

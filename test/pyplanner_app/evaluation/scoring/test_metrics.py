import pytest

from pyplanner.core.steps import Step
from pyplanner_app.evaluation.scoring.metrics import Replan, score

SCENE = {"expected": ["Mug", "CoffeeMachine"], "visible": ["Mug", "CoffeeMachine"]}
FREE = {"seconds": 0, "calls": 0}


def test_the_two_figures_that_the_report_warns_with():
    walk = [Step("Navigate", "mug"), Step("Navigate", "coffee_machine")]
    assert score(walk, **SCENE, **FREE).quality == pytest.approx(1.0)
    assert score([], **SCENE, **FREE).quality == pytest.approx(0.45)


def test_every_formula_on_a_worked_example():
    plan = [Step("Navigate", "Mug"), Step("Grab", "Mug"), Step("Grab", "Mug"), Step("Fly", "Moon")]
    scores = score(
        plan,
        **SCENE,
        seconds=30,
        calls=4,
        replan=Replan([Step("Grab", "Mug"), Step("Grab", "Cup")], seconds=6, success=True),
        injected=True,
        attempts=[True, False, True, True],
        task_success=True,
    )
    quality = 0.30 * 3 / 4 + 0.25 / 3 + 0.25 / 2 - 0.10 / 3 - 0.10 / 4 + 0.20
    assert vars(scores) == pytest.approx(
        {
            "executability": 3 / 4,
            "precondition": 1 / 3,
            "completeness": 1 / 2,
            "redundancy": 1 / 3,
            "hallucination": 1 / 4,
            "quality": quality,
            "efficiency": 0.59,
            "replan_success": True,
            "replan_latency_s": 6,
            "overlap": 0.5,
            "robustness": 0.88,
            "overall": 0.55 * quality + 0.20 * 0.59 + 0.25 * 0.88,
            "combined": 0.5 * quality + 0.5,
            "step_success": 0.75,
            "reward": 3,
        }
    )


def test_without_a_failure_robustness_has_no_weight():
    scores = score([], **SCENE, **FREE)
    assert scores.overall == pytest.approx(0.65 * 0.45 + 0.35)
    assert (scores.robustness, scores.overlap, scores.combined) == (0, None, None)

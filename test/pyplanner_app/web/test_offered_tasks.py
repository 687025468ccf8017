"""The tasks that the page offers, in the scenes that it loads for them."""

import pytest

from pyplanner.core.request import TaskRequest
from pyplanner_app.evaluation.bench import Bench
from pyplanner_app.evaluation.tasks import load_cases

NEEDED_STEPS = {"lettuce-from-fridge": "Open Fridge", "heat-potato": "TurnOn Microwave"}


@pytest.mark.parametrize("in_room", [False, True])
def test_each_task_is_undone_as_its_scene_loads_and_then_gets_done(scene_dir, in_room):
    with Bench({"scene_dir": str(scene_dir)}) as bench:
        for case in load_cases("browser"):
            assert not case.setup, "The page only loads a scene."
            assert bench.stage(case, in_room=in_room).scene == (
                case.room if in_room else case.scene
            )
            trial = bench.attempt(case, TaskRequest(task=case.instruction))
            assert (trial.met_at_start, trial.unmet) == (False, []), case.id
            assert trial.result.outcome.ok, case.id
            if step := NEEDED_STEPS.get(case.id):
                assert step in [str(record.step) for record in trial.result.steps]

import re

from pyplanner.core.request import TaskRequest
from pyplanner_app.local import LocalSystem


def test_evidence_names_the_step_and_not_the_number_of_a_state():
    with LocalSystem() as system:
        system.run(TaskRequest(task="open the microwave"))
        result = system.run(TaskRequest(task="put a cold apple on the dining table"))
    details = " ".join(evidence.detail for evidence in result.evidence)
    number, step = re.search(r"was Cold after step (\d+), (\w+ \w+)", details).groups()
    assert str(result.steps[int(number) - 1].step).startswith(step)
    assert "Fridge" in str(result.steps[int(number) - 1].step)
    assert "in state" not in details

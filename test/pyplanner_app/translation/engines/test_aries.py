"""The real Aries, where it is installed."""

import importlib.util

import pytest

from pyplanner.errors import PlannerError
from pyplanner_app.translation.checker import judge
from pyplanner_app.translation.engines import EngineSettings, require_engine
from pyplanner_app.translation.verdict import Grade
from support.greenhouse import FIG, HDDL, source

ARIES = EngineSettings(engine="aries", time_limit_s=120)


@pytest.mark.skipif(not importlib.util.find_spec("up_aries"), reason="up-aries is not installed")
def test_aries_plans_and_its_plan_passes_our_checks_in_our_spelling():
    result = judge(HDDL, FIG.replace("door", "Door"), name="fig", source=source(), settings=ARIES)
    assert result.verdict is Grade.CORRECT
    assert ("fill", "Door") in result.plan.actions


def test_a_missing_package_says_what_to_install(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(PlannerError, match="pip install unified-planning up-aries"):
        require_engine(ARIES)

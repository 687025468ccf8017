"""Reading sentences with all of the household's readers."""

import os

import pytest

from pyplanner.errors import PlannerError
from pyplanner.goals import describe_goal
from pyplanner.household.language.reader import HouseholdReader
from pyplanner.language import encoder
from pyplanner.language.settings import LanguageSettings
from support.reading import room

needs_encoder = pytest.mark.skipif(
    bool(encoder.remedy()) and not os.environ.get("PYPLANNER_REQUIRE_DATA"),
    reason=f"The sentence encoder is not here. {encoder.remedy()}",
)


def read(sentence, where="kitchen", *, settings=None, **arguments):
    world = room(where) if isinstance(where, str) else where
    return HouseholdReader(LanguageSettings(**(settings or {}))).read(sentence, world, **arguments)


def goal(sentence, where="kitchen", **arguments):
    return describe_goal(read(sentence, where, **arguments).goal)


def question(sentence, where="kitchen", **arguments):
    with pytest.raises(PlannerError) as caught:
        read(sentence, where, **arguments)
    return caught.value

"""Reading sentences in the built-in rooms."""

import functools

import pytest

from pyplanner.deadline import Deadline
from pyplanner.errors import PlannerError
from pyplanner.goals import describe_goal
from pyplanner.household.language.interpreter import Interpreter
from pyplanner.language.settings import LanguageSettings
from thor_sim_bridge import SimRobot
from thor_sim_bridge.settings import RobotSettings


@functools.cache
def room(name="kitchen"):
    robot = SimRobot(RobotSettings(scene=name))
    try:
        return robot.observe(Deadline(60))
    finally:
        robot.close()


def read(sentence, where="kitchen", *, settings=None, **arguments):
    world = room(where) if isinstance(where, str) else where
    return Interpreter(LanguageSettings(**(settings or {}))).read(sentence, world, **arguments)


def english(sentence, where="kitchen", **arguments):
    return describe_goal(read(sentence, where, **arguments).goal)


def question(sentence, where="kitchen", **arguments):
    """The error that a sentence raises."""
    with pytest.raises(PlannerError) as caught:
        read(sentence, where, **arguments)
    return caught.value


def table(text):
    """Rows of (room, sentence, goal) from "@room" lines, goals, and sentences indented below."""
    rows, where, goal = [], "kitchen", ""
    for line in filter(str.strip, text.splitlines()):
        if line.startswith("@"):
            where = line[1:]
        elif line.startswith(" "):
            rows.append(pytest.param(where, line.strip(), goal, id=line.strip()))
        else:
            goal = line
    return rows

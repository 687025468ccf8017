"""The household robot's skills, by the names that steps give them."""

from __future__ import annotations

from enum import Enum


class Skill(str, Enum):
    """The robot's skills. A step's action is one of these or an action of the catalogue."""

    NAVIGATE = "Navigate"
    FIND = "Find"
    GRAB = "Grab"
    PLACE = "Place"
    OPEN = "Open"
    CLOSE = "Close"
    TURN_ON = "TurnOn"
    TURN_OFF = "TurnOff"
    SLICE = "Slice"
    WASH = "Wash"
    FILL = "Fill"
    POUR = "Pour"
    DROP = "Drop"
    SIT = "Sit"
    LIE_ON = "LieOn"
    WAIT = "Wait"


_SKILLS = {skill.value.lower(): skill for skill in Skill}
_SKILLS |= {"putin": Skill.PLACE, "serve": Skill.PLACE}


def skill_named(action: str) -> Skill | None:
    """The skill with this name, whatever its case or separators. PutIn and Serve mean Place."""
    return _SKILLS.get("".join(filter(str.isalnum, action)).lower())

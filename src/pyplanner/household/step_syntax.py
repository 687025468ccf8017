"""The household's steps in words: "Place Mug in Sink", and the other ways that models say it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from pyplanner.core.steps import Step
from pyplanner.files import read_yaml
from pyplanner.household.skills import Skill, skill_named
from pyplanner.models.reader import fold
from pyplanner.stopwatch import loading
from pyplanner.world.kinds import kind

_TARGETED = (Skill.PLACE, Skill.POUR)
_LINK = re.compile(
    r"\s*(?:->|→|,)\s*|\s+(?:on top of|inside of|in/on|in|on|into|onto|inside|to)\s+", re.IGNORECASE
)
_ARTICLE = re.compile(r"^(?:to\s+)?(?:(?:the|an?)\s+)?", re.IGNORECASE)
_MODIFIER = re.compile(r"\s+(?:from|out of|with|using|on|in|inside|at|to(?! the ))\s+[^\n]*$")
_PARTICLE = re.compile(r"\s+(?:up|down|back|inside|in)$", re.IGNORECASE)


@cache
@loading()
def _words() -> tuple[dict[str, str], dict[str, Mapping[str, str]]]:
    data = read_yaml(Path(__file__).with_name("data") / "step_words.yaml")
    actions = {fold(skill.value): skill.value for skill in Skill}
    for name, others in data["actions"].items():
        actions |= dict.fromkeys((fold(name), *others), name)
    return actions, data["separable"]


class HouseholdSyntax:
    """A `StepSyntax` for steps with an object and, for Place and Pour, a target."""

    def action_named(self, words: str) -> str | None:
        actions, separable = _words()
        folded = fold(words)
        return actions.get(folded) or (words if folded in separable else None)

    def make_step(self, action: str, names: Sequence[str]) -> Step:
        if len(names) == 1:
            return _from_phrase(action, names[0])
        name, *others = names or ("",)
        target = others[-1] if others else ""
        if fold(action) == "move" and target:
            action = (Skill.PLACE if name else Skill.NAVIGATE).value
        if not name and skill_named(action) not in _TARGETED:
            name, target = target, ""
        return Step(action, name, target)

    def write(self, step: Step) -> str:
        link = f" {kind(step.target).preposition} {step.target}" if step.target else ""
        return f"{step.action} {step.object}".strip() + link


HOUSEHOLD_SYNTAX = HouseholdSyntax()


def _from_phrase(action: str, phrase: str) -> Step:
    words = phrase.split()
    particles = _words()[1].get(fold(action), {})
    if particle := next((word for word in words if word.lower() in particles), None):
        action = particles[particle.lower()]
        if words[-1] == particle:
            phrase = " ".join(words[:-1])
    skill = skill_named(action)
    if skill is None:
        return Step(action, _ARTICLE.sub("", phrase))
    names = _LINK.split(f" {phrase}", maxsplit=1)
    if skill is Skill.DROP and len(names) == 2 and fold(names[1]) not in ("floor", "thefloor"):
        return Step(Skill.PLACE.value, _bare(names[0]), _bare(names[1]))
    if skill not in _TARGETED:
        return Step(action, _bare(phrase))
    if len(names) == 1 and len(words) == 2 and all(word[0].isupper() for word in words):
        names = words
    name, target, *_ = (*map(_bare, names), "")
    return Step(action, name, target)


def _bare(name: str) -> str:
    """The thing itself: "apple" of "the apple from the table" or "the apple down"."""
    return _PARTICLE.sub("", _MODIFIER.sub("", _ARTICLE.sub("", name.strip())))

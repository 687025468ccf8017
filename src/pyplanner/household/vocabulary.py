"""The household's states and steps in the words that a language model is given."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pyplanner.core.vocabulary import Vocabulary
from pyplanner.household import scene_text
from pyplanner.household.camera_view import HouseholdView
from pyplanner.household.names import TypeLookup
from pyplanner.household.prompts import household_prompts
from pyplanner.household.skills import Skill
from pyplanner.household.step_syntax import HOUSEHOLD_SYNTAX, HouseholdSyntax
from pyplanner.world import WorldObject, WorldState

_MAX_LISTED_NAMES = 200


@dataclass(frozen=True)
class HouseholdVocabulary(Vocabulary):
    lexicon: TypeLookup

    @property
    def prompts(self) -> Mapping[str, Any]:
        return household_prompts()

    @property
    def syntax(self) -> HouseholdSyntax:
        return HOUSEHOLD_SYNTAX

    def describe(self, world: WorldState) -> str:
        return scene_text.describe(world)

    def changes(self, before: WorldState, after: WorldState) -> str:
        return scene_text.changes(before, after)

    def name_of(self, obj: WorldObject) -> str:
        return scene_text.name_of(obj.object_type)

    def types_named(self, phrase: str) -> Sequence[str]:
        return self.lexicon(phrase)

    def step_forms(self, world: WorldState) -> Sequence[str]:
        """Where the robot knows the whole scene, only its names can be written."""
        names = scene_text.names(world)
        whole = world.complete and not scene_text.is_from_text(world)
        listed = whole and 0 < len(names) <= _MAX_LISTED_NAMES
        name = f"({'|'.join(names)})" if listed else "[A-Za-z]{2,30}"
        special = (Skill.PLACE, Skill.POUR, Skill.WAIT)
        plain = "|".join(skill.value for skill in Skill if skill not in special)
        return f"({plain}|Pour) {name}", f"(Place|Pour) {name} (in|on) {name}", "Wait"

    def camera_view(self, target_object_id: str) -> HouseholdView:
        return HouseholdView(self.lexicon, target_object_id)

"""What a robot takes on a step's word, because nothing observes it. It never proves success."""

from __future__ import annotations

import dataclasses

from pyplanner.core.conditions import Goal
from pyplanner.core.domain import Domain
from pyplanner.world import WorldState

EVERYTHING = ("*",)
"""In `WorldState.trusted`: no part of the state is observed."""

ON_TRUST = "Taken on trust"
"""How the message of such a step begins."""


def unobserved_effects(before: WorldState, after: WorldState) -> str:
    """The message of a step that changed something on trust, or nothing."""
    if EVERYTHING in after.trusted:
        return f"{ON_TRUST}: nothing observes its effect."
    changed = sorted(after.trusted & (before.facts ^ after.facts)) if after.trusted else []
    listed = ", ".join(f"({' '.join(fact)})" for fact in changed)
    return f"{ON_TRUST}: nothing observes {listed}." if changed else ""


def rests_on_trust(domain: Domain, goal: Goal, world: WorldState) -> bool:
    """Whether a goal that is met would not be, if what is trusted were unknown."""
    if not world.trusted or EVERYTHING in world.trusted:
        return bool(world.trusted)
    facts, unknown = world.facts - world.trusted, world.unknown | world.trusted

    def holding(state: WorldState) -> list[bool]:
        trackers = [domain.tracker((condition,)) for condition in goal]
        for tracker in trackers:
            tracker.observe(state)
        return [tracker.verdict().met for tracker in trackers]

    return holding(world) != holding(dataclasses.replace(world, facts=facts, unknown=unknown))

"""Slices that do not exist yet. A plan names them by the ids that AI2-THOR is likely to give."""

from __future__ import annotations

import dataclasses

from pyplanner.core.steps import Step
from pyplanner.world import WorldObject, WorldState, kinds
from pyplanner.world.ids import whole_id

# Piece 0 is what is left of the whole, so plans start at 1 where there is one.
_NUMBERS = {"EggCracked": range(1), "AppleSliced": range(1, 3)}
_USUAL_NUMBERS = range(1, 7)


def future_pieces(whole: WorldObject, count: int) -> list[WorldObject]:
    """Up to `count` of the pieces that slicing an object would give."""
    piece = kinds.kind(whole.object_type).piece
    if not piece or whole.gone:
        return []
    return [
        dataclasses.replace(
            kinds.kind(piece).example(f"{whole.object_id}|{piece}_{number}"),
            position=whole.position,
        )
        for number in _NUMBERS.get(piece, _USUAL_NUMBERS)[:count]
    ]


def with_real_pieces(step: Step, world: WorldState) -> Step:
    """Replace the guessed id of a piece with a real one, if the cut went another way."""
    if not step.object_id or step.object_id in world.by_id:
        return step
    whole = whole_id(step.object_id)
    pieces = [o for o in world.of_type(step.object) if whole and whole_id(o.object_id) == whole]
    return dataclasses.replace(step, object_id=pieces[0].object_id) if pieces else step

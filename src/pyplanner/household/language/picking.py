"""Picking among like things by what is observed of them: place, size, weight and material."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean

from pyplanner.household.language.geometry import BESIDE_M, centre, gap, is_between, rightward
from pyplanner.household.language.goal_drafts import Referent, base_type
from pyplanner.world import Vec3, WorldObject, WorldState

Measure = Callable[[WorldObject], float]

AS_NEAR_M = 0.4
"""Among several things next to a landmark, those this much farther than the nearest also count."""
LEVEL_M = 0.08
"""Positions closer than this are the same: a kitchen has many top drawers."""
SAME_RATIO = 1.1
"""Sizes and masses within this factor of each other are the same."""

ORDINALS = {"second": 2, "third": 3, "fourth": 4}
VIEWPOINT = "Judged left and right from where the robot stands, facing the things."


def _height(obj: WorldObject) -> float:
    return centre(obj).y


def _volume(obj: WorldObject) -> float:
    return math.prod(obj.axis_aligned_bounding_box.size)


def _length(obj: WorldObject) -> float:
    return math.hypot(*obj.axis_aligned_bounding_box.size)


# Each pick's measure, and whether it takes the greatest (1) or the least (-1).
_AMOUNTS: dict[str, tuple[Measure, int]] = {
    "biggest": (_volume, 1),
    "smallest": (_volume, -1),
    "longest": (_length, 1),
    "shortest": (_length, -1),
    "tallest": (lambda obj: obj.axis_aligned_bounding_box.size.y, 1),
    "heaviest": (lambda obj: obj.mass, 1),
    "lightest": (lambda obj: obj.mass, -1),
}
_HEIGHTS = {"top": 1, "upper": 1, "bottom": -1, "lower": -1}
_SIDES = {"right": 1, "left": -1}


def precedence(measure: str) -> int:
    """ "The top left drawer" is the leftmost of the top ones, in whichever order it is said."""
    return 0 if measure in _HEIGHTS else 1


def pick(referent: Referent, measure: str, world: WorldState) -> bool:
    """Keep the objects that are first by a measure. False if it does not tell them apart."""
    pool = referent.likeliest()
    if len(pool) < 2:
        return measure in ("nearest", "farthest")
    if measure == "middle":
        return _middle(referent, pool, world)
    if measure in _AMOUNTS:
        amount, sign = _AMOUNTS[measure]
        if not all(amount(obj) > 0 for obj in pool):
            return False
        scores, margin = [sign * math.log(amount(obj)) for obj in pool], math.log(SAME_RATIO)
    elif measure in _HEIGHTS:
        scores, margin = [_HEIGHTS[measure] * _height(obj) for obj in pool], LEVEL_M
        if measure in ("upper", "lower"):
            margin = max(margin, (max(scores) - min(scores)) / 2)
    elif measure in _SIDES:
        across = _across(pool, world)
        scores, margin = [_SIDES[measure] * across(obj) for obj in pool], LEVEL_M
        referent.notes.append(VIEWPOINT)
    else:
        sign = 1 if measure == "farthest" else -1
        scores, margin = [sign * world.distance(obj) for obj in pool], LEVEL_M / 4
    return _keep_best(referent, pool, scores, margin) or measure in ("nearest", "farthest")


def pick_nth(referent: Referent, measure: str, ordinal: str, world: WorldState) -> bool:
    """Keep those that are second, third or fourth by a measure."""
    rest = referent.likeliest()
    for _ in range(ORDINALS[ordinal] - 1):
        first = replace(referent, objects=rest)
        if not pick(first, measure, world):
            return False
        rest = [obj for obj in rest if obj not in first.objects]
    referent.narrow(rest.__contains__)
    pick(referent, measure, world)
    return True


def _across(pool: Sequence[WorldObject], world: WorldState) -> Measure:
    """How far to the right each is, for the robot once it has turned to face them."""
    aim = Vec3(fmean(centre(obj).x for obj in pool), 0.0, fmean(centre(obj).z for obj in pool))
    return lambda obj: rightward(centre(obj), world.agent.position, aim)


def _middle(referent: Referent, pool: list[WorldObject], world: WorldState) -> bool:
    """Neither the top nor the bottom or, of things on one level, at neither end."""
    for measure in (_height, _across(pool, world)):
        low, high = min(map(measure, pool)), max(map(measure, pool))
        inner = [obj for obj in pool if low + LEVEL_M < measure(obj) < high - LEVEL_M]
        if referent.narrow(inner.__contains__):
            return True
    return False


def _keep_best(
    referent: Referent, pool: Sequence[WorldObject], scores: Sequence[float], margin: float
) -> bool:
    ranked = sorted(scores, reverse=True)
    least = ranked[min(referent.count, len(ranked)) - 1] - margin
    best = {obj.object_id for obj, score in zip(pool, scores, strict=True) if score >= least}
    return ranked[-1] < ranked[0] - margin and referent.narrow(lambda obj: obj.object_id in best)


def by_distance(referent: Referent, measure: str, landmarks: Sequence[WorldObject]) -> None:
    """ "Nearest to the sink" and "farthest from it", however far that is."""
    pool, sign = referent.likeliest(), 1 if measure == "farthest" else -1
    scores = [sign * min(_distance(obj, mark) for mark in landmarks) for obj in pool]
    if pool:
        _keep_best(referent, pool, scores, LEVEL_M / 4)


def _distance(obj: WorldObject, landmark: WorldObject) -> float:
    """The gap, with the distance between centres to tell apart those that touch."""
    return gap(obj, landmark) + math.dist(centre(obj), centre(landmark)) / 4


def beside(
    referent: Referent,
    relation: str,
    landmarks: Sequence[WorldObject],
    world: WorldState,
    limit: float = BESIDE_M,
) -> bool:
    """Keep, of each type, the instances nearest to a landmark, on the side that is said."""
    distances = {
        obj.object_id: min(
            (gap(obj, mark) for mark in landmarks if _lies(obj, relation, mark, world)),
            default=math.inf,
        )
        for obj in referent.likeliest()
    }
    nearest: dict[str, float] = {}
    for obj in referent.likeliest():
        name = base_type(obj)
        nearest[name] = min(nearest.get(name, math.inf), distances[obj.object_id])
    slack = LEVEL_M if relation in ("under", "above") else AS_NEAR_M
    slack = limit if referent.every or referent.count > 1 else slack
    if relation in _SIDES:
        referent.notes.append(VIEWPOINT)
        limit = math.inf if referent.can(lambda obj: not obj.pickupable) else limit
    return referent.narrow(
        lambda obj: (
            distances.get(obj.object_id, math.inf) < math.inf
            and distances[obj.object_id] <= min(limit, nearest[base_type(obj)] + slack)
        )
    )


def _lies(obj: WorldObject, relation: str, landmark: WorldObject, world: WorldState) -> bool:
    if obj is landmark:
        return False
    if relation in _SIDES:
        across = rightward(centre(obj), world.agent.position, centre(landmark))
        return _SIDES[relation] * across > LEVEL_M
    if relation == "under" and world.is_in(obj, landmark):
        return False
    rise = _height(obj) - _height(landmark)
    return rise < 0 if relation == "under" else rise > 0 if relation == "above" else True


def between(referent: Referent, ones: Sequence[WorldObject], others: Sequence[WorldObject]) -> bool:
    return referent.narrow(
        lambda obj: any(is_between(obj, one, other) for one in ones for other in others)
    )


def made_of(referent: Referent, material: str) -> bool | None:
    """Keep what is made of a material. None if the materials of some of them are not known."""
    pool = referent.likeliest()
    if referent.narrow(lambda obj: obj in pool and material in obj.salient_materials):
        return True
    return False if pool and all(obj.salient_materials for obj in pool) else None

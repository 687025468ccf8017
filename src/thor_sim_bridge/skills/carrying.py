"""Skills of the hand: Grab, Place and Drop."""

from __future__ import annotations

from typing import Any

from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.world import WorldObject, WorldState, kinds
from thor_sim_bridge.skills.answers import ActionResult, Cause, unmet
from thor_sim_bridge.skills.binding import held_of, object_of, targets_of
from thor_sim_bridge.skills.driver import Driver
from thor_sim_bridge.skills.reach import attempt, require_near, with_elbow_room
from thor_sim_bridge.skills.travel import level_hand

_MAX_INSTANCES = 6
_WORKTOPS = ("CounterTop", "DiningTable", "SideTable")


def grab(driver: Driver, step: Step) -> None:
    world = driver.world
    obj = object_of(step, world)
    if world.held is obj:
        return
    if not obj.pickupable:
        raise unmet(f"{obj.object_id} cannot be picked up.")
    if world.held:
        raise unmet(f"The hand already holds {world.held.object_id}.")
    require_near(driver, obj)
    _pick_up(driver, obj, dict(step.arguments))


def place(driver: Driver, step: Step) -> None:
    """Put the held thing in the target. Without `target_id`, other instances are tried as well."""
    world = driver.world
    item = held_of(step, world)
    targets = [_inside(target, item, world) for target in targets_of(step, world)]
    willing = [target for target in targets if not _objection(target, item, world)]
    require_near(driver, min(targets, key=world.distance))
    if not willing:
        raise unmet(_objection(targets[0], item, world))
    failure = None
    for target in willing[:_MAX_INSTANCES]:
        try:
            put = _put_on_burner if target.object_type == "StoveBurner" else _put
            put(driver, item, target, dict(step.arguments))
        except PlannerError as error:
            if error.code is not ErrorCode.STEP_FAILED:
                raise
            failure = failure or error
        else:
            return
    if failure:
        raise failure


def drop(driver: Driver, step: Step) -> None:
    item = held_of(step, driver.world)
    with_elbow_room(driver, "DropHandObject").require(f"drop {item.object_id}")
    driver.settle()


def _pick_up(driver: Driver, obj: WorldObject, given: dict[str, Any]) -> None:
    spills = any(each.can_fill_with_liquid for each in (obj, *driver.world.contents(obj)))

    def pick_up(_: int) -> ActionResult:
        if spills:
            level_hand(driver)  # What a tilted hand takes is tilted whenever the hand is level.
        return driver.insist("PickupObject", objectId=obj.object_id, **given)

    attempt(driver, obj, pick_up).require(f"pick up {obj.object_id}")


def _put_on_burner(
    driver: Driver, pan: WorldObject, burner: WorldObject, given: dict[str, Any]
) -> None:
    """Unity loses what is in a pan that is put on a burner, so that goes in afterwards.

    See https://github.com/allenai/ai2thor/pull/1252.
    """
    world = driver.world
    load = [obj for obj in world.contents(pan) if obj.pickupable]
    if load:
        worktops = [
            top
            for top in world.of_type(*_WORKTOPS)
            if not any(_objection(top, obj, world) for obj in (pan, *load))
        ]
        if not worktops:
            raise unmet(f"{pan.object_id} must be emptied first, and there is no worktop for that.")
        worktop = min(worktops, key=lambda top: top.ground_distance(burner.position))
        _put(driver, pan, worktop, {})
        for obj in load:
            _pick_up(driver, obj, {})
            _put(driver, obj, worktop, {})
        _pick_up(driver, pan, {})
    _put(driver, pan, burner, given)
    for obj in load:
        _pick_up(driver, obj, {})
        _put(driver, obj, driver.now(pan), {})


def _put(driver: Driver, item: WorldObject, target: WorldObject, given: dict[str, Any]) -> None:
    free = driver.world.free_placement
    allowed = kinds.fits(item.object_type, target.object_type)

    def put(number: int) -> ActionResult:
        arguments = given | {"objectId": target.object_id}
        arguments["randomSeed"] = given.get("randomSeed", 0) + number
        # An unforced try comes first even under ALFRED's rule: its spot is near and in view.
        if allowed:
            answer = driver.insist("PutObject", **arguments)
            if answer.ok or not free:
                return answer
        answer = driver.insist("PutObject", forceAction=True, **arguments)
        return ActionResult(Cause.LASTING, answer.message) if answer.cause is Cause.POSE else answer

    preposition = kinds.kind(target.object_type).preposition
    attempt(driver, target, put).require(f"put {item.object_id} {preposition} {target.object_id}")
    driver.let_heat_land(target)


def _inside(target: WorldObject, item: WorldObject, world: WorldState) -> WorldObject:
    """A sink's or a bathtub's basin, where the fixture itself does not take the item."""
    basin = world.by_id.get(f"{target.object_id}|{target.object_type}Basin")
    return basin if basin and _objection(target, item, world) else target


def _objection(target: WorldObject, item: WorldObject, world: WorldState) -> str:
    """Why the item cannot go into the target now, or nothing."""
    kind = kinds.kind(target.object_type)
    if not target.receptacle or target.gone:
        return f"{target.object_id} cannot hold things."
    if target.is_picked_up or world.is_in(target, item):
        return f"{target.object_id} is in the hand."
    if not kinds.fits(item.object_type, target.object_type, free=world.free_placement):
        return f"AI2-THOR allows no {item.object_type} {kind.preposition} a {target.object_type}."
    if target.openable and not target.is_open and (kind.must_be_open or kind.encloses):
        return f"{target.object_id} is shut."
    if kind.single:
        for occupant in world.contents(target):
            # A wide pan overlaps the next burner and is listed there too, without taking it.
            shared = sum(o.object_type == target.object_type for o in world.parents(occupant)) > 1
            if occupant.object_type in kind.accepts and not shared:
                return f"{target.object_id} already holds {occupant.object_id}."
    return ""

"""Skills with liquids: Wash, Fill and Pour. AI2-THOR cleans and fills anywhere; these do not."""

from __future__ import annotations

from pyplanner.core.steps import Step
from pyplanner.world import WorldObject
from thor_sim_bridge.skills.answers import ActionResult, unmet
from thor_sim_bridge.skills.binding import held_of, object_of, targets_of
from thor_sim_bridge.skills.driver import Driver
from thor_sim_bridge.skills.reach import act_on, attempt, is_near, require_near


def wash(driver: Driver, step: Step) -> None:
    obj = _at_running_water(driver, object_of(step, driver.world), "Washing")
    if obj.is_dirty:
        answer = act_on(driver, obj, "CleanObject")
        # The stream may get there first.
        if driver.now(obj).is_dirty:
            answer.require(f"wash {obj.object_id}")
    driver.settle()


def fill(driver: Driver, step: Step) -> None:
    vessel = object_of(step, driver.world)
    if not vessel.can_fill_with_liquid:
        raise unmet(f"{vessel.object_id} cannot hold water.")
    if vessel.is_filled_with_liquid and vessel.fill_liquid != "water":
        raise unmet(f"{vessel.object_id} is full of {vessel.fill_liquid}. Pour it out first.")
    vessel = _at_running_water(driver, vessel, "Filling")
    if not vessel.is_filled_with_liquid:
        answer = act_on(driver, vessel, "FillObjectWithLiquid", fillLiquid="water")
        if not driver.now(vessel).is_filled_with_liquid:
            answer.require(f"fill {vessel.object_id}")
    driver.settle()


def pour(driver: Driver, step: Step) -> None:
    """Empty the held vessel, into the target if that can be filled and is empty."""
    vessel = held_of(step, driver.world)
    if not vessel.is_filled_with_liquid:
        raise unmet(f"{vessel.object_id} is empty.")
    if step.target_id or step.target:
        targets = [t for t in targets_of(step, driver.world) if t.object_id != vessel.object_id]
        if not targets:
            raise unmet(f"{vessel.object_id} cannot be poured into itself.")
        target = targets[0]
        require_near(driver, target)
        # The target is filled first, so that a refusal loses no liquid.
        if target.can_fill_with_liquid and not target.is_filled_with_liquid:
            liquid = vessel.fill_liquid or "water"
            answer = act_on(driver, target, "FillObjectWithLiquid", fillLiquid=liquid)
        else:
            answer = _face(driver, target)
        answer.require(f"pour into {target.object_id}")
    act_on(driver, vessel, "EmptyLiquidFromObject").require(f"empty {vessel.object_id}")
    driver.settle()


def _at_running_water(driver: Driver, obj: WorldObject, doing: str) -> WorldObject:
    """Make sure that an object is in a basin whose tap runs, or is held beside a running tap."""
    world = driver.world
    require_near(driver, obj)
    if world.held and (obj is world.held or world.is_in(obj, world.held)):
        running = [tap for tap in world.of_type("Faucet") if tap.is_toggled]
        tap = min(running, key=world.distance, default=None)
        if tap and is_near(world, tap):
            if not tap.visible:
                _face(driver, tap).require(f"get to {tap.object_id}")
            return driver.now(obj)
    elif any(tap and tap.is_toggled for tap in map(world.tap_of, world.ancestors(obj))):
        return obj
    raise unmet(f"{doing} {obj.object_id} needs it in a basin, or in the hand, at a running tap.")


def _face(driver: Driver, obj: WorldObject) -> ActionResult:
    return attempt(driver, obj, lambda _: ActionResult())

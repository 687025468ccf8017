"""Skills that change an object where it is: Open, Close, TurnOn, TurnOff and Slice."""

from __future__ import annotations

import math

from pyplanner.core.steps import Step
from pyplanner.world import kinds
from thor_sim_bridge.skills.answers import unmet
from thor_sim_bridge.skills.binding import object_of
from thor_sim_bridge.skills.driver import Driver
from thor_sim_bridge.skills.reach import act_on, require_near


def open_(driver: Driver, step: Step) -> None:
    _swing(driver, step, step.arguments.get("openness", 1.0))


def close(driver: Driver, step: Step) -> None:
    _swing(driver, step, 0.0)


def turn_on(driver: Driver, step: Step) -> None:
    _switch(driver, step, on=True)


def turn_off(driver: Driver, step: Step) -> None:
    _switch(driver, step, on=False)


def slice_(driver: Driver, step: Step) -> None:
    """AI2-THOR slices with bare hands. Here only an egg needs no blade."""
    world = driver.world
    food = object_of(step, world)
    if food.is_sliced:
        return
    if not food.sliceable:
        raise unmet(f"{food.object_id} cannot be sliced.")
    if food.is_picked_up:
        raise unmet(f"{food.object_id} is in the hand. Put it down first.")
    if food.object_type != "Egg" and not (world.held and kinds.kind(world.held.object_type).blade):
        raise unmet(f"Slicing {food.object_id} needs a knife in the hand.")
    require_near(driver, food)
    act_on(driver, food, "SliceObject").require(f"slice {food.object_id}")
    driver.settle()


def _swing(driver: Driver, step: Step, openness: float) -> None:
    door = object_of(step, driver.world)
    verb = "open" if openness else "close"
    if not door.openable:
        raise unmet(f"{door.object_id} does not {verb}.")
    require_near(driver, door)
    if door.is_open == bool(openness) and math.isclose(door.openness, openness, abs_tol=0.01):
        return
    if door.object_type == "Microwave" and door.is_toggled:
        raise unmet(f"{door.object_id} is running. Turn it off first.")
    action = "OpenObject" if openness else "CloseObject"
    act_on(driver, door, action, **step.arguments).require(f"{verb} {door.object_id}")
    driver.settle()


def _switch(driver: Driver, step: Step, *, on: bool) -> None:
    world = driver.world
    obj = object_of(step, world)
    switch = world.switch_of(obj)
    if switch is None:
        raise unmet(f"{obj.object_id} has no switch.")
    require_near(driver, obj)
    if switch.is_toggled == on:
        return
    if on and obj.is_broken:
        raise unmet(f"{obj.object_id} is broken.")
    if on and obj.object_type == "Microwave" and obj.is_open:
        raise unmet(f"{obj.object_id} is open. Close it first.")
    answer = act_on(driver, switch, "ToggleObjectOn" if on else "ToggleObjectOff")
    answer.require(f"turn {'on' if on else 'off'} {obj.object_id}")
    driver.let_heat_land(obj)

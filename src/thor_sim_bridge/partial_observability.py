"""The robot with `knowledge=seen`: it knows, and acts on, only what its camera has shown it."""

from __future__ import annotations

import math

from pyplanner.core.steps import Step
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household import actions
from pyplanner.household.model import action_name
from pyplanner.household.search.memory import Memory
from pyplanner.household.skills import Skill
from pyplanner.world import WorldState
from thor_sim_bridge.skills import perform
from thor_sim_bridge.skills.binding import object_of, targets_of
from thor_sim_bridge.skills.driver import Driver
from thor_sim_bridge.skills.looking import Lookout

_MOVED_M = 0.3


class PartialObservability:
    """One epoch's memory, and the steps that use it. Call `glance` after each action."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._memory = Memory()
        self._lookout = Lookout(driver, self._memory)
        self._acting = False

    def glance(self) -> None:
        if self._acting:
            self._memory.see(self._driver.world)

    def known(self, truth: WorldState) -> WorldState:
        self._memory.see(truth)
        return self._memory.recall(truth)

    def perform(self, step: Step) -> None:
        """Run a step. The skills read the whole scene, so neither its ids nor its news get out."""
        self._acting = True
        try:
            known = self.known(self._driver.world)
            actions.validate(step, known)
            if step.arguments.get("search"):
                self._search(step, known)
            else:
                self._act(step, known)
        except PlannerError as error:
            raise PlannerError(error.code, self._without_unseen(error.message)) from None
        finally:
            self._acting = False

    def _search(self, step: Step, known: WorldState) -> None:
        place = targets_of(step, known)[0] if step.target_id or step.target else None
        if place:
            self._require_open_door(place.object_id)
        self._lookout.look(step.object, step.arguments["search"], place)

    def _act(self, step: Step, known: WorldState) -> None:
        subject = object_of(step, known).object_id if step.object_id or step.object else ""
        target = targets_of(step, known)[0].object_id if step.target_id or step.target else ""
        keys = [key for key in (subject, target) if key]
        for key in keys:
            self._require_open_door(key)
            self._require_where_seen(key)
        perform(self._driver, Step(step.action, "", "", subject, target, step.arguments))
        if action_name(step) != "navigate":
            self._memory.see(self._driver.world, touched=keys)

    def _require_open_door(self, room: str) -> None:
        """If the door into a room was shut unseen, go there, as a real robot would, and see."""
        world = self._driver.world
        between = {room, world.room.room_id if world.room else ""}
        for door in world.layout.doors:
            seen = self._memory.get(door.door_id)
            if set(door.rooms) == between and world.is_shut(door) and seen and seen.is_open:
                perform(self._driver, Step(Skill.NAVIGATE.value, object_id=door.door_id))
                raise PlannerError(ErrorCode.PRECONDITION, f"{door.door_id} is shut.")

    def _require_where_seen(self, key: str) -> None:
        """If a thing has moved unseen, go where it was, as a real robot would, and look."""
        memory, driver = self._memory, self._driver
        seen, now = memory.get(key), driver.world.by_id.get(key)
        if seen is None or (now and math.dist(seen.position, now.position) <= _MOVED_M):
            return
        self._lookout.look_at(seen.position)
        if memory.get(key) is seen:
            memory.forget(key)
            raise PlannerError(ErrorCode.MISSING_OBJECT, "It is no longer where it was seen.")

    def _without_unseen(self, message: str) -> str:
        unseen = (key for key in self._driver.world.by_id if self._memory.get(key) is None)
        for key in sorted(unseen, key=len, reverse=True):
            message = message.replace(key, "something unseen")
        return message

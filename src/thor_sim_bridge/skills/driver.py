"""The skills' one way to the simulator, for one epoch."""

from __future__ import annotations

import dataclasses
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pyplanner.deadline import Deadline
from pyplanner.world import Vec3, WorldObject, WorldReader, WorldState
from thor_sim_bridge.connection import Connection, Event
from thor_sim_bridge.floor_plan import layout_of
from thor_sim_bridge.settings import RobotSettings
from thor_sim_bridge.skills.answers import ActionResult, Cause
from thor_sim_bridge.skills.grid import Grid, Trail

TRIES_IN_PLACE = 4
_MOST_PASSES = 20
_SWINGS = ("OpenObject", "CloseObject")


class Driver:
    """Sends actions under the present `deadline`, and keeps the state, the grid and the trail.

    Its epoch and its sequence numbers follow those of `last`, the state before the scene loaded.
    """

    def __init__(
        self,
        connection: Connection,
        settings: RobotSettings,
        deadline: Deadline,
        last: WorldState,
        listeners: Sequence[Callable[[], None]],
    ) -> None:
        self.connection = connection
        self.settings = settings
        self.deadline = deadline
        self._listeners = listeners
        self._reader = WorldReader()
        self._reading = threading.Lock()
        self.epoch = last.epoch + 1
        self._world = last
        self._read: Event | None = None
        self._last_event: Event | None = None
        self._grid: Grid | None = None
        self._facts: frozenset[tuple[str, ...]] = frozenset()
        self.trail = Trail(self._position())
        self._scene = scene = connection.scene
        bare = self._reader.read(self.event.metadata)
        self._layout = layout_of(scene.layout, scene.room_type, bare, settings)

    @property
    def event(self) -> Event:
        return self._last_event if self._last_event is not None else self.connection.event

    @property
    def world(self) -> WorldState:
        """The state in the latest event. Events that nobody asks about are never converted."""
        with self._reading:
            event = self.event
            if event is not self._read:
                self._read = event
                self._world = self._reader.read(
                    event.metadata,
                    scene=self._scene.name,
                    layout=self._layout,
                    backend=self.connection.backend,
                    epoch=self.epoch,
                    sequence=self._world.sequence + 1,
                    free_placement=self.settings.placement == "free",
                    facts=self._facts,
                )
            return self._world

    def world_after(self, before: WorldState) -> WorldState:
        """The present state, later in sequence than `before` even if nothing has happened."""
        if self.world is before:
            with self._reading:
                self._world = dataclasses.replace(before, sequence=before.sequence + 1)
        return self.world

    def report(self, fact: tuple[str, ...], *, holds: bool = True) -> None:
        """Put into the state a fact of the action model for which AI2-THOR has no field."""
        with self._reading:
            self._facts = self._facts | {fact} if holds else self._facts - {fact}
            self._read = None

    def now(self, obj: WorldObject) -> WorldObject:
        """The same object in the present state."""
        return self.world.by_id.get(obj.object_id, obj)

    @property
    def grid(self) -> Grid:
        """The walkable cells, as they were when first asked for."""
        if self._grid is None:
            found = self.insist("GetReachablePositions").require("map the floor")
            points = [Vec3(point["x"], point["y"], point["z"]) for point in found or ()]
            self._grid = Grid(points or [self._position()], self._layout)
        return self._grid

    def forget_grid(self) -> None:
        self._grid = None

    def restart_trail(self) -> None:
        self.trail = Trail(self._position())

    def command(self, action: str, arguments: Mapping[str, Any], via: Sequence[Vec3] = ()) -> Event:
        """Send one action. If it succeeds, the robot counts as having passed through `via`."""
        self.deadline.check()
        if action == "PickupObject":
            _ = self.world  # The last state that lists what the object contains.
        event = self.connection.step({**arguments, "action": action}, self.deadline)
        if event.metadata["lastActionSuccess"]:
            self.trail.extend((*via, self._position()))
            if action in _SWINGS and self._is_door(arguments.get("objectId")):
                self.forget_grid()
        self.announce()
        return event

    def send(self, action: str, via: Sequence[Vec3] = (), /, **arguments: Any) -> ActionResult:
        return ActionResult.of(self.command(action, arguments, via).metadata)

    def insist(self, action: str, via: Sequence[Vec3] = (), /, **arguments: Any) -> ActionResult:
        """Send an action, and again a few times while it fails for no stated reason."""
        for _ in range(TRIES_IN_PLACE):
            answer = self.send(action, via, **arguments)
            if answer.cause is not Cause.PASSING:
                break
        return answer

    def settle(self) -> None:
        """Let side effects land: AI2-THOR applies them on a physics tick after the action."""
        self.send("Pass")

    def let_heat_land(self, source: WorldObject) -> None:
        """Settle until what a running heater holds is hot: a Pass need not span a physics tick."""
        for _ in range(_MOST_PASSES):
            self.settle()
            world, source = self.world, self.now(source)
            running = source.is_heat_source and world.is_on(source)
            load = world.contents(source) if running else ()
            if all(item.temperature == "Hot" for item in load if item.pickupable):
                return

    def hand_over(self, scene: str, deadline: Deadline, *, seed: int) -> Connection:
        """Load a scene for the next driver. No thread sees that scene under this one's epoch."""
        self._last_event = self.event
        try:
            self.connection.load(scene, deadline, seed=seed)
        except BaseException:
            self._last_event = None
            raise
        return self.connection

    def announce(self) -> None:
        for listener in self._listeners:
            listener()

    def _is_door(self, object_id: object) -> bool:
        return any(door.door_id == object_id for door in self._layout.doors)

    def _position(self) -> Vec3:
        return Vec3(**self.event.metadata["agent"]["position"])

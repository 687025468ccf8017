"""The simulated robot: the task loop's `Robot` and `Camera`, on either simulator."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from pyplanner.core.model import Image
from pyplanner.core.protocols import StepReport
from pyplanner.core.steps import Step
from pyplanner.deadline import POLL_S, Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.world import Vec3, WorldState
from thor_sim_bridge import backends, camera
from thor_sim_bridge.connection import Connection, Event
from thor_sim_bridge.partial_observability import PartialObservability
from thor_sim_bridge.settings import RobotSettings
from thor_sim_bridge.skills import perform
from thor_sim_bridge.skills.driver import Driver

_REPORTED = (
    ErrorCode.INVALID_REQUEST,
    ErrorCode.MISSING_OBJECT,
    ErrorCode.PRECONDITION,
    ErrorCode.STEP_FAILED,
    ErrorCode.UNSUPPORTED,
)


class SimRobot:
    """Runs steps in a simulator, which starts on first use.

    Any thread may call it; calls that use the simulator take turns. A cancel takes effect between
    two of the simulator's actions. After `SIMULATOR_CRASH`, the next `observe` or `reset` starts a
    new player, in a fresh scene and a new epoch.
    """

    def __init__(self, settings: RobotSettings | None = None) -> None:
        self.settings = settings or RobotSettings()
        self._lock = threading.RLock()
        self._listeners: list[Callable[[], None]] = [self._glance]
        self._eyes: PartialObservability | None = None
        self._driver: Driver | None = None
        self._scene = self.settings.scene
        self._task_id: str | None = None
        self._start_failure = ""

    def __enter__(self) -> SimRobot:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def observe(self, deadline: Deadline) -> WorldState:
        """What the robot knows now."""
        with self._running(deadline) as driver:
            return self._known(driver.world)

    def truth(self) -> WorldState:
        """The whole scene, for the goal checker and for monitors. It outlives a crash."""
        return self._latest().world

    def reset(self, scene: str, deadline: Deadline, *, seed: int | None = None) -> WorldState:
        """Load a scene, or the present one afresh if the name is empty.

        `seed` replaces `failure_seed` for this epoch. `UNKNOWN_SCENE` changes nothing.
        """
        with self._turn(deadline):
            return self._known(self._load(scene or self._scene, deadline, seed).world)

    def execute(self, step: Step, *, task_id: str, deadline: Deadline) -> StepReport:
        """Run one step. A failure is reported; a cancel, a timeout or a crash is raised."""
        with self._turn(deadline):
            lost = self._driver is not None and not self.alive
            if lost and task_id == self._task_id:
                raise PlannerError(ErrorCode.SIMULATOR_CRASH, "The simulator has stopped.")
            self._task_id = task_id
            with self._running(deadline) as driver:
                before = driver.world
                code, message = ErrorCode.NONE, ""
                try:
                    if lost:
                        cause = "The simulator was restarted, and its scene is back at the start."
                        raise PlannerError(ErrorCode.PRECONDITION, cause)
                    if self._eyes:
                        self._eyes.perform(step)
                    else:
                        perform(driver, step)
                except PlannerError as error:
                    if error.code not in _REPORTED:
                        raise
                    code, message = error.code, error.message
                return StepReport(self._known(driver.world_after(before)), code, message)

    def command(self, action: str, deadline: Deadline, /, **arguments: Any) -> Mapping[str, Any]:
        """Send any AI2-THOR action as it is, to set a scene up, and return the event's metadata."""
        with self._running(deadline) as driver:
            driver.forget_grid()
            return driver.command(action, arguments).metadata

    def frame(self, deadline: Deadline) -> Image:
        """What the robot sees now, as a JPEG."""
        with self._running(deadline) as driver:
            return camera.encode(driver.event.frame)

    def close_up(self, object_id: str, deadline: Deadline) -> Image:
        """One object that the robot knows of, from a third-party camera, as a JPEG."""
        with self._running(deadline) as driver:
            obj = self._known(driver.world).by_id.get(object_id)
            if obj is None or obj.gone:
                message = f"No object here has the id {object_id[:200]!r}."
                raise PlannerError(ErrorCode.MISSING_OBJECT, message)
            return camera.close_up(driver, obj)

    def reachable_positions(self, deadline: Deadline) -> tuple[Vec3, ...]:
        """The points of the floor's grid on which the robot can stand."""
        with self._running(deadline) as driver:
            return driver.grid.positions

    def add_listener(self, listener: Callable[[], None]) -> None:
        """Call `listener` after each load and each action of the simulator, on the acting thread.

        It may read `truth`, `event` and `path`, and must not act.
        """
        self._listeners.append(listener)

    @property
    def backend(self) -> str:
        return self._connection.backend if self._connection else self.settings.sim

    @property
    def fallback_reason(self) -> str:
        """Why AI2-THOR could not start, while the embedded simulator stands in for it."""
        embedded = self._connection
        return embedded.fallback_reason if isinstance(embedded, backends.EmbeddedConnection) else ""

    @property
    def alive(self) -> bool:
        """Whether a simulator is running."""
        return self._connection is not None and self._connection.alive

    @property
    def fault(self) -> str:
        """Why no simulator is running. Empty while one is, and until the first start has ended."""
        if self.alive:
            return ""
        stopped = "The simulator has stopped. The next task starts another." if self._driver else ""
        return self._start_failure or stopped

    @property
    def controller(self) -> Any:
        """The live controller. Unlike `command`, it has no watchdog."""
        return self._latest().connection.controller

    @property
    def event(self) -> Event:
        """The simulator's latest event, with its pictures."""
        return self._latest().event

    @property
    def epoch(self) -> int:
        """The number of the present scene, as in its states. It rises with each load."""
        return self._latest().epoch

    @property
    def path(self) -> tuple[Vec3, ...]:
        """Where the robot has been in this epoch. A teleporting skill counts its whole route."""
        return tuple(self._latest().trail.points)

    @property
    def walked_m(self) -> float:
        return self._latest().trail.length_m

    def clear_path(self) -> None:
        """Start `path`, `walked_m` and what has been seen anew, as after setting a scene up."""
        with self._lock:
            self._latest().restart_trail()
            self._forget(self._latest())

    def close(self) -> None:
        """Stop the simulator. A step that is running ends with `SIMULATOR_CRASH`."""
        if self._connection is not None:
            self._connection.close()

    @property
    def _connection(self) -> Connection | None:
        return self._driver.connection if self._driver else None

    def _known(self, truth: WorldState) -> WorldState:
        """What the planner may know of the truth. Every state that it is given passes here."""
        return self._eyes.known(truth) if self._eyes else truth

    def _glance(self) -> None:
        if self._eyes:
            self._eyes.glance()

    def _forget(self, driver: Driver) -> None:
        self._eyes = PartialObservability(driver) if self.settings.knowledge == "seen" else None

    @contextlib.contextmanager
    def _turn(self, deadline: Deadline) -> Iterator[None]:
        deadline.check()
        while not self._lock.acquire(timeout=POLL_S):
            deadline.check()
        try:
            if self._connection is not None:
                self._connection.wait_idle(deadline)
            yield
        finally:
            self._lock.release()

    @contextlib.contextmanager
    def _running(self, deadline: Deadline) -> Iterator[Driver]:
        with self._turn(deadline):
            driver = self._driver
            if driver is None or not self.alive:
                driver = self._load(self._scene, deadline, None)
            driver.deadline = deadline
            yield driver

    def _latest(self) -> Driver:
        if self._driver is not None:
            return self._driver
        with self._running(Deadline(self.settings.longest_start_s)) as driver:
            return driver

    def _load(self, scene: str, deadline: Deadline, seed: int | None) -> Driver:
        seed = self.settings.failure_seed if seed is None else seed
        last = self._driver.world if self._driver else WorldState()
        if self._driver is not None and self.alive:
            connection = self._driver.hand_over(scene or last.scene, deadline, seed=seed)
        else:
            self.close()
            try:
                connection = backends.connect(self.settings, scene, deadline, seed=seed)
            except PlannerError as error:
                self._start_failure = error.message
                raise
            self._start_failure = ""
        try:
            self._driver = Driver(connection, self.settings, deadline, last, self._listeners)
        except PlannerError as error:  # The settings name a room or a place that it lacks.
            self._start_failure = error.message
            connection.close()
            raise
        self._scene = scene
        self._forget(self._driver)
        self._driver.announce()
        return self._driver

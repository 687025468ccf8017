"""The `Robot` and `Camera` protocols, with the executor's topics and services behind them."""

from __future__ import annotations

import dataclasses
import threading
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pyplanner_msgs import msg as msgs
from pyplanner_msgs.msg import StepResult
from pyplanner_msgs.srv import CloseUp, ResetScene

from pyplanner.core.model import Image
from pyplanner.core.protocols import StepReport
from pyplanner.core.steps import Step
from pyplanner.deadline import POLL_S, Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.world import WorldState
from pyplanner_ros import qos
from pyplanner_ros.convert import cdr, records
from pyplanner_ros.convert.fields import fill
from pyplanner_ros.convert.world import StateId
from pyplanner_ros.peer import Peer
from pyplanner_ros.settings import PlannerSettings
from pyplanner_ros.states import RecentStates

_ABANDONED = (ErrorCode.CANCELED, ErrorCode.PREEMPTED, ErrorCode.TIMEOUT)


class Audience:
    """Who hears how a task's steps fare."""

    def tell(self) -> None:
        """A step has been sent."""

    def hold(self, paused: bool) -> None:
        """The next step waits for a pause to end, or no longer does."""

    def relay(self, step_news: str) -> None:
        """What the robot says of the running step."""


@dataclass
class _Session:
    """One task's dealings with the executor. `fatal` ends every wait from then on."""

    task_id: str = ""
    settings: PlannerSettings = field(default_factory=PlannerSettings)
    audience: Audience = field(default_factory=Audience)
    peer: Peer = field(default_factory=Peer)
    boot_id: str = ""
    state: StateId | None = None
    step_id: int = StepResult.GREETING
    result: StepResult | None = None
    fatal: PlannerError | None = None
    reading: bool = False
    diagnosis: str = ""


class TopicRobot:
    """Whatever executor shares the planner's namespace. Call `begin` before each task.

    Publishes `step_goal` and `step_cancel`, subscribes to `step_result` and `observed_state`, and
    calls `reset_scene` and `close_up`. The node's `task_status` is what makes the executor greet.
    A step is sent only while `unpaused` is set. `limits` may give an action longer than
    `step_timeout_s`, by its name in lower case.
    """

    def __init__(self, node: Any, unpaused: threading.Event, limits: Mapping[str, float]) -> None:
        self._unpaused, self._limits = unpaused, limits
        self._namespace = node.get_namespace()
        self._session = _Session()
        self._answered_on: dict[str, str] = {}  # The boot id last reached through each name.
        self._goals = node.create_publisher(msgs.StepGoal, "step_goal", qos.COMMANDS)
        self._cancels = node.create_publisher(msgs.StepCancel, "step_cancel", qos.COMMANDS)
        self._states = RecentStates(node, "observed_state", self._on_state)
        cdr.subscribe(node, StepResult, "step_result", self._on_result, qos.COMMANDS)
        self._reset = node.create_client(ResetScene, "reset_scene")
        self._close_up = node.create_client(CloseUp, "close_up")

    def begin(self, task_id: str, settings: PlannerSettings, audience: Audience) -> None:
        self._session = _Session(task_id, settings, audience)

    @property
    def boot_id(self) -> str:
        """Of the executor that serves this task; empty until it has greeted."""
        return self._session.boot_id

    @property
    def state(self) -> StateId:
        """The last state that this task has read."""
        return self._session.state or StateId()

    @property
    def diagnosis(self) -> str:
        """Why facts are unknown, as the executor last said beside a state."""
        return self._session.diagnosis

    @property
    def backend(self) -> str:
        latest = self._states.latest
        return latest.backend if latest else ""

    def observe(self, deadline: Deadline) -> WorldState:
        session = self._session
        if session.state:
            return self._read(session, session.state, deadline)
        patience_s = session.settings.connect_timeout_s
        why = (
            f"No executor answered on step_result in namespace {self._namespace} within "
            f"{patience_s:g} s. Start skill_executor there, with the same ROS_DOMAIN_ID."
        )
        missing = PlannerError(ErrorCode.NO_EXECUTOR, why)
        greeting = session.peer.wait(
            lambda: self._result(session), deadline, patience_s=patience_s, missing=missing
        )
        records.raise_error(greeting)
        return self._read(session, StateId.from_msg(greeting.state), deadline)

    def reset(self, scene: str, deadline: Deadline) -> WorldState:
        session = self._session
        self.observe(deadline)
        request = ResetScene.Request(request_id=uuid.uuid4().hex, task_id=session.task_id)
        response = self._call(self._reset, fill(request, scene=scene), deadline)
        return self._read(session, StateId.from_msg(response.state), deadline)

    def execute(self, step: Step, *, task_id: str, deadline: Deadline) -> StepReport:
        session = self._session
        deadline.check()
        if not session.state:
            self.observe(deadline)
        if not self._unpaused.is_set() and (changed := self._sit_out_pause(session, deadline)):
            why = "it was not sent, because the world changed during the pause."
            return StepReport(changed, ErrorCode.PRECONDITION, why)
        session.step_id += 1
        timeout_s = max(session.settings.step_timeout_s, self._limits.get(step.action.lower(), 0))
        goal = cdr.plain(msgs.StepGoal)(
            task_id=task_id,
            step_id=session.step_id,
            boot_id=session.boot_id,
            step=records.step_to_msg(step, cdr.plain(msgs.Step)),
            timeout_s=timeout_s,
        )

        def send() -> None:
            self._goals.publish(cdr.encode(goal))
            session.audience.tell()

        try:
            result = session.peer.wait(
                lambda: self._result(session),
                deadline.within(timeout_s),
                ask=send,
                **self._lost(session, "step_goal", f"an answer on step_result for '{step}'"),
            )
        except PlannerError as error:
            self._cancels.publish(msgs.StepCancel(task_id=task_id, step_id=goal.step_id))
            if error.code in _ABANDONED:  # Steps that make things safe may follow.
                session.step_id, session.fatal = session.step_id + 1, None
            if error.code is ErrorCode.TIMEOUT and not deadline.expired:
                why = f"'{step}' did not end within step_timeout_s, {timeout_s:g} s."
                raise PlannerError(ErrorCode.TIMEOUT, why) from None
            raise
        world = self._read(session, StateId.from_msg(result.state), deadline)
        return StepReport(world, records.code_from_msg(result.error_code), result.message)

    def _sit_out_pause(self, session: _Session, deadline: Deadline) -> WorldState | None:
        """Returns the latest state if it is not the one in which the next step was checked."""
        checked = self.observe(deadline)
        session.audience.hold(True)
        try:
            while not self._unpaused.wait(POLL_S):
                deadline.check()
                self._result(session)
        finally:
            session.audience.hold(False)
        deadline.check()
        latest = (self._states.since(self.state) or [checked])[-1]
        if dataclasses.replace(latest, sequence=checked.sequence) == checked:
            return None
        session.state = StateId(session.boot_id, latest.epoch, latest.sequence)
        return latest

    def frame(self, deadline: Deadline) -> Image:
        return self.close_up("", deadline)

    def close_up(self, object_id: str, deadline: Deadline) -> Image:
        request = fill(CloseUp.Request(), object_id=object_id)
        return records.image_from_msg(self._call(self._close_up, request, deadline).image)

    def _call(self, client: Any, request: Any, deadline: Deadline) -> Any:
        session, name = self._session, client.srv_name
        lost = self._lost(session, name, f"an answer from the service {name}")
        response = session.peer.call(client, request, deadline, **lost)
        self._answered_on[name] = session.boot_id
        records.raise_error(response)
        return response

    def _read(self, session: _Session, cited: StateId, deadline: Deadline) -> WorldState:
        lost = self._lost(session, "observed_state", f"state {cited.sequence} on observed_state")
        session.reading = True
        world = session.peer.wait(lambda: self._states.find(cited), deadline, **lost)
        session.reading = False
        self._answered_on["observed_state"] = session.boot_id
        session.state = StateId(cited.boot_id, world.epoch, world.sequence)
        return world

    def _lost(self, session: _Session, name: str, awaited: str) -> dict[str, Any]:
        """DDS connects each name separately, so a new executor can greet before it hears steps."""
        patience_s = session.settings.heartbeat_timeout_s
        connected = self._answered_on.get(name) == session.boot_id
        grace_s = 0.0 if connected else max(0.0, session.settings.connect_timeout_s - patience_s)
        why = f"The executor was silent for {patience_s:g} s while the planner awaited {awaited}."
        missing = PlannerError(ErrorCode.EXECUTOR_LOST, why)
        return {"patience_s": patience_s, "missing": missing, "grace_s": grace_s}

    @staticmethod
    def _result(session: _Session) -> StepResult | None:
        if session.fatal:
            raise session.fatal
        result = session.result
        return result if result and result.step_id == session.step_id else None

    def _on_state(self) -> None:
        # A state is no heartbeat: only an answer for this task shows that it is being served.
        if self._session.reading:
            self._session.peer.wake()

    def _on_result(self, msg: StepResult) -> None:
        session = self._session
        if msg.task_id != session.task_id:
            return
        current = msg.step_id == session.step_id
        if session.boot_id not in ("", msg.state.boot_id):
            why = "The executor restarted during the task, or there are two in this namespace."
            session.fatal = PlannerError(ErrorCode.EXECUTOR_LOST, why)
        elif msg.status == StepResult.ABORTED and (current or msg.step_id == StepResult.GREETING):
            code = records.code_from_msg(msg.error_code) or ErrorCode.EXECUTOR_LOST
            session.fatal = PlannerError(code, msg.message)
        elif msg.status == StepResult.ENDED and current:
            session.boot_id, session.result = msg.state.boot_id, msg
            if not msg.error_code:
                session.diagnosis = msg.message
        if msg.step_id != StepResult.GREETING:
            self._answered_on["step_goal"] = msg.state.boot_id
        if current or msg.status == StepResult.RUNNING:
            session.peer.heard()
        if msg.status != StepResult.RUNNING:
            session.peer.wake()
        elif current and msg.message:
            session.audience.relay(msg.message)

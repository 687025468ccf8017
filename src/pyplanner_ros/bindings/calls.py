"""Running one step on the robot's own action or service server, at most once."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import Any

from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient
from rclpy.action.client import ClientGoalHandle
from unique_identifier_msgs.msg import UUID

from pyplanner.deadline import POLL_S, Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner_ros.bindings import messages
from pyplanner_ros.bindings.comparison import Comparison
from pyplanner_ros.bindings.config import StepBinding
from pyplanner_ros.bindings.graph import absence
from pyplanner_ros.bindings.orphans import new_goal_id, watch_for_orphans
from pyplanner_ros.timers import steady_timer

STOP_S = 1.5
"""How long a canceled goal may take to end before the robot counts as out of control."""

_FIRST_ASK_S, _RAREST_ASK_S = 1.0, 4.0
_CANCEL_AGAIN_S = 0.5
_USUAL_FAILURES = (Comparison("success", "==", "false"), Comparison("error_code", "!=", "0"))
_ENDINGS = {GoalStatus.STATUS_ABORTED: "aborted", GoalStatus.STATUS_CANCELED: "canceled"}


def failure(binding: StepBinding, result: Any, variables: dict[str, str]) -> str:
    """What in a result means that the step failed, or nothing."""
    usual = (t for t in _USUAL_FAILURES if isinstance(getattr(result, t.path, None), int))
    for test in usual if binding.fails_if is None else binding.fails_if:
        try:
            if test.holds(result, variables):
                return f"{binding} answered with {test}{_details(result)}."
        except IndexError:
            return f"the answer of {binding} has no {test.path}{_details(result)}."
    return ""


def _details(result: Any) -> str:
    said = messages.summary(result)
    return f" ({said.rstrip('.')})" if said else ""


class Caller:
    """The client of one binding. `run` is for the robot's thread.

    It returns why the step failed, or nothing. It raises if the server is missing or lost, since
    the robot may then still be moving and no plan should follow.
    """

    def __init__(self, node: Any, binding: StepBinding, client: Any, connect_s: float) -> None:
        self.binding, self._node, self._client = binding, node, client
        self._connect_s = connect_s
        self._last: _Call | None = None
        self._is_action = binding.kind == "action"
        self.ready = client.server_is_ready if self._is_action else client.service_is_ready

    def await_abandoned(self, deadline: Deadline) -> None:
        """Wait once for a goal whose end was never confirmed: a server that thaws may run it.

        One that its server would not cancel is known to run, and gets the step's whole time limit.
        """
        began = time.monotonic()
        while (call := self._last) and not call.over.is_set():
            running = call.refused_cancel and self.ready()
            if time.monotonic() - began > (self.binding.timeout_s if running else self._connect_s):
                break
            call.ask_again()
            deadline.sleep(POLL_S)
        self._last = None

    def cancel_orphan(self, goal_id: UUID) -> None:
        self._node.get_logger().warning(
            f"Canceling a goal that {self.binding} had before a restart."
        )
        call = self._last = _ActionCall(self._node, self._client, lambda news: None, goal_id)
        deadline = Deadline(self.binding.timeout_s)

        def insist() -> None:  # A request is lost until the server has discovered this new client.
            if call.cancel_answered or deadline.expired:
                timer.cancel()
            else:
                call.stop(0.0)

        timer = steady_timer(self._node, _CANCEL_AGAIN_S, insist)
        timer.reset()
        insist()

    def absence(self) -> str:
        why = absence(self._node, self.binding)
        return why or f"The server of {self.binding} cannot be reached."

    def run(
        self, goal: Any, variables: dict[str, str], deadline: Deadline, tell: Callable[[str], None]
    ) -> str:
        give_up = time.monotonic() + self._connect_s
        while not self.ready():
            if time.monotonic() > give_up:
                raise PlannerError(ErrorCode.NO_EXECUTOR, self.absence())
            deadline.sleep(POLL_S)
        deadline.check()
        call = (_ActionCall if self._is_action else _ServiceCall)(self._node, self._client, tell)
        self._last = call
        call.start(goal)
        try:
            late = not self._await(call, deadline)
        except PlannerError as error:
            if call.stop(STOP_S * (error.code is not ErrorCode.EXECUTOR_LOST)):
                raise
            if deadline.canceled:  # The task has its result already.
                self._node.get_logger().warning(self._still_running)
                raise
            raise PlannerError(error.code, f"{error} {self._still_running}") from None
        if late:
            why = f"{self.binding} did not end within {self.binding.timeout_s:g} s"
            if call.stop(STOP_S):
                return f"{why}, and was canceled."
            raise self._lost(f"{why}. {self._still_running}")
        if call.status == GoalStatus.STATUS_UNKNOWN:
            why = "restarted and has lost the goal, or there are two."
            raise self._lost(f"the server of {self.binding} {why}")
        if call.result is None:
            return f"{self.binding} rejected the goal."
        if ending := _ENDINGS.get(call.status):
            return f"{self.binding} {ending} the goal{_details(call.result)}."
        return failure(self.binding, call.result, variables)

    @property
    def _still_running(self) -> str:
        return f"The server of {self.binding} has not confirmed that it stopped."

    def _await(self, call: _Call, deadline: Deadline) -> bool:
        """False once the binding's time is up, on the node's clock: a simulator may run slowly."""
        binding, began = self.binding, call.now_s()
        while not call.over.wait(POLL_S):
            deadline.check()
            if not self.ready() and not call.over.wait(STOP_S):
                raise self._lost(f"the server of {binding} died during the step.")
            now = call.now_s()
            began = began or now  # A simulated clock reads 0 until it is first heard.
            if now - began > binding.timeout_s:
                return call.over.is_set()
            if self._is_action and now - max(began, call.fed_at) > binding.feedback_timeout_s:
                limit = f"{binding.feedback_timeout_s:g} s"
                raise self._lost(f"{binding} sent no feedback for {limit}, so it died or froze.")
            call.ask_again()
        return True

    @staticmethod
    def _lost(why: str) -> PlannerError:
        return PlannerError(ErrorCode.EXECUTOR_LOST, why[0].upper() + why[1:])


class _Call:
    """One request. Clients are only touched on the node's thread (ros2/rclpy#1123)."""

    def __init__(self, node: Any, client: Any, tell: Callable[[str], None]) -> None:
        self.over = threading.Event()
        self.status = GoalStatus.STATUS_SUCCEEDED
        self.result: Any = None
        self.fed_at = 0.0
        self.refused_cancel = False
        self._node, self._client, self._tell = node, client, tell

    def now_s(self) -> float:
        return float(self._node.get_clock().now().nanoseconds / 1e9)

    def start(self, goal: Any) -> None:
        self._node.executor.create_task(self._send, goal)

    def ask_again(self) -> None:
        """Ask for the result again, if that cannot run the step again."""

    def stop(self, patience_s: float) -> bool:
        """Cancel it if that is possible, and say whether it is known to be over."""
        return self.over.wait(patience_s)

    def _send(self, goal: Any) -> None:
        raise NotImplementedError


class _ServiceCall(_Call):
    def _send(self, goal: Any) -> None:
        self._client.call_async(goal).add_done_callback(self._on_response)

    def _on_response(self, future: Any) -> None:
        self.result = future.result()
        self.over.set()


class _ActionCall(_Call):
    """The goal is sent once. Its result may be asked for often, which also finds a lost reply."""

    def __init__(
        self, node: Any, client: Any, tell: Callable[[str], None], goal_id: UUID | None = None
    ) -> None:
        """With a `goal_id`, it stands for a goal that the server has accepted already."""
        super().__init__(node, client, tell)
        self._accepted, self._stopping = goal_id is not None, False
        self.cancel_answered = False
        goal_id = goal_id or new_goal_id(node)
        self._handle = ClientGoalHandle(client, goal_id, None)
        self._ask_every_s = _FIRST_ASK_S
        self._asked_at = time.monotonic()

    def ask_again(self) -> None:
        if time.monotonic() - self._asked_at > self._ask_every_s:
            self._asked_at = time.monotonic()
            self._ask_every_s = min(2 * self._ask_every_s, _RAREST_ASK_S)
            self._node.executor.create_task(self._ask)

    def stop(self, patience_s: float) -> bool:
        self._stopping = True
        self._node.executor.create_task(self._cancel)
        return super().stop(patience_s)

    def _send(self, goal: Any) -> None:
        future = self._client.send_goal_async(goal, self._on_feedback, self._handle.goal_id)
        future.add_done_callback(self._on_response)

    def _cancel(self) -> None:
        self._handle.cancel_goal_async().add_done_callback(self._on_cancel_response)

    def _on_cancel_response(self, future: Any) -> None:
        self.refused_cancel = self._accepted and not future.result().goals_canceling
        self.cancel_answered = True

    def _on_response(self, future: Any) -> None:
        if not future.result().accepted:
            self.over.set()
            return
        self._accepted, self._handle = True, future.result()
        if self._stopping:  # The first cancel may have overtaken the goal.
            self._cancel()
        self._ask()

    def _ask(self) -> None:
        accepted = self._accepted
        self._handle.get_result_async().add_done_callback(lambda f: self._on_result(f, accepted))

    def _on_result(self, future: Any, accepted: bool) -> None:
        answer = future.result()
        # Until it has accepted the goal, a server rightly says that it does not know it.
        if not self.over.is_set() and (accepted or answer.status != GoalStatus.STATUS_UNKNOWN):
            self.status, self.result = answer.status, answer.result
            self.over.set()

    def _on_feedback(self, msg: Any) -> None:
        self._accepted, self.fed_at = True, self.now_s()
        if not self.over.is_set():
            self._tell(messages.summary(msg.feedback))


def make_callers(node: Any, bindings: list[StepBinding], connect_s: float) -> dict[str, Caller]:
    """By the step's name in lower case. Steps that share a server share its client."""
    clients: dict[tuple[str, Any], Any] = {}
    callers = {}
    for binding in bindings:
        kind = binding.load_type()
        if new := (key := (binding.name, kind)) not in clients:
            make = ActionClient if binding.kind == "action" else type(node).create_client
            clients[key] = make(node, kind, binding.name)
        caller = callers[binding.step.lower()] = Caller(node, binding, clients[key], connect_s)
        if new and binding.kind == "action":
            watch_for_orphans(node, binding.name, caller.cancel_orphan)
    return callers

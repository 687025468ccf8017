"""An executor for the project's own nodes, which keeps its wait set from message to message.

rclpy's executors build one in Python twice for each message, which for a lifecycle node costs more
than all else in a step. Its EventsExecutor does not, but Humble lacks it, and Jazzy's cannot run a
service callback that is a coroutine. So this is written on `WaitSet` and the entities' `handle`,
as `rclpy.wait_for_message` is.
"""

from __future__ import annotations

import contextlib
import functools
import time
from collections import deque
from collections.abc import Callable, Coroutine, Iterator
from typing import Any

from rclpy.exceptions import InvalidHandle
from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.task import Future
from rclpy.utilities import timeout_sec_to_nsec
from rclpy.waitable import NumberOfEntities

_EVENTS_EVERY_S = 0.5

_Work = Callable[[], object]


def _take_message(subscription: Any) -> object:
    taken = subscription.handle.take_message(subscription.msg_type, subscription.raw)
    return taken and subscription.callback(taken[0])


def _take_response(client: Any) -> None:
    header, response = client.handle.take_response(client.srv_type.Response)
    if header is not None:
        try:
            future = client.get_pending_request(header.request_id.sequence_number)
        except KeyError:  # It was given up.
            return
        future.set_result(response)


async def _take_request(service: Any) -> None:
    request, header = service.handle.service_take_request(service.srv_type.Request)
    if header is not None:
        response = service.callback(request, service.srv_type.Response())
        service.send_response(await _settled(response), header)


def _take_tick(timer: Any) -> object:
    if not timer.is_ready():  # An earlier callback has canceled or reset it.
        return None
    timer.handle.call_timer()
    return timer.callback()


async def _settled(value: Any) -> Any:
    return await value if isinstance(value, Coroutine) else value


class _WaitSet(contextlib.ExitStack):
    """Some of a node's entities. One that is destroyed meanwhile lasts until this is closed."""

    def __init__(self, context: Any, waitables: list[Any], **entities: list[Any]) -> None:
        super().__init__()
        self.enter_context(context.handle)
        self._waitables = [waitable for waitable in waitables if self._hold(waitable)]
        self._held = {
            kind: {
                one.handle.pointer: one for one in entities.get(kind, ()) if self._hold(one.handle)
            }
            for kind in _TAKE
        }
        size = NumberOfEntities(*map(len, self._held.values()))
        for waitable in self._waitables:
            size += waitable.get_num_entities()
        self._set = rclpy_implementation.WaitSet(
            size.num_subscriptions,
            size.num_guard_conditions,
            size.num_timers,
            size.num_clients,
            size.num_services,
            size.num_events,
            context.handle,
        )
        self._handles = [
            (getattr(self._set, f"add_{kind}"), entity.handle)
            for kind, held in self._held.items()
            for entity in held.values()
        ]

    def _hold(self, handle: Any) -> bool:
        with contextlib.suppress(InvalidHandle):
            self.enter_context(handle)
            return True
        return False

    def wait(self, timeout_s: float | None) -> Iterator[_Work]:
        """What there is to do, once there is something."""
        self._set.clear_entities()
        for add, handle in self._handles:
            add(handle)
        for waitable in self._waitables:
            waitable.add_to_wait_set(self._set)
        self._set.wait(timeout_sec_to_nsec(timeout_s))
        for kind, held in self._held.items():
            for pointer in self._set.get_ready_entities(kind):
                if pointer in held:
                    yield functools.partial(_TAKE[kind], held[pointer])
        for waitable in self._waitables:
            if waitable.is_ready(self._set):
                yield functools.partial(waitable.execute, waitable.take_data())


_TAKE: dict[str, Callable[[Any], object]] = {
    "subscription": _take_message,
    "guard_condition": lambda guard: guard.callback(),
    "timer": _take_tick,
    "client": _take_response,
    "service": _take_request,
}


class LeanExecutor:
    """Spins one node on one thread. Any thread may call `create_task` and `wake`.

    It ignores callback groups: others run while a coroutine awaits. A future's callbacks run at
    once, on the thread that ends it. QoS events, of which each topic has one or two and which only
    log a warning, are looked for twice a second.
    """

    def __init__(self, *, context: Any) -> None:
        self.context = context
        self._node: Any = None
        self._guard: Any = None
        self._sets: tuple[_WaitSet, ...] = ()
        self._outdated = True
        self._events_at = 0.0
        self._tasks: deque[_Work] = deque()
        self._suspended: list[tuple[Coroutine[Any, None, Any], Future | None]] = []

    def add_node(self, node: Any) -> None:
        if self._node is None:
            self._node, self._guard = node, node.create_guard_condition(lambda: None)
            node.executor = self

    def create_task(self, callback: Callable[..., object], *arguments: Any) -> Future:
        future = Future()

        async def run() -> None:
            future.set_result(await _settled(callback(*arguments)))

        self._tasks.append(run)
        self._trigger()
        return future

    def wake(self) -> None:
        """The node calls this when it has gained or lost an entity."""
        self._outdated = True
        self._trigger()

    def spin_once(self) -> None:
        """Wait, and run all that is ready. Raises what a callback raises."""
        if self._outdated:
            self._gather()
        usual, events = self._sets
        for work in usual.wait(None):
            self._advance(work())
        if (now := time.monotonic()) > self._events_at:
            self._events_at = now + _EVENTS_EVERY_S
            for work in events.wait(0):
                self._advance(work())
        while self._tasks:
            self._advance(self._tasks.popleft()())
        suspended, self._suspended = self._suspended, []
        for coroutine, awaited in suspended:
            if awaited and not awaited.done():
                self._suspended.append((coroutine, awaited))
            else:
                self._advance(coroutine)

    def shutdown(self) -> None:
        """Let go of the node's entities."""
        for wait_set in self._sets:
            wait_set.close()

    def _trigger(self) -> None:
        with contextlib.suppress(InvalidHandle):  # The node has been destroyed.
            self._guard.trigger()

    def _advance(self, outcome: object) -> None:
        """Run a coroutine until it awaits. Only later releases of rclpy say which future."""
        if isinstance(outcome, Coroutine):
            with contextlib.suppress(StopIteration):
                self._suspended.append((outcome, outcome.send(None)))

    def _gather(self) -> None:
        self._outdated = False
        self.shutdown()
        node, waitables = self._node, list(self._node.waitables)
        events = [waitable for waitable in waitables if hasattr(waitable, "event_type")]
        usual = _WaitSet(
            self.context,
            [waitable for waitable in waitables if waitable not in events],
            subscription=list(node.subscriptions),
            guard_condition=list(node.guards),
            timer=list(node.timers),
            client=list(node.clients),
            service=list(node.services),
        )
        self._sets = (usual, _WaitSet(self.context, events))

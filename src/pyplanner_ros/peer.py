"""Waiting for another node's answer, over a transport that may lose the question."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from pyplanner.deadline import POLL_S, Deadline
from pyplanner.errors import PlannerError

_T = TypeVar("_T")

HEARTBEAT_S = 0.1
"""How often a node that is working on something says so."""

QUEUE_PERIOD_S = 1.0
"""How often the planner publishes `task_queue`, even when it is idle."""

RESEND_S = 0.25
"""How long a peer may be silent before a question is asked again."""

SERVICE_RESEND_S = 1.0


class Peer:
    """Another node, as a waiting thread sees it. Subscription callbacks tell it of news."""

    def __init__(self) -> None:
        self._changed = threading.Event()
        self._heard_at = 0.0

    def heard(self, *, next_in_s: float = 0.0) -> None:
        """Note a sign of life, which puts off both asking again and giving up."""
        self._heard_at = time.monotonic() + next_in_s

    def wake(self) -> None:
        """Have the waiting thread look for its answer at once."""
        self._changed.set()

    def wait(
        self,
        answer: Callable[[], _T | None],
        deadline: Deadline,
        *,
        patience_s: float,
        missing: PlannerError,
        ask: Callable[[], object] = lambda: None,
        resend_s: float = RESEND_S,
        grace_s: float = 0.0,
        asked_at: float | None = None,
    ) -> _T:
        """Call `ask`, and again whenever the peer falls silent, until `answer` gives something.

        Even a matched subscriber can miss a first message (ros2/rmw_fastrtps#280), so `ask` must
        be safe to repeat. Raises `missing` after `patience_s` of silence, or the deadline's error.
        The first sign of life may take `grace_s` longer. `asked_at` is when it was already asked.
        """
        started = time.monotonic()
        while True:
            self._changed.clear()
            deadline.check()
            if (found := answer()) is not None:
                return found
            now = time.monotonic()
            silent_since = self._heard_at if self._heard_at > started else started + grace_s
            if now - silent_since > patience_s:
                raise missing
            if asked_at is None or now - max(asked_at, self._heard_at) > resend_s:
                asked_at = now
                ask()
            self._changed.wait(POLL_S)

    def call(
        self,
        client: Any,
        request: Any,
        deadline: Deadline,
        *,
        patience_s: float,
        missing: PlannerError,
        grace_s: float = 0.0,
    ) -> Any:
        """Call a service that is safe to repeat: replies get lost (ros2/rmw_fastrtps#842)."""
        futures: list[Any] = []

        def ask() -> None:
            futures.append(client.call_async(request))
            futures[-1].add_done_callback(lambda _: self.wake())

        try:
            return self.wait(
                lambda: next((future.result() for future in futures if future.done()), None),
                deadline,
                patience_s=patience_s,
                missing=missing,
                ask=ask,
                resend_s=SERVICE_RESEND_S,
                grace_s=grace_s,
            )
        finally:
            for future in futures:
                client.remove_pending_request(future)

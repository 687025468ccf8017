"""The one thread that touches the robot."""

from __future__ import annotations

import queue
import threading
import traceback
from collections.abc import Callable
from typing import Any

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner_ros.spinning import STOP_TIMEOUT_S


class Worker:
    """Runs jobs one at a time, so that the node's callbacks never wait for the robot."""

    def __init__(self, logger: Any) -> None:
        self._logger = logger
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="robot", daemon=True)
        self._thread.start()

    def submit(
        self, job: Callable[[], object], on_error: Callable[[PlannerError], object] | None = None
    ) -> None:
        """Queue a job. Whatever it raises goes to `on_error` as a `PlannerError`, or is logged."""
        report = on_error or (lambda error: self._logger.error(error.message))

        def guarded() -> None:
            try:
                job()
            except PlannerError as error:
                report(error)
            except Exception as error:
                self._logger.error(traceback.format_exc())
                report(PlannerError(ErrorCode.INTERNAL, f"The executor failed: {error!r}"))

        self._jobs.put(guarded)

    def _work(self) -> None:
        while job := self._jobs.get():
            job()

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(STOP_TIMEOUT_S)

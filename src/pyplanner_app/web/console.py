"""One robot's runs: one at a time, each with exactly one result."""

from __future__ import annotations

import dataclasses
import logging
import threading
import time

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Progress, TaskResult
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner_app.web.backend import ConsoleBackend, Snapshot, Submission
from pyplanner_app.web.runs import Run

MAX_RUNS = 200
SILENCE_S = 10.0
"""How long the planner may be silent about another node's task before that counts as lost."""

_STOP_S = 3.0
_log = logging.getLogger(__name__)


class Console:
    def __init__(self, backend: ConsoleBackend) -> None:
        self.backend = backend
        self._runs: dict[str, Run] = {}
        self._lock = threading.Lock()
        self._robot = threading.Lock()  # Held during a run of our own, or the loading of a scene.
        backend.follow(self._on_status)

    def runs(self) -> list[Run]:
        """The latest runs, oldest first."""
        with self._lock:
            runs = list(self._runs.values())
        for run in runs:
            if (
                run.source == "ros"
                and not run.result
                and time.monotonic() - run.heard_at > SILENCE_S
            ):
                why = "The planner fell silent, so what became of this task is unknown."
                run.finish(_failure(run, PlannerError(ErrorCode.NO_PLANNER, why)), Snapshot())
        return runs

    def find(self, run_id: str) -> Run | None:
        return next((run for run in self.runs() if run.id == run_id), None)

    def start(self, submission: Submission, *, streamed: bool = False) -> Run:
        """Run a task on a thread of its own. Raises `INVALID_REQUEST` or `BUSY`."""
        if not submission.request.reply_to:
            submission.request.validate()
        run = Run(submission.request, "console", streamed=streamed)
        self._take_robot()
        self._keep(run)
        threading.Thread(target=self._carry_out, args=(run, submission), daemon=True).start()
        return run

    def cancel(self, run: Run) -> None:
        if run.source == "ros" and not run.result:
            self.backend.cancel_others()
        run.deadline.cancel()

    def load(self, scene: str) -> None:
        self._take_robot()
        try:
            self.backend.load(scene)
        finally:
            self._robot.release()

    def stop_runs(self) -> None:
        """Cancel our own run. It takes no lock, so a signal handler may call it."""
        for run in list(self._runs.values()):
            run.deadline.cancel(ErrorCode.SHUTDOWN, "The console is shutting down.")

    def close(self) -> None:
        self.stop_runs()
        self._robot.acquire(timeout=_STOP_S)
        self.backend.close()

    def _take_robot(self) -> None:
        if not self._robot.acquire(blocking=False):
            message = "The robot is busy. Wait for its task to end, or cancel that."
            raise PlannerError(ErrorCode.BUSY, message)

    def _keep(self, run: Run) -> None:
        with self._lock:
            self._runs[run.id] = run
            if len(self._runs) > MAX_RUNS:
                del self._runs[next(iter(self._runs))]

    def _carry_out(self, run: Run, submission: Submission) -> None:
        backend, snapshot = self.backend, Snapshot()
        try:
            result = backend.run(
                submission, run.deadline, lambda p: run.update(p, backend.snapshot())
            )
            snapshot = backend.snapshot()
        except PlannerError as error:
            result = _failure(run, error)
        except BaseException as error:
            _log.exception("Run %s hit a bug.", run.id)
            message = f"Internal error: {type(error).__name__}."
            result = _failure(run, PlannerError(ErrorCode.INTERNAL, message))
        self._robot.release()  # First, so that whoever has the result finds the robot free.
        run.finish(result, snapshot)

    def _on_status(self, progress: Progress, result: TaskResult | None) -> None:
        run = self._runs.get(progress.task_id)
        if run is None:
            request = TaskRequest(progress.task, progress.method, task_id=progress.task_id)
            self._keep(run := Run(request, "ros"))
        if run.source == "ros":
            run.update(progress, self.backend.snapshot())
            if result:
                run.finish(result, self.backend.snapshot())


def _failure(run: Run, error: PlannerError) -> TaskResult:
    result = TaskResult.from_error(error, task_id=run.id)
    return dataclasses.replace(result, steps=run.progress.steps)

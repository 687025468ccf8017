"""One robot's runs, each with exactly one result: the conversation, and then the history."""

from __future__ import annotations

import dataclasses
import logging
import threading
import time

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Progress, TaskResult
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.world import WorldState
from pyplanner_app.web import comparison
from pyplanner_app.web.backend import ConsoleBackend, Submission
from pyplanner_app.web.history import History, PastRun
from pyplanner_app.web.runs import Run
from pyplanner_app.web.views import Json

MAX_TURNS = 50
SILENCE_S = 5.0
"""How long the planner may be silent about another node's task before that counts as lost."""

_STOP_S = 3.0
_log = logging.getLogger(__name__)


class Console:
    def __init__(self, backend: ConsoleBackend, history: History) -> None:
        self.backend, self._history = backend, history
        self._runs: dict[str, Run] = {}
        self._left: dict[str, WorldState | None] = {}  # The state in which each run ended.
        self._lock = threading.RLock()
        self._loading = False
        self._fresh = not backend.attached  # Whether no step has run since the scene was loaded.
        backend.follow(self._on_status)

    def conversation(self) -> list[Run]:
        """The runs since the scene was loaded, as they ended, and then those yet to end."""
        with self._lock:
            for run in self._open():
                if run.source == "ros" and time.monotonic() - run.heard_at > SILENCE_S:
                    why = "The planner fell silent, so what became of this task is unknown."
                    self._finish_other(run, _failure(run, PlannerError(ErrorCode.NO_PLANNER, why)))
            now = self.backend.snapshot().world
            for key, then in list(self._left.items()):
                # In process, another backend is a second robot, which is shown for one run only.
                visiting = (
                    then and now and then.backend != now.backend and not self.backend.attached
                )
                if now and not visiting and not _leads_to(then, now):
                    del self._runs[key], self._left[key]
            return [self._runs[key] for key in self._left] + self._open()

    def past(self) -> list[PastRun]:
        with self._lock:
            return self._history.runs()

    def forget(self) -> None:
        """Empty the history, and so the comparison."""
        with self._lock:
            self._history.clear()

    def view(self, run_id: str) -> Json | None:
        with self._lock:
            run, past = self._runs.get(run_id), self._history.get(run_id)
        return run.view() if run else past.run if past else None

    def trace(self, run_id: str) -> str | None:
        with self._lock:
            if run := self._runs.get(run_id):
                return run.trace()
            return self._history.trace(run_id) if self._history.get(run_id) else None

    def start(self, submission: Submission, *, streamed: bool = False) -> Run:
        """Run a task on a thread of its own. Raises `INVALID_REQUEST` or `BUSY`."""
        if not submission.request.reply_to:
            submission.request.validate()
        run = Run(submission.request, "console", streamed=streamed)
        with self._lock:
            if self._loading or not submission.queue:
                self._require_idle()
            self._keep(run)
        threading.Thread(target=self._carry_out, args=(run, submission), daemon=True).start()
        return run

    def cancel(self, run_id: str) -> bool:
        """Returns whether there is such a task, be it one that has ended."""
        run = self._runs.get(run_id)
        if run and (run.source == "console" or run.result):
            run.deadline.cancel()
            return True
        return bool(self._history.get(run_id)) or self.backend.cancel_other(run_id) or bool(run)

    def load(self, scene: str) -> None:
        with self._lock:
            self._require_idle()
            self._loading = True
        try:
            self.backend.load(scene)
            self._fresh = True
        finally:
            self._loading = False

    def stop_runs(self) -> None:
        """Cancel our own runs. It takes no lock, so a signal handler may call it."""
        for run in list(self._runs.values()):
            run.deadline.cancel(ErrorCode.SHUTDOWN, "The console is shutting down.")

    def close(self) -> None:
        self.stop_runs()
        give_up = time.monotonic() + _STOP_S
        while self._own() and time.monotonic() < give_up:
            time.sleep(0.01)
        with self._lock:
            self.backend.close()

    def _open(self) -> list[Run]:
        return [run for run in list(self._runs.values()) if not run.result]

    def _own(self) -> list[Run]:
        return [run for run in self._open() if run.source == "console"]

    def _require_idle(self) -> None:
        if self._loading or self._own():
            message = "The robot is busy. Wait for its task to end, or cancel that."
            raise PlannerError(ErrorCode.BUSY, message)

    def _keep(self, run: Run) -> None:
        self._runs[run.id] = run
        for run_id in list(self._left)[:-MAX_TURNS]:
            del self._runs[run_id], self._left[run_id]

    def _carry_out(self, run: Run, submission: Submission) -> None:
        backend, settings = self.backend, {}
        untouched = self._fresh and self._open() == [run] and len(backend.snapshot().path) <= 1
        fresh = bool(submission.request.scene or (untouched and not submission.real_thor))
        try:
            result = backend.run(
                submission, run.deadline, lambda p: run.update(p, backend.snapshot())
            )
        except PlannerError as error:
            result = _failure(run, error)
        except BaseException as error:
            _log.exception("Run %s hit a bug.", run.id)
            message = f"Internal error: {type(error).__name__}."
            result = _failure(run, PlannerError(ErrorCode.INTERNAL, message))
        if not (not_counted := comparison.why_not_counted(submission, result, fresh=fresh)):
            try:
                settings = dict(backend.settings())
            except PlannerError as error:
                not_counted = f"Its settings are unknown. {error}"
        with self._lock:  # Whoever has the result must find the run in the history.
            self._finish(run, result)
            episode = None
            if not not_counted and run.states:
                episode = comparison.episode(
                    submission, result, run.states, settings, every_state=not backend.attached
                )
            self._history.add(PastRun(run.view(), episode, not_counted), run.trace())

    def _on_status(
        self, progress: Progress, result: TaskResult | None, request: TaskRequest | None
    ) -> None:
        with self._lock:
            run = self._runs.get(progress.task_id)
            if run is None and not self._history.get(progress.task_id):
                heard = TaskRequest(progress.task, progress.method, task_id=progress.task_id)
                self._keep(run := Run(request or heard, "ros"))
            if run and run.source == "ros":
                run.learn(request or run.request)
                run.update(progress, self.backend.snapshot())
                if result:
                    self._finish_other(run, result)

    def _finish_other(self, run: Run, result: TaskResult) -> None:
        if not run.result:
            self._finish(run, result)
            self._history.add(PastRun(run.view(), None, "Another node sent it."), run.trace())

    def _finish(self, run: Run, result: TaskResult) -> None:
        snapshot = self.backend.snapshot()
        run.finish(result, snapshot)
        self._left[run.id] = snapshot.world
        self._fresh &= all(record.success is None for record in result.steps)


def _leads_to(then: WorldState | None, now: WorldState) -> bool:
    """Whether the scene has not been loaded again since. A new executor counts from the start."""
    if then is None:
        return False
    same = (then.backend, then.scene, then.epoch) == (now.backend, now.scene, now.epoch)
    return same and then.sequence <= now.sequence


def _failure(run: Run, error: PlannerError) -> TaskResult:
    result = TaskResult.from_error(error, task_id=run.id)
    return dataclasses.replace(result, steps=run.progress.steps)

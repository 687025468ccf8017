"""One widget to send, watch and steer tasks. It needs Qt, and not rqt."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from pyplanner.core.request import MAX_TASK_CHARS, TaskRequest
from pyplanner.core.result import Progress, TaskResult
from pyplanner.errors import PlannerError
from pyplanner.goals import describe_goal
from pyplanner_ros.client import Status
from pyplanner_ros.monitoring.wording import Tone, outcome_words, running_index, tone_of
from pyplanner_ros.rqt.panes import Camera, Grounds, PlanTable, Qt, Text
from pyplanner_ros.rqt.qt import QtCore, QtWidgets
from pyplanner_ros.rqt.session import Session
from pyplanner_ros.settings import absolute_namespace

_REFRESH_MS = 100


class TaskWidget(QtWidgets.QWidget):
    """Follows the latest task of one namespace, whoever sent it. Call `shut_down` at the end."""

    def __init__(self, namespace: str = "") -> None:
        super().__init__()
        self.setObjectName("PyPlanner")
        self.setWindowTitle("PyPlanner")
        self.session = Session(namespace)
        self._left: list[Session] = []
        self._question: TaskResult | None = None
        self._waiting: tuple[TaskRequest, ...] = ()

        self.namespace = QtWidgets.QComboBox(editable=True, minimumWidth=150)
        self.namespace.setInsertPolicy(QtWidgets.QComboBox.InsertPolicy.NoInsert)
        self.namespace.setEditText(self.session.namespace)
        self.namespace.activated.connect(self._choose_namespace)
        self.namespace.lineEdit().returnPressed.connect(self._choose_namespace)
        self.entry = QtWidgets.QLineEdit(maxLength=MAX_TASK_CHARS)
        self.entry.returnPressed.connect(self._send_typed)
        self.send = _button("Send", self._send_typed)
        self.plan_only = QtWidgets.QCheckBox("Plan only")
        self.pause = _button("Pause", self._toggle_pause)
        self.cancel = _button("Cancel", self._cancel_running)
        self.health, self.notice, self.goal = Text(), Text(), Text()
        self.title, self.phase, self.verdict = Text(bold=True), Text(), Text()
        self.choices = QtWidgets.QListWidget(maximumHeight=80)
        for chosen in (self.choices.itemClicked, self.choices.itemActivated):
            chosen.connect(lambda item: self._answer(item.text()))
        self.dismiss = _button("New task instead", self._dismiss_question)
        self.plan, self.grounds, self.camera = PlanTable(), Grounds(), Camera()
        self.queue = QtWidgets.QListWidget(maximumHeight=80)
        self.remove = _button("Remove", self._cancel_waiting)
        self._lay_out()

        self._timer = QtCore.QTimer(self)
        self._timer.timeout.connect(self.refresh)
        self._timer.start(_REFRESH_MS)
        self.refresh()

    def connect_to(self, namespace: str) -> None:
        """Follow another namespace. Tasks that were sent to the last one go on."""
        try:
            if absolute_namespace(namespace) != self.session.namespace:
                last, self.session = self.session, Session(namespace)
                self._left.append(last)
                last.leave()
        except PlannerError as error:
            self.session.notice = error.message
        self.namespace.setEditText(self.session.namespace)
        self.refresh()

    def shut_down(self) -> None:
        self._timer.stop()
        for session in (self.session, *self._left):
            session.close()

    def refresh(self) -> None:
        session = self.session
        if not session.client.node.context.ok():  # Another plugin may shut every context down.
            return
        status, lost, fault = session.status, session.lost, session.liveness.fault()
        queue = session.client.queue if session.client.connected else None
        paused = bool(queue and queue.paused)
        if fault or paused:
            self.health.say(fault or "Paused: no further step starts.", Tone.DOUBTFUL)
        else:
            self.health.say("Ready", Tone.GOOD)
        self.notice.say(session.notice, Tone.BAD)
        self.pause.setText("Resume" if paused else "Pause")
        self.pause.setEnabled(queue is not None)
        self.cancel.setEnabled(bool(status and not status.result and not lost))
        self.camera.show_picture(session.picture)
        self._list_namespaces()
        self._show_task(status, lost)
        self._show_question(session.question())
        self._show_queue(queue.waiting if queue else ())

    def _lay_out(self) -> None:
        label = QtWidgets.QLabel
        self._queue_pane = _column(_row(label("Waiting"), None, self.remove), self.queue)
        self._dismiss_row = _row(None, self.dismiss)
        task = _column(
            *(self.title, self.phase, self.goal, self.plan, self.verdict),
            self.choices,
            self._dismiss_row,
            self._queue_pane,
            wide=self.plan,
        )
        beside = _split(Qt.Orientation.Vertical, {self.camera: 2, self.grounds: 1})
        panes = _split(Qt.Orientation.Horizontal, {task: 3, beside: 2})
        layout = QtWidgets.QVBoxLayout(self)
        for part in (
            _row(label("Namespace"), self.namespace, self.health, wide=self.health),
            _row(self.entry, self.plan_only, self.send, self.pause, self.cancel, wide=self.entry),
            self.notice,
        ):
            layout.addWidget(part)
        layout.addWidget(panes, 1)

    def _list_namespaces(self) -> None:
        box, found = self.namespace, self.session.namespaces()
        if found != [box.itemText(index) for index in range(box.count())]:
            typed = box.currentText()
            box.clear()
            box.addItems(found)
            box.setEditText(typed)

    def _show_task(self, status: Status | None, lost: bool) -> None:
        progress, result = (status.progress, status.result) if status else (Progress(""), None)
        task, running = result or progress, None if lost else running_index(progress)
        asked = progress.task or (status.request.title if status and status.request else "")
        self.title.say(asked or ("A task" if status else "No task yet"))
        about = [
            "" if result or lost else progress.phase.value.capitalize(),
            "" if running is None else f"step {running + 1} of {len(progress.steps)}",
            progress.method,
            f"replans: {result.metrics.replans if result else progress.replans}",
            f"{progress.elapsed_s:.1f} s",
        ]
        self.phase.say(" · ".join(filter(None, about)) if status else "")
        self.goal.say(f"Goal: {describe_goal(task.goal)}." if task.goal else "")
        self.plan.show_steps(task.steps, running)
        self.grounds.show_task(task)
        if result:
            words = f"{outcome_words(result.outcome)}: {result.message}"
            self.verdict.say(words, tone_of(result.outcome))
        else:
            why = "The planner fell silent, so what became of this task is unknown."
            self.verdict.say(why if lost else "", Tone.BAD)

    def _show_question(self, question: TaskResult | None) -> None:
        if question != self._question:
            self.choices.clear()
            self.choices.addItems(question.choices if question else ())
        self._question = question
        self.choices.setVisible(bool(question and question.choices))
        self._dismiss_row.setVisible(question is not None)
        self.send.setText("Answer" if question else "Send")
        self.entry.setPlaceholderText("Your answer" if question else "A task, or a question")

    def _show_queue(self, waiting: tuple[TaskRequest, ...]) -> None:
        if waiting != self._waiting:
            self._waiting = waiting
            self.queue.clear()
            self.queue.addItems([task.title or task.task_id for task in waiting])
        self._queue_pane.setVisible(bool(waiting))
        self.remove.setEnabled(bool(self.queue.selectedItems()))

    def _choose_namespace(self, *_: object) -> None:
        self.connect_to(self.namespace.currentText())

    def _send_typed(self) -> None:
        if not (text := self.entry.text().strip()):
            return
        self.entry.clear()
        if self._question:
            self._answer(text)
        else:
            self.session.send(TaskRequest(task=text, plan_only=self.plan_only.isChecked()))

    def _answer(self, text: str) -> None:
        if self._question:
            asked, plan_only = self._question.task_id, self.plan_only.isChecked()
            self.session.send(TaskRequest(reply_to=asked, answer=text, plan_only=plan_only))
            self._dismiss_question()

    def _dismiss_question(self) -> None:
        self.session.dismissed = self._question.task_id if self._question else ""
        self.refresh()

    def _toggle_pause(self) -> None:
        queue = self.session.client.queue
        self.session.pause(not (queue and queue.paused))

    def _cancel_running(self) -> None:
        if status := self.session.status:
            self.session.cancel(status.progress.task_id)

    def _cancel_waiting(self) -> None:
        self.session.cancel(self._waiting[self.queue.currentRow()].task_id)


class _Button(QtWidgets.QPushButton):
    def mouseDoubleClickEvent(self, event: Any) -> None:  # noqa: N802
        """Ignored: the second click on Cancel would hit the next task of the queue."""


def _button(text: str, action: Callable[[], None]) -> Any:
    button = _Button(text)
    button.clicked.connect(lambda: action())
    return button


def _boxed(layout_type: Any, *parts: Any, wide: Any = None) -> Any:
    """A widget of parts, in which `wide`, or a gap for each None, takes the room that is left."""
    box = QtWidgets.QWidget()
    layout = layout_type(box)
    layout.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        if part is None:
            layout.addStretch()
        else:
            layout.addWidget(part, int(part is wide))
    return box


_row = partial(_boxed, QtWidgets.QHBoxLayout)
_column = partial(_boxed, QtWidgets.QVBoxLayout)


def _split(orientation: Any, shares: dict[Any, int]) -> Any:
    splitter = QtWidgets.QSplitter(orientation)
    for pane in shares:
        splitter.addWidget(pane)
    splitter.setSizes([1000 * share for share in shares.values()])
    return splitter

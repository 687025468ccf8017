"""The parts of the widget that only show: the task, its plan, its grounds and the camera."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pyplanner.core.result import Progress, TaskResult
from pyplanner.core.steps import StepRecord
from pyplanner_ros.monitoring.wording import Tone, evidence_words
from pyplanner_ros.rqt.qt import QtCore, QtGui, QtWidgets

Qt = QtCore.Qt

_COLOURS = {
    Tone.GOOD: "#d9f2e2",
    Tone.NEUTRAL: "#e2eafc",
    Tone.DOUBTFUL: "#fdf0cd",
    Tone.BAD: "#fcdfdf",
}
_INK = "#18202e"
_MOST_CHARS = 400


class Text(QtWidgets.QLabel):
    """Wraps, is hidden when empty, and never takes a user's or a model's words for markup."""

    def __init__(self, *, bold: bool = False) -> None:
        super().__init__()
        self._style = "font-weight: bold;" if bold else ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setWordWrap(True)
        self.setMinimumWidth(1)  # A long id must not widen the window.

    def say(self, text: str, tone: Tone | None = None) -> None:
        box = f"background: {_COLOURS[tone]}; color: {_INK}; padding: 4px;" if tone else ""
        if self.styleSheet() != self._style + box:
            self.setStyleSheet(self._style + box)
        self.setText(text if len(text) <= _MOST_CHARS else f"{text[:_MOST_CHARS]}…")
        self.setVisible(bool(text))


class PlanTable(QtWidgets.QTreeWidget):
    """A row for each step, with what came of it."""

    def __init__(self) -> None:
        super().__init__()
        self.setHeaderLabels(["", "Step", "Observed"])
        self.setRootIsDecorated(False)
        self.header().setSectionResizeMode(QtWidgets.QHeaderView.ResizeMode.ResizeToContents)
        self._shown: object = None

    def show_steps(self, steps: Sequence[StepRecord], running: int | None) -> None:
        if self._shown == (steps, running):
            return
        self._shown = steps, running
        self.clear()
        for index, record in enumerate(steps):
            mark = {True: "✓", False: "✕", None: "▶" if index == running else ""}[record.success]
            item = QtWidgets.QTreeWidgetItem(self, [f"{index + 1} {mark}", str(record.step)])
            item.setText(2, record.message)
            if index == running or record.success is False:
                colour = _COLOURS[Tone.NEUTRAL if index == running else Tone.BAD]
                for column in range(self.columnCount()):
                    item.setBackground(column, QtGui.QColor(colour))
                    item.setForeground(column, QtGui.QColor(_INK))
        if steps:
            latest = self.topLevelItem(len(steps) - 1 if running is None else running)
            self.scrollToItem(latest, QtWidgets.QAbstractItemView.ScrollHint.PositionAtCenter)


class Grounds(QtWidgets.QPlainTextEdit):
    """The verdict's evidence, what was assumed, and why the plan is what it is."""

    def __init__(self) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setPlaceholderText("Evidence, assumptions and replans")

    def show_task(self, task: Progress | TaskResult) -> None:
        evidence = task.evidence if isinstance(task, TaskResult) else ()
        lines = [
            *(f"{evidence_words(item)}\n    {item.detail}" for item in evidence),
            *(f"Assumed: {assumption}" for assumption in task.assumptions),
            *task.decisions,
        ]
        if (text := "\n".join(lines)) != self.toPlainText():
            self.setPlainText(text)


class Camera(QtWidgets.QWidget):
    """Draws JPEGs itself, because rqt_image_view is C++ and not everywhere."""

    def __init__(self) -> None:
        super().__init__()
        self.image = QtGui.QImage()
        self._data = b""
        self.setMinimumSize(160, 120)

    def show_picture(self, data: bytes) -> None:
        if data != self._data:
            self._data, self.image = data, QtGui.QImage.fromData(data)
            self.update()

    def paintEvent(self, event: Any) -> None:  # noqa: N802
        painter = QtGui.QPainter(self)
        if self.image.isNull():
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "No camera")
        else:
            place = self.image.rect()
            place.setSize(place.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
            place.moveCenter(self.rect().center())
            painter.setRenderHint(QtGui.QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place, self.image)
        painter.end()

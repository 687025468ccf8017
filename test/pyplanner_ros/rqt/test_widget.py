"""The rqt widget, off-screen, against real nodes."""

import ast
import importlib.util
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest

from pyplanner.core.request import TaskRequest
from pyplanner.errors import Outcome
from support.ros import ROOT, System, until, waiting

os.environ["QT_QPA_PLATFORM"] = "offscreen"
try:
    from pyplanner_ros.rqt.qt import QtCore, QtWidgets
    from pyplanner_ros.rqt.widget import TaskWidget
except ImportError as error:
    if os.environ.get("PYPLANNER_REQUIRE_QT"):
        raise
    pytest.skip(f"needs PyQt5 and libGL: {error}", allow_module_level=True)

APPLICATION = QtWidgets.QApplication.instance() or QtWidgets.QApplication([])
SMALL = {"camera_width": 160, "camera_height": 120}


def shown(condition):
    """Let Qt work until the widget shows something."""
    return until(lambda: APPLICATION.processEvents() or condition())


def say(widget, text):
    widget.entry.setText(text)
    widget.entry.returnPressed.emit()


def rows(widget):
    items = map(widget.plan.topLevelItem, range(widget.plan.topLevelItemCount()))
    return [" ".join(item.text(column) for column in range(3)).strip() for item in items]


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    with System(tmp_path_factory.mktemp("rqt")) as system:
        system.start("planner", when_busy="queue", ask=True).start("goal_checker")
        yield system.start("skill_executor", **SMALL)


@pytest.fixture
def widget(nodes):
    nodes.client.reset_scene("kitchen")
    widget = TaskWidget(nodes.namespace)
    widget.resize(1000, 500)
    widget.show()
    shown(lambda: widget.health.text() == "Ready")
    yield widget
    widget.shut_down()


def test_a_typed_task_shows_its_goal_plan_verdict_evidence_and_the_camera(widget):
    say(widget, "make coffee")
    shown(lambda: widget.verdict.text().startswith("Success") and "coffee" in widget.title.text())
    assert "filled with coffee" in widget.goal.text()
    assert "2 ✓ Grab Mug Mug in hand." in rows(widget)
    assert "Holds: " in widget.grounds.toPlainText()
    assert "fillLiquid=coffee" in widget.grounds.toPlainText()
    assert "replans: 0" in widget.phase.text()
    shown(lambda: widget.camera.image.width() == 160)
    assert widget.grab().width() == 1000


def test_a_question_is_answered_from_its_choices_or_in_words(nodes, widget):
    say(widget, "pick up the bottle")
    shown(widget.choices.isVisible)
    widget.connect_to("/elsewhere")
    assert widget.send.text() == "Send"
    widget.connect_to(nodes.namespace)
    shown(lambda: widget.choices.isVisible() and widget.health.text() == "Ready")
    (wine,) = widget.choices.findItems("wine", QtCore.Qt.MatchFlag.MatchContains)
    widget.choices.itemClicked.emit(wine)
    shown(lambda: widget.verdict.text().startswith("Success") and "WineBottle" in str(rows(widget)))
    say(widget, "<b>flibber</b> the gronk")
    shown(lambda: widget.send.text() == "Answer")
    assert widget.title.textFormat() == QtCore.Qt.TextFormat.PlainText
    say(widget, "open the fridge")
    shown(lambda: widget.verdict.text().startswith("Success") and "Fridge" in str(rows(widget)))
    assert widget.title.text() == "open the fridge: a fridge is open"
    assert widget.send.text() == "Send"


def test_the_tasks_of_others_are_followed_queued_paused_and_canceled(nodes, widget):
    running = nodes.send(waiting()).reach()
    shown(lambda: rows(widget) == ["1 ▶ Wait"])
    removed = nodes.send(TaskRequest(task="make coffee"))
    shown(lambda: widget.queue.count() == 1)
    say(widget, "open the fridge")
    shown(lambda: widget.queue.count() == 2)
    widget.queue.setCurrentRow(0)
    shown(widget.remove.isEnabled)
    widget.remove.click()
    assert removed.result().outcome is Outcome.CANCELED
    widget.pause.click()
    shown(lambda: widget.pause.text() == "Resume")
    widget.cancel.click()
    assert running.result().outcome is Outcome.CANCELED
    shown(lambda: widget.verdict.text().startswith("Canceled") and widget.queue.count() == 1)
    assert widget.queue.item(0).text() == "open the fridge"
    widget.pause.click()
    shown(lambda: widget.verdict.text().startswith("Success"))


def test_another_namespace_is_chosen_and_its_planner_may_restart(widget, system):
    widget.connect_to("no such name!")
    assert "not a ROS namespace" in widget.notice.text()
    system.allow_kills().start("planner", "goal_checker").start("skill_executor", **SMALL)
    index = shown(lambda: widget.namespace.findText(system.namespace) + 1) - 1
    widget.namespace.setCurrentIndex(index)
    widget.namespace.activated.emit(index)
    assert widget.title.text() == "No task yet"
    system.send(waiting()).reach()
    shown(widget.cancel.isEnabled)
    say(widget, "make coffee")
    shown(lambda: "was not run" in widget.notice.text())

    system.processes["planner"].kill()
    shown(lambda: "unknown" in widget.verdict.text() and "No planner" in widget.health.text())
    assert (rows(widget), widget.cancel.isEnabled()) == (["1  Wait"], False)
    system.start("planner")
    shown(lambda: widget.health.text() == "Ready")
    say(widget, "open the fridge")
    shown(lambda: widget.verdict.text().startswith("Success"))

    say(widget, "flibber the gronk")
    shown(lambda: widget.send.text() == "Answer")
    system.processes["planner"].kill()
    shown(lambda: widget.send.text() == "Send")


def test_closing_cancels_what_was_sent_here(nodes, widget):
    nodes.client.pause()
    say(widget, "make coffee")
    until(lambda: nodes.client.queue.waiting)
    widget.shut_down()
    until(lambda: not nodes.client.queue.waiting)
    nodes.client.resume()


def test_the_package_announces_the_plugin_as_rqt_expects():
    export = ElementTree.parse(ROOT / "package.xml").find("export/rqt_gui").get("plugin")
    plugin = ElementTree.parse(export.replace("${prefix}", str(ROOT))).find("class")
    assert plugin.get("base_class_type") == "rqt_gui_py::Plugin"
    module, _, name = plugin.get("type").rpartition(".")
    source = ast.parse(Path(importlib.util.find_spec(module).origin).read_text())
    assert name in [node.name for node in source.body if isinstance(node, ast.ClassDef)]

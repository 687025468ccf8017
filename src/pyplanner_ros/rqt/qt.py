"""Qt, through the binding that rqt chose. The ROS wheels lack that package, so there: PyQt5."""

try:
    from python_qt_binding import QtCore, QtGui, QtWidgets
except ModuleNotFoundError:
    from PyQt5 import QtCore, QtGui, QtWidgets

__all__ = ["QtCore", "QtGui", "QtWidgets"]

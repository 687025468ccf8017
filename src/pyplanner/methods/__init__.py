"""The planning methods, by name."""

from pyplanner.methods.planner import BasePlanner
from pyplanner.methods.registration import create, lookup, registry

__all__ = ["BasePlanner", "create", "lookup", "registry"]

"""The library: planners by name, and `generate_plan` as a thin face on the task loop."""

from pyplanner.library.domains import load_domain
from pyplanner.library.planner import BasePlanner
from pyplanner.library.registration import create, lookup, registry

__all__ = ["BasePlanner", "create", "load_domain", "lookup", "registry"]

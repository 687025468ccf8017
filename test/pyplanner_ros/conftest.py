import pytest

from pyplanner.errors import PlannerError
from pyplanner_ros.availability import require_ros

try:
    require_ros()
except PlannerError as error:
    pytest.skip(error.message, allow_module_level=True)

from support.ros import Probe, System, isolate

isolate()


@pytest.fixture
def system(tmp_path):
    """A namespace of its own, in which to start nodes as processes."""
    with System(tmp_path) as system:
        yield system


@pytest.fixture
def probe(system):
    """A node in this process, in the system's namespace."""
    with Probe(system.namespace) as probe:
        yield probe

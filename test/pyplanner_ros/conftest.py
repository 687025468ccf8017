import os

import pytest

from pyplanner.errors import PlannerError
from pyplanner_ros.availability import require_ros

try:
    require_ros()
except PlannerError as error:
    pytest.skip(error.message, allow_module_level=True)

from support.ros import Probe, System

# This run's own domain, on this machine alone, so that no real robot can hear a test.
os.environ["ROS_DOMAIN_ID"] = str(20 + os.getpid() % 80)
if os.environ.get("ROS_DISTRO") == "humble":
    os.environ["ROS_LOCALHOST_ONLY"] = "1"
else:
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"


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

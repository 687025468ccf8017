import pytest

from support.console import serve
from support.model_environment import no_stored_keys  # noqa: F401


@pytest.fixture
def console():
    with serve() as client:
        yield client


@pytest.fixture(scope="module")
def idle_console():
    """For tests that leave the robot where it is."""
    with serve() as client:
        yield client

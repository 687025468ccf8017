import os
from pathlib import Path

import pytest

# Imported before collection, so that the test folders of the same names cannot stand in for them.
import pyplanner  # noqa: F401
import pyplanner_app  # noqa: F401
import pyplanner_ros  # noqa: F401
import thor_sim_bridge  # noqa: F401

DATA = Path(os.environ.get("PYPLANNER_DATA", Path(__file__).parents[2] / "shared" / "data"))


@pytest.fixture(scope="session", autouse=True)
def _own_state_folder(tmp_path_factory):
    """No console that a test starts may read or add to the user's own history."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public data sets, which is not part of the repository."""
    if not DATA.is_dir():
        reason = f"the public data sets are not at {DATA}; set PYPLANNER_DATA"
        if os.environ.get("PYPLANNER_REQUIRE_DATA"):
            pytest.fail(reason)
        pytest.skip(reason)
    return DATA


@pytest.fixture(scope="session")
def scene_dir(shared_data):
    """The 120 recorded iTHOR scenes."""
    return shared_data / "scenes"

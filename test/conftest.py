import importlib.util
import os
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
sys.path[:0] = [str(ROOT / "src"), str(ROOT / "test")]  # pytest 6.2 has no `pythonpath`.
# Imported before collection, so that the test folders of the same names cannot stand in for them.
for package in ("pyplanner", "pyplanner_app", "pyplanner_ros", "thor_sim_bridge"):
    importlib.import_module(package)

DATA = Path(os.environ.get("PYPLANNER_DATA", Path(__file__).parents[2] / "shared" / "data"))


collect_ignore = [] if importlib.util.find_spec("fastapi") else ["pyplanner_app/web"]
pytest_plugins = ["support.extras"]


def pytest_sessionfinish(session, exitstatus):
    """A whole run that ran nothing fails. colcon takes pytest's own status for that as a pass."""
    options, reporter = (
        session.config.option,
        session.config.pluginmanager.getplugin("terminalreporter"),
    )
    whole = reporter and not (options.file_or_dir or options.collectonly)
    if whole and exitstatus in (0, 5) and not reporter.stats.get("passed"):
        reporter.write_line("\nNo test ran.", red=True)
        session.exitstatus = pytest.ExitCode.USAGE_ERROR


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

"""A pytest plug-in: where only rosdep's packages are installed, skip what needs another.

A test is skipped only if it failed after asking for a package that is absent. Under
`scripts/test`, as in CI, this does nothing.
"""

import functools
import importlib.util
import os
import re
from importlib import metadata

import pytest

from pyplanner.errors import PlannerError

NOT_IN_ROSDEP = (
    *("ai2thor", "anthropic", "ollama", "openai", "httpx", "fastapi", "uvicorn", "playwright"),
    *("onnxruntime", "tokenizers", "huggingface_hub", "json_repair"),
    *("unified_planning", "up_aries", "ray"),
)
ABSENT = [name for name in NOT_IN_ROSDEP if importlib.util.find_spec(name) is None]
if not any(int(d.version.split(".")[0]) >= 7 for d in metadata.distributions(name="chardet")):
    ABSENT.append("chardet")  # rosdep's is too old.
if os.environ.get("PYPLANNER_PINS") == "test":
    ABSENT = []
_said = []


@pytest.fixture(scope="session", autouse=True)
def _hear_each_error():
    """The product answers a missing extra with an error that says what to `pip install`."""
    make = PlannerError.__init__

    @functools.wraps(make)
    def heard(error, code, message, **more):
        _said.append(message)
        make(error, code, message, **more)

    with pytest.MonkeyPatch.context() as patch:
        if ABSENT:
            patch.setattr(PlannerError, "__init__", heard)
        yield


def _skip_if_it_lacks_one(report):
    said = "\n".join([report.longreprtext, report.capstderr, *_said]) if report.failed else ""
    for name in ABSENT:
        word = name.replace("_", "[_-]")
        if re.search(rf"No module named \\?'{word}|pip install [^\n]{{0,30}}{word}", said):
            report.outcome, report.longrepr = "skipped", (report.nodeid, 0, f"it needs {name}")
            return


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report():
    _skip_if_it_lacks_one((yield).get_result())


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(call):
    _skip_if_it_lacks_one((yield).get_result())
    if call.when == "teardown":
        _said.clear()

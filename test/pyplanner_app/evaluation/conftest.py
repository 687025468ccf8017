import pytest

from pyplanner_app.evaluation.bench import Bench


@pytest.fixture
def bench(tmp_path):
    """With no recorded scenes, whatever this machine's cache holds."""
    with Bench({"scene_dir": str(tmp_path)}) as bench:
        yield bench

"""What the ROS benchmarks share. They start nodes with the same helpers as the tests."""

import contextlib
import json
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parents[1] / "test"))

from support import ros_warehouse as warehouse  # noqa: E402, F401
from support.model_server import Answer, Hang, ScriptedServer, closed_url  # noqa: E402, F401
from support.ros import PYPLANNER, Probe, System, isolate, until  # noqa: E402, F401
from support.ros_action import Action  # noqa: E402, F401
from support.ros_lossy_link import REMAPS, LossyLink  # noqa: E402, F401


@contextlib.contextmanager
def new_system(logs=None):
    """A namespace of its own. Its processes' logs are kept only if `logs` names a folder."""
    with contextlib.ExitStack() as stack:
        if logs:
            Path(logs).mkdir(parents=True, exist_ok=True)
            folder = tempfile.mkdtemp(dir=logs)
        else:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
        yield stack.enter_context(System(Path(folder).resolve()))


def witnessed(system, *, lies=0.0, **parameters):
    """The command line of an executor that keeps the system's `WitnessLog`."""
    command = system.command("skill_executor", **parameters)
    script = [sys.executable, str(HERE / "witness.py"), str(system.folder / "witness.jsonl")]
    return [*script, str(lies), *command[command.index("--ros-args") :]]


class WitnessLog:
    """What the robot really did, read from a file and not from any topic."""

    def __init__(self, system):
        self._path = system.folder / "witness.jsonl"

    def records(self, kind):
        lines = self._path.read_text().split("\n")[:-1] if self._path.exists() else []
        return [record for record in map(json.loads, lines) if record["kind"] == kind]

import dataclasses
import gzip
import io
import json
import subprocess
import sys
import time

import pytest

from pyplanner.core.protocols import StepReport
from pyplanner.core.request import TaskRequest
from pyplanner.core.result import Phase, Progress
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.trace import TraceWriter, parse_trace, read_trace
from pyplanner.world import WorldObject, WorldState
from pyplanner_app.local import LocalSystem
from thor_sim_bridge import SimRobot


class SlipsOnce(SimRobot):
    slipped = False

    def execute(self, step, *, task_id, deadline):
        if step.action == "Grab" and not self.slipped:
            self.slipped = True
            return StepReport(self.observe(deadline), ErrorCode.STEP_FAILED, "It slipped.")
        return super().execute(step, task_id=task_id, deadline=deadline)


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """A task with a replan and new objects in it: its request, reports, result and trace."""
    folder = tmp_path_factory.mktemp("traces") / "new"
    request, reports = TaskRequest("slice the apple and make coffee"), []
    with LocalSystem({"trace_dir": str(folder)}, robot=SlipsOnce()) as system:
        result = system.run(request, on_progress=reports.append)
    (path,) = folder.iterdir()
    return request, reports, result, path


def timeless(progress):
    return dataclasses.replace(progress, elapsed_s=0.0)


def test_a_trace_gives_back_every_report_the_result_and_the_world(recorded):
    request, reports, result, path = recorded
    trace = read_trace(path)
    assert result.success and result.metrics.replans
    assert trace.request == request and request.task_id in path.name
    replayed = [event.progress for event in trace.events if event.kind == "progress"]
    assert list(map(timeless, replayed)) == list(map(timeless, reports))
    assert trace.result.to_dict() == result.to_dict()
    assert trace.events[-1].progress.phase is Phase.DONE
    assert sum(event.kind == "state" for event in trace.events) > len(result.steps)


def test_a_trace_cut_at_any_byte_gives_the_events_before_the_cut(recorded):
    text = recorded[3].read_text()
    whole = parse_trace(text).events
    for cut in range(text.index("\n") + 1, len(text) - 1, len(text) // 40):
        trace = parse_trace(text[:cut])
        assert trace.result is None
        assert trace.events == whole[: text[: cut + 1].count("\n") - 1]


def test_a_killed_run_leaves_the_step_that_was_running(tmp_path):
    steps = "[{action: RotateLeft}, {action: Wait, arguments: {seconds: 60}}]"
    command = [sys.executable, "-m", "pyplanner_app", "run", "--steps", steps]
    give_up = time.monotonic() + 60
    with subprocess.Popen([*command, "--trace-dir", tmp_path], stdout=subprocess.DEVNULL) as run:
        while not any('"step_index": 1' in path.read_text() for path in tmp_path.iterdir()):
            assert run.poll() is None and time.monotonic() < give_up
            time.sleep(0.02)
        run.kill()
    trace = read_trace(next(tmp_path.iterdir()))
    last = trace.events[-1]
    assert trace.result is None and last.world.objects
    assert [record.success for record in last.progress.steps] == [True, None]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n\r\n").encode(),
        lambda text: gzip.compress(text.rstrip().encode()),
        lambda text: (text + '{"event": "of a later release", "time_s": 9}\n').encode(),
    ],
)
def test_a_trace_reads_the_same_however_it_was_saved(recorded, tmp_path, save):
    (tmp_path / "copy").write_bytes(save(recorded[3].read_text()))
    assert read_trace(tmp_path / "copy") == read_trace(recorded[3])


@pytest.mark.parametrize(
    ("line", "change", "message"),
    [
        (0, {"version": 2}, "format version 2"),
        (0, {"format": "other"}, "is not a trace"),
        (0, {"request": 3}, "line 1: a damaged record"),
        (1, {"phase": "dreaming"}, "line 2: a damaged record"),
        (2, {"objects": [{}]}, "line 3: a damaged record: 'objectId' is missing"),
    ],
)
def test_damage_is_named_with_its_line(recorded, line, change, message):
    lines = recorded[3].read_text().splitlines()
    lines[line] = json.dumps(json.loads(lines[line]) | change)
    with pytest.raises(PlannerError, match=message):
        parse_trace("\n".join(lines))


def test_an_object_that_has_gone_is_gone_in_the_replay():
    stream = io.StringIO()
    writer = TraceWriter(stream, TaskRequest("x"))
    mug, egg = WorldObject("Mug|1", "Mug"), WorldObject("Egg|1", "Egg")
    writer.state(WorldState((mug, egg)), 1.0)
    writer.state(WorldState((egg,)), 2.5)
    events = parse_trace(stream.getvalue()).events
    assert [(e.time_s, e.world.objects) for e in events] == [(1.0, (mug, egg)), (2.5, (egg,))]


def test_a_folder_that_cannot_be_written_stops_the_task_before_it_moves(tmp_path):
    (tmp_path / "file").touch()
    with LocalSystem({"trace_dir": str(tmp_path / "file")}) as system:
        result = system.run(TaskRequest("make coffee"))
    assert result.error_code is ErrorCode.INVALID_REQUEST and not result.steps
    assert str(tmp_path / "file") in result.message


def test_a_full_disk_is_noted_and_raises_nothing():
    class Full(io.StringIO):
        def flush(self):
            raise OSError(28, "No space left on device")

    writer = TraceWriter(Full(), TaskRequest("x"))
    writer.progress(Progress("x"))
    assert "No space" in writer.failure

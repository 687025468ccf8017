import threading
import time

from pyplanner.core.request import TaskRequest
from pyplanner.stopwatch import loading, working_time_s
from pyplanner_app.local import LocalSystem


def test_nested_loading_is_left_out_once_and_only_on_its_own_thread():
    began_s = working_time_s()
    with loading(), loading():
        time.sleep(0.5)
    assert 0 <= working_time_s() - began_s < 0.5
    other = threading.Thread(target=loading()(time.sleep), args=(0.1,))
    other.start()
    other.join()
    assert working_time_s() - began_s >= 0.1


def test_a_task_is_not_charged_with_what_its_reader_loads(monkeypatch):
    with LocalSystem() as system:
        reader = type(system.runner.domain.reader)
        read = reader.read

        def load_and_read(*arguments, **options):
            with loading():
                time.sleep(2)
            return read(*arguments, **options)

        monkeypatch.setattr(reader, "read", load_and_read)
        result = system.run(TaskRequest("open the fridge", plan_only=True))
    assert 0 < result.metrics.latency_s < 2

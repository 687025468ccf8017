"""Running episodes in this process, in a pool of processes, or on a Ray cluster."""

from __future__ import annotations

import atexit
import contextlib
import multiprocessing
import os
import signal
import socket
import threading
from collections import deque
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any
from urllib.parse import urlsplit

from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner_app.evaluation.bench import Bench
from pyplanner_app.evaluation.episode import Episode, run_episode
from pyplanner_app.evaluation.tasks import Case
from pyplanner_app.evaluation.variants import Variant

Job = tuple[Variant, Case]
Episodes = Generator[Episode, None, None]

_AHEAD = 4
_CONNECT_TIMEOUT_S = 5.0
_RESUME = "Run the same command to resume."
_benches: list[Bench] = []


def _close_benches() -> None:
    while _benches:
        _benches.pop().close()


def _work(values: Mapping[str, Any], api_key: str, job: Job) -> Episode:
    """Run one episode in a worker, which keeps its simulator from one to the next."""
    if not _benches or (_benches[0].values, _benches[0].api_key) != (values, api_key):
        _close_benches()
        _benches.append(Bench(values, api_key))
        atexit.register(_close_benches)
    return run_episode(_benches[0], *job)


def _follow_parent(alive: Any) -> None:
    """Leave Ctrl-C to the parent, and end when its end of a pipe closes, however that came."""

    def wait() -> None:
        with contextlib.suppress(EOFError, OSError):
            alive.recv()
        try:
            _close_benches()
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def _in_order(
    submit: Callable[[Job], Future[Episode]], jobs: Sequence[Job], width: int
) -> Episodes:
    """Episodes in the order of their jobs, with at most `width` handed out at a time."""
    waiting: deque[Future[Episode]] = deque()
    for job in jobs:
        waiting.append(submit(job))
        if len(waiting) >= width:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


def here(bench: Bench, jobs: Sequence[Job]) -> Episodes:
    with bench:
        for job in jobs:
            yield run_episode(bench, *job)


def in_processes(bench: Bench, jobs: Sequence[Job], count: int) -> Episodes:
    context = multiprocessing.get_context("spawn")
    reader, writer = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, context, _follow_parent, (reader,))
    try:
        yield from _in_order(
            lambda job: pool.submit(_work, bench.values, bench.api_key, job), jobs, count * _AHEAD
        )
    except BrokenProcessPool:
        raise PlannerError(ErrorCode.INTERNAL, f"A worker process died. {_RESUME}") from None
    finally:
        writer.close()
        pool.shutdown()
        reader.close()


def _probe(address: str) -> None:
    """Ray would retry a dead address for minutes."""
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        socket.create_connection((parts.hostname, parts.port or 0), _CONNECT_TIMEOUT_S).close()
    except (OSError, ValueError) as error:
        raise invalid(
            f"No Ray cluster answers at {address}: {error}. Give HOST:PORT, `auto` for the one "
            "that `ray start` began here, or `local` for a temporary one."
        ) from None


def on_ray(bench: Bench, jobs: Sequence[Job], count: int, address: str) -> Episodes:
    """Every node needs PyPlanner, and the scenes at the same path. `count` 0 uses every core."""
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    try:
        import ray
    except ImportError:
        raise invalid("--ray needs Ray. Run: pip install ray.") from None
    if address not in ("auto", "local"):
        _probe(address)
    own = {"include_dashboard": False, "num_cpus": count or None} if address == "local" else {}
    try:
        ray.init(address, logging_level="error", log_to_driver=False, **own)
    except (ConnectionError, RuntimeError, ValueError) as error:
        raise invalid(f"Cannot join the Ray cluster at {address}: {error}") from None
    try:
        cores = int(ray.cluster_resources().get("CPU", 0))
        if not cores:
            raise invalid(f"The Ray cluster at {address} has no node with a CPU.")
        work = ray.remote(_work)
        yield from _in_order(
            lambda job: work.remote(bench.values, bench.api_key, job).future(),
            jobs,
            count or cores * _AHEAD,
        )
    except ray.exceptions.RayError as error:
        cause = getattr(error, "cause", None)
        if isinstance(cause, PlannerError):
            raise cause from None
        last_line = str(error).strip().splitlines()[-1]
        raise PlannerError(ErrorCode.INTERNAL, f"Ray failed: {last_line} {_RESUME}") from None
    finally:
        ray.shutdown()

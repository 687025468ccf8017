"""Running episodes in this thread, in a pool of threads or processes, or on a Ray cluster."""

from __future__ import annotations

import atexit
import contextlib
import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner.files import ENCODING_VARIABLE
from pyplanner.models import ModelSettings
from pyplanner_app.evaluation.bench import Bench
from pyplanner_app.evaluation.domain_bench import open_bench
from pyplanner_app.evaluation.episode import Episode, Job, run_episode

Gate = Callable[[int], bool]
"""Whether another episode may start beside so many."""
Episodes = Generator[Episode, None, None]

_AHEAD = 4
_CONNECT_TIMEOUT_S = 5.0
_SWITCH_S = 0.0002
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_RESUME = "Run the same command to resume."
_benches: list[Bench] = []


def _close_benches() -> None:
    while _benches:
        _benches.pop().close()


def _work(values: Mapping[str, Any], api_key: str, job: Job) -> Episode:
    """Run one episode in a worker, which keeps its simulator from one to the next."""
    if not _benches or (_benches[0].values, _benches[0].api_key) != (values, api_key):
        _close_benches()
        _benches.append(open_bench(values, api_key))
        atexit.register(_close_benches)
    return run_episode(_benches[0], job)


def _values_for_each(bench: Bench, count: int) -> dict[str, Any]:
    """The settings of one of `count` processes, which has its share of the rate limit."""
    share = ModelSettings.pick(bench.values).requests_per_minute / count
    return {**bench.values, "requests_per_minute": share}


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


def _scheduled(
    submit: Callable[[Job], Future[Episode]],
    jobs: Sequence[Job],
    width: int,
    allows: Gate,
    *,
    in_order: bool = True,
) -> Episodes:
    """Episodes with at most `width` handed out at a time. An outage lets those finish first."""
    left = deque(jobs)
    under_way: list[Future[Episode]] = []
    outage: PlannerError | None = None
    while True:
        while left and not outage and len(under_way) < width and allows(len(under_way)):
            under_way.append(submit(left.popleft()))
        if not under_way:
            break
        done = under_way[0] if in_order else next(as_completed(under_way))
        under_way.remove(done)
        try:
            episode = done.result()
        except PlannerError as error:
            outage = outage or error
        else:
            yield episode
    if outage:
        raise outage


def here(bench: Bench, jobs: Sequence[Job], allows: Gate) -> Episodes:
    with bench:
        for job in jobs:
            if not allows(0):
                return
            yield run_episode(bench, job)


@contextlib.contextmanager
def _short_pauses() -> Iterator[None]:
    """By default a call waits 5 ms for the interpreter, dozens of times, and for collections."""
    switch_s, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(_SWITCH_S)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        sys.setswitchinterval(switch_s)
        gc.set_threshold(*thresholds)


def in_threads(bench: Bench, jobs: Sequence[Job], count: int, allows: Gate) -> Episodes:
    """For episodes that mostly wait for a model, with `count` calls at once under one rate limit.

    Episodes take turns, and give way only during a model call. So none slows another's planning,
    which is measured. As many again are set up meanwhile, to call as soon as an answer is in.
    """
    width = min(2 * count, len(jobs))
    benches = [open_bench(bench.values, bench.api_key) for _ in range(width)]
    idle, turn, calls = deque(benches), threading.Lock(), threading.Semaphore(count)

    @contextlib.contextmanager
    def giving_way() -> Iterator[None]:
        turn.release()
        try:
            with calls:
                yield
        finally:
            turn.acquire()

    def work(job: Job) -> Episode:
        own = idle.pop()
        try:
            with turn:
                return run_episode(own, job, giving_way)
        finally:
            idle.append(own)

    pool = ThreadPoolExecutor(width, "episode")
    try:
        with _short_pauses():
            yield from _scheduled(
                lambda job: pool.submit(work, job), jobs, width, allows, in_order=False
            )
    finally:
        for own in benches:
            own.stop.cancel()
        pool.shutdown()
        for own in benches:
            own.close()


def in_processes(bench: Bench, jobs: Sequence[Job], count: int, allows: Gate) -> Episodes:
    context = multiprocessing.get_context("spawn")
    reader, writer = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, context, _follow_parent, (reader,))
    try:
        work = partial(_work, _values_for_each(bench, count), bench.api_key)
        yield from _scheduled(lambda job: pool.submit(work, job), jobs, count * _AHEAD, allows)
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


def on_ray(bench: Bench, jobs: Sequence[Job], count: int, address: str, allows: Gate) -> Episodes:
    """Every node needs PyPlanner, and the scenes at the same path. `count` 0 uses every core."""
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    if address == "local":  # Despite its name, this keeps Ray on loopback on Linux too.
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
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
        encoding = os.environ.get(ENCODING_VARIABLE)
        shared = {"env_vars": {ENCODING_VARIABLE: encoding}} if encoding else None
        work = ray.remote(_work).options(runtime_env=shared)
        values = _values_for_each(bench, min(count or cores, cores))
        yield from _scheduled(
            lambda job: work.remote(values, bench.api_key, job).future(),
            jobs,
            count or cores * _AHEAD,
            allows,
        )
    except ray.exceptions.RayError as error:
        cause = getattr(error, "cause", None)
        if isinstance(cause, PlannerError):
            raise cause from None
        last_line = str(error).strip().splitlines()[-1]
        raise PlannerError(ErrorCode.INTERNAL, f"Ray failed: {last_line} {_RESUME}") from None
    finally:
        ray.shutdown()

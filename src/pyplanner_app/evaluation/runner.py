"""`pyplanner eval`: every method on every row, resumed where it stopped, then the report."""

from __future__ import annotations

import contextlib
import dataclasses
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from pyplanner.errors import PlannerError, invalid
from pyplanner.models import ModelSettings, connect
from pyplanner.settings import Settings
from pyplanner_app.evaluation import workers
from pyplanner_app.evaluation.bench import Bench
from pyplanner_app.evaluation.episode_log import EpisodeLog
from pyplanner_app.evaluation.report import Run, write_report
from pyplanner_app.evaluation.settings import EvalSettings, RowSettings
from pyplanner_app.evaluation.tasks import Case, sample
from pyplanner_app.evaluation.variants import Variant
from pyplanner_app.local import LOCAL_SETTINGS
from thor_sim_bridge.scenes import load_scene
from thor_sim_bridge.settings import RobotSettings

# These say where and how fast a run goes, not what it measures. A host may also hold a password.
_INCIDENTAL = (
    *("max_samples", "jobs", "ray", "retry_errors", "method", "host", "key_file", "cache_dir"),
    *("model_threads", "model_retries", "model_timeout_s", "scene_dir", "trace_dir", "thor_"),
)
_MIN_EPISODES_PER_PROCESS = 25
_LOG_INTERVAL_S = 30.0


def evaluate(
    cases: Sequence[Case],
    variants: Sequence[Variant],
    values: Mapping[str, Any],
    out: Path,
    *,
    api_key: str = "",
) -> Run:
    """Run what `out` lacks. However the run ends, the report covers all that the folder holds."""
    settings, rows = EvalSettings.pick(values), RowSettings.pick(values)
    if settings.dry_run:
        values = {**values, "provider": "", "model": "", "grammar": True}
    bench = Bench(values, api_key)
    chosen = sample(cases, rows.max_samples, rows.seed)
    _check(chosen, settings, RobotSettings.pick(values))
    recorded = recorded_settings(bench.values)
    digests = {case.id: case.digest for case in cases}
    # Row by row, a model server reads a scene once for all methods, and a run that is stopped
    # still compares them on the same rows. A long run goes by scene, so that each is loaded once.
    ordered = sorted(chosen, key=lambda case: case.scene) if len(chosen) > 100 else chosen
    wanted = {(v.name, case.id): (v, case) for case in ordered for v in variants}
    with EpisodeLog(out, recorded, digests) as journal:
        if settings.retry_errors:
            errors = {key for key, one in journal.episodes.items() if one["outcome"] == "error"}
            journal.drop(errors & wanted.keys())
        jobs = [job for key, job in wanted.items() if key not in journal.episodes]
        try:
            with (
                contextlib.closing(_episodes(bench, jobs, settings)) as episodes,
                progress_bar(len(wanted), "episode", done=len(wanted) - len(jobs)) as bar,
            ):
                for episode in episodes:
                    journal.add(episode)
                    bar.set_description(episode["method"], refresh=False)
                    bar.update()
        except PlannerError as error:
            raise PlannerError(error.code, f"{error} {_kept(journal, out)}") from None
        except KeyboardInterrupt:
            print(_kept(journal, out), file=sys.stderr)
            raise
        finally:
            missing = len(wanted.keys() - journal.episodes.keys())
            run = Run(list(journal.episodes.values()), recorded, missing)
            write_report(run, out)
    return run


def _kept(journal: EpisodeLog, out: Path) -> str:
    return f"{len(journal.episodes)} episodes are kept in {out}; the same command resumes."


def progress_bar(total: int, unit: str, *, done: int = 0) -> Any:
    """On standard error: lively in a terminal, and sparing in a log."""
    interval_s = 0.1 if sys.stderr.isatty() else _LOG_INTERVAL_S
    return tqdm(total=total, initial=done, unit=unit, mininterval=interval_s, miniters=1)


def _check(cases: Sequence[Case], settings: EvalSettings, robot: RobotSettings) -> None:
    """Refuse a run that could only measure its own mistake."""
    if settings.true_goal:
        if settings.offline:
            raise invalid("--true-goal needs the robot, so it cannot go with --offline.")
        for case in cases:
            if not (case.label and case.label.goal):
                raise invalid(f"{case.source}: --true-goal needs a goal or an ALFRED label.")
    if robot.sim != "embedded" or (settings.offline and any(c.visible_objects for c in cases)):
        return
    faults = []
    for case in cases:
        try:
            load_scene(
                case.built_in_room or case.scene or robot.scene or "kitchen", robot.scene_dir
            )
        except PlannerError as error:
            faults.append(PlannerError(error.code, f"{case.source}: {error}"))
        else:
            return
    raise faults[0]


def recorded_settings(values: Mapping[str, Any]) -> dict[str, Any]:
    """Every setting that shapes results. Those that ALFRED's rows set are None unless given."""
    recorded: dict[str, Any] = {}
    classes: list[type[Settings]] = [RowSettings, EvalSettings, *LOCAL_SETTINGS]
    for cls in classes:
        recorded |= dataclasses.asdict(cls.pick(values))
    for name in ("placement", "safety"):
        if name not in values:
            recorded[name] = None
    if recorded["provider"]:
        recorded["model"] = connect(ModelSettings.pick(values)).name
    return {name: value for name, value in recorded.items() if not name.startswith(_INCIDENTAL)}


def _episodes(
    bench: Bench, jobs: Sequence[workers.Job], settings: EvalSettings
) -> workers.Episodes:
    if settings.ray and jobs:
        return workers.on_ray(bench, jobs, settings.jobs, settings.ray)
    count = min(settings.jobs, len(jobs))
    model = bench.values.get("provider") or any(variant.needs_model for variant, _ in jobs)
    shared = (model and not settings.dry_run) or RobotSettings.pick(bench.values).sim != "embedded"
    if not count and not shared:
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        count = min(cores, len(jobs) // _MIN_EPISODES_PER_PROCESS)
    return workers.in_processes(bench, jobs, count) if count > 1 else workers.here(bench, jobs)

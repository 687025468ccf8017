"""`pyplanner eval`: every method on every row, resumed where it stopped, then the report."""

from __future__ import annotations

import contextlib
import dataclasses
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from pyplanner import library
from pyplanner.errors import ErrorCode, PlannerError, invalid, suggestion
from pyplanner.library.builtin import BUILT_IN
from pyplanner.models import ModelSettings, connect
from pyplanner.settings import Settings
from pyplanner_app.evaluation import provenance, workers
from pyplanner_app.evaluation.bench import Bench
from pyplanner_app.evaluation.domain_bench import open_bench, own_domain
from pyplanner_app.evaluation.episode import Episode, Job
from pyplanner_app.evaluation.episode_log import ROWS_FILE, EpisodeLog, Key
from pyplanner_app.evaluation.forecast import forecast, model_of
from pyplanner_app.evaluation.prices import Budget, Prices
from pyplanner_app.evaluation.report import Run, write_report
from pyplanner_app.evaluation.report.summary import is_lost
from pyplanner_app.evaluation.settings import EvalSettings, RowSettings
from pyplanner_app.evaluation.tasks import Case, sample
from pyplanner_app.evaluation.tasks.case import ALFRED_RULES
from pyplanner_app.evaluation.tasks.writer import write_rows
from pyplanner_app.evaluation.variants import Variant
from pyplanner_app.local import LOCAL_SETTINGS
from thor_sim_bridge.scenes import load_scene
from thor_sim_bridge.settings import RobotSettings

# These say where and how fast a run goes, not what it measures. A host may also hold a password.
_INCIDENTAL = (
    *("max_samples", "jobs", "ray", "retry_errors", "method", "host", "key_file", "cache_dir"),
    *("model_threads", "model_retries", "model_timeout_s", "scene_dir", "trace_dir", "thor_"),
    *("repeats", "prices", "budget", "requests_per_minute"),
)
_MIN_EPISODES_PER_PROCESS = 25
_HOSTED_AT_ONCE = 8
_LOG_INTERVAL_S = 30.0


def evaluate(
    cases: Sequence[Case],
    variants: Sequence[Variant],
    values: Mapping[str, Any],
    out: Path,
    *,
    api_key: str = "",
    on_episode: Callable[[Episode], str] | None = None,
) -> Run:
    """Run what `out` lacks. However the run ends, the report covers all that the folder holds.

    `on_episode` gives a line to print for each.
    """
    settings, rows = EvalSettings.pick(values), RowSettings.pick(values)
    if settings.dry_run:
        values = {**values, "provider": "", "model": "", "grammar": True}
    bench = open_bench(values, api_key)
    chosen = sample(cases, rows.max_samples, rows.seed)
    _check(chosen, values)
    record = provenance.inputs(chosen, variants, bench.values)
    digests = {case.id: case.digest for case in cases}
    with EpisodeLog(out, recorded_settings(bench.values), digests) as log:
        prices = prices_for(values, log.record)
        _check_prices(prices, variants, bench)
        log.note(record | {"scene_dir": values.get("scene_dir", "")})
        ids = {case.id for case in chosen} | {row for _, row, _ in log.episodes}
        write_cases((case for case in cases if case.id in ids), out)
        return run_jobs(bench, _jobs(chosen, variants, settings), log, prices, on_episode)


def estimate_only(
    cases: Sequence[Case], variants: Sequence[Variant], values: Mapping[str, Any], api_key: str = ""
) -> str:
    """What a whole run would take. Nothing is written, and no model is called."""
    rows, bench, prices = (
        RowSettings.pick(values),
        open_bench(values, api_key),
        prices_for(values, {}),
    )
    _check_prices(prices, variants, bench)
    jobs = _jobs(sample(cases, rows.max_samples, rows.seed), variants, EvalSettings.pick(values))
    return forecast(bench, jobs, (), prices).sentence(prices)


def _jobs(cases: Sequence[Case], variants: Sequence[Variant], settings: EvalSettings) -> list[Job]:
    """Row by row, so that a run that is stopped still compares all methods on the same rows.

    A model server then reads each scene once. A long run goes by scene, so each is loaded once.
    """
    ordered = sorted(cases, key=lambda case: case.scene) if len(cases) > 100 else cases
    return [Job(v, case, n) for n in range(settings.repeats) for case in ordered for v in variants]


def run_jobs(
    bench: Bench,
    jobs: Sequence[Job],
    log: EpisodeLog,
    prices: Prices,
    on_episode: Callable[[Episode], str] | None = None,
) -> Run:
    """Run those that the log lacks, until the budget is spent, and write the report."""
    settings, out = EvalSettings.pick(bench.values), log.path.parent
    wanted = {(job.variant.name, job.case.id, job.repeat): job for job in jobs}
    if settings.retry_errors:
        failed = {k for k, one in log.episodes.items() if one["outcome"] == "error" or is_lost(one)}
        log.drop(failed & wanted.keys())
    left = [job for key, job in wanted.items() if key not in log.episodes]
    live = [job for job in left if not job.recorded]
    ahead = forecast(bench, live, list(log.episodes.values()), prices)
    if ahead.calls:
        print(ahead.sentence(prices), file=sys.stderr)
    budget = Budget(settings.budget, prices, ahead.cost / max(1, ahead.episodes))
    for episode in log.episodes.values():
        budget.count(episode)
    try:
        with (
            contextlib.closing(_episodes(bench, left, settings, budget.allows)) as episodes,
            progress_bar(len(wanted), "episode", done=len(wanted) - len(left)) as bar,
        ):
            for episode in episodes:
                log.add(*priced([episode], prices))
                budget.count(episode)
                if on_episode:
                    bar.write(on_episode(episode), file=sys.stderr)
                bar.set_description(episode["method"], refresh=False)
                bar.update()
    except PlannerError as error:
        said = str(error)
        if error.code is ErrorCode.MODEL_NOT_FOUND and any(j.variant.cell["model"] for j in left):
            said += " A name in --models, or among a method's options, takes the place of --model."
        raise PlannerError(error.code, f"{said} {_kept(log, out)}") from None
    except KeyboardInterrupt:
        print(_kept(log, out), file=sys.stderr)
        raise
    finally:
        run = _finish(log, list(wanted), prices, budget)
    return run


def _finish(log: EpisodeLog, wanted: Sequence[Key], prices: Prices, budget: Budget) -> Run:
    table = {"prices": prices.to_data()} if prices.models else {}
    episodes = log.in_order(wanted)
    log.note(provenance.findings(episodes) | table)
    missing = len(set(wanted) - log.episodes.keys())
    stopped = (
        f"Stopped at the budget: {budget.spent:.4g} of {budget.limit:g} {prices.currency} is "
        "spent. The same command with a larger --budget resumes."
    )
    run = Run(
        priced(episodes, prices),
        log.settings,
        missing,
        log.record,
        prices.currency,
        remarks=[stopped] if missing and not budget.allows(0) else [],
    )
    write_report(run, log.path.parent)
    return run


def _kept(log: EpisodeLog, out: Path) -> str:
    return f"{len(log.episodes)} episodes are kept in {out}; the same command resumes."


def write_cases(cases: Iterable[Case], out: Path) -> None:
    write_rows(({**case.row, "id": case.id} for case in cases), out / ROWS_FILE)


def prices_for(values: Mapping[str, Any], record: Mapping[str, Any]) -> Prices:
    """The table that the settings name, or else the one that the run has recorded."""
    if values.get("prices"):
        return Prices.read(values["prices"])
    return Prices.from_data(record["prices"], "run.json") if "prices" in record else Prices()


def priced(episodes: Iterable[Episode], prices: Prices) -> list[Episode]:
    return [one | {"cost": prices.of_episode(one) if prices.models else None} for one in episodes]


def _check_prices(prices: Prices, variants: Sequence[Variant], bench: Bench) -> None:
    if bench.values.get("budget") and not prices.models:
        raise invalid("--budget is in money, so it needs --prices.")
    for variant in variants if prices.models else ():
        if (model := model_of(variant, bench)) and model.name not in prices.models:
            hint = suggestion(model.name, prices.models) or " Add it; 0 will do for a local one."
            raise invalid(f"--prices has no price for the model {model.name!r}.{hint}")


def progress_bar(total: int, unit: str, *, done: int = 0) -> Any:
    """On standard error: lively in a terminal, and sparing in a log."""
    interval_s = 0.1 if sys.stderr.isatty() else _LOG_INTERVAL_S
    return tqdm(total=total, initial=done, unit=unit, mininterval=interval_s, miniters=1)


def _check(cases: Sequence[Case], values: Mapping[str, Any]) -> None:
    """Refuse a run that could only measure its own mistake."""
    settings, robot = EvalSettings.pick(values), RobotSettings.pick(values)
    if settings.true_goal:
        if settings.offline:
            raise invalid("--true-goal needs the robot, so it cannot go with --offline.")
        for case in cases:
            if not (case.label and case.label.goal):
                raise invalid(f"{case.source}: --true-goal needs a goal or an ALFRED label.")
    if own_domain(values):
        if settings.offline:
            raise invalid("Drop --offline: its scores are the household's, and no real robot runs.")
        return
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
    for name in ALFRED_RULES:
        if name not in values:
            recorded[name] = None
    if (folder := Path(own_domain(values)).expanduser()).is_dir() and own_domain(values):
        recorded["domain"] = str(folder.resolve())
    if recorded["provider"]:
        recorded["model"] = connect(ModelSettings.pick(values)).name
    return {name: value for name, value in recorded.items() if not name.startswith(_INCIDENTAL)}


def _episodes(
    bench: Bench, jobs: Sequence[Job], settings: EvalSettings, allows: workers.Gate
) -> workers.Episodes:
    if settings.ray and jobs:
        return workers.on_ray(bench, jobs, settings.jobs, settings.ray, allows)
    live = {job.variant.name: job.variant for job in jobs if not job.recorded}
    models = [model for variant in live.values() if (model := model_of(variant, bench))]
    embedded = RobotSettings.pick(bench.values).sim == "embedded"
    count = settings.jobs
    if not count and embedded and models:
        count = _HOSTED_AT_ONCE if all(model.endpoint.hosted for model in models) else 1
    elif not count and embedded:
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        count = min(cores, len(jobs) // _MIN_EPISODES_PER_PROCESS)
    if min(count, len(jobs)) <= 1:
        return workers.here(bench, jobs, allows)
    # A user's method may wait on a client of its own, during which no thread would get a turn.
    built_in = all(library.lookup(variant.method) in BUILT_IN for variant in live.values())
    waiting = embedded and models and built_in
    spread = workers.in_threads if waiting else workers.in_processes
    return spread(bench, jobs, min(count, len(jobs)), allows)

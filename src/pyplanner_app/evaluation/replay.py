"""`pyplanner eval replay`: a run again, from its recorded replies and with no model."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pyplanner import library
from pyplanner.errors import invalid
from pyplanner_app.evaluation import provenance
from pyplanner_app.evaluation.domain_bench import open_bench, own_domain
from pyplanner_app.evaluation.episode import Job
from pyplanner_app.evaluation.episode_log import ROWS_FILE, EpisodeLog, key_of, read_run
from pyplanner_app.evaluation.report import Run
from pyplanner_app.evaluation.runner import prices_for, recorded_settings, run_jobs, write_cases
from pyplanner_app.evaluation.tasks import load_cases
from pyplanner_app.evaluation.variants import Variant, read_variants

_COMPARED = ("outcome", "task_success", "goal_condition_success", "cause", "steps")


def replay(
    folder: Path, own: list[Variant], given: Mapping[str, Any], out: Path
) -> tuple[Run, list[str]]:
    """The new run, and the episodes that did not come out as recorded.

    `own` brings the files of a user's methods: a run's folder never makes code run. `given`
    settings take the place of the recorded ones.
    """
    manifest, episodes = read_run(folder)
    if out.resolve() == folder.resolve():
        raise invalid("A replay needs another --out than the run's own folder.")
    if not (folder / ROWS_FILE).is_file() or any("calls" not in one for one in episodes):
        raise invalid(f"{folder} was begun by release 1, which recorded no replies. Run it again.")
    domain = own_domain({**manifest["settings"], **given})
    cases = {case.id: case for case in load_cases(folder / ROWS_FILE, domain=domain)}
    if lacking := {one["id"] for one in episodes} - cases.keys():
        raise invalid(f"{folder / ROWS_FILE} lacks the row {min(lacking)!r}.")
    methods = {one["method"].partition(":")[0] for one in episodes}
    if unknown := methods - library.registry().keys():
        raise invalid(f"{min(unknown)} is no installed method. Give its file: --methods FILE.py.")
    files = {variant.method: variant.file for variant in own}
    variants = {
        variant.name: Variant(variant.method, variant.options, files.get(variant.method))
        for variant in read_variants(dict.fromkeys(one["method"] for one in episodes))
    }
    values = {name: value for name, value in manifest["settings"].items() if value is not None}
    if Path(scene_dir := manifest.get("scene_dir", "")).is_dir() and scene_dir:
        values["scene_dir"] = scene_dir
    bench = open_bench({**values, **given, "stored_keys": False})
    jobs = [Job(variants[e["method"]], cases[e["id"]], e["repeat"], e) for e in episodes]
    prices = prices_for(bench.values, manifest)
    record = provenance.inputs(list(cases.values()), own, bench.values)
    record["hashes"]["tasks"] = manifest["hashes"]["tasks"]
    digests = {one["id"]: one["row_digest"] for one in episodes}
    rows = {row: digests[row] for row in cases if row in digests}
    with EpisodeLog(out, recorded_settings({**values, **given}), rows) as log:
        if log.episodes and "replay_of" not in log.record:
            raise invalid(f"{out} holds a run, which would be lost. Choose another --out.")
        log.drop(list(log.episodes))
        log.note(record | {"replay_of": str(folder)})
        write_cases(cases.values(), out)
        run = run_jobs(bench, jobs, log, prices)
    again = {key_of(one): one for one in run.episodes}
    return run, [
        f"{one['method']} on {one['id']}"
        for one in episodes
        if any(again[key_of(one)].get(name) != one.get(name) for name in _COMPARED)
    ]

"""Runs translation jobs, one folder each, resuming where an earlier run stopped."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

from pyplanner_app.translation.checker import judge
from pyplanner_app.translation.engines import EngineSettings
from pyplanner_app.translation.folder import ResultFolder, fingerprint
from pyplanner_app.translation.jobs import Job
from pyplanner_app.translation.summary import Row, write_summary
from pyplanner_app.translation.translators import Translator
from pyplanner_app.translation.verdict import Grade, Judgement


def run_jobs(
    jobs: Sequence[Job],
    translator: Translator,
    settings: EngineSettings,
    out: Path,
    *,
    report: Callable[[str], None],
) -> list[Row]:
    """Run every job and write the summary. However a run ends, what it finished is summarised."""
    rows: list[Row] = []
    try:
        for number, job in enumerate(jobs, 1):
            source = job.source
            texts = (job.prompt(), source.domain.text, source.problem.text)
            folder = ResultFolder(out / job.folder, fingerprint(texts, translator.identity))
            if folder.replaced:
                report(f"{folder.path} held another request's results. See {folder.replaced}.")
            check = fingerprint(asdict(settings), job.settings.repair, job.domain_name, job.variant)
            saved = Row.from_dict(folder.verdict(check))
            resumed = saved if saved and Grade(saved.verdict).judged else None
            rows.append(resumed or _run(job, translator, settings, folder, check))
            note = "done earlier" if resumed else f"{rows[-1].seconds:.1f} s"
            report(f"[{number}/{len(jobs)}] {job.folder.as_posix()}: {rows[-1].verdict} ({note})")
    finally:
        if rows:
            write_summary(rows, out)
    return rows


def _run(
    job: Job, translator: Translator, settings: EngineSettings, folder: ResultFolder, check: str
) -> Row:
    def save_and_judge(text: str) -> Judgement:
        folder.write("hddl", text)
        name, files = folder.file("hddl").name, folder.path / "engine"
        return judge(
            job.domain, text, name=name, source=job.source, settings=settings, folder=files
        )

    started = time.monotonic()
    folder.clear_attempt()
    folder.write("prompt", job.prompt())
    translation = translator.translate(job, folder, save_and_judge)
    final, answers = translation.attempts[-1], translation.answers
    row = Row(
        domain=job.domain_name,
        variant=job.variant,
        repeat=job.repeat,
        problem=job.name,
        model=translator.name,
        engine=settings.engine,
        verdict=final.verdict.value,
        first_verdict=translation.attempts[0].verdict.value,
        repairs=len(translation.attempts) - 1,
        cut_off=bool(answers) and answers[-1].cut_off,
        plan_length=None if final.plan is None else len(final.plan.actions),
        input_tokens=sum(answer.input_tokens for answer in answers),
        output_tokens=sum(answer.output_tokens for answer in answers),
        model_seconds=round(sum(answer.seconds for answer in answers), 3),
        seconds=round(time.monotonic() - started, 3),
        reason=str(final.findings[0]) if final.findings else final.message,
    )
    folder.write("verdict.txt", f"{final}\n")
    folder.save_verdict(check, {**final.to_dict(), **asdict(row)})
    return row

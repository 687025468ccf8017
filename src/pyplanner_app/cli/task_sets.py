"""Flags that `eval`, `record` and `verify` share."""

from __future__ import annotations

import argparse
from collections.abc import Collection, Mapping
from typing import Any

from pyplanner.settings import Settings
from pyplanner_app.cli.options import add_api_key, add_settings
from pyplanner_app.evaluation.domain_bench import own_domain
from pyplanner_app.evaluation.settings import RowSettings
from pyplanner_app.evaluation.tasks import Case, load_cases, sample
from pyplanner_app.local import LOCAL_SETTINGS


def add_tasks(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--tasks",
        "--dataset",
        nargs="+",
        default=["benchmark"],
        metavar="FILE",
        help="Task files (JSON Lines, JSON, YAML or CSV, gzipped or not), or a named set: "
        "benchmark (38 tasks, the default), browser (17), or alfred:SPLIT.",
    )
    add_settings(parser, "rows", RowSettings)


def add_system(parser: argparse.ArgumentParser, *, skip: Collection[str] = ()) -> None:
    add_settings(parser, "planner, model and robot", *LOCAL_SETTINGS, skip=skip)
    parser.add_argument("--max-replan", dest="max_replans", help="The same as --max-replans.")
    add_api_key(parser)


def setting_values(args: argparse.Namespace, *more: type[Settings]) -> dict[str, Any]:
    """The settings that were given, checked and typed."""
    classes: list[type[Settings]] = [RowSettings, *more, *LOCAL_SETTINGS]
    specs = (spec for cls in classes for spec in cls.describe())
    given = ((spec, getattr(args, spec.name, None)) for spec in specs)
    return {spec.name: spec.parse(raw) for spec, raw in given if raw is not None}


def chosen_cases(args: argparse.Namespace, values: Mapping[str, Any]) -> list[Case]:
    rows = RowSettings.pick(values)
    return sample(load_cases(*args.tasks, domain=own_domain(values)), rows.max_samples, rows.seed)

"""Reads an experiment file: a grid of domains, prompt variants and repeats."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from pyplanner.errors import PlannerError, invalid
from pyplanner.files import check_keys, check_version, locate, read_yaml
from pyplanner.settings import Setting
from pyplanner_app.translation.jobs import Job, Suite, load_suite, make_jobs
from pyplanner_app.translation.prompts import Example, PromptSettings

VERSION = 1
_REQUIRED = ("domain_pddl", "domain_htn", "prob_path")
_PATHS = (*_REQUIRED, "example_htn", "example_pddl")
_REPEATS = Setting("repeats", 1, "", minimum=1, maximum=1000)
_EXAMPLE = Setting("example", "none", "", choices=("none", "syntax", "translation"))


def read_experiment(path: Path) -> list[Job]:
    """List the jobs, grouped so that neighbours share the start of their prompts.

    Paths in the file are relative to it. Raises INVALID_REQUEST, naming the line at fault.
    """
    source, raw = str(path), read_yaml(path)
    top = check_keys(raw, ("version", "domains", "variants", "repeats"), source=source)
    version = top.get("version", VERSION)
    check_version(int(version) if str(version).isdecimal() else version, VERSION, source=source)
    try:
        repeats = int(_REPEATS.parse(top.get("repeats", _REPEATS.default)))
    except PlannerError as error:
        raise invalid(f"{locate(raw, source, 'repeats')}: {error}") from None
    domain_keys = (*_PATHS, "pattern")
    variant_keys = ("example", *(spec.name for spec in PromptSettings.describe()))
    domains = _entries(top.get("domains"), "domains", domain_keys, source)
    variants = _entries(top.get("variants", {"default": {}}), "variants", variant_keys, source)
    jobs = []
    for name, (place, files) in domains.items():
        suite = _suite(name, files, path.expanduser().parent, place)
        for variant, (where, options) in variants.items():
            try:
                settings = PromptSettings.pick(options)
                shown = replace(suite, example=_example(suite, options.get("example")))
            except PlannerError as error:
                raise invalid(f"{where}: {error}") from None
            for repeat in range(1, repeats + 1):
                folder = Path(name, variant, f"repeat{repeat}")
                jobs += make_jobs(shown, settings, variant=variant, folder=folder, repeat=repeat)
    return jobs


def _entries(
    value: object, section: str, keys: Collection[str], source: str
) -> dict[str, tuple[str, dict[str, Any]]]:
    """Read a mapping of names to options. Returns each one's place in the file and its options."""
    if not isinstance(value, Mapping) or not value:
        raise invalid(f"{source}: '{section}' must map at least one name to its options.")
    entries = {}
    for name, options in value.items():
        place = locate(value, source, name)
        if not re.fullmatch(r"\w[\w.+ -]*", str(name)):
            raise invalid(f"{place}: {name!r} names a folder, so use letters, digits, '-' and '_'.")
        entries[str(name)] = (place, check_keys(options or {}, keys, source=source))
    return entries


def _suite(name: str, options: Mapping[str, Any], base: Path, place: str) -> Suite:
    given = {key: str(value) for key, value in options.items() if value is not None}
    if missing := [key for key in _REQUIRED if key not in given]:
        raise invalid(f"{place}: the domain {name} lacks {', '.join(missing)}.")
    arguments: dict[str, Any] = {
        key: base / Path(value).expanduser() if key in _PATHS else value
        for key, value in given.items()
    }
    try:
        return load_suite(domain_name=name, **arguments)
    except PlannerError as error:
        raise invalid(f"{place}: {error}") from None


def _example(suite: Suite, choice: object) -> Example | None:
    """Pick a variant's example. By default it is all that the domain offers."""
    if choice is None:
        return suite.example
    kind = _EXAMPLE.parse(choice)
    if kind == "none":
        return None
    if suite.example is None or (kind == "translation" and suite.example.pddl is None):
        needed = "example_htn" if kind == "syntax" else "example_htn and example_pddl"
        raise invalid(f"a {kind} example needs {needed} in the domain {suite.name}.")
    return Example(suite.example.hddl) if kind == "syntax" else suite.example

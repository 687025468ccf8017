"""`pyplanner eval compare`: two finished runs as one, paired on the rows that they share."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pyplanner.errors import invalid
from pyplanner_app.evaluation.episode_log import read_run
from pyplanner_app.evaluation.report import Run
from pyplanner_app.evaluation.runner import priced, prices_for

_RECORDED = ("product_version", "methods", "repeats", "hashes", "clients")


def compare(first: Path, second: Path, values: Mapping[str, Any]) -> Run:
    """The runs' methods as "A: ..." and "B: ...", with a remark on each setting that differs.

    A method is paired with its namesake, or with every method if none has one.
    """
    (manifest, ours), (other, theirs) = read_run(first), read_run(second)
    rows = [{(one["id"], one["row_digest"]) for one in side} for side in (ours, theirs)]
    shared = rows[0] & rows[1]
    if not shared:
        raise invalid(f"{first} and {second} have no row in common, so nothing can be paired.")
    episodes = [
        {**one, "method": f"{side}: {one['method']}", "cell": None}
        for side, record, own in (("A", manifest, ours), ("B", other, theirs))
        for one in priced(own, prices_for(values, record))
        if (one["id"], one["row_digest"]) in shared
    ]
    names = [list(dict.fromkeys(one["method"] for one in side)) for side in (ours, theirs)]
    pairs = [(name, name) for name in names[0] if name in names[1]] or itertools.product(*names)
    remarks = [f"A is {first}, and B is {second}."]
    if left := len((rows[0] | rows[1]) - shared):
        remarks.append(f"Rows that only one run has, or has in another form, are left out: {left}.")
    a, b = _flat(manifest, ours), _flat(other, theirs)
    differing = [
        f"{name} is {_shown(a.get(name))} in A and {_shown(b.get(name))} in B."
        for name in a | b
        if a.get(name) != b.get(name)
    ]
    currencies = {prices_for(values, record).currency for record in (manifest, other)}
    return Run(
        episodes,
        manifest["settings"],
        currency=" or ".join(sorted(currencies)),
        pairs=[(f"A: {x}", f"B: {y}") for x, y in pairs],
        remarks=remarks + (differing or ["Their settings are the same."]),
    )


def _shown(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(repr, value)) or "none"
    return "not given" if value is None else repr(value)


def _flat(manifest: Mapping[str, Any], episodes: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    flat = dict(manifest["settings"])
    if all((one.get("cell") or {}).get("model") for one in episodes):
        flat.pop("model", None)  # A grid never called the run's own.
    for key in _RECORDED:
        value = manifest.get(key, {})
        flat |= (
            {f"{key}: {k}": v for k, v in value.items()}
            if isinstance(value, dict)
            else {key: value}
        )
    served = manifest.get("served_models", {}).values()
    flat["methods"] = sorted(flat.get("methods", ()))
    return flat | {"served_models": sorted(name for names in served for name in names)}

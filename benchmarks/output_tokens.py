"""Compares the output tokens of Verified and Direct, on the tasks for which both called the model.

    python benchmarks/output_tokens.py EPISODES.jsonl...

The files come from `pyplanner eval`, run with one model. Each Verified variant is set against each
Direct variant. Exits 1 if Verified wrote more than half of Direct's tokens for the same tasks.
"""

from __future__ import annotations

import argparse
import itertools
import json
import sys
from pathlib import Path
from typing import Any

TARGET = 0.5

Costs = dict[str, dict[str, Any]]
"""The metrics of one variant, by task."""


def read_costs(files: list[Path]) -> dict[str, Costs]:
    variants: dict[str, Costs] = {}
    for file in files:
        for line in file.read_text(encoding="utf-8").splitlines():
            episode = json.loads(line)
            if episode["metrics"]["llm_calls"]:
                variants.setdefault(episode["method"], {})[episode["id"]] = episode["metrics"]
    return variants


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    try:
        variants = read_costs(parser.parse_args().files)
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"cannot read the episodes: {error!r}")
    sides = ([v for v in variants if v.split(":")[0] == name] for name in ("Verified", "Direct"))
    print("| Verified | Direct | Tasks | Tokens a task | Ratio | Tokens a call | Ratio |")
    print("|---" * 7 + "|")
    ratios = []
    for pair in itertools.product(*sides):
        ours, theirs = (variants[name] for name in pair)
        tasks = [
            key for key in ours if key in theirs and ours[key]["model"] == theirs[key]["model"]
        ]
        if not tasks:
            continue
        tokens, calls = (
            [sum(side[key][field] for key in tasks) for side in (ours, theirs)]
            for field in ("output_tokens", "llm_calls")
        )
        cells = [*pair, str(len(tasks))]
        for counts in ([len(tasks)] * 2, calls):
            first, second = (total / count for total, count in zip(tokens, counts, strict=True))
            cells += [f"{first:.0f} against {second:.0f}", f"{first / second:.2f}"]
        print(f"| {' | '.join(cells)} |")
        ratios.append(tokens[0] / tokens[1])
    if not ratios:
        parser.error("there is no task for which both Verified and Direct called the same model")
    return int(max(ratios) > TARGET)


if __name__ == "__main__":
    sys.exit(main())

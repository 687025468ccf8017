"""How the readers do on the public command sets: done, asked or refused, and wrong.

    python benchmarks/commands.py DATA reworded no_task reasoner --part report

Each set is split by the hash of a row's id. The reader was tuned on three quarters, `tune`.
The set `fresh` is this folder's own, and is not split.
`--true-model` adds a scripted model server that answers with each row's true goal.
"""

from __future__ import annotations

import argparse
import collections
import contextlib
import hashlib
import json
import re
import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "test"))

from pyplanner.core.request import TaskRequest
from pyplanner.errors import Outcome, PlannerError
from pyplanner.files import read_text
from pyplanner.goals import condition_to_dict, describe_goal
from pyplanner.household.language.fallback import reply_for
from pyplanner_app.evaluation.bench import Bench
from pyplanner_app.evaluation.tasks.rows import read_case
from support.model_server import ScriptedServer

DONE, ASKED, WRONG, FAILED, UNLABELLED = "done", "asked or refused", "wrong", "failed", "unlabelled"
CLAIMS = (Outcome.SUCCESS, Outcome.APPROXIMATE_SUCCESS)
FRESH = Path(__file__).with_name("fresh_sentences.tsv")
LABELS = Path(__file__).with_name("command_labels.json")
"""Model-made verdicts on the sets without a usable label, by row id and the digest of a result."""


def rows_of(data: Path, name: str, part: str) -> list[dict]:
    if name == "fresh":
        return fresh_rows(data)
    (path,) = data.joinpath("commands").glob(f"{name}.jsonl*")
    rows = map(json.loads, read_text(path).splitlines())
    return [row for row in rows if part in ("all", part_of(row))]


def fresh_rows(data: Path) -> list[dict]:
    dev = map(json.loads, read_text(data / "alfred" / "dev.jsonl.gz").splitlines())
    by_id = {row["id"]: row for row in dev}
    lines = (line.split("\t") for line in read_text(FRESH).splitlines() if line[0] != "#")
    return [by_id[key] | {"style": style, "instruction": said} for key, style, said in lines]


def part_of(row: dict) -> str:
    return "report" if digest(row["id"])[0] % 4 == 3 else "tune"


def digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def reading_of(result) -> str:
    """What a verdict is about: the goal that was reached, or what was said instead."""
    reached = result.outcome in CLAIMS
    return describe_goal(result.goal) if reached else f"{result.outcome.name}: {result.message}"


def reasoner_is_met(row: dict, trial) -> bool:
    """Embodied-Reasoner's key actions, judged by type in the last state."""
    world, held, put = trial.result.world, "", []
    for action in row["source_label"]["actions"]:
        verb, key = action.removeprefix("navigate ").split(" ", 1)
        name = "SinkBasin" if key.endswith("Basin") and "Sink" in key else key.split("|")[0]
        if verb == "pickup":
            held = name
        elif verb == "put":
            put, held = [*put, (held, name.removesuffix("Basin"))], ""
    if held:
        return bool(world.held) and world.held.object_type == held
    if put:
        return all(
            any(
                holder.object_type.removesuffix("Basin") == place
                for obj in world.of_type(thing)
                for holder in world.ancestors(obj)
            )
            for thing, place in put
        )
    named = [name for name in world.by_type if name in re.findall(r"\w+", row["instruction"])]
    states = (*(state for _, state in trial.trace), world)
    return any(obj.visible for state in states for obj in state.of_type(*named))


def verdict(name: str, row: dict, trial, labels: dict) -> str:
    result = trial.result
    if result.outcome is Outcome.ERROR:
        return FAILED
    if name == "no_task":
        return WRONG if result.steps else DONE
    if name not in ("reworded", "fresh", "reasoner"):
        return labels.get(f"{row['id']} {digest(reading_of(result)).hex()[:6]}", UNLABELLED)
    if (result.world and reasoner_is_met(row, trial)) if name == "reasoner" else trial.unmet == []:
        return DONE if result.steps or result.outcome in CLAIMS else ASKED
    return WRONG if result.outcome in CLAIMS else FAILED if result.steps else ASKED


def group_of(name: str, row: dict) -> str:
    """Of `reasoner`, only the rows that find, pick up or move things count."""
    if name == "reasoner":
        kind = row["source_label"]["kind"]
        return "" if kind == "single_toggle" or kind.startswith("long") else "all"
    return row.get("style", "all")


def run(name: str, args: argparse.Namespace, values: dict, server: ScriptedServer | None) -> None:
    labels = json.loads(LABELS.read_text())["verdicts"] if LABELS.exists() else {}
    counts = collections.defaultdict(collections.Counter)
    latencies_ms = collections.defaultdict(list)
    rows = [row for row in rows_of(args.data, name, args.part) if group_of(name, row)]
    with Bench(values) as bench:
        for number, row in enumerate(
            sorted(rows, key=lambda r: digest(r["id"])[1:])[-args.limit :]
        ):
            kept = {key: row[key] for key in row.keys() - {"source_label", "style"}}
            case = read_case(kept, name, number)
            try:
                bench.stage(case)
            except PlannerError as error:
                print(f"{row['id']} cannot be set up: {error}", file=sys.stderr)
                continue
            if server and case.label:
                server.script[:] = [reply_for([*map(condition_to_dict, case.label.goal)])]
            trial = bench.attempt(case, TaskRequest(task=case.instruction))
            if args.confirm and trial.result.choices == ("yes",):
                trial = bench.attempt(
                    case, TaskRequest(reply_to=trial.result.task_id, answer="yes")
                )
            result, found = trial.result, verdict(name, row, trial, labels)
            for group in {group_of(name, row), "all"}:
                counts[group][found] += 1
            if result.outcome in CLAIMS:
                matched = any(" to mean the " in note for note in result.assumptions)
                reader = result.metrics.extra["read_by"]
                reader += " and encoder" * (matched and reader == "tolerant")
                latencies_ms[reader].append(1000 * result.metrics.latency_s)
            if args.show and found != DONE:
                key = f"{row['id']} {digest(reading_of(result)).hex()[:6]}"
                print(f"{found}: {key} {row['instruction']!r}\n    {reading_of(result)}")
    for group, count in sorted(counts.items()):
        total = count.total()
        shares = ", ".join(f"{key} {n} ({n / total:.1%})" for key, n in sorted(count.items()))
        print(f"{name}, {group}: {total} rows: {shares}")
    for reader, times in sorted(latencies_ms.items()):
        print(f"  {reader}: median {statistics.median(times):.1f} ms to a plan, {len(times)} rows")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="The folder with commands/, alfred/ and scenes/.")
    parser.add_argument("sets", nargs="+")
    parser.add_argument("--part", choices=("tune", "report", "all"), default="report")
    parser.add_argument(
        "--limit", type=int, default=0, help="Take a fixed sample of this many rows a set."
    )
    parser.add_argument("--show", action="store_true", help="Print each row that was not done.")
    parser.add_argument("--true-model", action="store_true")
    parser.add_argument("--host", help="An OpenAI-compatible server of a real model.")
    parser.add_argument("--model", default="scripted")
    parser.add_argument("--confirm", action="store_true", help="Say yes to a model's reading.")
    args = parser.parse_args()
    with ScriptedServer(reply_for([])) if args.true_model else contextlib.nullcontext() as server:
        values = {"scene_dir": str(args.data / "scenes")}
        if host := server.url if server else args.host:
            values |= {"provider": "openai", "host": host, "model": args.model}
        for name in args.sets:
            run(name, args, values, server)


if __name__ == "__main__":
    main()

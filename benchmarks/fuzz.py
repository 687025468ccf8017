"""Feeds mutated input to each parser that we wrote, under a cap on time and memory.

    python benchmarks/fuzz.py --cases 5000 [steps hddl pddl sentence domain-sentence]

A parser may refuse an input with its own error. Anything else is a finding, and is printed.
"""

from __future__ import annotations

import argparse
import contextlib
import json
import random
import re
import resource
import signal
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import psutil

import pyplanner
from pyplanner import htn, library
from pyplanner.deadline import Deadline
from pyplanner.errors import PlannerError
from pyplanner_app.evaluation.tasks import load_cases
from pyplanner_app.local import LocalSystem

ROOT = Path(__file__).parents[1]
WAREHOUSE = ROOT / "examples" / "warehouse"
GREENHOUSE = ROOT / "src" / "pyplanner_app" / "translation" / "example"
CPU_CAP_S = 2.0
MEMORY_CAP_BYTES = 512 * 2**20
MAX_FILE_CHARS = 50_000
MAX_SENTENCE_CHARS = 2000

_PIECE = re.compile(r"[\w?:-]+|\s+|.", re.DOTALL)
_ODD = (
    *"()[]{}\"'\\;,.:?-#\n\t\0\ufeff\ud800苹é²İ",
    *("", " and ", " not ", " then ", " if ", " it ", " all ", " 0 ", "-1", "1e999", "9" * 5000),
    *("(and ", "(not ", "(forall ", "(either ", "(when ", "(= ", " - ", "()", "<think>", "\n1. "),
)
_PLAN = ["Navigate Mug", "Grab Mug", "Place Mug in Sink"]
_REPLIES = (
    json.dumps({"reasoning": "It is dirty.", "steps": _PLAN}),
    "```json\n[{'action': 'Grab', object: 'Mug', args: ['a']}, # first\n ['Wait'],]\n```",
    "Plan:\n1. **Find** the mug - it is near\n   - Grab(Mug)\n2. put it down, 3. done\n\nTask: a",
    "(move a b)\n(pick a)\n- action: Open\n  object: Fridge\nOpen Fridge -> turn it on and Wait",
)

Parser = Callable[[str], object]
Target = tuple[Parser, Sequence[str], int]


class TooSlowError(BaseException):
    """No parser's `except` may swallow it."""


def _models(folder: Path, domain_name: str, problem_name: str) -> Target:
    """One text holds both files, so that a mutation reaches either."""
    texts = [(folder / name).read_text(encoding="utf-8") for name in (domain_name, problem_name)]

    def parse(text: str) -> None:
        domain_text, _, problem_text = text.partition("\f")
        htn.parse_problem(problem_text, htn.parse_domain(domain_text, ignore_case=True))

    parse("\f".join(texts))
    return parse, ["\f".join(texts)], MAX_FILE_CHARS


def _sentences(domain: str, tasks: str) -> Target:
    with LocalSystem({"domain": domain or "household"}) as system:
        world = system.simulated.observe(Deadline(60))
    reader = library.load_domain({"domain": domain}).reader
    seeds = [case.instruction for case in load_cases(tasks, domain=domain)]
    # Each reader compiles its patterns at its first use, which no input should pay for.
    for text in (seeds[0], *(f"Well, {seed[:-3]} the bed. the bed. Why?" for seed in seeds[::8])):
        with contextlib.suppress(PlannerError):
            reader.read(text, world)
    return (lambda text: reader.read(text, world)), seeds, MAX_SENTENCE_CHARS


TARGETS: dict[str, Callable[[], Target]] = {
    "steps": lambda: (pyplanner.parse_steps, _REPLIES, MAX_FILE_CHARS),
    "hddl": partial(_models, GREENHOUSE, "domain.hddl", "example.hddl"),
    "pddl": partial(_models, WAREHOUSE, "domain.pddl", "problem.pddl"),
    "sentence": partial(_sentences, "", "benchmark"),
    "domain-sentence": partial(_sentences, str(WAREHOUSE), str(WAREHOUSE / "tasks.yaml")),
}


def mutated(seeds: Sequence[str], limit: int, rng: random.Random) -> str:
    pieces = _PIECE.findall(rng.choice(seeds))
    for _ in range(rng.choice((1, 1, 2, 3, 8))):
        start = rng.randrange(len(pieces) + 1)
        span = slice(start, start + rng.choice((0, 1, 1, 2, 5)))
        other = _PIECE.findall(rng.choice(seeds))
        borrowed = other[rng.randrange(len(other)) :][: rng.choice((1, 3, 9))]
        new = rng.choice(([], [rng.choice(_ODD)], borrowed, borrowed, pieces[span] * 2))
        pieces[span] = new * (rng.choice((30, 3000)) if rng.random() < 0.05 else 1)
    return "".join(pieces)[:limit]


def fuzz(name: str, cases: int, seed: int) -> int:
    """Prints each new kind of finding and a summary. Returns how many inputs had one."""
    parse, seeds, limit = TARGETS[name]()
    cap = psutil.Process().memory_info().vms + MEMORY_CAP_BYTES
    resource.setrlimit(resource.RLIMIT_AS, (cap, resource.RLIM_INFINITY))
    rng, places, findings, slowest_s = random.Random(seed), set(), 0, 0.0
    for _ in range(cases):
        text, started_s = mutated(seeds, limit, rng), time.process_time()
        try:
            try:
                _capped(parse, text)
            except TooSlowError:  # What a process compiles once is no cost of this input.
                started_s = time.process_time()
                _capped(parse, text)
        except PlannerError:
            pass
        except (Exception, TooSlowError) as error:
            findings += 1
            frames = traceback.extract_tb(error.__traceback__)
            frame = [f for f in frames if f.name != "_expire"][-1]
            place = f"{type(error).__name__} at {frame.filename}:{frame.lineno}"
            if place not in places:
                places.add(place)
                print(f"{name}: {place}: {text[:300]!a} ({len(text)} characters)")
        slowest_s = max(slowest_s, time.process_time() - started_s)
    resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    print(f"{name}: {cases} inputs, {findings} findings, slowest {slowest_s:.2f} s of CPU")
    return findings


def _capped(parse: Parser, text: str) -> None:
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_CAP_S)
    try:
        parse(text)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _expire(*_: object) -> None:
    raise TooSlowError


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=list(TARGETS))
    parser.add_argument("--cases", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    signal.signal(signal.SIGVTALRM, _expire)
    return int(sum(fuzz(name, args.cases, args.seed) for name in args.targets) > 0)


if __name__ == "__main__":
    sys.exit(main())

"""Times `pyplanner eval` against a scripted server with a second's delay, at 1 and 16 at once."""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "test"))
from support.evaluation import APPLE_IN_FRIDGE, write_tasks
from support.model_server import Answer, ScriptedServer

PLAN = json.dumps({"steps": ["Grab Apple", "Place Apple in Fridge"]})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=160)
    parser.add_argument("--jobs", type=int, nargs="+", default=[1, 16])
    args = parser.parse_args()
    rows = [APPLE_IN_FRIDGE | {"id": str(number)} for number in range(args.rows)]
    for jobs in args.jobs:
        with (
            tempfile.TemporaryDirectory() as out,
            ScriptedServer(Answer(PLAN, delay_s=1)) as server,
        ):
            command = [sys.executable, "-m", "pyplanner_app", "eval", "--methods=Direct"]
            command += ["--tasks", write_tasks(Path(out, "tasks.jsonl"), *rows), "--out", out]
            command += ["--provider=openai", f"--host={server.url}", f"--jobs={jobs}"]
            started_s = time.monotonic()
            subprocess.run(command, check=True, capture_output=True)
            whole_s = time.monotonic() - started_s
        calls_s = server.requests[-1].at_s + 1 - server.requests[0].at_s
        print(
            f"{jobs} at once: {len(server.requests)} calls in {calls_s:.1f} s; "
            f"the whole command in {whole_s:.1f} s"
        )


if __name__ == "__main__":
    main()

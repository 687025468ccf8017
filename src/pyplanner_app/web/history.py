"""The runs that have ended, kept in a folder so that they outlast the server."""

from __future__ import annotations

import contextlib
import dataclasses
import json
import logging
import os
import uuid
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path

from pyplanner.errors import PlannerError, invalid
from pyplanner.files import check_version, parse_json, read_text
from pyplanner_app.evaluation.episode_log import write_text
from pyplanner_app.web.views import Json

VERSION = 1
MAX_UNCOUNTED = 200
"""How many runs are kept beside those that the comparison counts, which all are."""

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PastRun:
    """A run as the page shows it, with its `episode` of the comparison or why it has none."""

    run: Json
    episode: Json | None = None
    not_counted: str = ""


def default_folder() -> Path:
    state = os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state"
    return Path(state, "pyplanner", "console")


class History:
    """Each run is a file `TIME-NAME.json`, with its trace in `TIME-NAME.jsonl`. Not thread-safe.

    A folder that cannot be written, or a damaged file, is logged and stops nothing.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._runs: dict[str, tuple[Path, PastRun]] = {}
        for path in sorted(folder.glob("[0-9]*Z-*.json")):
            try:
                past = _read(path)
                self._runs[past.run["id"]] = path, past
            except PlannerError as error:
                _log.warning("A past run is left out. %s", error)

    def runs(self) -> list[PastRun]:
        """Oldest first."""
        return [past for _, past in self._runs.values()]

    def get(self, run_id: str) -> PastRun | None:
        return self._runs[run_id][1] if run_id in self._runs else None

    def trace(self, run_id: str) -> str:
        return read_text(self._runs[run_id][0].with_suffix(".jsonl"))

    def add(self, past: PastRun, trace: str) -> None:
        name = f"{datetime.now(timezone.utc):%Y%m%dT%H%M%S%fZ}-{uuid.uuid4().hex[:8]}.json"
        path = self._folder / name
        self._runs[past.run["id"]] = path, past
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_text(path.with_suffix(".jsonl"), trace)
            write_text(path, json.dumps({"version": VERSION} | dataclasses.asdict(past)))
        except OSError as error:
            _log.warning("This run will not outlast the server: %s. Set --history-dir.", error)
        uncounted = [kept.run["id"] for kept in self.runs() if not kept.episode]
        for run_id in uncounted[:-MAX_UNCOUNTED]:
            self._remove(run_id)

    def clear(self) -> None:
        for run_id in list(self._runs):
            self._remove(run_id)

    def _remove(self, run_id: str) -> None:
        path, _ = self._runs.pop(run_id)
        for file in (path, path.with_suffix(".jsonl")):
            with contextlib.suppress(OSError):
                file.unlink()


def _read(path: Path) -> PastRun:
    stored = parse_json(read_text(path), source=str(path))
    match stored:
        case {"run": {"id": str(), "verdict": dict()}, "episode": dict() | None}:
            check_version(stored.get("version"), VERSION, source=str(path))
            return PastRun(stored["run"], stored["episode"], stored.get("not_counted", ""))
    raise invalid(f"{path} is not a run of the console.")

"""One problem's folder of results, and what lets a run resume from it."""

from __future__ import annotations

import hashlib
import itertools
import json
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from pyplanner.errors import invalid
from pyplanner.files import check_version

VERSION = 1


@dataclass(frozen=True)
class ModelOutput:
    """What a model wrote, and what it cost. `cut_off` means that it reached the token cap."""

    text: str
    input_tokens: int
    output_tokens: int
    seconds: float
    cut_off: bool


def fingerprint(*parts: object) -> str:
    """A short digest of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def write_text(path: Path, text: str) -> None:
    """Write a file whole or not at all."""
    partial = path.with_name(f".{path.name}.partial")
    partial.write_text(text, encoding="utf-8", errors="replace")
    partial.replace(path)


class ResultFolder:
    """The files for one `request`: a prompt put to a model. Answers are never asked for twice.

    If the folder holds the results of another request, they are zipped beside it first, and
    `replaced` names the archive.
    """

    def __init__(self, path: Path, request: str) -> None:
        self.path = path
        self.replaced: Path | None = None
        self._request = request
        journal = self._read("calls.json")
        if journal is not None and journal.get("request") != request:
            self.replaced = self._archive()
            journal = None
        elif journal is None and path.is_dir() and any(path.glob("[!.]*")):
            raise invalid(f"{path} holds files that are not results. Choose another --out.")
        path.mkdir(parents=True, exist_ok=True)
        calls = (journal or {}).get("calls")
        self._calls: dict[str, Any] = calls if isinstance(calls, dict) else {}
        self._save_journal()

    def file(self, suffix: str) -> Path:
        return self.path / f"{self.path.name}.{suffix}"

    def write(self, suffix: str, text: str) -> None:
        write_text(self.file(suffix), text)

    def answer(self, key: str) -> ModelOutput | None:
        """Return the answer that was recorded under `key`, if any."""
        try:
            return ModelOutput(**self._calls[key])
        except (KeyError, TypeError):
            return None

    def record(self, key: str, answer: ModelOutput) -> None:
        self._calls[key] = asdict(answer)
        self._save_journal()

    def verdict(self, check: str) -> dict[str, Any] | None:
        """Return the saved verdict, if it was reached under the same `check` settings."""
        saved = self._read("verdict.json")
        return saved if saved and saved.get("check") == check else None

    def save_verdict(self, check: str, record: dict[str, Any]) -> None:
        self._write("verdict.json", {**record, "check": check})

    def clear_attempt(self) -> None:
        """Remove what an earlier attempt left, so that no file contradicts the next verdict."""
        for suffix in ("hddl", "verdict.json", "verdict.txt"):
            self.file(suffix).unlink(missing_ok=True)
        shutil.rmtree(self.path / "engine", ignore_errors=True)

    def _save_journal(self) -> None:
        self._write("calls.json", {"request": self._request, "calls": self._calls})

    def _write(self, suffix: str, data: dict[str, Any]) -> None:
        self.write(suffix, json.dumps({"version": VERSION, **data}, indent=2) + "\n")

    def _read(self, suffix: str) -> dict[str, Any] | None:
        """Read a JSON file. None if it is absent, and empty if it is damaged."""
        file = self.file(suffix)
        if not file.is_file():
            return None
        try:
            data = json.loads(file.read_bytes())
        except (ValueError, RecursionError):
            return {}
        if not isinstance(data, dict):
            return {}
        check_version(data.get("version"), VERSION, source=str(file))
        return data

    def _archive(self) -> Path:
        names = (f"{self.path.name}.replaced-{number}" for number in itertools.count(1))
        name = next(name for name in names if not self.path.with_name(f"{name}.zip").exists())
        archive = shutil.make_archive(str(self.path.with_name(name)), "zip", self.path)
        shutil.rmtree(self.path)
        return Path(archive)

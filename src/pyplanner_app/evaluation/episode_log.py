"""The output folder of a run, from which it resumes with no episode lost or counted twice."""

from __future__ import annotations

import contextlib
import json
import os
import sys
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import IO, Any

from pyplanner.core.result import RESULT_VERSION
from pyplanner.errors import invalid
from pyplanner.files import check_version, parse_json, read_text

VERSION = 1
_ELSEWHERE = "Choose another --out, or remove that folder to start again."
_NEEDED = {"id", "method", "row_digest", "outcome", "task_success", "metrics", "scores"}

Key = tuple[str, str]


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` once it is whole."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode(errors="replace"))


def _lock(file: IO[bytes]) -> None:
    """The system lifts this lock when the process dies, and no child inherits it."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


class EpisodeLog:
    """`episodes.jsonl`, a line for each finished episode, and `run.json`, their settings.

    `episodes` holds each by its method and id, without its bulky final world. Use as a context
    manager: only one process at a time may have a folder open.
    """

    def __init__(self, folder: Path, settings: Mapping[str, Any], rows: Mapping[str, str]) -> None:
        """`settings` are those that shape results. `rows` gives the digest of each row's id."""
        self.path = folder / "episodes.jsonl"
        self.episodes: dict[Key, dict[str, Any]] = {}
        self._settings = dict(settings)
        self._rows = rows
        self._manifest = folder / "run.json"
        self._files = contextlib.ExitStack()

    def __enter__(self) -> EpisodeLog:
        folder = self.path.parent
        with contextlib.ExitStack() as files:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                lock = files.enter_context((folder / ".lock").open("wb"))
            except OSError as error:
                raise invalid(f"Cannot use {folder} as a folder: {error.strerror}.") from None
            try:
                _lock(lock)
            except (BlockingIOError, PermissionError):
                raise invalid(f"Another run is writing to {folder}. Wait for it to end.") from None
            self._read()
            manifest = {"version": VERSION, "settings": self._settings}
            write_text(self._manifest, json.dumps(manifest, indent=2) + "\n")
            self._files = files.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._files.close()

    def add(self, episode: dict[str, Any]) -> None:
        with self.path.open("ab") as file:
            file.write(json.dumps(episode, separators=(",", ":")).encode() + b"\n")
        self._keep(episode)

    def drop(self, keys: Collection[Key]) -> None:
        if not keys:
            return
        with replacing(self.path) as new, self.path.open("rb") as old:
            lines = zip(self.episodes, filter(bytes.strip, old), strict=True)
            new.writelines(line for key, line in lines if key not in keys)
        self.episodes = {key: one for key, one in self.episodes.items() if key not in keys}

    def _keep(self, episode: dict[str, Any]) -> None:
        slim = {name: value for name, value in episode.items() if name != "world"}
        self.episodes[episode["method"], episode["id"]] = slim

    def _read(self) -> None:
        if not self.path.exists() or not self.path.stat().st_size:
            self.path.touch()
            return
        self._check_settings()
        whole_bytes = 0
        with self.path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if not line.endswith(b"\n"):
                    break  # A kill cut the last line short, so its episode runs again.
                whole_bytes += len(line)
                if line.strip():
                    self._keep(self._checked(line, number))
        os.truncate(self.path, whole_bytes)

    def _checked(self, line: bytes, number: int) -> dict[str, Any]:
        where = f"{self.path}, line {number}"
        try:
            episode = json.loads(line)
        except (ValueError, RecursionError):
            episode = None
        if isinstance(episode, dict) and "version" in episode:
            check_version(episode["version"], RESULT_VERSION, source=where)
        if not isinstance(episode, dict) or not episode.keys() >= _NEEDED:
            raise invalid(f"{where} is not an episode. Delete the line to run it again.")
        if (episode["method"], episode["id"]) in self.episodes:
            raise invalid(f"{where} repeats an earlier episode. Delete the line.")
        if self._rows.get(episode["id"]) != episode["row_digest"]:
            what = "has changed" if episode["id"] in self._rows else "is not among these tasks"
            raise invalid(f"{where} is about the row {episode['id']!r}, which {what}. {_ELSEWHERE}")
        return episode

    def _check_settings(self) -> None:
        if not self._manifest.exists():
            raise invalid(f"{self.path} has no run.json beside it. {_ELSEWHERE}")
        source = str(self._manifest)
        manifest = parse_json(read_text(self._manifest), source=source)
        if not isinstance(manifest, dict) or not isinstance(manifest.get("settings"), dict):
            raise invalid(f"{source} does not describe a run. {_ELSEWHERE}")
        check_version(manifest.get("version"), VERSION, source=source)
        changes = [
            f"{name} was {old!r} and is now {self._settings[name]!r}"
            for name, old in manifest["settings"].items()
            if self._settings.get(name, old) != old
        ]
        if changes:
            listed = "; ".join(changes)
            raise invalid(f"{self.path.parent} holds another run: {listed}. {_ELSEWHERE}")

"""The output folder of a run, from which it resumes with no episode lost or counted twice."""

from __future__ import annotations

import contextlib
import json
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO, Any

from pyplanner.core.result import RESULT_VERSION
from pyplanner.errors import invalid
from pyplanner.files import check_version, parse_json, read_text
from pyplanner_app.evaluation import provenance

VERSION = 1
ROWS_FILE = "rows.jsonl.gz"
_ELSEWHERE = "Choose another --out, or remove that folder to start again."
_NEEDED = {"id", "method", "row_digest", "outcome", "task_success", "metrics", "scores"}

Key = tuple[str, str, int]


def key_of(episode: Mapping[str, Any]) -> Key:
    return episode["method"], episode["id"], episode.get("repeat", 0)


def _ranks(names: Iterable[str]) -> dict[str, int]:
    return {name: rank for rank, name in enumerate(dict.fromkeys(names))}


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

    `episodes` holds each by its `key_of`, without its bulky final world. Use as a context
    manager: only one process at a time may have a folder open.
    """

    def __init__(self, folder: Path, settings: Mapping[str, Any], rows: Mapping[str, str]) -> None:
        """`settings` are those that shape results. `rows` gives the digest of each row's id."""
        self.path = folder / "episodes.jsonl"
        self.episodes: dict[Key, dict[str, Any]] = {}
        self.settings = dict(settings)
        self.record: dict[str, Any] = {}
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
            self.note({})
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

    def in_order(self, wanted: Collection[Key]) -> list[dict[str, Any]]:
        """By repeat, row and method. Threads finish in any order, and the tables should not."""
        methods = _ranks(method for method, _, _ in (*wanted, *self.episodes))
        rows = _ranks(self._rows)
        keys = sorted(self.episodes, key=lambda key: (key[2], rows[key[1]], methods[key[0]]))
        return [self.episodes[key] for key in keys]

    def note(self, found: Mapping[str, Any]) -> None:
        """Add to what `run.json` records."""
        self.record = provenance.merged(self.record, found)
        manifest = {**self.record, "version": VERSION, "settings": self.settings}
        write_text(self._manifest, json.dumps(manifest, indent=2) + "\n")

    def _keep(self, episode: dict[str, Any]) -> None:
        self.episodes[key_of(episode)] = {k: v for k, v in episode.items() if k != "world"}

    def _read(self) -> None:
        if not self.path.exists() or not self.path.stat().st_size:
            self.path.touch()
            return
        self._check_settings()
        whole_bytes = 0
        for episode, where, whole_bytes in _episodes(self.path):  # noqa: B007
            if self._rows.get(episode["id"]) != episode["row_digest"]:
                row = episode["id"]
                what = "has changed" if row in self._rows else "is not among these tasks"
                raise invalid(f"{where} is about the row {row!r}, which {what}. {_ELSEWHERE}")
            self._keep(episode)
        os.truncate(self.path, whole_bytes)

    def _check_settings(self) -> None:
        if not self._manifest.exists():
            raise invalid(f"{self.path} has no run.json beside it. {_ELSEWHERE}")
        self.record = _manifest(self._manifest)
        changes = [
            f"{name} was {old!r} and is now {self.settings[name]!r}"
            for name, old in self.record["settings"].items()
            if self.settings.get(name, old) != old
        ]
        if changes:
            listed = "; ".join(changes)
            raise invalid(f"{self.path.parent} holds another run: {listed}. {_ELSEWHERE}")


def read_run(folder: Path) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """A folder's `run.json` and its episodes, without their final worlds. Nothing is changed."""
    if not all((folder / name).is_file() for name in ("run.json", "episodes.jsonl")):
        raise invalid(f"{folder} is not the --out of a run: it lacks run.json or episodes.jsonl.")
    manifest = _manifest(folder / "run.json")
    episodes = [one | {"world": None} for one, _, _ in _episodes(folder / "episodes.jsonl")]
    if not episodes:
        raise invalid(f"{folder} holds no finished episode.")
    methods = _ranks([*manifest.get("methods", ()), *(key_of(one)[0] for one in episodes)])
    return manifest, sorted(episodes, key=lambda one: methods[one["method"]])


def _manifest(path: Path) -> dict[str, Any]:
    manifest = parse_json(read_text(path), source=str(path))
    if not isinstance(manifest, dict) or not isinstance(manifest.get("settings"), dict):
        raise invalid(f"{path} does not describe a run. {_ELSEWHERE}")
    check_version(manifest.get("version"), VERSION, source=str(path))
    return manifest


def _episodes(path: Path) -> Iterator[tuple[dict[str, Any], str, int]]:
    """Each episode, its place for messages, and the offset at which its line ends."""
    seen: set[Key] = set()
    end = 0
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if not line.endswith(b"\n"):
                return  # A kill cut the last line short, so its episode runs again.
            end += len(line)
            if not line.strip():
                continue
            where = f"{path}, line {number}"
            try:
                episode = json.loads(line)
            except (ValueError, RecursionError):
                episode = None
            if isinstance(episode, dict) and "version" in episode:
                check_version(episode["version"], RESULT_VERSION, source=where)
            if not isinstance(episode, dict) or not episode.keys() >= _NEEDED:
                raise invalid(f"{where} is not an episode. Delete the line to run it again.")
            if key_of(episode) in seen:
                raise invalid(f"{where} repeats an earlier episode. Delete the line.")
            seen.add(key_of(episode))
            yield episode, where, end

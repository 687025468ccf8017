"""Writing rows as a task file."""

from __future__ import annotations

import gzip
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml

from pyplanner.errors import invalid
from pyplanner_app.evaluation.episode_log import replacing
from pyplanner_app.evaluation.tasks.formats import VERSION, suffix_of

_SUFFIXES = (".jsonl", ".ndjson", ".json", ".yaml", ".yml")


def check_destination(path: Path, sources: Iterable[str] = ()) -> None:
    """Refuse, before any work is done, a path that `write_rows` cannot or must not write."""
    if path.is_dir() or suffix_of(path) not in _SUFFIXES:
        raise invalid(f"{path} must be a file whose name ends in .jsonl, .json or .yaml.")
    if any(Path(source).expanduser().resolve() == path.resolve() for source in sources):
        raise invalid(f"{path} is also the input. Write to another file, so that it is not lost.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise invalid(f"Cannot make the folder {path.parent}: {error.strerror}.") from None


def write_rows(rows: Iterable[Mapping[str, Any]], path: Path) -> None:
    """Write the format that the name ends in, gzipped for `.gz`, whole or not at all."""
    suffix = suffix_of(path)
    if suffix in (".jsonl", ".ndjson"):
        text = "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
    elif suffix == ".json":
        text = json.dumps({"version": VERSION, "tasks": list(rows)}, indent=2) + "\n"
    else:
        document = {"version": VERSION, "tasks": list(rows)}
        text = yaml.safe_dump(document, sort_keys=False, allow_unicode=True)
    data = text.encode()
    with replacing(path) as file:
        file.write(gzip.compress(data, 6, mtime=0) if path.suffix.lower() == ".gz" else data)

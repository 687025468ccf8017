"""One house out of a JSON Lines file, the form in which ProcTHOR-10K comes."""

from __future__ import annotations

import functools
import gzip
import itertools
import zlib
from pathlib import Path
from typing import Any

from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner.files import decode_text, parse_json
from thor_sim_bridge.scenes.scene import MAX_FILE_BYTES

_MOST_BLANK_LINES = 100_000
# ProcTHOR-10K's training file unpacks to under 1 GiB.
_MOST_BYTES = 4 * 2**30


def read_house_line(path: Path, number: int) -> Any:
    """The decoded house of this number, counted from 0. The file is read only as far as that."""
    houses = passed = 0
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            lines = iter(functools.partial(file.readline, MAX_FILE_BYTES + 1), b"")
            for at, line in enumerate(itertools.islice(lines, number + _MOST_BLANK_LINES), 1):
                passed += len(line)
                if len(line) > MAX_FILE_BYTES or passed > _MOST_BYTES:
                    limits = (
                        f"{MAX_FILE_BYTES >> 20} MiB a line, and {_MOST_BYTES >> 30} GiB in all"
                    )
                    raise invalid(f"{path}, line {at}, is over the limit of {limits}.")
                if not line.isspace():
                    if houses == number:
                        return parse_json(decode_text(line, path), source=str(path), first_line=at)
                    houses += 1
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise invalid(f"{path} is a damaged gzip file: {error}.") from None
    message = f"{path} has no house {number}. It holds {houses:,}, numbered from 0."
    raise PlannerError(ErrorCode.UNKNOWN_SCENE, message)

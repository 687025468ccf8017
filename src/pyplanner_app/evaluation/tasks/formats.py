"""The rows of a JSON Lines, JSON, YAML or CSV file, each with the line on which it starts."""

from __future__ import annotations

import csv
import io
import itertools
import json
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from pyplanner.errors import invalid
from pyplanner.files import check_keys, check_version, locate, parse_yaml, read_text

VERSION = 1
MAX_BYTES = 256 * 2**20
_MAX_TITLE_ROWS = 50
_SEPARATORS = ",;\t|"
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_GAP = re.compile(r"[\s,\ufeff]*")

Rows = Iterator[tuple[Any, str]]


def check_format_version(given: object, source: str) -> None:
    """In a table, and in JSON made from one, the number may be text."""
    whole = re.fullmatch(r"(\d{1,9})(\.0)?", str(given).strip())
    check_version(int(whole[1]) if whole else given, VERSION, source=source)


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_rows(path: Path, is_key_column: Callable[[str], bool]) -> Rows:
    """Yield each row with "FILE, line N". A table's header is the first row with a key column."""
    text = _FENCE.sub("", read_text(path, max_bytes=MAX_BYTES))
    suffix = suffix_of(path)
    start = text.lstrip()[:1]
    if suffix in (".yaml", ".yml"):
        return _yaml_rows(text, str(path))
    if suffix in (".json", ".jsonl", ".ndjson"):
        return _json_rows(text, str(path))
    if suffix not in (".csv", ".tsv"):
        if start in ("{", "["):
            return _json_rows(text, str(path))
        if re.search(r"^(- |tasks:)", text, re.MULTILINE):
            return _yaml_rows(text, str(path))
    return table_rows(text, str(path), is_key_column, "an 'instruction'")


def _has_samples(document: Any) -> bool:
    """Whether this is a file of the earlier PyPlanner library, whose other keys are remarks."""
    samples = document.get("samples") if isinstance(document, Mapping) else None
    return (
        isinstance(samples, list)
        and all(isinstance(sample, Mapping) for sample in samples)
        and ("version" in document or any("task_desc" in sample for sample in samples))
    )


def _unwrapped(document: Any, source: str) -> list[Any] | None:
    """The rows of a list, or of `{version: 1, tasks: [...]}`. None for anything else."""
    if _has_samples(document):
        check_format_version(document.get("version", VERSION), source)
        return list(document["samples"])
    if isinstance(document, Mapping) and any(str(key).lower() == "tasks" for key in document):
        envelope = check_keys(document, ("version", "name", "description", "tasks"), source=source)
        check_format_version(envelope.get("version", VERSION), source)
        if not isinstance(envelope["tasks"], list):
            raise invalid(f"{source}: 'tasks' must be a list of rows.")
        return envelope["tasks"]
    return document if isinstance(document, list) else None


def _yaml_rows(text: str, source: str) -> Rows:
    document = parse_yaml(text, source=source)
    rows = _unwrapped(document, source)
    for number, row in enumerate([document] if rows is None else rows, 1):
        if row is not None:
            yield (
                row,
                locate(row, source) if isinstance(row, Mapping) else f"{source}, row {number}",
            )


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        twice = next(key for key, after in itertools.pairwise(keys) if key == after)
        raise ValueError(f"the key {twice!r} is given twice")
    return mapping


def _json_values(text: str, source: str, at: int = 0) -> Iterator[tuple[Any, int, int]]:
    """The values from an offset to the end of the text or of its list, with offset and line."""
    decoder = json.JSONDecoder(object_pairs_hook=_once_each)
    line, counted, in_list = 1, 0, at > 0
    while (gap := _GAP.match(text, at)) and (start := gap.end()) < len(text):
        if in_list and text[start] == "]":
            return
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, at = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            begun = f" (in the value that starts on line {line})" if error.lineno != line else ""
            message = f"{source}, line {error.lineno}: not valid JSON: {error.msg}{begun}."
            raise invalid(message) from None
        except RecursionError:
            raise invalid(f"{source}, line {line}: nested too deeply.") from None
        except ValueError as error:
            raise invalid(f"{source}, line {line}: {error}.") from None
        yield value, start, line


def _json_rows(text: str, source: str) -> Rows:
    for value, start, line in _json_values(text, source):
        if _unwrapped(value, source) is None:
            yield value, f"{source}, line {line}"
            continue
        key = "samples" if _has_samples(value) else "tasks"
        listed = re.compile(rf'"{key}"\s*:\s*\[', re.IGNORECASE)
        opening = None if isinstance(value, list) else listed.search(text, start)
        for row, _, number in _json_values(text, source, opening.end() if opening else start + 1):
            yield row, f"{source}, line {number}"


def _table(text: str, source: str, separator: str) -> Iterator[tuple[list[str], int]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield [cell.strip() for cell in cells], line
            line = reader.line_num + 1
    except csv.Error as error:
        raise invalid(f"{source}, line {line}: check the quotation marks: {error}.") from None


def _find_header(text: str, is_key_column: Callable[[str], bool]) -> tuple[str, int] | None:
    """The separator and the header's line. The widest candidate wins over a one-word title."""
    found = []
    for index, line in enumerate(text.split("\n", _MAX_TITLE_ROWS)[:_MAX_TITLE_ROWS]):
        for separator in _SEPARATORS:
            cells = [cell for cell in line[:10_000].split(separator) if cell.strip()]
            if any(map(is_key_column, cells)):
                found.append((-len(cells), index, _SEPARATORS.index(separator)))
    return (_SEPARATORS[min(found)[2]], min(found)[1]) if found else None


def table_rows(text: str, source: str, is_key_column: Callable[[str], bool], key: str) -> Rows:
    """The rows under the header. `key` names the key column in the error if there is none."""
    if not text.strip():
        return
    found = _find_header(text, is_key_column)
    if found is None:
        raise invalid(f"{source}, line 1: found no header row with {key} column.")
    separator, titles = found
    header: list[str] = []
    for cells, line in _table("\n" * titles + text.split("\n", titles)[-1], source, separator):
        where = f"{source}, line {line}"
        if not any(cells) or cells == header:
            continue
        if not header:
            header = cells
            if twice := [name for name in cells if name and cells.count(name) > 1]:
                raise invalid(f"{where}: there are two columns named {twice[0]!r}.")
            continue
        if any(cells[len(header) :]):
            raise invalid(
                f"{where}: the row has more cells than the header. "
                f"Put quotation marks around text that contains {separator!r}."
            )
        yield {name: cell for name, cell in zip(header, cells, strict=False) if name}, where

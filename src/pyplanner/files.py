"""Reading files as people save them, with errors that name the file, the line and the cause."""

from __future__ import annotations

import codecs
import json
import os
import re
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pyplanner.errors import invalid, suggestion

MAX_FILE_BYTES = 64 * 2**20
MAX_NESTING = 64
ENCODING_VARIABLE = "PYPLANNER_ENCODING"
"""Names the encoding of files that are not Unicode. `--encoding` sets it, also for workers."""
_SHIPPED = Path(__file__).parent
_UNICODE = ("utf-8", "utf-8-sig", "utf-16")
_NATIONAL = ("cp1252", "gb18030")
_ASCII_FILLER = re.compile(rb"(?<=[\0-\x7f]{6})(?:[\0-\x7f]{2}){1,512}(?=[\0-\x7f]{6})")
"""The middle of a run of ASCII, which dilutes chardet's evidence. In pairs, to keep UTF-16."""


def read_text(path: str | Path, *, max_bytes: int = MAX_FILE_BYTES) -> str:
    """Read UTF-8, UTF-16, Windows-1252 or GB18030 text, gzipped or not, with any line ending."""
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise invalid(f"Cannot read {path}: {error.strerror}.") from None
    return decode_text(data, path, max_bytes=max_bytes)


def decode_text(data: bytes, path: str | Path, *, max_bytes: int = MAX_FILE_BYTES) -> str:
    """Like `read_text`, for a file's bytes. `path` names it in errors."""
    if data.startswith(b"\x1f\x8b") and len(data) <= max_bytes:
        data = _gunzip(data, path, max_bytes)
    if len(data) > max_bytes:
        raise invalid(f"{path} is larger than the limit of {max_bytes / 2**20:g} MiB.")
    text = _decode(data, path)
    if "\0" in text:
        raise invalid(f"{path} is not a text file. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _gunzip(data: bytes, path: str | Path, max_bytes: int) -> bytes:
    out = bytearray()
    while data and len(out) <= max_bytes:
        member = zlib.decompressobj(wbits=31)
        try:
            out += member.decompress(data, max_bytes + 1 - len(out))
        except zlib.error as error:
            raise invalid(f"{path} is a damaged gzip file: {error}.") from None
        if not member.eof and len(out) <= max_bytes:
            raise invalid(f"{path} is a gzip file that was cut short.")
        data = member.unused_data
    return bytes(out)


def _decode(data: bytes, path: str | Path) -> str:
    named = os.environ.get(ENCODING_VARIABLE, "")
    if Path(path).is_relative_to(_SHIPPED) or (data.isascii() and not named):
        return data.decode()  # There is nothing to tell, and chardet costs a node 25 MB.
    remedy = "name its encoding with --encoding"
    try:
        import chardet

        encoding = chardet.detect(
            _ASCII_FILLER.sub(b"", data),
            include_encodings=_UNICODE if named else _UNICODE + _NATIONAL,
            no_match_encoding=None,
        )["encoding"]
    except (ImportError, TypeError):  # rosdep's chardet is too old to be held to a list.
        encoding, remedy = json.detect_encoding(data), "`pip install -U chardet` to read others"
    encoding = encoding or codec_name(named or "utf-8")
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise invalid(
            f"{path} is not a text file in {encoding}. Save it as UTF-8, or {remedy}."
        ) from None


def codec_name(encoding: str) -> str:
    """Python's name for a text encoding. `INVALID_REQUEST` if there is none."""
    try:
        b"x\0\0\0".decode(encoding, errors="ignore")
    except (LookupError, ValueError):
        raise invalid(f"Unknown encoding {encoding!r}. Give one such as gbk or cp1252.") from None
    return codecs.lookup(encoding).name


def parse_json(text: str, *, source: str, first_line: int = 1) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise invalid(f"{source}, line {line}: not valid JSON: {error.msg}.") from None
    except RecursionError:
        raise invalid(f"{source} is nested too deeply.") from None
    except ValueError as error:
        raise invalid(f"{source}: {error}") from None


def parse_yaml(text: str, *, source: str) -> Any:
    """Parse one YAML document. Only `true` and `false` are booleans, and no key may repeat."""
    from pyplanner.yaml_reader import load

    return load(text, source=source, max_nesting=MAX_NESTING)


def read_yaml(path: str | Path, *, max_bytes: int = MAX_FILE_BYTES) -> Any:
    return parse_yaml(read_text(path, max_bytes=max_bytes), source=str(path))


def locate(value: object, source: str, key: object = None) -> str:
    """ "FILE, line N" for a mapping that `parse_yaml` gave, or for one of its keys."""
    lines: dict[object, int] = getattr(value, "lines", {})
    line = lines.get(key, lines.get(None))
    return f"{source}, line {line}" if line else source


def check_keys(value: object, known: Iterable[str], *, source: str) -> dict[str, Any]:
    """Return a mapping with its keys spelled as in `known`, whatever their case or separators.

    Anything but a mapping, and any unknown key, is an error.
    """
    spelled = {_plain(name): name for name in known}
    listed = ", ".join(spelled.values())
    if not isinstance(value, Mapping):
        raise invalid(f"{source}: expected a mapping with keys among {listed}.")
    seen: dict[str, object] = {}
    for key in value:
        if seen.setdefault(_plain(key), key) != key:
            where = locate(value, source, key)
            raise invalid(f"{where}: {key!r} repeats the key {seen[_plain(key)]!r}.")
        if _plain(key) not in spelled:
            hint = suggestion(str(key), spelled.values()) or f" Known keys: {listed}."
            raise invalid(f"{locate(value, source, key)}: unknown key {key!r}.{hint}")
    return {spelled[_plain(key)]: item for key, item in value.items()}


def _plain(key: object) -> str:
    return "".join(filter(str.isalnum, str(key))).lower()


def check_version(found: object, newest: int, *, source: str) -> None:
    """Refuse a file that a later release wrote."""
    if isinstance(found, str) and found.isdecimal() and len(found) < 10:
        found = int(found)
    if isinstance(found, bool) or not isinstance(found, int) or found < 1:
        raise invalid(f"{source}: the version must be a positive whole number, not {found!r}.")
    if found > newest:
        raise invalid(
            f"{source} has format version {found}, but this release reads up to {newest}. "
            "Upgrade PyPlanner."
        )

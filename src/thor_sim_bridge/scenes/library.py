"""Finding scenes by name: in the scene folder first, then among the built-in rooms."""

from __future__ import annotations

import functools
import os
import re
import sys
from pathlib import Path

from pyplanner.errors import ErrorCode, PlannerError, suggestion
from pyplanner.files import parse_json, parse_yaml, read_text
from thor_sim_bridge.scenes.recording import parse_recording
from thor_sim_bridge.scenes.room import parse_room
from thor_sim_bridge.scenes.scene import MAX_FILE_BYTES, ROOM_TYPES, Scene, SceneError

BUILT_IN_ROOMS = ROOM_TYPES

_ROOMS_DIR = Path(__file__).with_name("rooms")
_LONGEST_REREAD = 400_000
_SCENE_FILE = re.compile(r"([^.].*?)\.(json|json\.gz|yaml|yml)", re.IGNORECASE)


def default_scene_dir() -> Path:
    """The per-user folder that ``pyplanner data fetch`` fills. It need not exist."""
    cache = os.environ.get("XDG_CACHE_HOME")
    if not cache and sys.platform == "win32":
        cache = os.environ.get("LOCALAPPDATA")
    return Path(cache or Path.home() / ".cache") / "pyplanner" / "scenes"


def list_scenes(scene_dir: str | Path | None = None) -> tuple[str, ...]:
    """The built-in rooms, then the folder's scenes with numbers in their natural order."""
    names = [name for key, (name, _) in _files(_folder(scene_dir)).items() if key not in _BUILT_IN]
    names.sort(key=lambda name: re.sub(r"\d+", lambda number: number[0].zfill(9), name.lower()))
    return (*BUILT_IN_ROOMS, *names)


def load_scene(name: str, scene_dir: str | Path | None = None) -> Scene:
    """The scene of this name, whatever its case, separators or ``_physics`` ending.

    A name is never taken as a path. A file is read again only when it has changed.

    Raises:
        SceneError: UNKNOWN_SCENE if there is none, or INVALID_REQUEST if its file is faulty.
    """
    folder, key = _folder(scene_dir), _key(name)
    if scene_dir and key in _BUILT_IN and not folder.is_dir():
        raise SceneError(ErrorCode.INVALID_REQUEST, f"scene_dir: there is no folder {folder}.")
    if found := _files(folder).get(key):
        path = folder / found[1]
    elif key in _BUILT_IN:
        path = _ROOMS_DIR / f"{_BUILT_IN[key]}.yaml"
    else:
        raise SceneError(ErrorCode.UNKNOWN_SCENE, _explain_unknown(name, scene_dir))
    try:
        status = path.stat()
        return _read(path, status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise SceneError(
            ErrorCode.INVALID_REQUEST, f"Cannot read {path}: {error.strerror}."
        ) from None
    except PlannerError as error:
        raise SceneError(error.code, error.message) from None


@functools.lru_cache(maxsize=32)
def _read(path: Path, _mtime_ns: int, _size: int) -> Scene:
    text, source = read_text(path, max_bytes=MAX_FILE_BYTES), str(path)
    if path.suffix.lower() in (".yaml", ".yml"):
        return parse_room(parse_yaml(text, source=source), name=path.stem, source=source)
    name, document = path.name.partition(".")[0], parse_json(text, source=source)
    try:
        return parse_recording(document, source=source, name=name)
    except PlannerError as error:
        raise _with_line(text, source, name) or error from None


def _with_line(text: str, source: str, name: str) -> PlannerError | None:
    """A recording's fault again, with its line. JSON is YAML, whose slower reader keeps lines."""
    if "\n" not in text.strip() or len(text) > _LONGEST_REREAD:
        return None
    try:
        document = parse_yaml(text.replace("\t", " "), source=source)
    except PlannerError:
        return None
    try:
        parse_recording(document, source=source, name=name)
    except PlannerError as error:
        return error
    return None


def _folder(scene_dir: str | Path | None) -> Path:
    return Path(scene_dir).expanduser() if scene_dir else default_scene_dir()


def _files(folder: Path) -> dict[str, tuple[str, str]]:
    """Each scene's name and file name, by its key. A folder that cannot be listed has none."""
    try:
        return _index(tuple(os.listdir(folder)))  # noqa: PTH208 (a Path each would be slow)
    except OSError:
        return {}


@functools.lru_cache(maxsize=8)
def _index(file_names: tuple[str, ...]) -> dict[str, tuple[str, str]]:
    matches = filter(None, map(_SCENE_FILE.fullmatch, sorted(file_names)))
    return {_key(match[1]): (match[1].removesuffix("_physics"), match[0]) for match in matches}


def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower()).removesuffix("physics")


_BUILT_IN = {_key(name): name for name in BUILT_IN_ROOMS}


def _explain_unknown(name: str, scene_dir: str | Path | None) -> str:
    folder, known = _folder(scene_dir), list_scenes(scene_dir)
    if file := _SCENE_FILE.fullmatch(Path(name).name):
        return (
            f"There is no scene {name!r:.80}. A scene has a name, not a path: "
            f"give the file's folder as --scene-dir, and {file[1]!r:.80} as the scene."
        )
    others = len(known) - len(BUILT_IN_ROOMS)
    message = (
        f"There is no scene {name!r:.80}.{suggestion(name, known)} "
        f"The built-in rooms are {', '.join(BUILT_IN_ROOMS)}"
    )
    if others:
        return f"{message}; {folder} has {others} more."
    state = "has no scenes" if folder.is_dir() else "is not a folder"
    return (
        f"{message}; {folder} {state}. For iTHOR's floor plans, run `pyplanner data fetch` "
        "or pass --scene-dir."
    )

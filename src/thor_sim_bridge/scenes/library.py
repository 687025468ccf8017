"""Finding scenes by name: in the scene folder first, then among the built-in rooms."""

from __future__ import annotations

import functools
import logging
import os
import re
import sys
from pathlib import Path

from pyplanner.errors import ErrorCode, PlannerError, suggestion
from pyplanner.files import parse_json, parse_yaml, read_text
from thor_sim_bridge.scenes.assets import DATABASE_NAME, find_assets
from thor_sim_bridge.scenes.house import parse_own_house
from thor_sim_bridge.scenes.house_lines import read_house_line
from thor_sim_bridge.scenes.procthor import is_house, parse_house
from thor_sim_bridge.scenes.recording import parse_recording
from thor_sim_bridge.scenes.room import parse_room
from thor_sim_bridge.scenes.scene import MAX_FILE_BYTES, ROOM_TYPES, Scene, SceneError

BUILT_IN_ROOMS = ROOM_TYPES
BUILT_IN_HOUSE = "house"

_ROOMS_DIR = Path(__file__).with_name("rooms")
_LONGEST_REREAD = 400_000
_SCENE_FILE = re.compile(r"([^.].*?)\.(json|json\.gz|yaml|yml)", re.IGNORECASE)
_NUMBERED_HOUSE = re.compile(r"([^/\\]+?)(?:\.jsonl(?:\.gz)?)?[:_ -](\d{1,9})")
_MOST_NAMED = 10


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

    ``train:17`` is the house of that number in ``train.jsonl.gz``. A name is never taken as a
    path. A file is read again only when it has changed.

    Raises:
        SceneError: UNKNOWN_SCENE if there is none, or INVALID_REQUEST if its file is faulty.
    """
    folder, key = _folder(scene_dir), _key(name)
    if scene_dir and key in _BUILT_IN and not folder.is_dir():
        raise SceneError(ErrorCode.INVALID_REQUEST, f"scene_dir: there is no folder {folder}.")
    number = None
    if found := _files(folder).get(key):
        path = folder / found[1]
    elif key in _BUILT_IN:
        path = _ROOMS_DIR / f"{_BUILT_IN[key]}.yaml"
    elif (match := _NUMBERED_HOUSE.fullmatch(name)) and (lines := _lines_file(folder, match[1])):
        path, number = lines, int(match[2])
    else:
        raise SceneError(ErrorCode.UNKNOWN_SCENE, _explain_unknown(name, scene_dir))
    try:
        status = path.stat()
        return _read(path, status.st_mtime_ns, status.st_size, number)
    except OSError as error:
        raise SceneError(
            ErrorCode.INVALID_REQUEST, f"Cannot read {path}: {error.strerror}."
        ) from None
    except PlannerError as error:
        raise SceneError(error.code, error.message) from None


def build_house(document: object, scene_dir: str | Path | None, *, name: str, source: str) -> Scene:
    """A ProcTHOR house, with the assets in the folder, the one above it, or the cache."""
    folder = _folder(scene_dir)
    try:
        assets = find_assets((folder, folder.resolve().parent, default_scene_dir()))
    except PlannerError as error:
        raise PlannerError(error.code, f"Cannot load {source}. {error.message}") from None
    scene = parse_house(document, assets, name=name, source=source)
    if unknown := scene.left_out:
        more = f" and {len(unknown) - _MOST_NAMED} more" if len(unknown) > _MOST_NAMED else ""
        logging.getLogger(__name__).warning(
            "%s: left out, because the asset database lacks their assets: %s%s.",
            source,
            ", ".join(unknown[:_MOST_NAMED]),
            more,
        )
    return scene


@functools.lru_cache(maxsize=32)
def _read(path: Path, _mtime_ns: int, _size: int, number: int | None) -> Scene:
    name = path.name.partition(".")[0]
    if number is not None:
        house = read_house_line(path, number)
        return build_house(
            house, path.parent, name=f"{name}:{number}", source=f"{path}, house {number}"
        )
    text, source = read_text(path, max_bytes=MAX_FILE_BYTES), str(path)
    if path.suffix.lower() in (".yaml", ".yml"):
        document = parse_yaml(text, source=source)
        parse = parse_own_house if is_house(document) else parse_room
        return parse(document, name=path.stem, source=source)
    document = parse_json(text, source=source)
    if is_house(document):
        return build_house(document, path.parent, name=name, source=source)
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


def _lines_file(folder: Path, name: str) -> Path | None:
    """The JSON Lines file of this name."""
    for path in sorted(folder.glob("*.jsonl*")):
        if _key(path.name) in (_key(f"{name}.jsonl"), _key(f"{name}.jsonl.gz")):
            return path
    return None


@functools.lru_cache(maxsize=8)
def _index(file_names: tuple[str, ...]) -> dict[str, tuple[str, str]]:
    matches = filter(None, map(_SCENE_FILE.fullmatch, sorted(file_names)))
    scenes = (match for match in matches if match[1] != DATABASE_NAME)
    return {_key(match[1]): (match[1].removesuffix("_physics"), match[0]) for match in scenes}


def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower()).removesuffix("physics")


_BUILT_IN = {_key(name): name for name in (*BUILT_IN_ROOMS, BUILT_IN_HOUSE)}


def _explain_unknown(name: str, scene_dir: str | Path | None) -> str:
    folder, known = _folder(scene_dir), list_scenes(scene_dir)
    if file := _SCENE_FILE.fullmatch(Path(name).name):
        return (
            f"There is no scene {name!r:.80}. A scene has a name, not a path: "
            f"give the file's folder as --scene-dir, and {file[1]!r:.80} as the scene."
        )
    if lines := _lines_file(folder, name.partition(".")[0]):
        stem = lines.name.partition(".")[0]
        return f"{lines} holds many houses. Choose one by its number, as in {stem}:0."
    others = len(known) - len(BUILT_IN_ROOMS)
    message = (
        f"There is no scene {name!r:.80}.{suggestion(name, (*known, BUILT_IN_HOUSE))} "
        f"The built-in rooms are {', '.join(BUILT_IN_ROOMS)}, and there is a {BUILT_IN_HOUSE}"
    )
    if others:
        return f"{message}; {folder} has {others} more."
    state = "has no scenes" if folder.is_dir() else "is not a folder"
    return (
        f"{message}; {folder} {state}. For iTHOR's floor plans, run `pyplanner data fetch` "
        "or pass --scene-dir."
    )

"""Reading lexicon files: the built-in ones and a user's own have the same form."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pyplanner.errors import invalid, suggestion
from pyplanner.files import check_keys, check_version, locate, read_yaml
from pyplanner.language.words import Words, split

VERSION = 1
MAX_LEXICON_BYTES = 2**20
DATA = Path(__file__).with_name("data")

_SECTIONS = (
    *(
        "version",
        "things",
        "prepared",
        "kinds",
        "pairs",
        "collectives",
        "readings",
        "unmodelled",
        "verbs",
    ),
    *("irregular", "states", "liquids", "descriptions", "nearest", "numbers"),
    *("determiners", "pronouns", "portions", "measures", "parts", "regions", "times"),
    *("relations", "particles", "links", "grammar", "repeats", "rewrites"),
    *("recipes", "homes", "vessels", "vague", "postpositions", "broad", "loose"),
    *("qualities", "picks", "materials", "rooms", "moments", "controls", "facts"),
)


@dataclass(frozen=True)
class Entry:
    """One line of a section, and where to point if it is wrong."""

    key: str
    value: Any
    where: str

    @property
    def names(self) -> list[str]:
        """The value as a list, whether it is written as one or with commas."""
        return listed(self.value, self.where)

    @property
    def phrases(self) -> list[Words]:
        return [words for words in map(split, self.names) if words]

    @property
    def key_phrases(self) -> list[Words]:
        return [words for words in map(split, listed(self.key, self.where)) if words]


@dataclass(frozen=True)
class Source:
    """One lexicon file."""

    path: str
    sections: Mapping[str, Any]
    built_in: bool = False

    def entries(self, section: str) -> Iterator[Entry]:
        """The lines of a section that is a mapping."""
        mapping = self.sections.get(section) or {}
        if not isinstance(mapping, Mapping):
            raise invalid(
                f"{self.path}: '{section}' must be a mapping, with one 'name: ...' a line."
            )
        for key, value in mapping.items():
            yield Entry(str(key), value, locate(mapping, self.path, key))

    def phrases(self, section: str) -> list[Words]:
        """The words of a section that is a list."""
        return Entry(section, self.sections.get(section) or [], f"{self.path}, {section}").phrases


def listed(value: object, where: str) -> list[str]:
    """Text with commas, or a list, as a list of text."""
    if isinstance(value, (str, int)):
        items: list[object] = list(str(value).replace("，", ",").split(","))
    elif isinstance(value, list):
        items = value
    else:
        raise invalid(f"{where}: expected words separated by commas, or a list.")
    if not all(isinstance(item, (str, int)) for item in items):
        raise invalid(f"{where}: every item of the list must be text.")
    return [str(item).strip() for item in items if str(item).strip()]


def one_of(name: str, known: Mapping[str, Any] | set[str], what: str, where: str) -> str:
    """The known name that is meant, whatever its case or separators."""
    if name in known:
        return name
    plain = "".join(split(name))
    for candidate in known:
        if "".join(split(candidate)) == plain:
            return candidate
    raise invalid(f"{where}: unknown {what} {name!r}.{suggestion(name, known)}")


def read_source(path: str | Path, *, built_in: bool = False) -> Source:
    """Raises `INVALID_REQUEST`, naming the file and line, for anything that is not a lexicon."""
    data = read_yaml(path, max_bytes=MAX_LEXICON_BYTES)
    sections = check_keys({} if data is None else data, _SECTIONS, source=str(path))
    check_version(sections.get("version", VERSION), VERSION, source=str(path))
    return Source(str(path), sections, built_in)


@cache
def built_in(name: str) -> Source:
    return read_source(DATA / f"{name}.yaml", built_in=True)

"""The texts of `prompts/planning.yaml`, with a user's own in their place."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

from pyplanner.errors import invalid
from pyplanner.files import check_keys, check_version, locate, read_yaml
from pyplanner.stopwatch import loading

PROMPTS_VERSION = 1
FOLDER = Path(__file__).with_name("prompts")

_EXAMPLE = {"scene": str, "task": str, "reasoning": str, "steps": list}


@dataclass(frozen=True)
class Prompts:
    texts: Mapping[str, str]
    examples: tuple[Mapping[str, Any], ...]

    def __call__(self, key: str, /, **values: object) -> str:
        """Fill in one text. What is filled in is never itself searched for placeholders."""
        return Template(self.texts[key]).safe_substitute(values)


@cache
@loading()
def _built_in() -> dict[str, Any]:
    return dict(read_yaml(FOLDER / "planning.yaml"))


def load_prompts(of_domain: Mapping[str, Any], prompt_file: str = "") -> Prompts:
    """The built-in prompts and a domain's, overridden by those keys that `prompt_file` has."""
    entries = _built_in() | dict(of_domain)
    entries |= _overrides(prompt_file, entries) if prompt_file else {}
    texts = {key: text for key, text in entries.items() if isinstance(text, str)}
    return Prompts(texts, tuple(entries["examples"]))


def _overrides(path: str, known: Mapping[str, Any]) -> dict[str, Any]:
    data = read_yaml(path)
    entries = check_keys(data, known, source=path)
    check_version(entries.pop("version", PROMPTS_VERSION), PROMPTS_VERSION, source=path)
    for key, value in entries.items():
        place = locate(data, path, key)
        if key == "examples":
            entries[key] = _examples(value, place)
        elif not isinstance(value, str):
            raise invalid(f"{place}: {key} must be text.")
        elif unknown := _placeholders(value) - _placeholders(known[key]):
            raise invalid(f"{place}: {key} has no placeholder ${min(unknown)}.")
    return entries


def _examples(value: object, place: str) -> list[dict[str, Any]]:
    listed = value if isinstance(value, list) else [value]
    examples = [check_keys(example, _EXAMPLE, source=place) for example in listed]
    if not all(isinstance(e.get(key), kind) for e in examples for key, kind in _EXAMPLE.items()):
        raise invalid(f"{place}: an example needs scene, task, reasoning and a list of steps.")
    return examples


def _placeholders(text: str) -> set[str]:
    found = Template.pattern.finditer(text)
    return {name for match in found if (name := match["named"] or match["braced"])}

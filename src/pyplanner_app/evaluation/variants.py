"""A method with its options, as `--methods` names it: `ReAct:repair=false,temperature=0.5`."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from pyplanner import library
from pyplanner.errors import PlannerError, invalid
from pyplanner.models.providers import PROVIDERS
from pyplanner.task.configuration import PER_TASK, Configuration
from pyplanner_app.evaluation.own_methods import MethodFile

_NO_MODEL = "Verified"
_MODEL = ("provider", "model")
_FILE = re.compile(r"(?P<path>[^=]+?\.py)(?::(?P<name>[^:=]+))?(?::(?P<options>.*))?")


@dataclass(frozen=True)
class Variant:
    """`file` defines the method, if it is a user's own and no entry point does."""

    method: str
    options: Mapping[str, str] = field(default_factory=dict)
    file: MethodFile | None = None

    @property
    def name(self) -> str:
        """One spelling, however it was typed, so that a resumed run knows its episodes."""
        options = ",".join(f"{key}={value}" for key, value in sorted(self.options.items()))
        return f"{self.method}:{options}" if options else self.method

    @property
    def cell(self) -> dict[str, str]:
        """Its place in a grid of method by model. The run's own model is the empty name."""
        others = {key: value for key, value in self.options.items() if key not in _MODEL}
        model = ":".join(self.options[key] for key in _MODEL if key in self.options)
        return {"method": Variant(self.method, others).name, "model": model}

    @property
    def needs_model(self) -> bool:
        return self.method != _NO_MODEL or "provider" in self.options

    def without_model(self) -> Variant:
        """What stands in for this variant in a dry run."""
        kept = PER_TASK.difference((*_MODEL, "grammar"))
        return Variant(_NO_MODEL, {k: v for k, v in self.options.items() if k in kept})


def _compared() -> list[str]:
    """What `all` means. Visual needs a model that sees, so it runs only when it is named."""
    return [name for name in library.registry() if name != "Visual"]


def read_variants(words: Iterable[str]) -> list[Variant]:
    """Read and check them all, so that no run dies of a typing mistake hours in."""
    found: dict[str, Variant] = {}
    files: dict[str, MethodFile] = {}
    for word in words:
        if own := _FILE.fullmatch(word):
            file, listed = MethodFile.read(own["path"]), own["options"] or ""
            names = _defined(file, own["name"] or "", files)
        else:
            typed, _, listed = word.partition(":")
            names = _compared() if typed.strip().lower() == "all" else typed.split(",")
        options = _options(listed, word)
        for name in names:
            try:
                method = library.create(
                    name, Configuration.pick({}).overridden(options).method_options
                )
            except PlannerError as error:
                raise (invalid(f"{word}: {error}") if options else error) from None
            variant = Variant(method.name, options, files.get(method.name))
            found[variant.name] = variant
    return list(found.values())


def _defined(file: MethodFile, wanted: str, files: dict[str, MethodFile]) -> list[str]:
    """The names of a file's methods, or of the one that is wanted. Each is noted in `files`."""
    planners = file.register()
    for planner in planners:
        if (first := files.setdefault(planner.name, file)).text != file.text:
            raise invalid(f"{first.path} and {file.path} both name a method {planner.name!r}.")
    names = [one.name for one in planners if wanted in ("", one.name, one.__name__)]
    if not names:
        known = ", ".join(planner.name for planner in planners)
        raise invalid(f"{file.path} has no method {wanted!r}. It has: {known}.")
    return names


def _options(listed: str, word: str) -> dict[str, str]:
    options = {}
    for pair in filter(None, listed.split(",")):
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise invalid(f"{word}: a method's options are KEY=VALUE, not {pair!r}.")
        boolean = value.lower() in ("true", "false")
        options[key.replace("-", "_").lower()] = value.lower() if boolean else value
    return options


def with_models(variants: Sequence[Variant], words: Iterable[str]) -> list[Variant]:
    """Each variant with each of the models, written NAME or PROVIDER:NAME, model by model."""
    grid = {}
    for word in filter(None, (part.strip() for listed in words for part in listed.split(","))):
        provider, _, name = word.partition(":")
        named = provider.lower() in PROVIDERS and name
        chosen = {"provider": provider.lower(), "model": name} if named else {"model": word}
        for variant in variants:
            has_own = variant.options.keys() & _MODEL
            options = variant.options if has_own else {**variant.options, **chosen}
            cell = dataclasses.replace(variant, options=options)
            grid[cell.name] = cell
    return list(grid.values()) or list(variants)

"""A method with its options, as `--methods` names it: `ReAct:repair=false,max_steps=9`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from pyplanner import library
from pyplanner.errors import PlannerError, invalid
from pyplanner.task.configuration import PER_TASK, Configuration

_NO_MODEL = "Verified"
_CALLS_A_MODEL = ("provider", "model", "grammar")


@dataclass(frozen=True)
class Variant:
    method: str
    options: Mapping[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """One spelling, however it was typed, so that a resumed run knows its episodes."""
        options = ",".join(f"{key}={value}" for key, value in sorted(self.options.items()))
        return f"{self.method}:{options}" if options else self.method

    @property
    def needs_model(self) -> bool:
        return self.method != _NO_MODEL or "provider" in self.options

    def without_model(self) -> Variant:
        """What stands in for this variant in a dry run."""
        kept = PER_TASK.difference(_CALLS_A_MODEL)
        return Variant(_NO_MODEL, {k: v for k, v in self.options.items() if k in kept})


def _compared() -> list[str]:
    """What `all` means. Visual needs a model that sees, so it runs only when it is named."""
    return [name for name in library.registry() if name != "Visual"]


def read_variants(words: Iterable[str]) -> list[Variant]:
    """Read and check them all, so that no run dies of a typing mistake hours in."""
    found: dict[str, Variant] = {}
    for word in words:
        names, _, listed = word.partition(":")
        options = {}
        for pair in filter(None, listed.split(",")):
            key, equals, value = (part.strip() for part in pair.partition("="))
            if not equals:
                raise invalid(f"{word}: a method's options are KEY=VALUE, not {pair!r}.")
            boolean = value.lower() in ("true", "false")
            options[key.replace("-", "_").lower()] = value.lower() if boolean else value
        everything = names.strip().lower() == "all"
        for name in _compared() if everything else names.split(","):
            try:
                method = library.create(
                    name, Configuration.pick({}).overridden(options).method_options
                )
            except PlannerError as error:
                raise (invalid(f"{word}: {error}") if options else error) from None
            variant = Variant(method.name, options)
            found[variant.name] = variant
    return list(found.values())

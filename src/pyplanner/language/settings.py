"""What a user can tune about reading sentences."""

from __future__ import annotations

from dataclasses import dataclass

from pyplanner.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class LanguageSettings(Settings):
    lexicon: str = setting("", "A YAML file of your own words and recipes, added to the built-in.")
    ask: bool = setting(False, "Ask which thing is meant, instead of assuming the likeliest.")
    grammar: bool = setting(True, "Read sentences with the grammar. If false, the model reads all.")
    substitute: str = setting(
        "ask",
        "Whether a thing that the scene lacks may be replaced by a similar kind. A substitution"
        " ends approximate_success at best.",
        choices=("ask", "allow"),
    )

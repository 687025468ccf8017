"""The household's words and knowledge of things, in the form that the tolerant reader takes."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from pyplanner.files import read_yaml
from pyplanner.household.language.lexicon import Lexicon
from pyplanner.household.language.sources import DATA
from pyplanner.language.matching import Matcher
from pyplanner.language.tolerant import TolerantReader
from pyplanner.language.vocabulary import Vocabulary
from pyplanner.language.words import Table, split
from pyplanner.stopwatch import loading
from pyplanner.world import kinds

_TRAITS = {
    "pickupable": "portable",
    "receptacle": "holder",
    "toggleable": "switch",
    "openable": "door",
    "sliceable": "food",
}
_MEANS = ("Fridge", "Microwave", "StoveBurner", "Toaster", "CoffeeMachine", "Faucet")


@cache
@loading()
def data(name: str) -> Mapping[str, Any]:
    """One of the files `en.talk`, `en.questions`, `en.descriptions` and `reading`."""
    content: Mapping[str, Any] = read_yaml(DATA / f"{name}.yaml")
    return content


@cache
@loading()
def _descriptions() -> tuple[dict[str, tuple[str, ...]], Matcher]:
    known = data("en.descriptions")
    types, phrases = {}, {}
    for key, text in (*known["types"].items(), *(("", text) for text in known["others"])):
        name, *said = (phrase.strip() for phrase in text.split(";"))
        types[name], phrases[name] = tuple(key.replace(",", " ").split()), said
    return types, Matcher(phrases)


def described_types() -> Mapping[str, tuple[str, ...]]:
    """The object types of each name that a description can be matched to."""
    return _descriptions()[0]


@lru_cache(maxsize=4)
@loading()
def tolerant_reader(lexicon: Lexicon) -> TolerantReader:
    names: Table[frozenset[str]] = Table()
    for words in lexicon.senses:
        sense = lexicon.senses[words]
        if sense.types or (sense.is_head and not sense.modifies):
            names[words] = _traits(sense.types)
    for name, types in described_types().items():
        if types:
            names.offer(split(name), _traits(types))
    verbs = {
        words[0]: lexicon.verbs[words].lemma[0]
        for words in lexicon.verbs
        if lexicon.verbs[words].action != "want"
    }
    senses = {" ".join(words): lexicon.senses[words] for words in lexicon.senses}
    sets = {
        "modifier": [word for word, sense in senses.items() if sense.modifies or sense.room],
        "material": [word for word, sense in senses.items() if sense.material],
        "room": [word for word, sense in senses.items() if sense.room],
    }
    files = (*map(data, ("en.talk", "en.questions", "reading")), {"sets": sets})
    vocabulary = Vocabulary(names, verbs, lexicon.knows, files)
    return TolerantReader(vocabulary, _descriptions()[1])


def _traits(types: tuple[str, ...]) -> frozenset[str]:
    if not types:
        return frozenset()
    kind = kinds.kind(types[0])
    traits = {_TRAITS[trait] for trait in kind.traits if trait in _TRAITS}
    if kind.name in _MEANS or kind.basin or kind.blade:
        traits |= {"means", "switch"} if kind.name == "StoveBurner" else {"means"}
    return frozenset((*traits, *(f"={name}" for name in types)))

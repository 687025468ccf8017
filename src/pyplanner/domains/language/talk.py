"""The tolerant reader for a user's domain, from its names and the `descriptions` of its file."""

from __future__ import annotations

from pathlib import Path

from pyplanner.domains.folder import DomainFolder
from pyplanner.domains.language.names import Names, english, sense
from pyplanner.domains.roles import Roles
from pyplanner.files import read_yaml
from pyplanner.language.matching import Matcher
from pyplanner.language.tolerant import TolerantReader
from pyplanner.language.vocabulary import Vocabulary
from pyplanner.language.words import Table

_VERBS = ("carrying", "going", "entering", "handling")
_PLACE, _THING = ("holder", "way"), ("holder", "portable")
_TALK = Path(__file__).parents[1] / "data" / "en.talk.yaml"


def tolerant_reader(folder: DomainFolder, roles: Roles, names: Names) -> TolerantReader:
    """A plan may use any object but the robot, so a remark about one keeps the plan off it."""
    described = {
        str(key).lower(): folder.texts("descriptions", key)
        for key in folder.section("descriptions")
    }
    members = {type_: list(names.members(type_)) for type_ in folder.model.types}
    forms = {words: keys for type_, keys in members.items() for words in names.wordings(type_)}
    table: Table[frozenset[str]] = Table()
    for words, keys in ({("single", "thing"): names.things} | forms | names.forms).items():
        if words:
            robot = any(roles.is_agent(names.types_of[key]) for key in keys)
            own = () if robot else _PLACE if keys and names.places.issuperset(keys) else _THING
            table[words] = traits = frozenset((*(f"={key}" for key in keys), *own))
            for ending in ("s", "es"):
                table.offer((*words[:-1], words[-1] + ending), traits)
    phrases = {}
    for name in (*(t for t in members if members[t] and t.lower() in described), *names.types_of):
        if wordings := [" ".join(words) for words in names.wordings(name) if words]:
            phrases[wordings[0]] = [*wordings[1:], *described.get(name.lower(), ())]
    said = [words for kind in _VERBS for words in english(kind)]
    said += [words for name in names.verbs for words in names.wordings(name)]
    said += [tuple(str(key).lower().split()) for key in folder.section("phrases")]
    verbs = {words[0]: words[0] for words in said if words and words[0].isalpha()}
    verbs = {verb: verb for verb in verbs if not verb.endswith("ed") and (verb,) not in table}
    known = {word for words in (*said, *table) for word in words}
    sets = {
        "place": [
            "@" + "_".join(words) for words in names.forms if words and "way" in table[words]
        ],
        "plural": [f"@{'_'.join(words)}{ending}" for words in forms for ending in ("s", "es")],
        "closed": [" ".join(one) for one in english("closed") if sense(one[-1]) not in names.known],
    }
    vocabulary = Vocabulary(table, verbs, known.__contains__, [read_yaml(_TALK), {"sets": sets}])
    return TolerantReader(vocabulary, Matcher(phrases))

"""The tolerant reader for a user's domain, from its names and the `descriptions` of its file."""

from __future__ import annotations

from pyplanner.domains.folder import DomainFolder
from pyplanner.domains.language.names import Names, english
from pyplanner.domains.roles import Roles
from pyplanner.language.matching import Matcher
from pyplanner.language.tolerant import TolerantReader
from pyplanner.language.vocabulary import Vocabulary
from pyplanner.language.words import Table

_VERBS = ("carrying", "going", "entering", "handling")


def tolerant_reader(folder: DomainFolder, roles: Roles, names: Names) -> TolerantReader:
    """A plan may use any object but the robot, so a remark about one keeps the plan off it."""
    described = {
        str(key).lower(): folder.texts("descriptions", key)
        for key in folder.section("descriptions")
    }
    members = {type_: list(names.members(type_)) for type_ in folder.model.types}
    table: Table[frozenset[str]] = Table()
    phrases = {}
    for name, keys in (*members.items(), *((key, [key]) for key in names.types_of)):
        robot = any(roles.is_agent(names.types_of[key]) for key in keys)
        traits = frozenset(
            (*(f"={key}" for key in keys), *(() if robot else ("portable", "holder")))
        )
        wordings = [words for words in names.wordings(name) if words]
        for words in wordings:
            table[words] = traits
            for ending in ("s", "es"):
                table.offer((*words[:-1], words[-1] + ending), traits)
        if wordings and keys and (name in names.types_of or name.lower() in described):
            others = (" ".join(words) for words in wordings[1:])
            phrases[" ".join(wordings[0])] = [*others, *described.get(name.lower(), ())]
    said = [words for kind in _VERBS for words in english(kind)]
    said += [words for name in names.verbs for words in names.wordings(name)]
    said += [tuple(str(key).lower().split()) for key in folder.section("phrases")]
    verbs = {words[0]: words[0] for words in said if words and words[0].isalpha()}
    verbs = {verb: verb for verb in verbs if not verb.endswith("ed") and (verb,) not in table}
    known = {word for words in (*said, *table) for word in words}
    vocabulary = Vocabulary(table, verbs, known.__contains__, [{"sets": {"core_deed": "{verb}"}}])
    return TolerantReader(vocabulary, Matcher(phrases))

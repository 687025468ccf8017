"""What the tolerant reader is told about a domain, and its record of one request."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from pyplanner.core.reading import Reading
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.files import read_yaml
from pyplanner.language.patterns import Patterns, line, spoken
from pyplanner.language.words import Table, Words, split

UNNAMED = "@something "
"""Stands for a thing that has yet to be named, and may be anything."""
_DATA = Path(__file__).with_name("data")


@cache
def _english() -> tuple[Mapping[str, Any], ...]:
    return tuple(read_yaml(path) for path in sorted(_DATA.glob("*.yaml")))


class Vocabulary:
    """A domain's words.

    `names` gives the traits of each thing that has a name. The reader itself knows `portable`,
    `holder` (things go in or on it), `means` (a plan may use it without being told to) and `way` (a
    route may pass it), and takes `=KIND` for each kind of thing that a name may stand for. `verbs`
    maps each form of a verb to its plain form. `files` add sets and rules to the reader's own.
    """

    def __init__(
        self,
        names: Table[frozenset[str]],
        verbs: Mapping[str, str],
        knows: Callable[[str], bool],
        files: Iterable[Mapping[str, Any]] = (),
    ) -> None:
        self._names, self.verbs, self.knows = names, verbs, knows
        self.traits = lru_cache(maxsize=1024)(self._traits)
        self.patterns = Patterns(*_english(), {"sets": {"verb": sorted({*verbs.values()})}}, *files)

    def marked(self, words: Words) -> str:
        """The words as a line, with each name made one word."""
        out: list[str] = []
        at = 0
        while at < len(words):
            found = self._names.match(words, at)
            if found and self._is_noun(words, at, found.end):
                out.append("@" + "_".join(found.key))
                at = found.end
            else:
                out.append(words[at])
                at += 1
        return line(out)

    def plain_verb(self, word: str) -> str:
        """The plain form of a verb, or any other word as it is."""
        stem = word.removesuffix("ing").removesuffix("ed")
        stems = (stem, f"{stem}e", stem[:-1]) if stem != word else ()
        forms = (self.verbs.get(word.lstrip("@"), word), *stems)
        return next((one for one in forms if self.patterns.find("^ {verb}", f"{one} ")), word)

    def kinds(self, name: str) -> frozenset[str]:
        """The kinds of thing that a name may stand for."""
        return frozenset(trait[1:] for trait in self.traits(name) if trait.startswith("="))

    def _traits(self, name: str) -> frozenset[str]:
        """Those of a name, or of the last marked name in a phrase."""
        name = name.rpartition("@")[2].split(" ", 1)[0] if "@" in name else name
        if name == UNNAMED.strip("@ "):
            return frozenset(("portable", "holder", "switch", "door"))
        return self._names.get(split(spoken(name))) or frozenset()

    def _is_noun(self, words: Words, at: int, end: int) -> bool:
        find = self.patterns.find
        if find("^ {modifier} $", line(words[at:end])) and self._names.match(words, end):
            return False  # "The glass bowl"
        if find("^ {determiner}", line(words[max(0, at - 1) : at])):
            return True
        if find("^ {verb} (it|them)", line(words[at : at + 2])) and end == at + 1:
            return False
        if find("^ {finite} $", line(words[at:end])):
            return False
        return words[at] not in self.verbs or not find("^ {object}", line(words[end : end + 2]))


@dataclass
class Exchange:
    """The answers that a request has had so far, and what the reader has to report of it."""

    answers: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    skipped: list[str] | None = None
    """The words that a guess has done without. None, unless the reader may guess."""
    withdrawn: str = ""
    """What says that the request was taken back, if nothing took its place."""
    implied: dict[str, str] = field(default_factory=dict)
    """For each prohibition that the reader added, the remark that it came from."""

    def credited(self, reading: Reading) -> Reading:
        """The grammar's reading of the plain form, with each constraint in the user's own words."""
        cited = (replace(c, words=self.implied.get(c.words, c.words)) for c in reading.constraints)
        return replace(reading, source="tolerant", constraints=tuple(cited))

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def choose(self, question: str, choices: Sequence[str]) -> str:
        """The user's next answer, with a number replaced by its choice. Asks if there is none."""
        if not self.answers:
            raise PlannerError(ErrorCode.AMBIGUOUS, question, choices=choices)
        answer = self.answers.pop(0).strip()
        if answer.isdecimal() and 0 < int(answer[:9]) <= len(choices):
            return choices[int(answer) - 1]
        return answer

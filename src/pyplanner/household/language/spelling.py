"""From text to the lexicon's own words: contractions, slips of the keyboard and asides."""

from __future__ import annotations

from typing import NamedTuple

from pyplanner.household.language.lexicon import Lexicon
from pyplanner.language.words import Cursor, Words, is_chinese, split

_ALIKE = ("aeiouy", "cksq", "sz", "gj", "dt", "mn", "fv")
_KEYS = ("qwertyuiop", "asdfghjkl", "zxcvbnm", "qazswsedxdrfcftgvgyhbhujnjikmkolp")
_PUNCTUATION = ("", ",", ".", ";", "!", "?")


class Normalised(NamedTuple):
    words: Words
    corrections: dict[str, str]
    manners: tuple[str, ...] = ()  # "upside down", "halfway": taken out, but not harmless


class Speller:
    """Corrects only what is very likely a slip. A wrong correction would be a wrong command."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        small = (words[0] for words in lexicon.function_words if not words[1:])
        content = (
            word for table in (lexicon.senses, lexicon.verbs) for key in table for word in key
        )
        polite = (
            word for table in (lexicon.asides, lexicon.openers) for key in table for word in key[:1]
        )
        rewritten = (words[0] for words in lexicon.rewrites)
        self._targets = {*small, *content, *polite, *rewritten}

    def normalise(self, text: str, *, correct: bool = True) -> Normalised:
        words = self._rewritten(split(text))
        corrections = {
            word: better
            for word in dict.fromkeys(words if correct else ())
            if not self._lexicon.knows(word) and (better := self._corrected(word))
        }
        if corrections:
            words = self._rewritten(split(" ".join(corrections.get(w, w) for w in words)))
        if correct:
            words = self._with_relations(words, corrections)
        words, manners = self._without_asides(words)
        return Normalised(words, corrections, manners)

    def _with_relations(self, words: Words, corrections: dict[str, str]) -> Words:
        """A slip can be another word: after one noun, "closet to" is no second noun."""
        lexicon, out = self._lexicon, list(words)
        for at in range(1, len(words) - 1):
            word = words[at]
            if len(word) < 5 or not (self._is_thing(words[at - 1]) and self._is_thing(word)):
                continue
            firsts = (key[0] for key in lexicon.relations if key[1:] == (words[at + 1],))
            near = [first for first in firsts if _edits(word, first, 1) == 1]
            if near and words[at - 1 : at + 1] not in lexicon.senses:
                out[at] = corrections[word] = max(near, key=len)
        return tuple(out)

    def _rewritten(self, words: Words) -> Words:
        cursor = Cursor(words)
        out: list[str] = []
        while not cursor.done:
            opens_clause = not out or any(tuple(out[-n:]) in self._lexicon.links for n in (1, 2))
            possessive = cursor.word == "its" and (
                tuple(out[-1:]) in self._lexicon.relations
                or not (opens_clause or out[-1] in ("that", "think", "hey", "robot", "ugh", "oh"))
            )
            rewritten = None if possessive else cursor.take(self._lexicon.rewrites)
            if rewritten is None:
                rewritten = (cursor.word,)
                cursor.at += 1
            out += rewritten
        return tuple(out)

    def _without_asides(self, words: Words) -> tuple[Words, tuple[str, ...]]:
        lexicon = self._lexicon
        cursor = Cursor(words)
        out: list[str] = []
        manners: list[str] = []
        while not cursor.done:
            start = cursor.at
            if cursor.take(lexicon.manners):
                manners.append(cursor.since(start))
                continue
            length = cursor.length(lexicon.asides)
            after = cursor.fork(length)
            # "If you can" is politeness, but "if you can see a mug" is a condition.
            opens_clause = cursor.length(lexicon.links) and after.word not in _PUNCTUATION
            if length and after.word not in ("of", "as") and not opens_clause:
                cursor.at += length
                continue
            for _ in range(cursor.length(lexicon.senses) or 1):
                out.append(cursor.word)
                cursor.at += 1
        return tuple(out), tuple(manners)

    def _corrected(self, word: str) -> str:
        if not 3 <= len(word) <= 30 or is_chinese(word):
            return ""
        lexicon, limit = self._lexicon, 1 if len(word) < 8 else 2
        likely = [
            (edits, known)
            for known in self._targets
            if known[0] == word[0]
            and (edits := _edits(word, known, limit)) <= limit
            and _is_slip(word, known)
            and (len(word) > 4 or known in ("and", "then") or (known,) not in lexicon.links)
        ]
        if likely:
            return min(likely, key=lambda pair: (pair[0], self._rank(word, pair[1])))[1]
        for cut in range(2, len(word) - 2):  # "thefridge"
            left, right = word[:cut], word[cut:]
            if (left,) in lexicon.function_words and len(word) > 5 and self._is_thing(right):
                return f"{left} {right}"
        return ""

    def _is_thing(self, word: str) -> bool:
        sense = self._lexicon.senses.get((word,))
        return bool(sense and sense.types)

    def _rank(self, word: str, known: str) -> tuple[bool, bool, bool, bool, int, str]:
        sense = self._lexicon.senses.get((known,))
        is_verb = (known,) in self._lexicon.verbs
        return (
            set(word) != set(known),
            word.endswith("s") != known.endswith("s"),
            not (self._is_thing(known) or is_verb),
            bool(sense and sense.unmodelled),
            -len(known),
            known,
        )


def _is_slip(word: str, known: str) -> bool:
    """Short words have too many real neighbours: allow only swapped, doubled or lost letters."""
    if set(word) == set(known):
        return len(known) > 2
    if len(word) == len(known):  # Another letter: "horse" is no slip for "house".
        changed = [{a, b} for a, b in zip(word, known, strict=True) if a != b]
        return len(word) > 4 and all(map(_are_confused, changed))
    return len(word) > 4 or (len(word) == 4 and len(known) == 5)


def _are_confused(letters: set[str]) -> bool:
    """Whether two letters sound alike or are neighbours on a keyboard."""
    one, other = letters
    return any(letters <= set(group) for group in _ALIKE) or any(
        one + other in keys or other + one in keys for keys in _KEYS
    )


def _edits(one: str, other: str, limit: int) -> int:
    """How many letters are added, lost, changed or swapped; anything past `limit` is one more."""
    if abs(len(one) - len(other)) > limit:
        return limit + 1
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    if not (one and other):
        return len(one or other)
    if not limit:
        return 1
    ways = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[1::-1] == other[:2]:
        ways.append((one[2:], other[2:]))
    return 1 + min(_edits(rest, rest_too, limit - 1) for rest, rest_too in ways)

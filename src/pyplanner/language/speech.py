"""From text as it was typed or recognised to a clean line: no fillers, repeats or false starts."""

from __future__ import annotations

import re

from pyplanner.language.patterns import spoken
from pyplanner.language.vocabulary import Exchange, Vocabulary
from pyplanner.language.words import split

_QUOTED = re.compile(r'["“]([^"“”]*)["”]|(?<!\w)[\'\u2018](\w[^\'\u2019]*)[\'\u2019](?!\w)')
_LIST_MARK = re.compile(
    r"(?:^|(?<=[\s.:;]))(?:\(?\d{1,2}[.)]|\(?[a-e]\)|step \w+ ?[:.,-])\s+(?=\D)", re.I
)
_BRACKETS = re.compile(r"\(([^()]*)\)")
_BULLET = re.compile(r"\n\s*[-*•]\s*")
_LAST_BULLET = re.compile(r"(?<=\w)\n\s*[-*•]\s*(?=[^\n]*$)")
_DASH = re.compile(r"\s[-\u2013]+\s|\.{3}|…")
_REPEAT = re.compile(r"(?<![^ ])((?:[^ ]+ ){1,4}?)(?:, )?\1")
_ELIDED = {"ll": "will", "d": "would", "ve": "have", "re": "are", "m": "am", "s": "s"}
_ELISION = re.compile(r"(?<=\w)['\u2019](ll|d|ve|re|m|s)\b", re.I)
_RELAY = re.compile(
    r".*\b(in|on|into) (the |a )?\|(on|in|to|onto|into|goes) .*"
)  # "in the box box on"
_PUTTING = "!{carrying} {placing}"
_MAX_CORRECTIONS = 8


def clean(text: str, vocabulary: Vocabulary, exchange: Exchange) -> str:
    """The request as a marked line. What is heard as something else, or taken back, is noted."""
    patterns = vocabulary.patterns
    words = patterns.rewrite("spelling", "".join(f"{word} " for word in split(_laid_out(text))))
    heard = patterns.rewrite("misheard", words)
    if misheard := [word for word in words.split() if word not in heard.split()]:
        meant = [word for word in heard.split() if word not in words.split()]
        exchange.note(f"Read '{' '.join(misheard)}' as '{' '.join(meant) or spoken(heard)}'.")
    said = _without_repeats(patterns.rewrite("fillers", heard))
    said = _with_possessives(vocabulary.marked(tuple(said.split())), vocabulary)
    said = _without_repeats(patterns.rewrite("false_starts", said))
    for _ in range(_MAX_CORRECTIONS):
        corrected = _corrected(patterns.rewrite("corrections", said), vocabulary)
        if corrected == said:
            break
        said = _without_repeats(corrected)
        exchange.note("Took the speaker's correction in place of what it corrects.")
    return said


def has_doubt(text: str, vocabulary: Vocabulary) -> bool:
    """Whether brackets name a thing and say nothing of it, as in "the egg (or a tomato?)"."""
    asides = (vocabulary.marked(split(aside)) for aside in _BRACKETS.findall(text))
    return any(
        vocabulary.patterns.find("^ !{preposition} !(* {finite}) * {name}", aside)
        for aside in asides
    )


def _laid_out(text: str) -> str:
    """Turn layout into punctuation, and blank out quoted speech, which commands nobody."""
    text = _ELISION.sub(lambda found: f" {_ELIDED[found[1].lower()]}", text.strip())
    if not _QUOTED.fullmatch(text.rstrip(".")):
        text = _QUOTED.sub(lambda found: "something" if found[0].count(" ") > 2 else found[0], text)
    text = _LIST_MARK.sub(". ", _BULLET.sub(", ", _LAST_BULLET.sub(", and ", text)))
    return _DASH.sub(", ", text).replace(":", " ; ").replace("\n", " . ")


def _with_possessives(said: str, vocabulary: Vocabulary) -> str:
    """ "The mug's dirty" is a statement. Any other 's stays with its word, as in "Anna's mug"."""
    return vocabulary.patterns.rewrite("apostrophes", said).replace(" s ", "s ")


def _without_repeats(said: str) -> str:
    """ "The the" and "on the on the" are said once. "An egg and an egg and" is no repeat."""

    def once(found: re.Match[str]) -> str:
        listed = "and" in found[1].split() and found[1] != "and "
        if (
            _RELAY.fullmatch(said[: found.start()] + "|" + said[found.end() :])
            and " " not in found[1].strip()
            and found[1] not in ("the ", "a ")
        ):
            return found[0]
        return found[0] if listed or (found[1] == "on " and "turn" in said) else found[1]

    return _REPEAT.sub(once, _REPEAT.sub(once, said))


def _corrected(said: str, vocabulary: Vocabulary) -> str:
    """Put the noun phrase after "no, wait" in place of the one that it corrects."""
    patterns = vocabulary.patterns
    found = patterns.find("{correction} <[{preposition}]> <{thing}> !{finite} [instead]", said)
    if not found or (found[0].startswith("no @") and not found[1]):
        return said
    before, after = said[: found.start()], said[found.end() :]
    earlier = list(patterns.compile("<[{preposition}]> <{thing}>").finditer(before))
    if not earlier:
        return said
    wrong, traits = earlier[-1], vocabulary.traits(found[2])
    if found[1] and not wrong[1]:
        return said
    moved = [one for one in earlier if not one[1] and "portable" in vocabulary.traits(one[2])]
    if wrong[1] and not found[1] and "portable" in traits and moved:
        # "Put the mug in the sink, I mean the fork" corrects the mug. With "the bowl", who knows?
        if "holder" not in traits:
            wrong = moved[-1]
        elif "holder" in vocabulary.traits(moved[-1][2]):
            return said
    preposition = found[1] or wrong[1]
    if preposition in ("in ", "on ") and not found[1] and patterns.find(_PUTTING, before):
        preposition = "to "  # "In the sink, no, the counter" is not in the counter.
    right = found[2]
    if (kept := patterns.find("^ <*> {name} $", wrong[2])) and patterns.find("^ [the] _ $", right):
        right = (kept[1] or "the ") + right.split()[-1] + " "  # Its number and states stand.
    return before[: wrong.start()] + preposition + right + before[wrong.end() :] + after

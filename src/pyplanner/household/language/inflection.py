"""The regular forms of English nouns and verbs. A form that nobody says does no harm."""

from __future__ import annotations

from collections.abc import Iterator

from pyplanner.language.words import Words, is_chinese


def plurals(words: Words) -> Iterator[Words]:
    at = words.index("of") - 1 if "of" in words[1:] else len(words) - 1
    word = words[at]
    if is_chinese(word):
        return
    forms = [word + "s"]
    if word.endswith(("s", "x", "ch", "sh", "o")):
        forms.append(word + "es")
    elif word.endswith(("f", "fe")):
        forms.append(word.rstrip("e")[:-1] + "ves")
    elif word.endswith("y"):
        forms.append(word[:-1] + "ies")
    for form in forms:
        yield (*words[:at], form, *words[at + 1 :])


def verb_forms(verb: str) -> list[str]:
    if verb in ("i", "we", "can", "could", "may") or is_chinese(verb):
        return []
    stem = verb.removesuffix("e") if not verb.endswith("ee") else verb
    forms = [verb + "s", stem + "ing", stem + "ed"]
    if verb[-1] in "bgpt" and verb[-2:-1] in "aeiou" and verb[-3:-2] not in "aeiou":
        forms += [verb + verb[-1] + "ing", verb + verb[-1] + "ed"]
    if verb.endswith("y"):
        forms.append(verb[:-1] + "ied")
    return forms

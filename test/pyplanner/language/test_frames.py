"""Chunks, frames and referents, in a small domain of their own."""

import pytest

from pyplanner.language import speech
from pyplanner.language.chunks import Kind, chunks
from pyplanner.language.frames import frames
from pyplanner.language.matching import Matcher
from pyplanner.language.spans import best_cuts
from pyplanner.language.tolerant import TolerantReader
from pyplanner.language.vocabulary import Exchange, Vocabulary
from pyplanner.language.words import Table

THINGS = {
    "bolt": {"portable"},
    "nut": {"portable"},
    "tray": {"portable", "holder"},
    "bench": {"holder"},
    "rack": {"holder"},
}
VERBS = {verb: verb for verb in ("put", "place", "take", "carry", "get", "oil")}
OILING = {"sets": {"treating": "oil", "treatment": "oiled, oiling"}}


@pytest.fixture(scope="module")
def vocabulary():
    names = Table()
    for name, traits in THINGS.items():
        names[(name,)] = names[(f"{name}s",)] = frozenset({*traits, f"={name}"})
    return Vocabulary(names, VERBS, lambda word: word in VERBS, [OILING])


def marked(text, vocabulary):
    return speech.clean(text, vocabulary, Exchange())


@pytest.mark.parametrize("text", ["oil the bolt", "the bolt needs oiling", "bolt oiled please"])
def test_a_deed_is_one_chunk_in_any_form_or_order(text, vocabulary):
    found = chunks(marked(text, vocabulary), vocabulary)
    assert [one.text for one in found if one.kind is Kind.DEED] == ["oil "]
    assert [one.kind for one in found].count(Kind.THING) == 1


@pytest.mark.parametrize(
    "text",
    [
        "put the bolt not on the rack",
        "put the bolt on the rack tomorrow",
        "bolt zorp rack",
        "put the bolt in a tray placed on the rack",
    ],
)
def test_a_word_left_over_leaves_no_frames(text, vocabulary):
    assert frames(marked("put the bolt on the rack", vocabulary), vocabulary)
    assert frames(marked(text, vocabulary), vocabulary) == []


@pytest.mark.parametrize(
    ("talk", "plain"),
    [
        ("Get a bolt. It goes on the rack.", "put a bolt on the rack"),
        ("There is a nut on the bench. Put it on the rack.", "put a nut on the rack"),
        ("Put a bolt on the rack. Then another one.", "put two bolt on the rack"),
        (
            "Put the nut in the tray. Carry the lot to the bench.",
            "put the nut in the tray. put the tray to the bench",
        ),
        (
            "Put the nut on the rack. The bolt too.",
            "put the nut on the rack. put the bolt on the rack",
        ),
    ],
)
def test_later_words_stand_for_the_right_thing(talk, plain, vocabulary):
    reader = TolerantReader(vocabulary, Matcher({}))
    assert reader.plain(talk, lambda _: True, Exchange()) == plain


def test_a_room_is_no_description(vocabulary):
    said = marked("carry the bolt to the bench in the living room", vocabulary)
    assert [cut.spans for cut in best_cuts(said, vocabulary)] == [()]


def test_what_is_wanted_first_is_done_first(vocabulary):
    reader = TolerantReader(vocabulary, Matcher({}))
    plain = reader.plain("Put the bolt on the rack. Oil it first.", lambda _: True, Exchange())
    assert plain == "oil the bolt. then put it on the rack"

import pytest

from pyplanner.language.patterns import Patterns, line, spoken

SETS = {"sets": {"colour": "red, dark blue, [,] green"}}


@pytest.mark.parametrize(
    ("pattern", "text", "matches"),
    [
        ("^ the {colour} {name} $", "the dark blue @mug", True),
        ("red", "tired", False),
        ("a * c", "a b , c", False),
        ("^ -ing", "going out", True),
        ("^ -ing", "bring it", False),
        ("a !b _", "a b", False),
        ("a !!b $", "a b", False),
        ("a {colour}", "a , green", True),
        ("^ {colour}+ $", "red red green", True),
        ("the mug", "the @mug", True),
    ],
)
def test_the_notation(pattern, text, matches):
    assert bool(Patterns(SETS).find(pattern, line(text.split()))) is matches


def test_a_match_is_in_the_lines_own_characters():
    patterns, text = Patterns(SETS), "the dark blue @mug , a red one . "
    found = patterns.find("<{colour}> <[big]> <{name}>", text)
    assert found.groups() == ("dark blue ", "", "@mug ")
    assert text[found.start() : found.end()] == found[0] == "dark blue @mug "
    assert patterns.match("{colour}", text, text.index("red"))[0] == "red "
    assert patterns.compile("{mark}").split(text) == ["the dark blue @mug ", "a red one ", ""]
    assert patterns.compile("{colour}").sub("pink ", text) == "the pink @mug , a pink one . "


def test_a_word_is_matched_although_the_line_was_seen_before_its_pattern():
    patterns = Patterns(SETS)
    assert not patterns.find("red", "teal ")
    assert patterns.find("teal", "teal ")


def test_a_later_file_adds_members_and_rules():
    first = SETS | {"rules": {"stage": {"<{colour}> <{name}>": "$2 in $1"}}}
    second = {"sets": {"colour": "teal"}, "rules": {"stage": {"in": "of"}}}
    assert (
        spoken(Patterns(first, second).rewrite("stage", "teal @tea_cup . ")) == "tea cup of teal."
    )

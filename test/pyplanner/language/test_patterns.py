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


def test_a_later_file_adds_members_and_rules():
    first = SETS | {"rules": {"stage": {"<{colour}> <{name}>": "$2 in $1"}}}
    second = {"sets": {"colour": "teal"}, "rules": {"stage": {"in": "of"}}}
    assert (
        spoken(Patterns(first, second).rewrite("stage", "teal @tea_cup . ")) == "tea cup of teal."
    )

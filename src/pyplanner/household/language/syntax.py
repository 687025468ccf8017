"""What the parsers produce: phrases and clauses that know nothing of the scene."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

BOUNDS = frozenset(("only", "fewer_than", "at_most"))
"""The determiners that set an upper limit, which no goal can express."""


class Kind(Enum):
    """What the head of a noun phrase is."""

    THING = auto()
    LIQUID = auto()
    PRONOUN = auto()
    PERSON = auto()
    EVERYTHING = auto()
    SOMETHING = auto()
    REGION = auto()
    TIME = auto()
    UNMODELLED = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, eq=False)
class Phrase:
    """A noun phrase without what follows it: "two clean mugs", "a slice of the tomato".

    Phrases compare by identity, since the same words said twice are two mentions.
    """

    words: str
    kind: Kind
    head: str = ""
    types: tuple[str, ...] = ()
    count: int = 0  # zero when no number was said
    plural: bool = False
    determiners: frozenset[str] = frozenset()
    states: tuple[str, ...] = ()
    liquid: str = ""
    descriptions: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    owner: Phrase | None = None  # the desk of "the desk drawer"
    room: str = ""  # the kind or name of room that a region is


@dataclass(frozen=True)
class Complement:
    """A phrase and the word that brings it in. A verb's own object has the relation "".

    A state said after the object ("leave it open") is one too: its relation is the state.
    """

    relation: str
    phrase: Phrase
    relative: bool = False  # "that is on the table" describes, and is never a destination
    negated: bool = False
    said: str = ""  # the relation's own words: "to the left of"


class Mood(Enum):
    """What the speaker does with a clause."""

    COMMAND = auto()
    WISH = auto()  # "the TV should be off"
    STATEMENT = auto()  # "the TV is on"
    REASON = auto()  # "because I am going out": set aside, if it cannot bear on the plan


@dataclass
class Clause:
    """One verb with everything that belongs to it, still flat. `frames` gives it a shape."""

    action: str
    verb: str = ""
    words: str = ""
    link: str = ""  # what joins it to the clause before
    opens_sentence: bool = False
    fronted: bool = False  # "if", "before" and the like govern the clause after, not before
    then: bool = False  # said to come after the clause before
    otherwise: bool = False
    mood: Mood = Mood.COMMAND
    negated: bool = False
    lasting: bool = False  # "must stay shut": so throughout the task
    intended: bool = False  # "I want to ...": the speaker may mean to do it
    complements: list[Complement] = field(default_factory=list)
    particles: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    times: int = 1
    recipe: str = ""
    slot: str = ""  # the words that filled the recipe's {thing}


class Unreadable(Exception):  # noqa: N818
    """The grammar cannot make a goal of some words. The interpreter turns this into a question.

    An answer takes the place of `word` in the request. If the matter is `settled`, the
    words were understood, and a model must not be asked for another reading.
    """

    def __init__(
        self,
        question: str,
        *,
        word: str = "",
        choices: Iterable[str] = (),
        settled: bool = False,
    ) -> None:
        super().__init__(question)
        self.question = question
        self.word = word
        self.choices = tuple(choices)
        self.settled = settled

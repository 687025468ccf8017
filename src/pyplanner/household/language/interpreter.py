"""One sentence, one scene, one goal. Start reading at `Interpreter.read`."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pyplanner.core.reading import Reading
from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner.household.language.chinese import ChineseParser
from pyplanner.household.language.choosing import choose_things
from pyplanner.household.language.clauses import ClauseParser
from pyplanner.household.language.composer import Composer
from pyplanner.household.language.dialogue import Dialogue
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.examples import examples
from pyplanner.household.language.fact_phrases import may_constrain
from pyplanner.household.language.goal_drafts import GoalDraft
from pyplanner.household.language.goal_ordering import prune, stage
from pyplanner.household.language.grounding import Grounder
from pyplanner.household.language.lexicon import Lexicon
from pyplanner.household.language.phrases import PhraseParser
from pyplanner.household.language.recipes import SLOT, RecipeBook
from pyplanner.household.language.sources import Source, built_in, read_source
from pyplanner.household.language.spelling import Speller
from pyplanner.household.language.syntax import Clause, Unreadable
from pyplanner.language.replies import is_yes
from pyplanner.language.settings import LanguageSettings
from pyplanner.language.words import Cursor, Words, is_chinese, join, split
from pyplanner.world import WorldState, kinds

_ENGLISH = ("household", "en", "en.things", "en.recipes")
_CHINESE = ("household", "zh")
_QUOTATION = re.compile(r"'[^']*'")
_WORD = re.compile(r"\w+")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]{1,80})[)\]]")


class _Names(NamedTuple):
    """What a scene adds to the words: types that AI2-THOR lacks, and the names of its rooms."""

    types: frozenset[str] = frozenset()
    rooms: frozenset[str] = frozenset()


class _Language:
    """One language's words, and the parser for them."""

    def __init__(self, sources: Sequence[Source], names: _Names, *, chinese: bool) -> None:
        self.lexicon = Lexicon(sources, *names)
        self.recipes = RecipeBook(sources, self.lexicon)
        self.speller = Speller(self.lexicon)
        self.parser = (ChineseParser if chinese else ClauseParser)(self.lexicon, self.recipes)

    def clauses(self, text: str) -> list[Clause]:
        return self.parser.parse(self.speller.normalise(text, correct=False).words)


class Interpreter:
    """Raises `INVALID_REQUEST`, naming the file and line, if the user's lexicon is faulty."""

    def __init__(self, settings: LanguageSettings | None = None) -> None:
        self._settings = settings or LanguageSettings()
        self._own = (read_source(self._settings.lexicon),) if self._settings.lexicon else ()
        self._language = functools.lru_cache(maxsize=8)(self._load) if self._own else _built_in
        self._check_recipes(self._language(_Names(), False))

    def _load(self, names: _Names, chinese: bool) -> _Language:
        return _load(names, chinese, self._own)

    def _check_recipes(self, english: _Language) -> None:
        paths = tuple(source.path for source in self._own)
        for recipe in english.recipes.recipes.values():
            for way in recipe.ways if paths and recipe.where.startswith(paths) else ():
                try:
                    english.clauses(way.replace(SLOT, "the apple"))
                except Unreadable as error:
                    raise invalid(f"{recipe.where}: {way!r} cannot be read. {error}") from None

    @property
    def lexicon(self) -> Lexicon:
        """The English words, the user's own among them."""
        return self._language(_Names(), False).lexicon

    def may_constrain(self, sentence: str) -> bool:
        """Whether a sentence may forbid something, so that it must not go unread."""
        language = self._language(_Names(), is_chinese(sentence))
        return may_constrain(language.lexicon, language.speller.normalise(sentence).words)

    def types_named(self, phrase: str) -> tuple[str, ...]:
        """The object types that an everyday name can mean, likeliest first."""
        language = self._language(_Names(), is_chinese(phrase))
        cursor = Cursor(language.speller.normalise(phrase[:200], correct=False).words)
        cursor.take(language.lexicon.relations)
        found = PhraseParser(language.lexicon).parse(cursor)
        if found is None or cursor.word not in ("", ".", "!"):
            return ()
        pieces = (kinds.kind(name).piece for name in found.types if "sliced" in found.states)
        return (*filter(None, pieces), *found.types)

    def parse(self, text: str, world: WorldState) -> tuple[list[Clause], Grounder]:
        """A text's clauses, and what finds their things in the scene. Raises `Unreadable`."""
        talk, language = self._start(text, world, (), "")
        words, corrections, _ = language.speller.normalise(text)
        for word, better in corrections.items():
            talk.dialogue.note(f"Read '{word}' as '{better}'.")
        return language.parser.parse(words), talk.scene

    def read(
        self,
        sentence: str,
        world: WorldState,
        *,
        answer: str = "",
        target_object_id: str = "",
        origins: Mapping[str, str] | None = None,
    ) -> Reading:
        """The grammar's reading.

        `answer` has one line for each question that this sentence has raised so far. Raises
        `MISSING_OBJECT`, or a question: `NOT_UNDERSTOOD`, or `AMBIGUOUS` if the words were clear
        and the request is not.
        """
        answers = [line for line in answer.splitlines() if line.strip()]
        while True:
            talk, language = self._start(sentence, world, answers, target_object_id)
            talk.scene.origins = origins or {}
            words, corrections, manners = language.speller.normalise(sentence)
            for word, better in corrections.items():
                talk.dialogue.note(f"Read '{word}' as '{better}'.")
            try:
                english = self._language(_Names(), False)
                composer = Composer(talk, language.recipes, english.clauses)
                self._check_brackets(sentence)
                drafts = composer.compose(language.parser.parse(words))
                for manner in manners:
                    talk.dialogue.concede(manner, f"I cannot do or check '{manner}'.")
                return replace(_reading(drafts, talk, "grammar"), repeatable=True)
            except Unreadable as error:
                problem, used = error, talk.dialogue.used
            confirms = [is_yes(line) for line in answers[used : used + 1]]
            if confirms == [False] and (better := self._amended(words, problem, answers[used])):
                sentence, answers = better, answers[:used] + answers[used + 1 :]
                answers = answers if problem.word else answers[used:]
                continue
            if confirms == [False] and answers[used + 1 :]:
                del answers[used]  # The question was asked again, and answered again.
                continue
            code = ErrorCode.AMBIGUOUS if problem.settled else ErrorCode.NOT_UNDERSTOOD
            question = _as_typed(problem.question, corrections)
            choices = problem.choices or examples(world, chinese=is_chinese(sentence))
            raise PlannerError(code, question, choices=choices)

    def _check_brackets(self, sentence: str) -> None:
        """A thing in brackets, as in "the egg (tomato?)", is a doubt and not one more thing."""
        for aside in _BRACKETS.findall(sentence):
            said, lexicon = Cursor(split(aside)), self.lexicon
            goes_on = (lexicon.relations, lexicon.negations, lexicon.verbs, lexicon.relatives)
            senses = (said.fork(at).peek(lexicon.senses) for at in range(len(said.words)))
            names = any(sense and sense.is_head for sense in senses)
            if "?" in said.words or (
                names and not any(table.match(said.words, 0) for table in goes_on)
            ):
                question = f"I cannot tell what '({aside})' changes. Which thing do you mean?"
                raise Unreadable(question, settled=True)

    def _start(
        self, sentence: str, world: WorldState, answers: Sequence[str], target_object_id: str
    ) -> tuple[Discourse, _Language]:
        extra_types = frozenset(world.by_type.keys() - kinds.all_kinds().keys())
        rooms = frozenset(room.name for room in world.layout.rooms if room.name)
        language = self._language(_Names(extra_types, rooms), is_chinese(sentence))
        ask, substitute = self._settings.ask, self._settings.substitute == "allow"
        pinned = world.by_id.get(target_object_id)
        dialogue = Dialogue(answers, self.types_named, ask=ask, substitute=substitute)
        return Discourse(Grounder(language.lexicon, world, pinned, dialogue), dialogue), language

    def _amended(self, words: Words, problem: Unreadable, answer: str) -> str:
        """The request as an answer changes it: a whole new command, or another word for one."""
        language = self._language(_Names(), is_chinese(answer))
        try:
            if any(clause.complements or clause.recipe for clause in language.clauses(answer)):
                problem.word = ""
                return answer
        except Unreadable:
            pass
        wrong = split(problem.word)
        for at in range(len(words) if wrong else 0):
            if words[at : at + len(wrong)] == wrong:
                return join([*words[:at], *split(answer), *words[at + len(wrong) :]])
        return ""


def _as_typed(question: str, corrections: Mapping[str, str]) -> str:
    """A question quotes the user's own words, since what was mended may have been no slip."""
    typed = {better: word for word, better in corrections.items()}
    restore = functools.partial(_WORD.sub, lambda word: typed.get(word[0], word[0]))
    return _QUOTATION.sub(lambda quotation: restore(quotation[0]), question)


def _load(names: _Names, chinese: bool, own: Sequence[Source] = ()) -> _Language:
    sources = [*map(built_in, _CHINESE if chinese else _ENGLISH), *own]
    if chinese:  # Its recipes are further wordings of the English ones.
        sources.insert(1, built_in("en.recipes"))
    return _Language(sources, names, chinese=chinese)


_built_in = functools.lru_cache(maxsize=8)(_load)


def _reading(drafts: Sequence[GoalDraft], talk: Discourse, source: str) -> Reading:
    world, dialogue = talk.scene.world, talk.dialogue
    kept = prune(drafts, world)
    things = choose_things(kept, talk.named, world, dialogue)
    for words, draft in zip(dialogue.substituted, itertools.cycle(kept), strict=False):
        draft.approximates = "; ".join(filter(None, (draft.approximates, words)))
    unseen = tuple(dict.fromkeys(talk.scene.unseen))
    assumptions, constraints = tuple(dialogue.assumptions), tuple(talk.constraints)
    return Reading(stage(kept, things), assumptions, source, constraints, unseen)

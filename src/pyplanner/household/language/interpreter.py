"""One sentence, one scene, one goal. Start reading at `Interpreter.read`."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pyplanner.core.model import Model
from pyplanner.core.reading import Reading
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner.goals import describe_goal
from pyplanner.household.language.chinese import ChineseParser
from pyplanner.household.language.choosing import choose_things
from pyplanner.household.language.clauses import ClauseParser
from pyplanner.household.language.composer import Composer
from pyplanner.household.language.dialogue import Dialogue
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.examples import examples
from pyplanner.household.language.fallback import ask_model, find_clues
from pyplanner.household.language.goal_drafts import GoalDraft
from pyplanner.household.language.goal_ordering import prune, stage
from pyplanner.household.language.grounding import Grounder
from pyplanner.household.language.lexicon import Lexicon
from pyplanner.household.language.phrases import PhraseParser
from pyplanner.household.language.prohibitions import Prohibition
from pyplanner.household.language.recipes import SLOT, RecipeBook
from pyplanner.household.language.sources import Source, built_in, read_source
from pyplanner.household.language.spelling import Speller
from pyplanner.household.language.syntax import Clause, Unreadable
from pyplanner.language.settings import LanguageSettings
from pyplanner.language.words import Cursor, Words, is_chinese, join, split
from pyplanner.world import WorldState, kinds

_ENGLISH = ("household", "en", "en.things", "en.recipes")
_CHINESE = ("household", "zh")
_MODEL_TIMEOUT_S = 120.0
_YES = ("yes", "y", "ok", "okay", "sure", "1")


class _Language:
    """One language's words, and the parser for them."""

    def __init__(
        self, sources: Sequence[Source], extra_types: frozenset[str], *, chinese: bool
    ) -> None:
        self.lexicon = Lexicon(sources, extra_types)
        self.recipes = RecipeBook(sources, self.lexicon)
        self.speller = Speller(self.lexicon)
        self.parser = (ChineseParser if chinese else ClauseParser)(self.lexicon, self.recipes)

    def clauses(self, text: str) -> list[Clause]:
        return self.parser.parse(self.speller.normalise(text, mend=False).words)


class Interpreter:
    """Raises `INVALID_REQUEST`, naming the file and line, if the user's lexicon is faulty."""

    def __init__(self, settings: LanguageSettings | None = None) -> None:
        self._settings = settings or LanguageSettings()
        self._own = (read_source(self._settings.lexicon),) if self._settings.lexicon else ()
        self._language = functools.lru_cache(maxsize=8)(self._load) if self._own else _built_in
        self._check_recipes(self._language(frozenset(), False))

    def _load(self, extra_types: frozenset[str], chinese: bool) -> _Language:
        return _load(extra_types, chinese, self._own)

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
        return self._language(frozenset(), False).lexicon

    def types_named(self, phrase: str) -> tuple[str, ...]:
        """The object types that an everyday name can mean, likeliest first."""
        language = self._language(frozenset(), is_chinese(phrase))
        cursor = Cursor(language.speller.normalise(phrase[:200], mend=False).words)
        cursor.take(language.lexicon.relations)
        found = PhraseParser(language.lexicon).parse(cursor)
        if found is None or cursor.word not in ("", ".", "!"):
            return ()
        pieces = (kinds.kind(name).piece for name in found.types if "sliced" in found.states)
        return (*filter(None, pieces), *found.types)

    def read(
        self,
        sentence: str,
        world: WorldState,
        *,
        model: Model | None = None,
        deadline: Deadline | None = None,
        answer: str = "",
        target_object_id: str = "",
        origins: Mapping[str, str] | None = None,
    ) -> Reading:
        """The grammar's reading, or else the model's.

        `answer` has one line for each question that this sentence has raised so far. Raises
        `MISSING_OBJECT`, or a question: `NOT_UNDERSTOOD`, or `AMBIGUOUS` if the words were clear
        and the request is not.
        """
        answers = [line for line in answer.splitlines() if line.strip()]
        while True:
            talk, language = self._start(sentence, world, answers, target_object_id)
            talk.scene.origins = origins or {}
            words, corrections = language.speller.normalise(sentence)
            for word, better in corrections.items():
                talk.dialogue.note(f"Read '{word}' as '{better}'.")
            try:
                if not self._settings.grammar:
                    raise Unreadable(
                        "The grammar is off, and no model gave a goal. What should I do?"
                    )
                english = self._language(frozenset(), False)
                composer = Composer(talk, language.recipes, english.clauses)
                wants = composer.compose(language.parser.parse(words))
                return replace(
                    _reading(wants, talk, "grammar", composer.prohibitions), repeatable=True
                )
            except Unreadable as error:
                problem, used = error, talk.dialogue.used
            confirms = [line.strip(" .!").lower() in _YES for line in answers[used : used + 1]]
            if confirms == [False] and (better := self._amended(words, problem, answers[used])):
                sentence, answers = better, answers[:used] + answers[used + 1 :]
                answers = answers if problem.word else answers[used:]
                continue
            if confirms == [False] and answers[used + 1 :]:
                del answers[used]  # The question was asked again, and answered again.
                continue
            cautious = _is_cautious((*words, *split(sentence)), language.lexicon)
            if model and not (problem.settled or cautious):
                talk, _ = self._start(sentence, world, (), target_object_id)
                clues, deadline = find_clues(words, talk), deadline or Deadline(_MODEL_TIMEOUT_S)
                if wants := ask_model(model, sentence, clues, talk, deadline):
                    sure = confirms == [True] or not (self._settings.ask or clues.are_thin)
                    return _vetted(wants, talk, sure=sure)
            code = ErrorCode.AMBIGUOUS if problem.settled else ErrorCode.NOT_UNDERSTOOD
            quoted = split(problem.question.replace("'", " "))
            mended = (
                f" I read '{w}' as '{new}'." for w, new in corrections.items() if new in quoted
            )
            question = problem.question + "".join(mended)
            choices = problem.choices or examples(world, chinese=is_chinese(sentence))
            raise PlannerError(code, question, choices=choices)

    def _start(
        self, sentence: str, world: WorldState, answers: Sequence[str], target_object_id: str
    ) -> tuple[Discourse, _Language]:
        extra_types = frozenset(world.by_type.keys() - kinds.all_kinds().keys())
        language = self._language(extra_types, is_chinese(sentence))
        scene = Grounder(language.lexicon, world, world.by_id.get(target_object_id))
        dialogue = Dialogue(answers, self.types_named, ask=self._settings.ask)
        return Discourse(scene, dialogue), language

    def _amended(self, words: Words, problem: Unreadable, answer: str) -> str:
        """The request as an answer changes it: a whole new command, or another word for one."""
        language = self._language(frozenset(), is_chinese(answer))
        try:
            if any(clause.pieces or clause.recipe for clause in language.clauses(answer)):
                problem.word = ""
                return answer
        except Unreadable:
            pass
        wrong = split(problem.word)
        for at in range(len(words) if wrong else 0):
            if words[at : at + len(wrong)] == wrong:
                return join([*words[:at], *split(answer), *words[at + len(wrong) :]])
        return ""


def _vetted(wants: list[GoalDraft], talk: Discourse, *, sure: bool) -> Reading:
    """A small model finds a goal even in gibberish, so the user must confirm such a one."""
    talk.dialogue.note("A model read the sentence, since the grammar did not.")
    reading = _reading(wants, talk, "model", ())
    if not sure:
        question = f"Should I see to it that {describe_goal(reading.goal)}?"
        raise PlannerError(ErrorCode.NOT_UNDERSTOOD, question, choices=("yes",))
    return reading


def _load(extra_types: frozenset[str], chinese: bool, own: Sequence[Source] = ()) -> _Language:
    sources = [*map(built_in, _CHINESE if chinese else _ENGLISH), *own]
    if chinese:  # Its recipes are further wordings of the English ones.
        sources.insert(1, built_in("en.recipes"))
    return _Language(sources, extra_types, chinese=chinese)


_built_in = functools.lru_cache(maxsize=8)(_load)


def _reading(
    wants: Sequence[GoalDraft], talk: Discourse, source: str, prohibitions: Sequence[Prohibition]
) -> Reading:
    kept = prune(wants)
    goal = stage(kept, choose_things(kept, talk.scene.world, talk.dialogue))
    unseen = tuple(dict.fromkeys(talk.scene.unseen))
    return Reading(goal, tuple(talk.dialogue.assumptions), source, tuple(prohibitions), unseen)


def _is_cautious(words: Words, lexicon: Lexicon) -> bool:
    """Whether a word may negate or condition the request, which a small model would drop."""
    return any(lexicon.cautions.match(words, at) for at in range(len(words)))

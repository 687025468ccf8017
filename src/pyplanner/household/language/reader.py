"""The household's readers in turn: conversation, the grammar, the tolerant reader, a model."""

from __future__ import annotations

import contextlib
import functools
import itertools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pyplanner.core.model import Model
from pyplanner.core.reading import PastTask, Reading
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.household.language import everyday, past_tasks
from pyplanner.household.language.answers import Answerer
from pyplanner.household.language.composer import ONLY_FORBIDS
from pyplanner.household.language.follow_ups import HouseholdFollowUp, narrowed, still_meant
from pyplanner.household.language.guesses import guessed
from pyplanner.household.language.handover import UNREAD, Handover
from pyplanner.household.language.interpreter import Interpreter
from pyplanner.household.language.lookup import Lookup
from pyplanner.household.language.needs import offer
from pyplanner.household.language.witness import CARRIER, Witness
from pyplanner.language import conversation, speech
from pyplanner.language.clause_roles import Role
from pyplanner.language.descriptions import Describer
from pyplanner.language.patterns import line, spoken
from pyplanner.language.questions import may_ask
from pyplanner.language.replies import agrees_to, current_turn, is_yes
from pyplanner.language.settings import LanguageSettings
from pyplanner.language.tolerant import TolerantReader
from pyplanner.language.vocabulary import Exchange
from pyplanner.language.words import is_chinese, split
from pyplanner.world import WorldState

_MODEL_TIMEOUT_S = 120.0
# A question, several sentences, a description, a hesitation, or a place that is left unsaid.
_NOT_A_PLAIN_COMMAND = re.compile(
    r"\b(where|(see|check|know|me) (if|whether)|u[mh])\b|[.!?;]\s+\w|\b(the|my) \w+ (i|we|you) "
    r"|\b(it|them) in\W*$",
    re.I,
)
# AI2-THOR's own name for a piece of furniture means the piece itself, and none of its drawers.
_IN_A_TYPE = re.compile(r"\b(?:in|into) the ((?:Side|Coffee|Dining)Table|Desk|Dresser|TVStand)\b")
_LOOKS_BACK = re.compile(
    r"^\W*(\w+\W+){1,4}?(it|them|that|those|one|both)\b"
    r"|\b(there|others?|another|again|same|back|too|well|meant)\b",
    re.I,
)
_VAGUE_WORDS = frozenset(
    split("fruit vegetable veggie food utensil dish cookware container device gadget appliance")
)

Grammar = Callable[[str, Sequence[str]], Reading]
"""Reads a text, given the answers to its questions."""


@dataclass(frozen=True)
class _Request:
    sentence: str
    world: WorldState
    answers: tuple[str, ...]
    target_object_id: str
    history: Sequence[PastTask]
    standing: tuple[str, ...] = ()
    """The constraints of earlier lines."""

    def has(self, name: str) -> bool:
        """Whether the scene may have the thing of a description's name."""
        types, world = everyday.described_types()[name], self.world
        return bool(types) and (not world.complete or any(one in world.by_type for one in types))


class HouseholdReader:
    """Raises `INVALID_REQUEST`, naming the file and line, if the user's lexicon is faulty."""

    def __init__(self, settings: LanguageSettings | None = None) -> None:
        self._settings = settings or LanguageSettings()
        self._interpreter = Interpreter(self._settings)
        self.types_named = self._interpreter.types_named
        self.may_constrain = self._interpreter.may_constrain

    @property
    def _tolerant(self) -> TolerantReader:
        return everyday.tolerant_reader(self._interpreter.lexicon)

    def read(
        self,
        sentence: str,
        world: WorldState,
        *,
        model: Model | None = None,
        deadline: Deadline | None = None,
        answer: str = "",
        target_object_id: str = "",
        history: Sequence[PastTask] = (),
    ) -> Reading:
        """See `Reader`. Whatever the others leave unread goes to the `model`."""
        turn = current_turn(sentence, answer, history, lambda: self._tolerant.vocabulary)
        sentence, answers = _IN_A_TYPE.sub(r"on the \1", turn.sentence), turn.answers
        request = _Request(sentence, world, answers, target_object_id, history)
        request = replace(request, standing=self._standing(turn.earlier, request))
        if model:
            return Handover(
                sentence,
                history,
                lambda some: self._unaided(replace(request, answers=tuple(some))),
                functools.partial(self._is_understood, request),
                functools.partial(self._witness, request),
                model,
                deadline or Deadline(_MODEL_TIMEOUT_S),
                self._settings.ask,
            ).read(answers)
        try:
            return self._unaided(request)
        except PlannerError as error:
            raise self._settled(error, sentence) from None

    def _unaided(self, request: _Request) -> Reading:
        """The reading without a model."""
        if not self._settings.grammar:
            message = "The grammar is off, and no model gave a goal. What should I do?"
            raise PlannerError(ErrorCode.NOT_UNDERSTOOD, message)
        try:
            reading = self._read_or_guessed(request)
        except PlannerError as error:
            answers = request.answers
            if error.code in UNREAD and answers and not is_yes(answers[-1]):
                with contextlib.suppress(PlannerError):  # The answer may be a whole new request.
                    return self._without_model(replace(request, sentence=answers[-1], answers=()))
            raise
        goal = still_meant(reading.goal, request.sentence, request.history, request.world)
        return replace(reading, goal=goal)

    def _read_or_guessed(self, request: _Request) -> Reading:
        """If some words cannot be read, the goal without them: approximate, and only by leave."""
        try:
            return self._without_model(request)
        except PlannerError as error:
            grammar = functools.partial(self._grammar, request)
            asks = error.code.outcome is Outcome.NEEDS_CLARIFICATION
            if not (
                asks and (guess := guessed(request.sentence, self._tolerant, request.has, grammar))
            ):
                raise
        if self._settings.substitute == "allow" or agrees_to(
            request.answers, request.history, guess.question
        ):
            return guess.reading
        raise PlannerError(ErrorCode.NOT_UNDERSTOOD, guess.question, choices=("yes",))

    def _standing(self, earlier: Sequence[str], request: _Request) -> tuple[str, ...]:
        """What the lines since the last command forbid, although they were not carried out."""

        def only_forbids(text: str) -> bool:
            try:
                self._grammar(request, text)
            except PlannerError as error:
                return ONLY_FORBIDS in error.message
            return False

        found: list[str] = []
        for text in earlier:
            parts = self._tolerant.clauses(text, Exchange())
            clauses = (spoken(part.text) for part in parts if part.role is not Role.COMMAND)
            found += [text.strip(" .")] if only_forbids(text) else filter(only_forbids, clauses)
        return tuple(found)

    def _is_understood(self, request: _Request, error: PlannerError) -> bool:
        """Whether the question is about the request itself, and not about how it was put."""
        if error.code is ErrorCode.NOT_UNDERSTOOD or error.message.endswith("another way?"):
            return False
        if is_chinese(request.sentence):
            return True
        if ONLY_FORBIDS in error.message:
            return bool(self._standing([request.sentence], request))
        vocabulary, words = self._tolerant.vocabulary, _words(request.sentence)
        plain = vocabulary.patterns.find("^ {plain_request} $", vocabulary.marked(tuple(words)))
        return bool(plain) and all(map(self._interpreter.lexicon.knows, words))

    def _witness(self, request: _Request) -> Witness:
        lookup, grammar = (
            self._lookup(request, Exchange()),
            functools.partial(self._grammar, request),
        )
        return Witness(request.sentence, self._tolerant, lookup, grammar)

    def _settled(self, error: PlannerError, sentence: str) -> PlannerError:
        """A method that plans with a model goes on without a goal, so it must not lose a limit."""
        if error.code is not ErrorCode.NOT_UNDERSTOOD:
            return error
        vocabulary = self._tolerant.vocabulary
        if vocabulary.patterns.find(
            "({limit}|{fault})", speech.clean(sentence, vocabulary, Exchange())
        ):
            return PlannerError(ErrorCode.AMBIGUOUS, error.message, choices=error.choices)
        return error

    def _without_model(self, request: _Request) -> Reading:
        sentence = request.sentence
        if is_chinese(sentence):
            return self._grammar(request, sentence, request.answers)
        as_it_stands = functools.partial(self._grammar, request, sentence)
        if not self._may_be_misread(request):
            try:
                strict = as_it_stands()
            except PlannerError:
                return self._in_conversation(request)
            if _gives_up_words(strict) and not strict.constraints:
                with contextlib.suppress(PlannerError):
                    if not _gives_up_words(fuller := self._in_conversation(request)):
                        return fuller
            return strict
        try:
            reading = self._in_conversation(request)
        except PlannerError as error:
            if error.code is ErrorCode.NOT_UNDERSTOOD and not self._describes_a_kind(sentence):
                with contextlib.suppress(PlannerError):
                    return as_it_stands()
            looks_back = request.history and _LOOKS_BACK.search(sentence)
            if not (looks_back or self._describes_a_kind(sentence)):
                with contextlib.suppress(PlannerError):
                    if (strict := as_it_stands()).constraints:
                        return strict
            raise
        if reading.source == "tolerant" and not reading.constraints:
            with contextlib.suppress(PlannerError):
                if (strict := as_it_stands()).constraints:
                    return strict
        return reading

    def _may_be_misread(self, request: _Request) -> bool:
        """Whether the grammar might read the sentence, and miss what the other readers see."""
        if may_ask(request.sentence) or _NOT_A_PLAIN_COMMAND.search(request.sentence):
            return True
        if request.history and _LOOKS_BACK.search(request.sentence):
            return True
        return self._describes_a_kind(request.sentence)

    def _in_conversation(self, request: _Request) -> Reading:
        vocabulary, exchange = self._tolerant.vocabulary, Exchange(list(request.answers))
        lookup = self._lookup(request, exchange)
        follow_up, origins = lookup.follow_up, past_tasks.origins(request.history)
        said = speech.clean(request.sentence, vocabulary, Exchange())
        written = said if request.target_object_id else follow_up.repeated(said)
        try:
            if answered := conversation.answer(
                written, follow_up, Answerer(lookup, origins), self._did
            ):
                return answered
        except PlannerError:  # "Is it possible to open the fridge?" only looks like a question.
            if not self._tolerant.plain(request.sentence, request.has, Exchange()):
                raise
        if back := past_tasks.taking_back(said, follow_up):
            return replace(back, constraints=self._grammar(request, CARRIER).constraints)
        if written == said and not request.target_object_id:
            written = follow_up.with_names(said)
        pinned = replace(
            request, target_object_id=request.target_object_id or follow_up.pin(written)
        )
        grammar = functools.partial(self._grammar, pinned, origins=origins)
        sentence = request.sentence if written == said else spoken(written)
        reading = self._command(replace(request, sentence=sentence), grammar, exchange)
        assumptions = (*exchange.notes, *reading.assumptions)
        goal = narrowed(reading.goal, follow_up.meant)
        return replace(reading, goal=goal, assumptions=assumptions, asks=follow_up.looking_into)

    def _lookup(self, request: _Request, exchange: Exchange) -> Lookup:
        vocabulary = self._tolerant.vocabulary
        describer = Describer(vocabulary, self._tolerant.matcher, request.has, exchange)
        follow_up = HouseholdFollowUp(request.history, request.world, vocabulary, exchange)
        return Lookup(self._interpreter, follow_up, conversation.naming(describer))

    def _did(self, command: str, task: PastTask) -> bool:
        asked = self._without_model(_Request(command, task.before, (), "", ()))
        return past_tasks.achieved(asked.goal, task)

    def _command(self, request: _Request, grammar: Grammar, exchange: Exchange) -> Reading:
        """The grammar's reading of the sentence's plain form."""
        sentence = request.sentence
        attempt = Exchange(list(exchange.answers))

        def is_plain(text: str) -> bool:
            with contextlib.suppress(PlannerError):
                return not (self._describes_a_kind(text) or _gives_up_words(grammar(text, ())))
            return False

        plain = self._tolerant.plain(sentence, request.has, attempt, is_plain)
        vocabulary = self._tolerant.vocabulary
        if vocabulary.patterns.find("^ {route} $", line(split(plain))):
            message = "I go to things and rooms, and not by directions. Where should I go?"
            raise PlannerError(ErrorCode.AMBIGUOUS, message)
        if not plain or (_words(plain) == _words(sentence) and "\n" not in sentence):
            try:
                said = sentence if plain else self._tolerant.without_pleasantries(sentence)
                return grammar(said, exchange.answers)
            except PlannerError:
                if plain or not (plain := offer(sentence, vocabulary, grammar, attempt)):
                    raise
        exchange.notes += attempt.notes
        return attempt.credited(grammar(plain, attempt.answers))

    def _describes_a_kind(self, sentence: str) -> bool:
        """Whether it says "the red fruit", which the grammar would take for any fruit."""
        lexicon = self._interpreter.lexicon
        return any(
            noun in _VAGUE_WORDS
            for word, noun in itertools.pairwise(split(sentence))
            if (sense := lexicon.senses.get((word,))) and sense.description
        )

    def _grammar(
        self,
        request: _Request,
        text: str,
        answers: Sequence[str] = (),
        origins: dict[str, str] | None = None,
    ) -> Reading:
        reading = self._interpreter.read(
            ". ".join((*request.standing, text)),
            request.world,
            answer="\n".join(answers),
            target_object_id=request.target_object_id,
            origins=origins,
        )
        return replace(reading, plain=text)


def _words(text: str) -> list[str]:
    return [word for word in split(text) if word.isalnum()]


def _gives_up_words(reading: Reading) -> bool:
    return any(condition.approximates for condition in reading.goal)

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
from pyplanner.household.language import everyday
from pyplanner.household.language.answers import Answerer
from pyplanner.household.language.composer import ONLY_FORBIDS
from pyplanner.household.language.fallback import ModelReader
from pyplanner.household.language.follow_ups import FollowUp
from pyplanner.household.language.interpreter import Interpreter
from pyplanner.language import conversation, speech
from pyplanner.language.clause_roles import Role
from pyplanner.language.descriptions import Describer
from pyplanner.language.patterns import line, spoken
from pyplanner.language.settings import LanguageSettings
from pyplanner.language.tolerant import TolerantReader
from pyplanner.language.vocabulary import Exchange, is_yes
from pyplanner.language.words import is_chinese, split
from pyplanner.world import WorldState

_MODEL_TIMEOUT_S = 120.0
_UNREAD = (ErrorCode.NOT_UNDERSTOOD, ErrorCode.AMBIGUOUS, ErrorCode.MISSING_OBJECT)
# A question, several sentences, a description or a hesitation.
_NOT_A_PLAIN_COMMAND = re.compile(
    r"\b(where|(see|check|know|me) (if|whether)|u[mh])\b|[.!?;]\s+\w|\b(the|my) \w+ (i|we|you) ",
    re.I,
)
# An answer that begins as "open the..." or "what is..." does, and so is a new request.
_IS_A_REQUEST = re.compile(r"(wh|how|undo|(?!(in|on|to|into|onto)\b)\w+ (the|a|an|it|my) )", re.I)
# AI2-THOR's own name for a piece of furniture means the piece itself, and none of its drawers.
_IN_A_TYPE = re.compile(r"\b(?:in|into) the ((?:Side|Coffee|Dining)Table|Desk|Dresser|TVStand)\b")
_LOOKS_BACK = re.compile(
    r"^\W*(\w+\W+){1,4}?(it|them|that|those)\b|\b(there|other|another|again|same|back)\b", re.I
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
        sentence = _IN_A_TYPE.sub(r"on the \1", sentence)
        answers = tuple(filter(str.strip, answer.splitlines()))
        request = _Request(sentence, world, answers, target_object_id, history)
        if standing := self._standing(request):
            latest = answers[-1] if answers and sentence in standing else sentence
            rest = () if latest is not sentence else answers
            request = replace(request, sentence=latest, answers=rest)
            with contextlib.suppress(PlannerError):
                if (alone := self._without_model(request)).answer:
                    return alone
            sentence, answers = ". ".join(one.strip(" .") for one in (*standing, latest)), rest
            request = replace(request, sentence=sentence)
        if answers and _IS_A_REQUEST.match(answers[-1]) and self._settings.grammar:
            with contextlib.suppress(PlannerError):
                return self._without_model(replace(request, sentence=answers[-1], answers=()))
        try:
            if not self._settings.grammar:
                message = "The grammar is off, and no model gave a goal. What should I do?"
                raise PlannerError(ErrorCode.NOT_UNDERSTOOD, message)
            return self._without_model(request)
        except PlannerError as error:
            if error.code not in _UNREAD:
                raise
            if answers and not is_yes(answers[-1]):
                with contextlib.suppress(PlannerError):  # The answer may be a whole new request.
                    return self._without_model(replace(request, sentence=answers[-1], answers=()))
            if not self._is_left(error, request):
                raise
            if model is None:
                raise self._settled(error, sentence) from None
            fallback = ModelReader(self._tolerant, world, lambda text: self._grammar(request, text))
            confirmed = bool(answers) and is_yes(answers[-1])
            deadline = deadline or Deadline(_MODEL_TIMEOUT_S)
            ask = self._settings.ask
            if reading := fallback.read(sentence, model, deadline, ask=ask, confirmed=confirmed):
                return reading
            raise

    def _standing(self, request: _Request) -> list[str]:
        """The lines since the last command that only forbade something. They bind the next one."""
        found: list[str] = []
        for past in reversed(request.history):
            if ONLY_FORBIDS in past.result.message:
                found.insert(0, past.sentence)
            elif past.result.outcome not in (Outcome.ANSWERED, Outcome.NEEDS_CLARIFICATION):
                break
        if request.answers and self._settings.grammar:
            try:
                self._without_model(replace(request, answers=()))
            except PlannerError as error:
                found += [request.sentence] * (ONLY_FORBIDS in error.message)
        return list(dict.fromkeys(found))

    def _is_left(self, error: PlannerError, request: _Request) -> bool:
        """Whether a sentence was not read. One that was understood keeps its question."""
        if error.code is ErrorCode.NOT_UNDERSTOOD or error.message.endswith("another way?"):
            return True
        if error.choices[:1] == ("yes",) or is_chinese(request.sentence):
            return False
        parts = self._tolerant.clauses(request.sentence, Exchange())
        return len(parts) > 1 and not any(part.role is Role.COMMAND for part in parts)

    def _settled(self, error: PlannerError, sentence: str) -> PlannerError:
        """A method that plans with a model goes on without a goal, so it must not lose a limit."""
        vocabulary = self._tolerant.vocabulary
        said = speech.clean(sentence, vocabulary, Exchange())
        limited = vocabulary.patterns.find("({limit}|{fault}|{name} {ownership})", said)
        if limited and error.code is ErrorCode.NOT_UNDERSTOOD:
            return PlannerError(ErrorCode.AMBIGUOUS, error.message, choices=error.choices)
        return error

    def _without_model(self, request: _Request) -> Reading:
        sentence = request.sentence
        if is_chinese(sentence):
            return self._grammar(request, sentence, request.answers)
        as_it_stands = functools.partial(self._grammar, request, sentence)
        if not self._may_be_misread(request):
            with contextlib.suppress(PlannerError):
                return as_it_stands()
            return self._in_conversation(request)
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
        if _NOT_A_PLAIN_COMMAND.search(request.sentence):
            return True
        if request.history and _LOOKS_BACK.search(request.sentence):
            return True
        return self._describes_a_kind(request.sentence)

    def _in_conversation(self, request: _Request) -> Reading:
        vocabulary, exchange = self._tolerant.vocabulary, Exchange(list(request.answers))
        gist = conversation.gist(request.sentence, vocabulary)
        follow_up = FollowUp(request.history, request.world, vocabulary, exchange)
        try:
            if answered := self._answer(gist, request, follow_up):
                return answered
        except PlannerError:  # "Is it possible to open the fridge?" only looks like a question.
            if not self._tolerant.plain(request.sentence, request.has, Exchange()):
                raise
        if vocabulary.patterns.find("^ {undo} $", gist):
            return follow_up.undo()
        said = speech.clean(request.sentence, vocabulary, Exchange())
        written = said if request.target_object_id else follow_up.written_out(said, gist)
        single = [objects[0].object_id for objects in follow_up.meant if len(objects) == 1]
        pinned = replace(request, target_object_id=request.target_object_id or "".join(single[:1]))
        grammar = functools.partial(self._grammar, pinned, origins=follow_up.origins())
        sentence = request.sentence if written == said else spoken(written)
        reading = self._command(replace(request, sentence=sentence), grammar, exchange)
        assumptions = (*exchange.notes, *reading.assumptions)
        return replace(reading, goal=follow_up.narrowed(reading.goal), assumptions=assumptions)

    def _answer(self, gist: str, request: _Request, follow_up: FollowUp) -> Reading | None:
        tolerant, exchange = self._tolerant, follow_up.exchange
        describer = Describer(tolerant.vocabulary, tolerant.matcher, request.has, exchange)
        answerer = Answerer(
            request.world,
            self._interpreter.lexicon,
            tolerant.vocabulary,
            follow_up.focus()[0],
            lambda phrase: describer.named(f"find {phrase}").removeprefix("find "),
        )
        text = conversation.about_the_past(gist, request.history, tolerant.vocabulary)
        if not (text := text or answerer.answer(gist)):
            return None
        about = tuple(obj.object_id for obj in answerer.about)
        return Reading((), tuple(exchange.notes), "conversation", answer=text, about=about)

    def _command(self, request: _Request, grammar: Grammar, exchange: Exchange) -> Reading:
        """The grammar's reading of the sentence's plain form."""
        sentence = request.sentence
        attempt = Exchange(list(exchange.answers))
        plain = self._tolerant.plain(sentence, request.has, attempt)
        if self._tolerant.vocabulary.patterns.find("^ {route} $", line(split(plain))):
            message = "I go to things and rooms, and not by directions. Where should I go?"
            raise PlannerError(ErrorCode.AMBIGUOUS, message)
        if not plain or (_words(plain) == _words(sentence) and "\n" not in sentence):
            try:
                return grammar(sentence, exchange.answers)
            except PlannerError:
                if plain or not (plain := self._offer(request, grammar, attempt)):
                    raise
        exchange.notes += attempt.notes
        return replace(grammar(plain, attempt.answers), source="tolerant")

    def _offer(self, request: _Request, grammar: Grammar, exchange: Exchange) -> str:
        """What the user has agreed to have done about a need. Raises the offer as a question."""
        vocabulary = self._tolerant.vocabulary
        said = speech.clean(request.sentence, vocabulary, Exchange())
        for need in everyday.data("en.talk")["needs"]:
            for way in need["offer"] if vocabulary.patterns.find(need["when"], said) else ():
                try:
                    grammar(way, ())
                except PlannerError:
                    continue
                offer = f"Do you want me to {way.replace(' me ', ' you ')}?"
                answer = exchange.choose(offer, ("yes", "no"))
                exchange.note(f"Offered to {way.replace(' me ', ' you ')}.")
                if is_yes(answer):
                    return str(way)
                raise PlannerError(ErrorCode.AMBIGUOUS, "What should I do instead?")
        return ""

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
            text,
            request.world,
            answer="\n".join(answers),
            target_object_id=request.target_object_id,
            origins=origins,
        )
        return replace(reading, plain=text)


def _words(text: str) -> list[str]:
    return [word for word in split(text) if word.isalnum()]

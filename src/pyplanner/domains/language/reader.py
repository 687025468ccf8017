"""One sentence, one state, one goal. Start reading at `SentenceReader.read`."""

from __future__ import annotations

import contextlib
import copy
import dataclasses
import functools
import itertools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from pyplanner.core.condition_text import describe_goal
from pyplanner.core.conditions import Goal
from pyplanner.core.model import Model
from pyplanner.core.reading import PastTask, Reading
from pyplanner.deadline import Deadline
from pyplanner.domains.constraints import Constraint
from pyplanner.domains.folder import DomainFolder
from pyplanner.domains.formulas import as_goal
from pyplanner.domains.language.answers import Answerer
from pyplanner.domains.language.clauses import read_clauses
from pyplanner.domains.language.follow_ups import DomainFollowUp
from pyplanner.domains.language.meaning import Meanings
from pyplanner.domains.language.model_reader import ask_model
from pyplanner.domains.language.names import Names, split
from pyplanner.domains.language.request import RequestReader
from pyplanner.domains.language.talk import tolerant_reader
from pyplanner.domains.observed import ObservedState
from pyplanner.domains.roles import Roles
from pyplanner.domains.vocabulary import ModelVocabulary
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn import conditions as c
from pyplanner.language import conversation, speech
from pyplanner.language.clause_roles import Part, Role
from pyplanner.language.descriptions import Describer
from pyplanner.language.patterns import spoken
from pyplanner.language.replies import Turn, agrees_to, current_turn, is_yes
from pyplanner.language.settings import LanguageSettings
from pyplanner.language.vocabulary import Exchange
from pyplanner.world import WorldObject, WorldState

_MODEL_TIMEOUT_S = 120.0
_QUESTIONS = (ErrorCode.NOT_UNDERSTOOD, ErrorCode.AMBIGUOUS)
_EXAMPLES = 3
_ONLY_FORBIDS = "That says only what not to do. "
_UNREAD_WORD = re.compile(r"(?:I could not read|What do you mean by) '([^']+)'")


class SentenceReader:
    def __init__(self, folder: DomainFolder, roles: Roles, vocabulary: ModelVocabulary) -> None:
        self._folder, self._roles, self._vocabulary = folder, roles, vocabulary
        self._settings = LanguageSettings()
        self._names = functools.lru_cache(maxsize=2)(self._index)
        self._tolerant = functools.lru_cache(maxsize=2)(
            functools.partial(tolerant_reader, folder, roles)
        )
        for section in ("words", "descriptions"):
            for key in folder.section(section):
                folder.texts(section, key)

    def _index(self, objects: tuple[WorldObject, ...]) -> Names:
        return Names(self._folder, self._roles, WorldState(objects))

    def configured(self, values: Mapping[str, Any]) -> SentenceReader:
        other = copy.copy(self)
        other._settings = self._settings.updated(values)
        return other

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
        """The reading by the domain's own names, or else the model's. See `Reader.read`."""
        names = self._names(world.objects)
        turn = current_turn(sentence, answer, history, lambda: self._tolerant(names).vocabulary)
        reading = self._read(turn, world, model, deadline, target_object_id, history)
        standing = [one for text in turn.earlier if reading.goal for one in self._left(text, world)]
        return dataclasses.replace(reading, constraints=(*standing, *reading.constraints))

    def _left(self, text: str, world: WorldState) -> Iterator[Constraint]:
        """What a line forbids, as it stands or as talk, although it was not carried out."""
        parts, found = self._clauses(text, world), dict[Constraint, None]()
        for clause in (text, *(spoken(one.text) for one in parts if one.role is Role.CONSTRAINT)):
            with contextlib.suppress(PlannerError):
                found |= dict.fromkeys(self.constraints_in(clause, world))
        yield from found

    def _clauses(self, text: str, world: WorldState) -> list[Part]:
        names = self._names(world.objects)
        parts = self._tolerant(names).clauses(names.numbered(text), Exchange())
        return [part for part in parts if part.role is not Role.PLEASANTRY]

    def _read(
        self,
        turn: Turn,
        world: WorldState,
        model: Model | None,
        deadline: Deadline | None,
        pinned: str,
        history: Sequence[PastTask],
    ) -> Reading:
        sentence, answers = turn.sentence, list(turn.answers)
        try:
            return self._unaided(sentence, world, answers, pinned, history)
        except PlannerError as error:
            if error.code not in _QUESTIONS:
                raise
            question = error
        confirmed = [is_yes(line) for line in answers[-1:]]
        if confirmed == [True] and len(question.choices) == 1:
            answers[-1], confirmed = question.choices[0], [False]
        if confirmed == [False] and (unread := _UNREAD_WORD.match(question.message)):
            word = re.compile(rf"\b(the |an? )?{re.escape(unread[1])}\b", re.I)
            with contextlib.suppress(PlannerError):  # The answer may be another name for it.
                amended = word.sub(lambda _: answers[-1], sentence)
                return self._unaided(amended, world, [], pinned, history)
        if confirmed == [False]:  # A formula in its place, under the same constraints.
            kept = self.constraints_in(sentence, world)
            reading = self._by_names(answers[-1], world, [], pinned)
            return dataclasses.replace(reading, constraints=kept + reading.constraints)
        if model and question.code is ErrorCode.NOT_UNDERSTOOD:
            deadline = deadline or Deadline(_MODEL_TIMEOUT_S)
            agreed = functools.partial(agrees_to, turn.answers, history)
            if found := self._by_model(sentence, world, model, deadline, agreed):
                return found
        choices = question.choices or itertools.islice(self._examples(world), _EXAMPLES)
        raise PlannerError(question.code, question.message, choices=choices)

    def _unaided(
        self,
        sentence: str,
        world: WorldState,
        answers: list[str],
        pinned: str,
        history: Sequence[PastTask],
    ) -> Reading:
        """By the domain's names as the sentence stands, or else as talk."""
        if not (self._settings.grammar or sentence.lstrip().startswith("(")):
            message = "The grammar is off, and no model gave a goal. What should I do?"
            raise PlannerError(ErrorCode.NOT_UNDERSTOOD, message)
        try:
            return self._by_names(sentence, world, answers, pinned)
        except PlannerError as error:
            if error.code not in _QUESTIONS or "(" in sentence:
                raise
            try:
                if reading := self._as_talk(sentence, world, answers, pinned, history):
                    return reading
            except PlannerError as other:
                if (
                    error.code is ErrorCode.NOT_UNDERSTOOD
                    or other.choices
                    or other.code not in _QUESTIONS
                ):
                    raise
            raise error from None

    def _as_talk(
        self,
        sentence: str,
        world: WorldState,
        answers: list[str],
        pinned: str,
        history: Sequence[PastTask],
    ) -> Reading | None:
        """The reading of a question, a follow-up, or a plain form other than the sentence."""
        tolerant, exchange = self._tolerant(self._names(world.objects)), Exchange(list(answers))
        vocabulary, meanings = tolerant.vocabulary, self._meanings(world)
        follow_up = DomainFollowUp(history, world, vocabulary, exchange, meanings, self._goal_of)
        describer = Describer(vocabulary, tolerant.matcher, lambda _: True, exchange)
        answerer = Answerer(world, meanings, vocabulary.patterns, conversation.naming(describer))
        said = speech.clean(meanings.names.numbered(sentence), vocabulary, Exchange())
        written = follow_up.repeated(said)
        if reading := conversation.answer(written, follow_up, answerer, follow_up.did):
            return reading
        if reading := conversation.undoing(said, follow_up, follow_up.reversal):
            return reading
        if written == said and not pinned:
            written = follow_up.with_names(said)
        text = sentence if written == said else spoken(written)
        plain = tolerant.plain(meanings.names.numbered(text), lambda _: True, exchange)
        clauses = [] if plain else self._clauses(text, world)
        if clauses and all(one.text.startswith("do not enter ") for one in clauses):
            raise PlannerError(ErrorCode.AMBIGUOUS, f"{_ONLY_FORBIDS}What should I do?")
        plain = plain or text
        if not (exchange.notes or split(plain) != split(sentence)):
            return None
        reading = self._by_names(plain, world, exchange.answers, pinned)
        assumptions = (*exchange.notes, *reading.assumptions)
        return dataclasses.replace(exchange.credited(reading), assumptions=assumptions, plain=plain)

    def _goal_of(self, command: str, world: WorldState) -> Goal:
        return self._unaided(command, world, [], "", ()).goal

    def constraints_in(self, sentence: str, world: WorldState) -> tuple[Constraint, ...]:
        """What a sentence forbids, whatever else it says. Raises a question if that is unclear."""
        if not sentence.strip() or sentence.lstrip().startswith("("):
            return ()
        request, forbidding = RequestReader(self._meanings(world), []), False
        for clause in read_clauses(sentence, self._names(world.objects)):
            goes_on = forbidding and (clause.joiner in ("or", "nor") or not clause.words)
            if forbidding := clause.negated or goes_on or "alone" in clause.words:
                request.read_clause(clause)
        return tuple(request.constraints)

    def _meanings(self, world: WorldState) -> Meanings:
        state = ObservedState(self._folder.model, world)
        return Meanings(self._folder, self._roles, self._names(world.objects), state)

    def _by_names(self, text: str, world: WorldState, answers: list[str], pinned: str) -> Reading:
        request = RequestReader(self._meanings(world), answers, pinned)
        request.read(text)
        if not request.goal:
            said = _ONLY_FORBIDS * bool(request.constraints)
            raise PlannerError(ErrorCode.AMBIGUOUS, f"{said}What should I do?")
        goal, assumptions = tuple(dict.fromkeys(request.goal)), tuple(request.assumptions)
        return Reading(goal, assumptions, "grammar", tuple(request.constraints))

    def _by_model(
        self,
        sentence: str,
        world: WorldState,
        model: Model,
        deadline: Deadline,
        agreed: Callable[[str], bool],
    ) -> Reading | None:
        """A model finds a goal even in gibberish, so one that the words do not back is asked."""
        wanted, forbidden = ask_model(model, sentence, world, self._vocabulary, deadline)
        if not wanted:
            return None
        goal = as_goal(wanted)
        constraints = tuple(Constraint(f"never {fact}", c.negate(fact)) for fact in forbidden)
        if self._settings.ask or forbidden or not self._backs(sentence, wanted, world):
            never = "".join(f", and {constraint.words}" for constraint in constraints)
            question = f"Do you want {describe_goal(goal)}{never}?"
            if not agreed(question):
                raise PlannerError(ErrorCode.NOT_UNDERSTOOD, question, choices=("yes",))
        return Reading(goal, ("A model read the sentence.",), "model", constraints)

    def _backs(self, sentence: str, wanted: list[c.Literal], world: WorldState) -> bool:
        """Whether one plain clause, with one verb, names just the objects of one new fact."""
        clauses = read_clauses(sentence, self._names(world.objects))
        if len(clauses) != 1 or len(wanted) != 1 or not wanted[0].positive:
            return False
        [clause], (name, *keys) = clauses, wanted[0].fact
        named = [key for mention in clause.mentions for key in mention.keys]
        others = [key for key in keys if not self._roles.is_agent(world.by_id[key].object_type)]
        plain = len(clause.words) <= 1 and not (clause.negated or clause.stated)
        directed = len(named) > 1 and clause.mentions[-1].link in ("to", "into", "onto")
        is_new = name in self._roles.fluents and wanted[0].fact not in world.facts
        return plain and directed and is_new and named in (keys, others)

    def _examples(self, world: WorldState) -> Iterator[str]:
        """A fact that is not yet true, for each predicate that an action can change."""
        state = ObservedState(self._folder.model, world)
        for name, parameters in self._folder.model.predicates.items():
            facts = ((name, *binding.values()) for binding in state.bindings(parameters, {}))
            if name in self._roles.fluents:
                yield from itertools.islice((c.show(f) for f in facts if f not in world.facts), 1)

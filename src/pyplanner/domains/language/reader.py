"""One sentence, one state, one goal. Start reading at `SentenceReader.read`."""

from __future__ import annotations

import copy
import dataclasses
import functools
import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pyplanner.core.condition_text import describe_goal
from pyplanner.core.model import Model
from pyplanner.core.reading import PastTask, Reading
from pyplanner.deadline import Deadline
from pyplanner.domains.constraints import Constraint
from pyplanner.domains.folder import DomainFolder
from pyplanner.domains.formulas import as_goal
from pyplanner.domains.language.clauses import read_clauses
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
from pyplanner.language import conversation
from pyplanner.language.settings import LanguageSettings
from pyplanner.language.vocabulary import Exchange
from pyplanner.language.words import YES
from pyplanner.world import WorldObject, WorldState

_MODEL_TIMEOUT_S = 120.0
_QUESTIONS = (ErrorCode.NOT_UNDERSTOOD, ErrorCode.AMBIGUOUS)
_EXAMPLES = 3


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
        return Names(self._folder, WorldState(objects))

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
        answers = [line.strip() for line in answer.splitlines() if line.strip()]
        try:
            if not (self._settings.grammar or sentence.lstrip().startswith("(")):
                message = "The grammar is off, and no model gave a goal. What should I do?"
                raise PlannerError(ErrorCode.NOT_UNDERSTOOD, message)
            return self._by_names(sentence, world, answers, target_object_id)
        except PlannerError as error:
            if error.code not in _QUESTIONS:
                raise
            question = error
        if self._settings.grammar and "(" not in sentence:
            try:
                if reading := self._as_talk(sentence, world, answers, target_object_id, history):
                    return reading
            except PlannerError as error:
                if error.code not in _QUESTIONS:
                    raise
                question = error if question.code is ErrorCode.NOT_UNDERSTOOD else question
        confirmed = [line.strip(".!").lower() in YES for line in answers[-1:]]
        if confirmed == [True] and len(question.choices) == 1:
            answers[-1], confirmed = question.choices[0], [False]
        if confirmed == [False]:  # Another request in its place, under the same constraints.
            kept = self.constraints_in(sentence, world)
            reading = self._by_names(answers[-1], world, [], target_object_id)
            return dataclasses.replace(reading, constraints=kept + reading.constraints)
        if model and question.code is ErrorCode.NOT_UNDERSTOOD:
            deadline = deadline or Deadline(_MODEL_TIMEOUT_S)
            if found := self._by_model(sentence, world, model, deadline, bool(confirmed)):
                return found
        choices = question.choices or itertools.islice(self._examples(world), _EXAMPLES)
        raise PlannerError(question.code, question.message, choices=choices)

    def _as_talk(
        self,
        sentence: str,
        world: WorldState,
        answers: list[str],
        pinned: str,
        history: Sequence[PastTask],
    ) -> Reading | None:
        """The reading of a sentence's plain form, if it has another than itself."""
        tolerant, exchange = self._tolerant(self._names(world.objects)), Exchange(list(answers))
        vocabulary = tolerant.vocabulary
        gist = conversation.gist(sentence, vocabulary)
        if answer := conversation.about_the_past(gist, history, vocabulary):
            return Reading((), source="conversation", answer=answer)
        if vocabulary.patterns.find("^ {again} $", gist):
            last = conversation.last_command(history, gist)
            plain = last.reading.plain or last.sentence
        else:
            plain = tolerant.plain(sentence, lambda _: True, exchange)
        if not plain or not (exchange.notes or split(plain) != split(sentence)):
            return None
        reading = self._by_names(plain, world, exchange.answers, pinned)
        assumptions = (*exchange.notes, *reading.assumptions)
        return dataclasses.replace(reading, assumptions=assumptions, source="tolerant", plain=plain)

    def constraints_in(self, sentence: str, world: WorldState) -> tuple[Constraint, ...]:
        """What a sentence forbids, whatever else it says. Raises a question if that is unclear."""
        if not sentence.strip() or sentence.lstrip().startswith("("):
            return ()
        request, forbidding = self._request(world, []), False
        for clause in read_clauses(sentence, self._names(world.objects)):
            goes_on = forbidding and (clause.joiner in ("or", "nor") or not clause.words)
            if forbidding := clause.negated or goes_on or "alone" in clause.words:
                request.read_clause(clause)
        return tuple(request.constraints)

    def _request(self, world: WorldState, answers: list[str], pinned: str = "") -> RequestReader:
        state = ObservedState(self._folder.model, world)
        meanings = Meanings(self._folder, self._roles, self._names(world.objects), state)
        return RequestReader(meanings, answers, pinned)

    def _by_names(self, text: str, world: WorldState, answers: list[str], pinned: str) -> Reading:
        request = self._request(world, answers, pinned)
        request.read(text)
        if request.replies and request.goal:
            raise PlannerError(
                ErrorCode.AMBIGUOUS, f"{' '.join(request.replies)} What should I do?"
            )
        if request.replies:
            return Reading((), source="grammar", answer=" ".join(request.replies))
        if not request.goal:
            said = "That says only what not to do. " * bool(request.constraints)
            raise PlannerError(ErrorCode.AMBIGUOUS, f"{said}What should I do?")
        goal, assumptions = tuple(dict.fromkeys(request.goal)), tuple(request.assumptions)
        return Reading(goal, assumptions, "grammar", tuple(request.constraints))

    def _by_model(
        self, sentence: str, world: WorldState, model: Model, deadline: Deadline, confirmed: bool
    ) -> Reading | None:
        """A model finds a goal even in gibberish, so one that the words do not back is asked."""
        wanted, forbidden = ask_model(model, sentence, world, self._vocabulary, deadline)
        if not wanted:
            return None
        goal = as_goal(wanted)
        constraints = tuple(Constraint(f"never {fact}", c.negate(fact)) for fact in forbidden)
        if not confirmed and (
            self._settings.ask or forbidden or not self._backs(sentence, wanted, world)
        ):
            never = "".join(f", and {constraint.words}" for constraint in constraints)
            question = f"Do you want {describe_goal(goal)}{never}?"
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

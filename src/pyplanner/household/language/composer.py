"""From a request's clauses to its goal drafts: order, conditions, negation, recipes and needs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.goals import Predicate
from pyplanner.household.language import conditionals, statements
from pyplanner.household.language.accounts import read_frame, set_aside
from pyplanner.household.language.constraints import FACTS, Constraints
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.ellipsis import complete
from pyplanner.household.language.frames import frames_of
from pyplanner.household.language.goal_drafts import GoalDraft
from pyplanner.household.language.recipes import SLOT, RecipeBook
from pyplanner.household.language.syntax import Clause, Mood, Unreadable
from pyplanner.household.language.verbs.attending import is_lamp

_CONDITIONS = ("if", "unless", "when")
_END_POINTS = ("heated", "cooled", "cooked", "clean", "full", "empty", "cook", "heat", "cool")
_MAX_RECIPE_DEPTH = 4


@dataclass
class _Order:
    """The drafts of each clause, in the order in which they are to be carried out."""

    steps: list[list[GoalDraft]] = field(default_factory=list)
    postponed: list[list[GoalDraft]] = field(default_factory=list)
    next_waits: bool = False

    def add(self, clause: Clause, drafts: list[GoalDraft]) -> None:
        fronted = clause.fronted or not self.steps
        if not drafts:
            return
        if clause.link == "before" and fronted:
            self.postponed.append(drafts)
        elif clause.link in ("after", "when", "while") and not fronted:
            self.steps[-1][0].ordered |= clause.link != "while"
            self.steps.insert(-1, drafts)
        else:
            drafts[0].ordered |= self.next_waits or clause.then or clause.link == "before"
            self.next_waits = clause.link in ("after", "when")
            self.steps.append(drafts)
            for later in self.postponed:
                later[0].ordered = True
            self.steps += self.postponed
            self.postponed = []

    def drafts(self) -> list[GoalDraft]:
        return [draft for step in (*self.steps, *self.postponed) for draft in step]


def _is_denial(clause: Clause) -> bool:
    """ "Make sure that no tap is on" is one, though its verb is not negated."""
    subject = clause.complements[:1] if clause.action in ("be", "exist", "leave") else ()
    return clause.negated != any("none" in one.phrase.determiners for one in subject)


ONLY_FORBIDS = "says only what not to do."


class Composer:
    """Reads one request. `parse` turns a recipe's English commands into clauses."""

    def __init__(
        self, talk: Discourse, recipes: RecipeBook, parse: Callable[[str], list[Clause]]
    ) -> None:
        self._talk, self._recipes, self._parse = talk, recipes, parse
        self._depth = 0
        self._witness: list[GoalDraft] = []
        self._idle = ""
        self._constraints = Constraints(talk)
        self._remarks: list[str] = []

    def compose(self, clauses: Sequence[Clause]) -> list[GoalDraft]:
        """Raises `Unreadable` rather than return nothing."""
        talk = self._talk
        talk.speaks_of_light = any(is_lamp(p.phrase) for c in clauses for p in c.complements)
        commands = [
            c for c in clauses if c.mood in (Mood.COMMAND, Mood.WISH) and not self._is_need(c)
        ]
        main = [c for c in commands if c.opens_sentence or c.link not in (*_CONDITIONS, "purpose")]
        if any(not clause.negated for clause in main):
            clauses = [replace(c, mood=Mood.REASON) if self._is_need(c) else c for c in clauses]
        self._check_intentions(main)
        if all(
            c.action == "be" and c.mood is Mood.STATEMENT and c.link not in _CONDITIONS
            for c in clauses
        ):
            statements.remedy(talk, clauses)
            drafts = talk.drafts
        else:
            for clause in clauses:
                if clause.action == "whereabouts" and clause.link not in _CONDITIONS:
                    read_frame(talk, frames_of(clause)[0], statements.whereabouts)
            drafts = self._clauses(clauses)
        if drafts := self._constraints.settle(drafts):
            self._close_accounts()
        if drafts or self._witness:
            return drafts or self._witness
        if self._idle or talk.constraints:
            said = self._idle or f"'{talk.constraints[0].words}' {ONLY_FORBIDS}"
            raise Unreadable(f"{said} What should I do?", settled=True)
        raise Unreadable("That names nothing to do. What should I do?")

    def _check_intentions(self, commands: Sequence[Clause]) -> None:
        """In "I want to slice an apple. Bring me a knife", the slicing may be the speaker's."""
        for clause in commands:
            if clause.intended and any(c.opens_sentence and c is not clause for c in commands):
                reason = f"'{clause.words}' may be what you mean to do yourself."
                raise Unreadable(f"{reason} What should I do?")

    def _close_accounts(self) -> None:
        talk = self._talk
        named = frozenset(name for thing in talk.named for name in thing.types)
        for words in self._remarks:
            set_aside(talk, words, named)
        if talk.steering:
            reason = f"I go to things and rooms, so I cannot '{talk.steering}'."
            talk.dialogue.concede(talk.steering, reason)

    def _is_need(self, clause: Clause) -> bool:
        if clause.action != "recipe":
            return False
        explains = clause.link in ("purpose", "because") and not clause.opens_sentence
        return self._recipes.recipes[clause.recipe].need or explains

    def _clauses(self, clauses: Sequence[Clause]) -> list[GoalDraft]:
        order, rest = _Order(), complete(clauses)
        allowed, verdict, guarded_from = True, None, 0
        while rest:
            clause = rest.pop(0)
            if clause.opens_sentence:
                allowed, guarded_from = True, len(order.steps)
            if clause.otherwise:
                if verdict is None:
                    raise Unreadable("Otherwise than what? What should I do?", settled=True)
                allowed = not verdict
            if clause.link in ("if", "unless") or (
                clause.link == "when" and clause.mood is Mood.STATEMENT
            ):
                governs_next = clause.fronted and bool(rest) and not rest[0].otherwise
                before = order.steps[: len(order.steps) if governs_next else guarded_from]
                holds = self._condition(clause, rest, before)
                skipped = clause.otherwise and not allowed
                verdict = holds or skipped
                if governs_next and rest and not rest[0].opens_sentence:
                    allowed = holds and not skipped
                elif not holds:
                    del order.steps[guarded_from:]
                guarded_from = len(order.steps)
            elif allowed:
                order.add(clause, self._clause(clause))
        return order.drafts()

    def _condition(self, clause: Clause, rest: list[Clause], before: list[list[GoalDraft]]) -> bool:
        """Whether what it governs is to be done. The condition's further parts leave `rest`."""
        talk = self._talk
        earlier = [draft for step in before for draft in step]
        findings = [conditionals.decide(talk, clause, earlier)]
        words, either = clause.words, False
        while (
            rest
            and rest[0].mood is Mood.STATEMENT
            and rest[0].link in ("and", "or")
            and not rest[0].opens_sentence
        ):
            part = rest.pop(0)
            either |= part.link == "or"
            words += f" {part.link} {part.words}"
            findings.append(conditionals.decide(talk, part, earlier))
        true = (any if either else all)(finding.true for finding in findings)
        if clause.link == "when" and not true:
            raise Unreadable(f"I cannot wait until {words}. What should I do now?", settled=True)
        talk.dialogue.note(f"Observed that '{words}' is {'true' if true else 'false'}.")
        if true == (clause.link == "unless"):
            self._idle = f"'{words}' is {'true' if true else 'false'}, so there is nothing to do."
            self._witness += [draft for finding in findings for draft in finding.witness]
        return true != (clause.link == "unless")

    def _clause(self, clause: Clause) -> list[GoalDraft]:
        talk = self._talk
        talk.clause += 1
        start = len(talk.drafts)
        if clause.link == "or" and not clause.negated:
            question = f"That leaves a choice. Should I '{clause.words}', or the other?"
            raise Unreadable(question, settled=True)
        if clause.times > 1 or clause.action == "repeat":
            raise Unreadable(
                "I cannot check repetition. What should be so at the end?", settled=True
            )
        if clause.mood is Mood.REASON:
            self._remarks.append(clause.words)
        elif clause.link == "until":
            self._until(clause)
        elif clause.mood is Mood.STATEMENT:
            self._statement(clause)
        elif clause.action == "recipe":
            return self._recipe(clause)
        elif _is_denial(clause):
            for frame in frames_of(clause):
                self._constraints.negation(frame)
        else:
            try:
                for frame in frames_of(clause):
                    self._constraints.command(frame)
            except Unreadable as error:
                if clause.link != "purpose" or clause.opens_sentence or error.settled:
                    raise
                del talk.drafts[start:]  # It only says why.
                self._remarks.append(clause.words)
        return talk.drafts[start:]

    def _until(self, clause: Clause) -> None:
        """ "Heat it until it is hot" asks for no more than the verb."""
        frame, *more = frames_of(clause)
        said = {clause.action, *frame.results}
        treats = any(d.predicate is not Predicate.IN or d.incidental for d in self._talk.drafts)
        if clause.negated or said.isdisjoint(_END_POINTS) or more or frame.slots or not treats:
            raise Unreadable(f"I cannot wait until {clause.words}. What should I do?", settled=True)

    def _statement(self, clause: Clause) -> None:
        if clause.link in ("before", "after"):
            question = f"I cannot tell when '{clause.words}'. What should I do now?"
            raise Unreadable(question, settled=True)
        for frame in frames_of(clause) if clause.action != "whereabouts" else ():
            if clause.action in FACTS and not clause.negated:
                self._constraints.fact(frame)
            elif clause.link == "while":  # "... while the tap is off"
                frame.clause = replace(clause, lasting=True)
                denial = _is_denial(clause)
                (self._constraints.negation if denial else self._constraints.command)(frame)
            else:
                statements.check(self._talk, frame, self._constraints)

    def _recipe(self, clause: Clause) -> list[GoalDraft]:
        """The first of the recipe's ways whose things the scene has."""
        recipe, talk = self._recipes.recipes[clause.recipe], self._talk
        if clause.negated:
            question = f"'{clause.words}' says what not to do. What should I do?"
            raise Unreadable(question, settled=True)
        if self._depth >= _MAX_RECIPE_DEPTH:
            message = f"{recipe.where}: the recipe {recipe.name!r} is made of itself."
            raise PlannerError(ErrorCode.INVALID_REQUEST, message)
        saved, errors = talk.fork(), []
        self._depth += 1
        try:
            for way in recipe.ways:
                command = way.replace(SLOT, clause.slot)
                try:
                    drafts = self._clauses(self._parse(command))
                except PlannerError as error:
                    if error.code is not ErrorCode.MISSING_OBJECT:
                        raise
                    errors.append(error)
                    talk.adopt(saved)
                    continue
                for draft in drafts if recipe.approximates else ():
                    draft.approximates, draft.incidental = recipe.approximates, False
                if recipe.need and self._depth == 1:
                    assumption = f"Took '{clause.words}' to mean: {command}."
                    talk.dialogue.choose(f"Should I {command}?", {"yes": "yes"}, assumption)
                return drafts
        finally:
            self._depth -= 1
        raise errors[0]

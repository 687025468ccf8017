"""From a request's clauses to its wants: order, conditions, negation, recipes and needs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.goals import Predicate
from pyplanner.household.language import conditionals, prohibitions
from pyplanner.household.language.complements import OPPOSITES
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.ellipsis import complete
from pyplanner.household.language.frames import DIRECTED, MEANS, RESTING, Frame, Mention, frames_of
from pyplanner.household.language.goal_drafts import GoalDraft, anything
from pyplanner.household.language.recipes import SLOT, RecipeBook
from pyplanner.household.language.syntax import Clause, Kind, Mood, Unreadable
from pyplanner.household.language.verbs import MEANINGS
from pyplanner.household.language.verbs.attending import is_lamp

_CONDITIONS = ("if", "unless", "when")
_END_POINTS = ("heated", "cooled", "cooked", "clean", "full", "empty", "cook", "heat", "cool")
_MAX_RECIPE_DEPTH = 4
# What is usually meant by saying only that something is in a state.
_REMEDIES = {
    "dirty": "clean",
    "open": "closed",
    "running": "stopped",
    "empty": "full",
    "cooled": "heated",
}


@dataclass
class _Order:
    """The wants of each clause, in the order in which they are to be carried out."""

    steps: list[list[GoalDraft]] = field(default_factory=list)
    postponed: list[list[GoalDraft]] = field(default_factory=list)
    next_waits: bool = False

    def add(self, clause: Clause, wants: list[GoalDraft]) -> None:
        fronted = clause.fronted or not self.steps
        if not wants:
            return
        if clause.link == "before" and fronted:
            self.postponed.append(wants)
        elif clause.link in ("after", "when", "while") and not fronted:
            self.steps[-1][0].ordered |= clause.link != "while"
            self.steps.insert(-1, wants)
        else:
            wants[0].ordered |= self.next_waits or clause.then or clause.link == "before"
            self.next_waits = clause.link in ("after", "when")
            self.steps.append(wants)
            for later in self.postponed:
                later[0].ordered = True
            self.steps += self.postponed
            self.postponed = []

    def wants(self) -> list[GoalDraft]:
        return [want for step in (*self.steps, *self.postponed) for want in step]


def _deny_of_all(frame: Frame) -> None:
    """ "No cabinet is open" and "do not leave a tap running" speak of every one."""
    for mention in frame.objects:
        phrase = mention.phrase
        if phrase.kind is Kind.THING and not ("definite" in phrase.determiners or phrase.count > 1):
            mention.phrase = replace(phrase, determiners=frozenset({"every"}), count=0)
        elif phrase.kind is Kind.LIQUID:
            mention.phrase = replace(phrase, plural=True)


class Composer:
    """Reads one request. `parse` turns a recipe's English commands into clauses."""

    def __init__(
        self, talk: Discourse, recipes: RecipeBook, parse: Callable[[str], list[Clause]]
    ) -> None:
        self._talk, self._recipes, self._parse = talk, recipes, parse
        self._depth = 0
        self._witness: list[GoalDraft] = []
        self._idle = ""
        self.prohibitions: list[prohibitions.Prohibition] = []

    def compose(self, clauses: Sequence[Clause]) -> list[GoalDraft]:
        """Raises `Unreadable` rather than return nothing."""
        self._talk.speaks_of_light = any(is_lamp(p.phrase) for c in clauses for p in c.pieces)
        commands = [
            c for c in clauses if c.mood in (Mood.COMMAND, Mood.WISH) and not self._is_need(c)
        ]
        main = [c for c in commands if c.opens_sentence or c.link not in (*_CONDITIONS, "purpose")]
        if any(not clause.negated for clause in main):
            clauses = [replace(c, mood=Mood.REASON) if self._is_need(c) else c for c in clauses]
        wants = (
            self._clauses(clauses)
            or self._witness
            or (self._remedy(clauses) if not commands else [])
        )
        if wants:
            return wants
        if self._idle or self.prohibitions:
            said = self._idle or f"'{self.prohibitions[0].words}' says only what not to do."
            raise Unreadable(f"{said} What should I do?", settled=True)
        raise Unreadable("That names nothing to do. What should I do?")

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
        return order.wants()

    def _condition(self, clause: Clause, rest: list[Clause], before: list[list[GoalDraft]]) -> bool:
        """Whether what it governs is to be done. The condition's further parts leave `rest`."""
        talk = self._talk
        earlier = [want for step in before for want in step]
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
            self._witness += [want for finding in findings for want in finding.witness]
        return true != (clause.link == "unless")

    def _clause(self, clause: Clause) -> list[GoalDraft]:
        talk = self._talk
        talk.clause += 1
        start = len(talk.wants)
        if clause.link == "or" and not clause.negated:
            question = f"That leaves a choice. Should I '{clause.words}', or the other?"
            raise Unreadable(question, settled=True)
        if clause.times > 1 or clause.action == "repeat":
            raise Unreadable(
                "I cannot check repetition. What should be so at the end?", settled=True
            )
        if clause.mood is Mood.REASON:
            talk.dialogue.note(f"Left '{clause.words}' out of the goal.")
        elif clause.link == "until":
            self._until(clause)
        elif clause.mood is Mood.STATEMENT:
            self._statement(clause)
        elif clause.negated:
            self._negation(clause)
        elif clause.action == "recipe":
            return self._recipe(clause)
        else:
            try:
                for frame in frames_of(clause):
                    self._command(talk, frame)
            except Unreadable as error:
                if clause.link != "purpose" or clause.opens_sentence or error.settled:
                    raise
                del talk.wants[start:]  # It only says why.
                talk.dialogue.note(f"Left '{clause.words}' out of the goal.")
        return talk.wants[start:]

    def _command(self, talk: Discourse, frame: Frame) -> None:
        unused = frame.claim(("without",), lambda one: bool(one.phrase.types))
        if frame.clause.action == "leave" and "alone" in frame.results:
            frame.results, unused = [], None
            for thing in talk.themes(frame, anything):
                self.prohibitions += prohibitions.hands_off(frame.clause.words, thing)
            return
        for mention in (
            [*unused.mentions, *map(Mention, unused.first.alternatives)] if unused else ()
        ):
            if objects := talk.scene.find(mention):
                thing = talk.scene.of_objects(mention.phrase.words, objects)
                self.prohibitions += prohibitions.hands_off(
                    f"without {mention.phrase.words}", thing
                )
        several = any(
            one.phrase.plural or one.phrase.kind is Kind.EVERYTHING for one in frame.objects
        )
        for slot in frame.slots:
            if (
                slot.negated
                and not slot.relative
                and slot.relation in (*RESTING, *DIRECTED, *MEANS)
            ):
                slot.role = not several  # "heat it, but not in the microwave"
                objects = talk.scene.find(slot.first) if slot.role else []
                thing = talk.scene.of_objects(slot.first.phrase.words, objects)
                self.prohibitions += prohibitions.avoiding(
                    f"not {slot.relation} {thing.words}", thing
                )
        MEANINGS[frame.clause.action](talk, frame)

    def _until(self, clause: Clause) -> None:
        """ "Heat it until it is hot" asks for no more than the verb."""
        said = {clause.action, *frames_of(clause)[0].results}
        if clause.negated or said.isdisjoint(_END_POINTS):
            raise Unreadable(f"I cannot wait until {clause.words}. What should I do?", settled=True)

    def _statement(self, clause: Clause) -> None:
        """ "The mug is in the sink" tells which mug the next sentence is about."""
        for frame in frames_of(clause):
            if clause.link == "while" and frame.results and not clause.negated:
                MEANINGS["be"](self._talk, frame)
            elif clause.link in ("before", "after", "while"):
                question = f"I cannot tell when '{clause.words}'. What should I do now?"
                raise Unreadable(question, settled=True)
            elif all(one.phrase.kind is Kind.THING for one in frame.objects):
                if clause.negated:
                    frame.slots = []
                scratch = self._talk.fork()
                for thing in reversed(scratch.themes(frame, anything)):
                    for state in () if clause.negated else frame.results:
                        self._talk.scene.select(thing, state)
                    self._talk.introduce(thing)

    def _remedy(self, clauses: Sequence[Clause]) -> list[GoalDraft]:
        talk = self._talk
        for clause in clauses:
            for frame in frames_of(clause) if clause.mood is Mood.STATEMENT else ():
                states = [OPPOSITES.get(s, "") if clause.negated else s for s in frame.results]
                if clause.link in _CONDITIONS or len(states) != 1 or states[0] not in _REMEDIES:
                    return []
                remedy = _REMEDIES[states[0]]
                question = f"Should I see to it that it is {remedy}, since {clause.words}?"
                assumption = f"Took '{clause.words}' as a request to have it {remedy}."
                talk.dialogue.choose(question, {"yes": "yes"}, assumption)
                frame.results = [remedy]
                MEANINGS["be"](talk, frame)
        return talk.wants

    def _negation(self, clause: Clause) -> None:
        talk = self._talk
        words = f"without {clause.words}" if clause.link == "without" else clause.words
        if clause.action == "recipe":
            raise Unreadable(f"'{words}' says what not to do. What should I do?", settled=True)
        for frame in frames_of(clause):
            lasting = clause.action in ("leave", "be") and frame.results
            if lasting or clause.action == "be":
                _deny_of_all(frame)
            if lasting and all(state in OPPOSITES for state in frame.results):
                frame.results = [OPPOSITES[state] for state in frame.results]
                MEANINGS["be"](talk, frame)  # "do not leave the tap running"
                continue
            if clause.action == "be" and (place := frame.claim(RESTING)):
                things = talk.themes(frame, anything)  # "the lettuce should not be in the fridge"
                for thing in things:
                    talk.want(
                        Predicate.IN, thing, talk.other(place, anything, things), negated=True
                    )
                continue
            scratch = talk.fork()
            scratch.wants = []
            try:
                self._forbid(scratch, frame, words)
            except PlannerError as error:
                if error.code is not ErrorCode.MISSING_OBJECT or not talk.scene.world.complete:
                    raise
            except Unreadable as error:
                raise Unreadable(error.question, word=error.word, settled=True) from None

    def _forbid(self, scratch: Discourse, frame: Frame, words: str) -> None:
        action = frame.clause.action
        if action in ("use", "touch", "move") and not frame.slots:
            things = scratch.themes(frame, anything)
            found = [
                prohibition
                for thing in things
                for prohibition in prohibitions.hands_off(words, thing)
            ]
        else:
            MEANINGS[action](scratch, frame)
            things = [want.subject for want in scratch.wants if want.subject]
            moves = [want for want in scratch.wants if want.predicate is Predicate.IN]
            done = moves if action in ("put", "move", "carry") else scratch.wants
            made = [prohibitions.against(words, want, scratch.scene.world) for want in done]
            found = [prohibition for prohibition in made if prohibition]
        if not found:
            raise Unreadable(f"I cannot tell what '{words}' rules out.")
        self.prohibitions += found
        for thing in things[:1]:
            self._talk.introduce(thing)

    def _recipe(self, clause: Clause) -> list[GoalDraft]:
        """The first of the recipe's ways whose things the scene has."""
        recipe, talk = self._recipes.recipes[clause.recipe], self._talk
        if self._depth >= _MAX_RECIPE_DEPTH:
            message = f"{recipe.where}: the recipe {recipe.name!r} is made of itself."
            raise PlannerError(ErrorCode.INVALID_REQUEST, message)
        saved, errors = talk.fork(), []
        self._depth += 1
        try:
            for way in recipe.ways:
                command = way.replace(SLOT, clause.slot)
                try:
                    wants = self._clauses(self._parse(command))
                except PlannerError as error:
                    if error.code is not ErrorCode.MISSING_OBJECT:
                        raise
                    errors.append(error)
                    talk.adopt(saved)
                    continue
                for want in wants if recipe.approximates else ():
                    want.approximates, want.incidental = recipe.approximates, False
                if recipe.need and self._depth == 1:
                    assumption = f"Took '{clause.words}' to mean: {command}."
                    talk.dialogue.choose(f"Should I {command}?", {"yes": "yes"}, assumption)
                return wants
        finally:
            self._depth -= 1
        raise errors[0]

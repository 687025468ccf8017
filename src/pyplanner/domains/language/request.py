"""One request, clause by clause: a command, a constraint, or a fact to check."""

from __future__ import annotations

import dataclasses
import itertools
import re
from collections.abc import Iterator, Sequence

from pyplanner import htn
from pyplanner.core.conditions import Condition
from pyplanner.domains.constraints import Constraint
from pyplanner.domains.formulas import as_goal
from pyplanner.domains.language.clauses import EXCEPT, ActionClause, NounPhrase, read_clauses
from pyplanner.domains.language.meaning import Meanings
from pyplanner.domains.language.names import english, is_locative, sense, split, stem, stems
from pyplanner.errors import ErrorCode, PlannerError, suggestion
from pyplanner.htn import conditions as c

_VERBS = ("carrying", "going", "entering", "handling", "alone", "particles")
_CHOICES = 8


class RequestReader:
    """`answers` are used up in turn, by the questions that they fit."""

    def __init__(self, meanings: Meanings, answers: list[str], target_object_id: str = "") -> None:
        self._meanings, self._answers, self._pinned = meanings, answers, target_object_id
        self._names, self._state = meanings.names, meanings.state
        self._last: ActionClause | None = None
        self._theme = NounPhrase("it", (target_object_id,)) if target_object_id else None
        self.goal: list[Condition] = []
        self.constraints: list[Constraint] = []
        self.assumptions: list[str] = []

    def read(self, text: str) -> None:
        """Raises a question at the first thing that it cannot account for."""
        for part, is_formula in _parts(text):
            if is_formula:
                model = self._meanings.folder.model
                self._want(htn.parse_condition(part, model, self._names.types_of, source="task"))
            for clause in () if is_formula else read_clauses(part, self._names):
                self.read_clause(clause)

    def _want(self, formula: htn.Condition, *, together: bool = False) -> None:
        stage = self.goal[-1].stage + (not together) if self.goal else 0
        self.goal += as_goal([formula], stage)

    def read_clause(self, clause: ActionClause) -> None:
        last, joined = self._last, clause.joiner in ("and", "or", "nor", ",")
        if clause.joiner in ("or", "nor"):
            if not (last and last.negated):
                raise _question(f"Which do you want: '{clause.text}', or what comes before it?")
            clause.negated = True
        bare = bool(
            last and clause.mentions and not (clause.words or clause.stated or clause.wished)
        )
        if last and bare and self._may_take_back(clause, last):
            raise _question(f"I cannot tell what '{clause.text}' changes. What should I do?")
        avoided = clause.negated and all(map(self._is_bare_place, clause.mentions))
        elliptical = bare and (joined or clause.later) and not avoided
        if last and elliptical:
            _complete(clause, last)
        if clause.stated and not clause.wished and (clause.said[0],) in english("copulas"):
            raise _question(f"I cannot answer '{clause.text}'. What should I do?")
        if self._is_address(clause):
            return
        self._check_words(clause)
        clause.mentions = _without_exceptions(clause)
        if not self._forbids_use(clause):
            self._apply(clause, self._formulas(clause), together=elliptical and not clause.later)
        self._last = clause

    def _may_take_back(self, clause: ActionClause, last: ActionClause) -> bool:
        """ "Box 1, no box 3" may be a correction, and "all boxes but box 3" an exception."""
        if clause.said[0] != "no":
            return clause.joiner == "but" and any(one.quantity == "all" for one in last.mentions)
        first = clause.mentions[0]
        return not ((first.type or self._is_bare_place(first)) and clause.said[1] == first.words)

    def _is_bare_place(self, mention: NounPhrase) -> bool:
        return not mention.link and not self._names.places.isdisjoint(mention.keys)

    def _is_address(self, clause: ActionClause) -> bool:
        """ "Robot, ...", where there is only one."""
        if clause.words or clause.negated or len(clause.mentions) != 1 or clause.mentions[0].link:
            return False
        robots = [
            k for k, type_ in self._names.types_of.items() if self._meanings.roles.is_agent(type_)
        ]
        return len(robots) == 1 and list(clause.mentions[0].keys) == robots

    def _check_words(self, clause: ActionClause) -> None:
        phrases = self._meanings.folder.section("phrases")
        own = {stem(word) for key in phrases for word in split(str(key))}
        own = own.union(*map(stems, _VERBS))
        links = english("destinations") | english("places") | english("other_links")
        for word in sorted(clause.words, key=lambda word: (word,) in links):
            if (
                stem(word) not in own
                and sense(word) not in self._names.known | self._names.optional
            ):
                names = (*self._names.types_of, *self._names.verbs)
                hint = suggestion(word, names) or " What should I do?"
                raise _question(f"I could not read '{word}' in '{clause.text}'.{hint}")

    def _forbids_use(self, clause: ActionClause) -> bool:
        """ "Do not touch box 2", "leave box 2 alone", "never recharge"."""
        verbs = {stem(word) for word in clause.words}
        alone = verbs == {stem("leave"), *stems("alone")} and not clause.negated
        bare = bool(clause.mentions) and not any(mention.link for mention in clause.mentions)
        forbids = clause.negated and not clause.stated and (verbs or not clause.wished)
        if bare and (alone or (forbids and verbs <= stems("handling"))):
            keys = (key for one in clause.mentions for key in self._referred(one).keys)
            self.constraints.append(Constraint(clause.text, objects=frozenset(keys)))
            return True
        actions = self._meanings.named_by(clause, list(self._meanings.folder.model.actions))
        if forbids and actions and not clause.mentions:
            self.constraints.append(Constraint(clause.text, actions=frozenset(actions)))
            return True
        return False

    def _formulas(self, clause: ActionClause) -> list[htn.Condition]:
        """Its meaning; for a robot that is sent to several places, one for each in turn."""
        clause.mentions = list(map(self._referred, clause.mentions))
        for mentions in self._attachments(clause):
            variant = dataclasses.replace(clause, mentions=mentions)
            loose = [
                dataclasses.replace(m, quantity="any") if m.quantity == "the" else m
                for m in mentions
            ]
            if not self._meanings.of(dataclasses.replace(clause, mentions=loose)):
                continue
            variant.mentions = [self._settled(mention, clause) for mention in mentions]
            self._theme = next((one for one in variant.mentions if not one.link), self._theme)
            return [self._only(one, clause) for one in self._each_place(variant)]
        raise _question(f"I could not turn '{clause.text}' into a goal. What should be true?")

    def _each_place(self, clause: ActionClause) -> Iterator[ActionClause]:
        *themes, place = clause.mentions or [NounPhrase("")]
        single = [
            dataclasses.replace(place, keys=(k,), quantity="these", type="") for k in place.keys
        ]
        if single[1:] and place.quantity != "any" and not clause.negated:
            first = self._meanings.of(dataclasses.replace(clause, mentions=[*themes, single[0]]))
            said = htn.write_condition(first[0]) if first else ""
            going = {stem(word) for word in clause.words} & (stems("going") | stems("entering"))
            if (
                going
                and not themes
                and any(f"({p} " in said for p in self._meanings.roles.positions)
            ):
                yield from (dataclasses.replace(clause, mentions=[one]) for one in single)
                return
        yield clause

    def _only(self, clause: ActionClause, whole: ActionClause) -> htn.Condition:
        readings = {htn.write_condition(one): one for one in self._meanings.of(clause)}
        if not readings:
            raise _question(f"I could not turn '{whole.text}' into a goal. What should be true?")
        return readings[self._choose(f"What do you mean by '{whole.text}'?", list(readings))]

    def _attachments(self, clause: ActionClause) -> Iterator[list[NounPhrase]]:
        """The mentions as they are, and then with "in the lab" taken to pick out the one before."""
        mentions = clause.mentions
        for links in (
            (),
            ("from", "out of"),
            ("from", "out of", *map(" ".join, english("places"))),
        ):
            at = next((i for i, one in enumerate(mentions) if i and one.link in links), None)
            if at is not None:
                yield [
                    *mentions[: at - 1],
                    self._narrowed(*mentions[at - 1 : at + 1]),
                    *mentions[at + 1 :],
                ]
            elif not links and not any(one.link in ("from", "out of") for one in mentions):
                yield mentions
        sets_down = {"down", "drop"} & {*map(sense, clause.words)} and not clause.negated
        if sets_down and len(mentions) == 1:
            yield from ([*mentions, here] for here in self._setting_down(mentions[0]))

    def _setting_down(self, thing: NounPhrase) -> Iterator[NounPhrase]:
        """Where the robot is, if the thing is nowhere else and the request has not moved it."""
        roles = self._meanings.roles
        facts = [fact for fact in self._state.facts if fact[1:] and is_locative(fact[0], roles)]
        here = {fact[-1] for fact in facts if self._meanings.is_position(fact)}
        if len(here) == 1 and not (self.goal or any(fact[1] in thing.keys for fact in facts)):
            yield NounPhrase("here", (*here,), link="at")

    def _narrowed(self, thing: NounPhrase, place: NounPhrase) -> NounPhrase:
        fluents = self._meanings.roles.fluents
        pairs = {
            pair for f in self._state.facts if f[0] in fluents for pair in itertools.pairwise(f[1:])
        }
        there = tuple(key for key in thing.keys if any((key, p) in pairs for p in place.keys))
        if not there or (thing.quantity == "these" and there != thing.keys):
            message = f"I do not see {thing.words} in {place.words}. What should I do?"
            raise PlannerError(ErrorCode.AMBIGUOUS, message)
        wanted = (tuple(re.findall(r"[^ ()]+", one.value)) for one in self.goal)
        changed = {key for fact in wanted if not self._meanings.is_position(fact) for key in fact}
        if thing.quantity != "these" and changed & {*there, *place.keys}:
            message = f"What is in {place.words} may change before then. Which do you mean?"
            raise PlannerError(ErrorCode.AMBIGUOUS, message)
        return dataclasses.replace(thing, keys=there, type="")

    def _referred(self, mention: NounPhrase) -> NounPhrase:
        if mention.keys:
            return mention
        if mention.type:
            message = f"The task needs a {mention.type}, and there is none."
            raise PlannerError(ErrorCode.MISSING_OBJECT, message)
        if self._theme is None or self._theme.quantity == "any":
            raise PlannerError(ErrorCode.AMBIGUOUS, f"What do you mean by '{mention.words}'?")
        return dataclasses.replace(self._theme, link=mention.link)

    def _settled(self, mention: NounPhrase, clause: ActionClause) -> NounPhrase:
        """ "The box" is the only one, the one pointed at or last named, or the one asked for."""
        if mention.quantity != "the" or (clause.negated and mention.keys[1:]):
            return mention
        recent = (self._pinned, *(self._theme.keys if self._theme else ()))
        known = list(dict.fromkeys(key for key in recent if key in mention.keys))
        question = f"Which do you mean by '{mention.words}'?"
        key = known[0] if len(known) == 1 else self._choose(question, mention.keys)
        return dataclasses.replace(mention, keys=(key,), quantity="these", type="")

    def _choose(self, question: str, options: Sequence[str]) -> str:
        if len(options) == 1:
            return options[0]
        for answer in self._answers[:1]:
            said = tuple(word for word in split(answer) if (word,) not in english("the"))
            named = [one for one in options if split(one) == said]
            if not named and answer.isdecimal() and 0 < int(answer[:9]) <= len(options):
                named = [options[int(answer) - 1]]
            if named:
                del self._answers[0]
                return named[0]
        raise PlannerError(ErrorCode.AMBIGUOUS, question, choices=options[:_CHOICES])

    def _apply(
        self, clause: ActionClause, formulas: list[htn.Condition], *, together: bool
    ) -> None:
        for formula in map(c.negate, formulas) if clause.negated else formulas:
            holds = self._state.shows(formula)
            if clause.stated and not clause.wished:
                if not holds:
                    message = f"I do not observe that {clause.text}. Do you want it to be so?"
                    choices = [htn.write_condition(formula)] * (not self.goal)
                    raise PlannerError(ErrorCode.AMBIGUOUS, message, choices=choices)
                self.assumptions.append(f"Set aside '{clause.text}', which is observed to be so.")
                continue
            if clause.negated and (holds or not clause.wished):
                self.constraints.append(Constraint(clause.text, formula))
            if not clause.negated or (clause.wished and (clause.stated or not holds)):
                self._want(formula, together=together and len(formulas) == 1)


def _complete(clause: ActionClause, last: ActionClause) -> None:
    """ "Take box 1 to the dock and box 2 to the lab", "... and then box 2"."""
    clause.words, clause.stated, clause.wished = last.words, last.stated, last.wished
    if not (clause.negated or clause.mentions[1:] or clause.mentions[0].link):
        clause.mentions += [one for one in last.mentions[1:][-1:] if one.link]
    clause.negated |= last.negated


def _without_exceptions(clause: ActionClause) -> list[NounPhrase]:
    """ "All the boxes except box 2" are the others."""
    kept = [one for one in clause.mentions if one.link != EXCEPT]
    for excepted in (one for one in clause.mentions if one.link == EXCEPT):
        keys = set(excepted.keys)
        wholes = [one for one in kept if one.quantity in ("all", "any") and keys < set(one.keys)]
        if len(wholes) != 1 or not keys:
            raise _question(f"I cannot tell what is left out in '{clause.text}'. What should I do?")
        rest = tuple(key for key in wholes[0].keys if key not in keys)
        kept[kept.index(wholes[0])] = dataclasses.replace(wholes[0], keys=rest, type="")
    return kept


def _question(message: str) -> PlannerError:
    return PlannerError(ErrorCode.NOT_UNDERSTOOD, message)


def _parts(text: str) -> Iterator[tuple[str, bool]]:
    """The stretches of a text, and whether each is in brackets."""
    depth = start = 0
    for at, char in enumerate(text):
        if char == "(" and not depth:
            yield text[start:at], False
            start = at
        depth += {"(": 1, ")": -1}.get(char, 0) if depth or char == "(" else 0
        if char == ")" and not depth and text[start] == "(":
            yield text[start : at + 1], True
            start = at + 1
    yield text[start:], bool(depth)

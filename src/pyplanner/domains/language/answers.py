"""Answers to questions in a user's domain, from its observed facts alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from pyplanner import htn
from pyplanner.domains.language.clauses import read_clauses
from pyplanner.domains.language.meaning import Meanings
from pyplanner.domains.language.names import is_locative, split
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn import Fact
from pyplanner.htn import conditions as c
from pyplanner.language.patterns import Patterns, spoken
from pyplanner.world import WorldObject, WorldState

_UNKNOWN = " Some facts are unknown."


@dataclass
class Answerer:
    """Answers one question. `named` puts a name in place of a description."""

    world: WorldState
    meanings: Meanings
    patterns: Patterns
    named: Callable[[str], str]
    _spoken_of: list[str] = field(default_factory=list, init=False)

    @property
    def about(self) -> list[WorldObject]:
        return [self.world.by_id[key] for key in self._spoken_of]

    def answer(self, question: str) -> str:
        """Nothing, if it is no question that is known."""
        kinds: dict[str, Callable[..., str]] = {
            "{ask_abilities}": self._abilities,
            "what (are you (holding|carrying)|do you have|have you got)": self._load,
            "are you (holding|carrying) (anything|something)": self._load,
            "where {be} <_ *>": self._place,
            "((tell me about|describe|what is the (state|status) of) <_ *>)": self._facts_of,
            "(what [else] {be}|is [there] anything) [there] (in|on|at) <_ *>": self._contents,
            "{be} <{thing}> (empty|free|clear)": self._whether_empty,
            "(how many|which|what) [of the] <{name}> [{be}] [there] <*>": self._which,
            "<{be}> (there [a|an|any|some]|any [of the]|a|an) <{name}> <*>": self._some,
            "<({be}|does|do|has|have)> <{thing}|you|the robot> <_ *>": self._whether,
        }
        for pattern, answer in kinds.items():
            found = self.patterns.find(f"^ {pattern} $", question)
            if found and (text := answer(*found.groups())):
                return text
        return ""

    def _abilities(self) -> str:
        folder = self.meanings.folder
        phrases = "".join(f", '{phrase}'" for phrase in folder.section("phrases"))
        return (
            f"My actions are {', '.join(folder.model.actions)}. Ask for what they achieve in words"
            f"{phrases} or as a formula, or ask what I have observed."
        )

    def _load(self) -> str:
        robots, roles = self._keys("you "), self.meanings.roles
        facts = [f for f in self._about(robots) if f[0] not in roles.positions]
        self._spoken_of = [key for fact in facts for key in fact[1:] if key not in robots]
        return self._observed(facts, "Nothing is observed to be with the robot.")

    def _place(self, phrase: str) -> str:
        self._spoken_of = keys = self._keys(phrase)
        facts = [fact for fact in self._about(keys) if fact[2:]]
        own = [f for f in facts if f[1] in keys and is_locative(f[0], self.meanings.roles)]
        placed = {fact[1] for fact in own}
        others = [fact for fact in facts if placed.isdisjoint(fact[1:])]
        nothing = f"Nothing that is observed says where {spoken(phrase)} is."
        return self._observed(own + others, nothing)

    def _facts_of(self, phrase: str) -> str:
        self._spoken_of = keys = self._keys(phrase)
        facts = [f for f in sorted(self.meanings.state.facts) if not set(keys).isdisjoint(f[1:])]
        return self._observed(facts, f"No fact about {spoken(phrase)} is observed.")

    def _contents(self, phrase: str) -> str:
        places = self._keys(phrase)
        facts = [
            fact
            for fact in self._about(places)
            if fact[2:] and fact[-1] in places and is_locative(fact[0], self.meanings.roles)
        ]
        robots = self._keys("you ")
        self._spoken_of = [fact[1] for fact in facts if fact[1] not in robots]
        return self._observed(facts, f"Nothing is observed at {spoken(phrase)}.")

    def _whether_empty(self, phrase: str) -> str:
        """Of a place, where the domain has no such word of its own."""
        if own := self._whether("is ", phrase, "empty "):
            return own
        text = self._contents(phrase)
        return f"{'No. ' if self._spoken_of else '' if self._has_unknowns else 'Yes. '}{text}"

    def _which(self, name: str, said: str) -> str:
        keys = self._keys(name)
        verdicts = {key: self._holds(f"{key} is {spoken(said)}") if said else True for key in keys}
        if said and not any(self._formula(f"{key} is {spoken(said)}") for key in keys):
            return ""
        self._spoken_of = [key for key, verdict in verdicts.items() if verdict]
        unknown = [key for key, verdict in verdicts.items() if verdict is None]
        doubt = f" It is not observed of {', '.join(unknown)}." if unknown else ""
        listed = f": {', '.join(self._spoken_of)}" * bool(self._spoken_of)
        return f"{len(self._spoken_of) or 'None'}{listed}.{doubt}"

    def _some(self, _: str, name: str, said: str) -> str:
        text = self._which(name, said)
        return f"Yes, {text}" if self._spoken_of else "No." if text == "None." else text

    def _whether(self, verb: str, phrase: str, said: str) -> str:
        self._spoken_of = keys = self._keys(phrase)
        is_all = self.patterns.find("(all|every|each|both|and|^ are)", verb + phrase)
        formulas = [self._formula(f"{key} is {spoken(said)}") for key in keys]
        if not all(formulas) or (keys[1:] and not is_all):
            return ""
        formula = c.And(tuple(filter(None, formulas))) if keys[1:] else formulas[0]
        assert formula is not None
        for verdict, shown in (("Yes", formula), ("No", c.negate(formula))):
            if self.meanings.state.shows(shown):
                witnesses = map(str, self.meanings.state.witnesses(shown))
                return f"{verdict}: {' and '.join(witnesses) or htn.write_condition(shown)}."
        return "That has not been observed."

    def _holds(self, statement: str) -> bool | None:
        formula, state = self._formula(statement), self.meanings.state
        if formula is None or state.shows(c.negate(formula)):
            return False
        return state.shows(formula) or None

    def _formula(self, statement: str) -> htn.Condition | None:
        """What a statement says, if all its words are the domain's and it has one meaning."""
        names = self.meanings.names
        clauses = read_clauses(statement, names)
        if len(clauses) != 1 or not all(one.keys for one in clauses[0].mentions):
            return None
        found = self.meanings.of(clauses[0])
        if len(found) != 1:
            return None
        return c.negate(found[0]) if clauses[0].negated else found[0]

    def _keys(self, phrase: str) -> list[str]:
        names, roles = self.meanings.names, self.meanings.roles
        if split(phrase) == ("you",):
            return [key for key, type_ in names.types_of.items() if roles.is_agent(type_)]
        for wording in (str, self.named):
            clauses = read_clauses(spoken(wording(phrase)), names)
            mentions = [one for clause in clauses for one in clause.mentions]
            plain = not any(clause.words or clause.negated for clause in clauses)
            if mentions and plain and all(one.keys and not one.link for one in mentions):
                return [key for one in mentions for key in one.keys]
        question = f"I cannot tell what '{spoken(phrase)}' is. What else is it called?"
        raise PlannerError(ErrorCode.NOT_UNDERSTOOD, question)

    def _about(self, keys: Sequence[str]) -> list[Fact]:
        fluents, facts = self.meanings.roles.fluents, sorted(self.meanings.state.facts)
        return [f for f in facts if f[0] in fluents and not set(keys).isdisjoint(f[1:])]

    @property
    def _has_unknowns(self) -> bool:
        return bool(self.world.unknown)

    def _observed(self, facts: Iterable[Fact], nothing: str) -> str:
        seen = " and ".join(map(c.show, facts))
        return (f"Observed that {seen}." if seen else nothing) + _UNKNOWN * self._has_unknowns

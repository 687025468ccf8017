"""The formula for one clause. Every word and every mention has to have its part in it."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pyplanner import htn
from pyplanner.domains.folder import DomainFolder
from pyplanner.domains.language.clauses import ActionClause, NounPhrase, read_clauses
from pyplanner.domains.language.names import Names, english, is_locative, sense, split, stem, stems
from pyplanner.domains.observed import ObservedState
from pyplanner.domains.roles import Postcondition, Roles
from pyplanner.htn import Literal
from pyplanner.htn import conditions as c

VARIABLE = re.compile(r"\?[\w-]+")


@dataclass(frozen=True)
class Meanings:
    """Formulas are text until they are whole. In them, ?0 stands for the first mention."""

    folder: DomainFolder
    roles: Roles
    names: Names
    state: ObservedState

    def of(self, clause: ActionClause) -> list[htn.Condition]:
        """The readings of the first kind that has any. More than one is a doubt."""
        directed = any((one.link,) in english("destinations") for one in clause.mentions)
        named = (self._predicates, self._actions)
        for kind in (
            self._phrases,
            *((self._places, *named) if directed else (*named, self._places)),
        ):
            formulas = (self._closed(body, clause) for body in kind(clause))
            if found := list(dict.fromkeys(filter(None, formulas))):
                return found
        return []

    def named_by(self, clause: ActionClause, names: Sequence[str]) -> list[str]:
        """Those of `names` whose words are the clause's."""
        said = {sense(word) for word in clause.words}
        links = {sense(word) for mention in clause.mentions for word in mention.link.split()}
        particles = stems("particles")

        def fits(form: Sequence[str]) -> bool:
            needed = set(form) - self.names.optional - particles
            clash = said & particles and particles.intersection(form) - said
            whole = said - particles <= set(form) and needed <= said | links
            return bool(said and needed and whole and not clash)

        return [name for name in names if any(map(fits, self.names.verbs[name]))]

    def is_position(self, fact: htn.Fact) -> bool:
        """Whether it says where a robot is."""
        movers = (self.names.types_of[key] for key in fact[1:-1])
        return fact[0] in self.roles.positions and all(map(self.roles.is_agent, movers))

    def _phrases(self, clause: ActionClause) -> Iterator[str]:
        for key, formula in self.folder.section("phrases").items():
            for phrase in read_clauses(str(key), self.names)[:1]:
                same = list(map(stem, phrase.words)) == list(map(stem, clause.words))
                if same and (slots := _slots(phrase.mentions, clause.mentions)) is not None:
                    yield VARIABLE.sub(lambda v: slots.get(v[0].lower(), v[0]), str(formula))

    def _predicates(self, clause: ActionClause) -> Iterator[str]:
        for name in self.named_by(clause, list(self.folder.model.predicates)):
            yield from self._stating(name, clause.mentions)

    def _actions(self, clause: ActionClause) -> Iterator[str]:
        """To ask for an action or a task is to ask for what it does to the things named."""
        for name in self.named_by(clause, list(self.folder.model.signatures)):
            postconditions = self.roles.postconditions(name)
            wanted = [post for post in postconditions if post.literal.positive] or postconditions
            bodies = [b for one in wanted for b in self._applied(one, clause.mentions)]
            if name in self.folder.model.tasks:
                # Getting there is a task's means, unless it does nothing else.
                ends = [b for b in bodies if self.roles.positions.isdisjoint(re.split(r"[ ()]", b))]
                yield from ends or bodies
            elif bodies:
                yield f"(and {' '.join(bodies)})"

    def _places(self, clause: ActionClause) -> Iterator[str]:
        """ "Take X to Y" and "go to Y", with whichever predicate says where such a thing is."""
        verbs = {stem(word) for word in clause.words} - stems("particles")
        *themes, place = clause.mentions or [NounPhrase("")]
        enters = bool(verbs) and verbs <= stems("entering")
        passing = clause.negated and place.link in ("through", "via")
        links = english("destinations") | english("places")
        if len(verbs) > 1 or len(themes) > 1 or any(theme.link for theme in themes):
            return
        if not place.keys or not (
            split(place.link) in links or passing or (enters and not place.link)
        ):
            return
        by_itself = all(self._is_robot(theme) for theme in themes)
        if by_itself and (
            enters or verbs <= stems("going") or (themes and verbs <= stems("carrying"))
        ):
            for name in sorted(self.roles.positions):
                yield from self._moving(name, clause.mentions)
        elif themes and verbs <= stems("carrying"):
            fitting = {
                name: bodies
                for name in sorted(self.roles.fluents)
                if len(self.folder.model.predicates[name]) == 2
                and is_locative(name, self.roles)
                and (bodies := list(self._stating(name, clause.mentions, in_order=True)))
            }
            link = {"into": "in", "onto": "on", "to": "at"}.get(place.link, place.link[:2])
            for name in [name for name in fitting if link in split(name)] or fitting:
                forbids = clause.negated and verbs and not verbs <= stems("setting_down")
                on_the_way = list(self._in_transit(name)) if forbids else []
                for body in fitting[name]:
                    yield f"(or {body} {' '.join(on_the_way)})" if on_the_way else body

    def _in_transit(self, location: str) -> Iterator[str]:
        """The ways for the first mention to be with a robot that is at the second."""
        model = self.folder.model
        for post in self.roles.carried(location):
            others = {v: t for v, t in post.types if v in post.literal.fact}
            load = str(post.literal).replace("?thing", "?0")
            for name, agent in itertools.product(
                self.roles.positions, self.roles.agent_types or [""]
            ):
                robot = next((v for v, t in others.items() if self.roles.is_agent(t)), "?carrier")
                named = len(model.predicates[name]) > 1
                typed = {robot: agent} | others if named else others
                both = f"(and {load} ({name} {robot * named} ?1))"
                variables = " ".join(f"{variable} - {type_}" for variable, type_ in typed.items())
                yield f"(exists ({variables}) {both})" if typed else both

    def _moving(self, predicate: str, mentions: Sequence[NounPhrase]) -> Iterator[str]:
        """The predicate may say where other things are too, but this is said of a robot."""
        *movers, _ = self.folder.model.predicates[predicate]
        for agent in sorted(self.roles.agent_types) if movers else ("",):
            yield from self._stating(predicate, mentions, narrowed={m.name: agent for m in movers})

    def _is_robot(self, mention: NounPhrase) -> bool:
        types = [self.names.types_of.get(key, "") for key in mention.keys]
        return bool(types) and all(map(self.roles.is_agent, types))

    def _stating(
        self,
        predicate: str,
        mentions: Sequence[NounPhrase],
        *,
        in_order: bool = False,
        narrowed: Mapping[str, str] = {},
    ) -> Iterator[str]:
        """`narrowed` gives some of the predicate's parameters another type."""
        parameters = self.folder.model.predicates[predicate]
        types = tuple((p.name, narrowed.get(p.name, p.type)) for p in parameters)
        post = Postcondition(Literal((predicate, *(name for name, _ in types))), types)
        return self._applied(post, mentions, in_order=in_order)

    def _applied(
        self, post: Postcondition, mentions: Sequence[NounPhrase], *, in_order: bool = False
    ) -> Iterator[str]:
        """The literal about all the mentions. Those with no preposition take the earlier places."""
        types = dict(post.types)
        variables = list(dict.fromkeys(filter(c.is_variable, post.literal.fact)))
        order = sorted(range(len(mentions)), key=lambda index: bool(mentions[index].link))
        choose = itertools.combinations if in_order else itertools.permutations
        for chosen in choose(variables, len(mentions)):
            binding = dict(zip(chosen, order, strict=True))
            if all(self._fits(mentions[index], types[name]) for name, index in binding.items()):
                terms = {name: f"?{index}" for name, index in binding.items()}
                unsaid = {name: types[name] for name in variables if name not in binding}
                yield from self._completed(post.literal, terms, unsaid)
                return

    def _completed(
        self, literal: Literal, terms: dict[str, str], unsaid: Mapping[str, str]
    ) -> Iterator[str]:
        """What goes unsaid is the only object of its type, or any robot, or else has to be said."""
        free = []
        for name, type_ in unsaid.items():
            members = self.names.members(type_)
            terms[name] = members[0] if len(members) == 1 else name
            if len(members) != 1:
                if not (self.roles.is_agent(type_) or self._is_part(literal, name)):
                    return
                free.append(f"{name} - {type_}")
        body = str(Literal(c.substitute(literal.fact, terms), literal.positive))
        yield f"(exists ({' '.join(free)}) {body})" if free else body

    def _is_part(self, literal: Literal, variable: str) -> bool:
        """Whether an argument is a means, such as which gripper, and not where something is."""
        where = not stems("locatives").isdisjoint(map(stem, split(literal.fact[0])))
        return len(literal.fact) > 2 and literal.fact[1] != variable and not where

    def _fits(self, mention: NounPhrase, type_: str) -> bool:
        if mention.type:
            return self.folder.model.is_a(mention.type, type_)
        return all(self.state.has_type(key, type_) for key in mention.keys)

    def _closed(self, body: str, clause: ActionClause) -> htn.Condition | None:
        """Put the objects in. What is forbidden of several is forbidden of each."""
        mentions = sorted(enumerate(clause.mentions), key=lambda pair: pair[1].quantity != "any")
        for index, mention in mentions:
            slot = re.compile(rf"\?{index}\b")
            some = mention.quantity == "any" or clause.negated
            if mention.type and mention.quantity != "these":
                name = f"?{mention.type}{index or ''}"
                inner = slot.sub(name, body)
                body = f"({'exists' if some else 'forall'} ({name} - {mention.type}) {inner})"
            elif slot.search(body):
                parts = " ".join(slot.sub(key, body) for key in mention.keys)
                body = f"({'or' if some else 'and'} {parts})" if mention.keys[1:] else parts
        try:
            return htn.parse_condition(body, self.folder.model, self.names.types_of)
        except htn.ReadError:  # A phrase's variable was given an object of another type.
            return None


def _slots(pattern: Sequence[NounPhrase], mentions: Sequence[NounPhrase]) -> dict[str, str] | None:
    """Which mention each of a phrase's variables stands for, if the two agree otherwise."""
    if [one.link for one in pattern] != [one.link for one in mentions]:
        return None
    slots = {}
    for index, (own, said) in enumerate(zip(pattern, mentions, strict=True)):
        if own.words.startswith("?"):
            slots[own.words] = f"?{index}"
        elif own.keys != said.keys:
            return None
    return slots

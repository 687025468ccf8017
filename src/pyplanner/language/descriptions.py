"""Finding the things that a command describes, and putting their names in their place."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.language import encoder
from pyplanner.language.matching import FLOOR, Fit, Matcher, is_sure
from pyplanner.language.patterns import spoken
from pyplanner.language.vocabulary import Exchange, Vocabulary
from pyplanner.language.words import split

_ABSENT = 0.08  # People mostly speak of what is there.
_SAME_HEAD = 0.08
_MISFIT = 0.15
_PER_PHRASE = 0.03  # A description takes in the next phrase only if that makes it fit better.
_CORROBORATED = 0.4
_TELLING = 0.65  # Several words that fit this well make up for an unknown noun.
_CHOICES = 3
_MAX_PIECES = 12


@dataclass(frozen=True)
class _Phrase:
    """A noun phrase. `lead` is its determiner, number and states, which are the grammar's."""

    joint: str
    lead: str
    body: str
    fits: tuple[Fit, ...] = ()


@dataclass
class Describer:
    """Names what one request describes. `is_present` says whether a name's thing may be here."""

    vocabulary: Vocabulary
    matcher: Matcher
    is_present: Callable[[str], bool]
    exchange: Exchange

    def named(self, command: str) -> str:
        """The command with a name for each description. Raises a question about a doubtful one."""
        patterns = self.vocabulary.patterns
        found = patterns.find("^ <{verb} [{particle}]> <[{preposition}|for|of]>", command)
        if not found:
            return command
        verb, rest = found[1], command[found.end() :]
        cuts = [cut.span(1) for cut in patterns.compile("<{phrase_joint}>").finditer(rest)]
        starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(rest)]
        joints = [found[2], *(rest[start:end] for start, end in cuts)]
        pieces = [(j, rest[a:b]) for j, a, b in zip(joints, starts, ends, strict=True)]
        if len(pieces) > _MAX_PIECES or not any(self._describes(text) for _, text in pieces):
            return command
        best = max(self._readings(verb, pieces), key=lambda one: self._merit(verb, one))
        return verb + "".join(phrase.joint + self._name(phrase) for phrase in best)

    def _describes(self, text: str) -> bool:
        """Whether a phrase may be a description. What cannot be seen in a thing is none."""
        find = self.vocabulary.patterns.find
        if not text or find(
            "(^ -ing {object} | {unobservable} | ^ {quantifier} | ^ {pronoun} {after_object})", text
        ):
            return False
        if find("{listing}", text):
            return False
        unknown = any(not self.vocabulary.knows(word) for word in text.split() if word[0] != "@")
        return bool(find("{descriptive}", text)) or (unknown and not find("^ {thing} _+ $", text))

    def _readings(self, verb: str, pieces: list[tuple[str, str]]) -> Iterator[list[_Phrase]]:
        """Each way to group the pieces: a description may take in the pieces after it."""
        if not pieces:
            yield []
            return
        joint, text = pieces[0]
        find = self.vocabulary.patterns.find
        described = self._describes(text)
        for taken in range(1, len(pieces) + 1 if described and find("{open_ended}", text) else 2):
            if taken > 1 and find("{beyond_description}", "".join(pieces[taken - 1])):
                return
            whole = text + "".join(j + t for j, t in pieces[1:taken])
            phrase = self._phrase(verb, joint, whole) if described else _Phrase(joint, "", whole)
            for rest in self._readings(verb, pieces[taken:]):
                yield [phrase, *rest]

    def _merit(self, verb: str, phrases: list[_Phrase]) -> float:
        find = self.vocabulary.patterns.find
        placed = any(find("{destination} $", phrase.joint) for phrase in phrases)
        lost = float(bool(find("^ !{carrying} {placing} $", verb)) and not placed)
        stray = sum(  # What follows a description is a thing of its own, or else a part of it.
            bool(before.fits and after.body and not after.fits)
            and not find("^ ({pronoun}|{thing}) $", after.body)
            and not find("(before|but|except|unless|if|not|without|until|while)", after.joint)
            for before, after in itertools.pairwise(phrases)
        )
        lost += stray / 2
        scores = [phrase.fits[0].score for phrase in phrases if phrase.fits]
        cut_short = any(p.fits and find("{dangling} $", p.body) for p in phrases[:-1]) or bool(
            phrases[1:]
            and phrases[-2].fits
            and not phrases[-1].body
            and find("^ on $", phrases[-1].joint)
            and not find("^ {switch_verb}", verb)
        )
        return sum(scores) / max(1, len(scores)) + _PER_PHRASE * len(phrases) - lost - cut_short / 2

    def _phrase(self, verb: str, joint: str, text: str) -> _Phrase:
        find, traits = self.vocabulary.patterns.find, self.vocabulary.traits
        parts = find("^ <{lead}> <_ (_|,)+ | _> $", text)
        model = encoder.load()
        if not parts:
            return _Phrase(joint, "", text)
        if model is None:
            if find("{descriptive}", text) and not find("^ {modifiers} {name} $", text):
                question = (
                    f"What is '{spoken(text)}' called? Descriptions need the sentence encoder."
                )
                return self._asked(joint, parts[1], f"{question} {encoder.remedy()}", ())
            return _Phrase(joint, "", text)
        lead, body = parts[1], parts[2]
        ruled_out = find("(that|which) is not [{determiner}] <{name}>", body)
        said = body.replace(ruled_out[0], "") if ruled_out else body
        head = self._head(said)
        needs = (
            {"holder"} if find("^ {placing}", verb) and find("{destination} $", joint) else set()
        )
        if not joint:
            needs = {trait for trait in ("portable", "switch", "door") if self._needs(verb, trait)}
        fits = [
            fit
            for fit in self.ranked(said, model)
            if needs <= traits(fit.name) or not traits(fit.name)
            if not (ruled_out and spoken(ruled_out[1]) == fit.name)
        ]
        if not fits or (
            self._is_typed(head) and not self._corroborated(fits[0].name, said, head, model)
        ):
            return _Phrase(joint, "", text)
        return _Phrase(joint, lead, body, tuple(fits))

    def ranked(self, body: str, model: encoder.Encoder) -> list[Fit]:
        """The matcher's scores for a description, with what its form and the scene add to them."""
        find, kinds = self.vocabulary.patterns.find, self._kinds(self._head(body))
        holds = bool(find("{as_holder} $", body)) - bool(find("{as_tool} $", body))
        # "The thing that charges my phone" is not the phone.
        others = self.vocabulary.patterns.compile(
            "(the|my|our|your|a|{relative} _) <{name}>"
        ).findall(body)
        beside = {self.vocabulary.traits(name) for name in others} - {frozenset()}

        def adjusted(fit: Fit) -> Fit:
            traits = self.vocabulary.traits(fit.name)
            misfit = holds == (-1 if "holder" in traits else 1) or traits in beside
            bonus = _SAME_HEAD * (not kinds.isdisjoint(traits)) - _MISFIT * misfit
            return Fit(fit.name, fit.score + bonus - _ABSENT * (not self.is_present(fit.name)))

        fits = map(adjusted, self.matcher.rank(spoken(body), model))
        return sorted(fits, key=lambda fit: -fit.score)

    def _needs(self, verb: str, trait: str) -> bool:
        return bool(self.vocabulary.patterns.find(f"^ {{{trait}_verb}}", verb))

    def _head(self, body: str) -> str:
        found = self.vocabulary.patterns.find("<_> ({relative}|{preposition}|of|$)", body)
        return found[1].strip() if found else ""

    def _kinds(self, head: str) -> frozenset[str]:
        """The types that a head noun may name, unless it is as vague as "device"."""
        if not head.startswith("@") or self.vocabulary.patterns.find("^ {generic}", f"{head} "):
            return frozenset()
        return frozenset(trait for trait in self.vocabulary.traits(head) if trait.startswith("="))

    def _is_typed(self, head: str) -> bool:
        """Whether the head noun by itself could stand for something here."""
        return head.startswith("@") and not self.vocabulary.patterns.find("^ {broad}", f"{head} ")

    def _corroborated(self, name: str, body: str, head: str, model: encoder.Encoder) -> bool:
        """Whether the words around a name say what all such things are like, and so pick none out.

        "The basin where dishes pile up" does; "the mug that the cat likes" does not.
        """
        fits = self.matcher.rank(spoken(body.replace(f"{head} ", "thing ", 1)), model)
        here = [fit for fit in fits if self.is_present(fit.name) or fit.name == name]
        if self.vocabulary.patterns.find("(that|which)", body):  # Such a clause mostly picks out.
            return here[0].name == name and here[0].score >= FLOOR
        return any(fit.name == name and fit.score >= _CORROBORATED for fit in here[:_CHOICES])

    def _name(self, phrase: _Phrase) -> str:
        if not phrase.fits:
            return phrase.lead + phrase.body
        find, best = self.vocabulary.patterns.find, phrase.fits[0]
        said, head = spoken(phrase.lead + phrase.body), self._head(phrase.body)
        lead = phrase.lead.replace(", ", "") or (
            "a " if find("^ (something|anything|somewhere)", phrase.body) else ""
        )
        familiar = head.startswith("@") or bool(find("^ {generic}", f"{head} "))
        familiar = familiar or (best.score >= _TELLING and len(phrase.body.split()) > 2)
        if not (familiar or self.matcher.mentions(best.name, head)):
            if not find("{descriptive}", phrase.body):
                return phrase.lead + phrase.body  # An unknown noun: the grammar asks, or mends it.
        elif is_sure(phrase.fits, any_will_do=not find("^ (the|my|our|that|this)", lead)):
            if not self.vocabulary.traits(best.name):
                message = f"This scene has nothing that fits '{said}'."
                raise PlannerError(ErrorCode.MISSING_OBJECT, message)
            self.exchange.note(f"Took '{said}' to mean the {best.name}.")
            return (lead or "the ") + self.vocabulary.marked(("the", *split(best.name)))[4:]
        likely = [fit for fit in phrase.fits if self.is_present(fit.name)][:_CHOICES]
        choices = tuple(f"the {fit.name}" for fit in likely if fit.score >= FLOOR / 2)
        asked = self._asked(phrase.joint, lead, f"What do you mean by '{said}'?", choices)
        return asked.lead + asked.body

    def _asked(self, joint: str, lead: str, question: str, choices: tuple[str, ...]) -> _Phrase:
        if not self.exchange.answers:
            raise PlannerError(ErrorCode.NOT_UNDERSTOOD, question, choices=choices)
        words = [w for w in split(self.exchange.choose(question, choices)) if w.isalnum()]
        name = self.vocabulary.marked(("the", *(w for w in words if w not in ("the", "a", "an"))))
        return _Phrase(joint, lead or "the ", name[4:])

"""Finding the things that a command describes, and putting their names in their place."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.language import encoder
from pyplanner.language.matching import FLOOR, MARGIN, Fit, Matcher, is_sure
from pyplanner.language.patterns import spoken
from pyplanner.language.spans import Span, best_cuts
from pyplanner.language.vocabulary import Exchange, Vocabulary
from pyplanner.language.words import split

_ABSENT = 0.08  # People mostly speak of what is there.
_SAME_HEAD = 0.08
_MISFIT = 0.15
_PER_PHRASE = 0.03  # A description takes in the next phrase only if that makes it fit better.
_CORROBORATED = 0.4
_TELLING = 0.65  # Several words that fit this well make up for an unknown noun.
_CHOICES = 3
_UNNAMED = 0.35  # What a phrase is worth that is left to the grammar.


@dataclass(frozen=True)
class _Phrase:
    """A description, and the kinds of thing that it may be, likeliest first."""

    lead: str
    body: str
    fits: tuple[Fit, ...] = ()
    guessed: bool = False


@dataclass
class Describer:
    """Names what one request describes. `is_present` says whether a name's thing may be here."""

    vocabulary: Vocabulary
    matcher: Matcher
    is_present: Callable[[str], bool]
    exchange: Exchange

    def named(self, command: str) -> str:
        """The command with a name for each description. Raises a question about a doubtful one."""
        readings = [
            (cut, [self._phrase(span) for span in cut.spans])
            for cut in best_cuts(command, self.vocabulary)
        ]
        cut, phrases = max(readings, key=lambda reading: self._merit(reading[1]))
        return cut.filled([self._name(phrase) for phrase in phrases])

    def _merit(self, phrases: list[_Phrase]) -> float:
        """How well the descriptions fit. Words that the grammar can read as they are fit best."""
        if not phrases:
            return _TELLING
        find = self.vocabulary.patterns.find
        scores = [phrase.fits[0].score if phrase.fits else _UNNAMED for phrase in phrases]
        cut_short = any(
            phrase.fits and find("{dangling} $", phrase.body) for phrase in phrases[:-1]
        )
        return sum(scores) / len(scores) + _PER_PHRASE * len(phrases) - cut_short / 10

    def _phrase(self, span: Span) -> _Phrase:
        find, traits = self.vocabulary.patterns.find, self.vocabulary.traits
        lead, body, model = span.lead, span.body, encoder.load()
        if model is None:
            if find("{descriptive}", body) and not find("^ {modifiers} {name} $", body):
                question = f"What is '{spoken(lead + body)}' called?"
                why = f"Descriptions need the sentence encoder. {encoder.remedy()}"
                return self._asked(lead, f"{question} {why}", ())
            return _Phrase(lead, body)
        ruled_out = find("(that|which) is not [{determiner}] <{name}>", body)
        said = body.replace(ruled_out[0], "") if ruled_out else body
        head, needs = self._head(said), self._needs(span)
        fits = [
            fit
            for fit in self.ranked(said, model)
            if needs <= traits(fit.name) or not traits(fit.name)
            if not self._kinds(head) or self._may_be_called(fit.name, head)
            if not (ruled_out and spoken(ruled_out[1]) == fit.name)
        ]
        here = [fit for fit in fits if self.is_present(fit.name)]
        if here and here[0].score >= max(_TELLING, fits[0].score - _ABSENT):
            fits = here  # Where there is no clock, a watch is the thing that tells the time.
        if fits and self.matcher.differs(spoken(said), fits[0].name, model):
            fits = [Fit(fit.name, min(fit.score, FLOOR - MARGIN)) for fit in fits]
            return _Phrase(lead, body, tuple(fits) * (not self._is_typed(head)))
        if not fits or not self._is_typed(head):
            return _Phrase(lead, body, tuple(fits))
        doubtful = not self._corroborated(fits[0].name, said, head, model)
        first, *others = (fit.score for fit in self._contenders(tuple(fits)))
        leads = first - max(others, default=0.0) >= 2 * MARGIN and not find("(not|never|no)", said)
        if doubtful and not (leads and self.exchange.skipped is not None):
            return _Phrase(lead, body)
        lift = max(0.0, FLOOR - fits[0].score)  # Its noun vouches for it.
        return _Phrase(lead, body, tuple(Fit(fit.name, fit.score + lift) for fit in fits), doubtful)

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

    def _needs(self, span: Span) -> set[str]:
        """What its place in the command asks of a thing: what is put somewhere can be carried."""
        find = self.vocabulary.patterns.find
        for trait in ("food", "switch", "door", "holder", "portable"):
            if find(
                f"{{before_{trait}}} $",
                span.before + span.lead.partition("of ")[0] * (trait == "food"),
            ):
                return {trait}
        return set()

    def _head(self, body: str) -> str:
        found = self.vocabulary.patterns.find("<_> ({relative}|{preposition}|of|$)", body)
        return found[1].strip() if found else ""

    def _kinds(self, head: str) -> frozenset[str]:
        """The types that a head noun may name, unless it is as vague as "device"."""
        if not head.startswith("@") or self.vocabulary.patterns.find("^ {generic}", f"{head} "):
            return frozenset()
        return frozenset(trait for trait in self.vocabulary.traits(head) if trait.startswith("="))

    def _may_be_called(self, name: str, head: str) -> bool:
        """ "The light that I work by" is some light, however much it sounds like a desk."""
        alike = not self._kinds(head).isdisjoint(self.vocabulary.traits(name))
        return alike or self.matcher.mentions(name, spoken(head))

    def _is_typed(self, head: str) -> bool:
        """Whether the head noun by itself could stand for something here."""
        broad = self.vocabulary.patterns.find("^ {broad}", f"{head} ")
        return head.startswith("@") and bool(self.vocabulary.traits(head)) and not broad

    def _corroborated(self, name: str, body: str, head: str, model: encoder.Encoder) -> bool:
        """Whether the words around a name say what all such things are like, and so pick none out.

        "The basin where dishes pile up" does; "the mug that the cat likes" does not.
        """
        alone, whole = (
            dict(self.matcher.rank(spoken(words), model))[name] for words in (head, body)
        )
        if whole > alone:
            return True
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
        lead = phrase.lead.replace(", ", "").replace("both the ", "two ") or (
            "a " if find("^ (something|anything|somewhere)", phrase.body) else ""
        )
        familiar = bool(self.vocabulary.traits(head)) or bool(find("^ {generic}", f"{head} "))
        familiar = familiar or (best.score >= _TELLING and len(phrase.body.split()) > 2)
        if not (familiar or self.matcher.mentions(best.name, spoken(head))):
            if not find("{descriptive}", phrase.body):
                return phrase.lead + phrase.body  # An unknown noun: the grammar asks, or mends it.
        elif is_sure(
            self._contenders(phrase.fits), any_will_do=not find("^ (the|my|our|that|this)", lead)
        ):
            if not self.vocabulary.traits(best.name):
                message = f"This scene has nothing that fits '{said}'."
                raise PlannerError(ErrorCode.MISSING_OBJECT, message)
            self.exchange.note(f"Took '{said}' to mean the {best.name}.")
            if phrase.guessed and self.exchange.skipped is not None:
                self.exchange.skipped.append(phrase.body)
            return (lead or "the ") + self.vocabulary.marked(("the", *split(best.name)))[4:]
        likely = [fit for fit in phrase.fits if self.is_present(fit.name)][:_CHOICES]
        choices = tuple(f"the {fit.name}" for fit in likely if fit.score >= FLOOR / 2)
        asked = self._asked(lead, f"What do you mean by '{said}'?", choices)
        return asked.lead + asked.body

    def _contenders(self, fits: tuple[Fit, ...]) -> list[Fit]:
        """What is not here is no rival to a better fit that is."""
        return [fits[0], *(fit for fit in fits[1:] if self.is_present(fit.name))]

    def _asked(self, lead: str, question: str, choices: tuple[str, ...]) -> _Phrase:
        if not self.exchange.answers:
            raise PlannerError(ErrorCode.NOT_UNDERSTOOD, question, choices=choices)
        words = [w for w in split(self.exchange.choose(question, choices)) if w.isalnum()]
        name = self.vocabulary.marked(("the", *(w for w in words if w not in ("the", "a", "an"))))
        return _Phrase(lead or "the ", name[4:])

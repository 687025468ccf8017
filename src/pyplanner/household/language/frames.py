"""Giving a flat clause its shape: which phrases are objects, and what is said about each."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

from pyplanner.household.language.complements import NOTHING
from pyplanner.household.language.goal_drafts import Referent
from pyplanner.household.language.rooms import names_room
from pyplanner.household.language.syntax import Clause, Complement, Kind, Phrase
from pyplanner.world import WorldState, kinds

RESTING = ("in", "on")
DIRECTED = ("into", "onto", "to")
BESIDE = ("near", "by", "at", "under", "above", "over", "between", "away")
PLACES = (*RESTING, *DIRECTED, *BESIDE)
MEANS = ("with", "using", "containing")


@dataclass(eq=False)
class Mention:
    """A phrase with all that narrows it down or goes with it."""

    phrase: Phrase
    alternatives: list[Phrase] = field(default_factory=list)
    hints: list[Slot] = field(default_factory=list)
    things: list[Referent] = field(default_factory=list)  # what it was found to refer to
    delivered: bool = False  # it is an object that its verb takes to some place
    settled: bool = False  # it has had its effect, though no condition of the goal names it

    @property
    def names_something(self) -> bool:
        """Whether it is a thing, rather than a region such as "the corner" or a time."""
        return self.phrase.kind not in (Kind.REGION, Kind.TIME)

    def has(self, trait: str) -> bool:
        """Whether its likeliest type is, for example, "pickupable"."""
        return any(trait in kinds.kind(name).traits for name in self.phrase.types[:1])


@dataclass(eq=False)
class Slot:
    """A relation and the things that it brings in: "with a knife and a fork"."""

    relation: str
    mentions: list[Mention]
    relative: bool = False
    negated: bool = False
    onward: bool = False  # "in the fridge and then on the counter"
    role: bool = False  # the verb has a use for it, so it describes nothing
    said: str = ""
    inside: bool = False  # "with the keys in it", as against "on it"

    @property
    def first(self) -> Mention:
        return self.mentions[0]

    @property
    def words(self) -> str:
        things = " and ".join(mention.phrase.words for mention in self.mentions)
        return f"{self.said or self.relation.replace('_', ' ')} {things}"

    def settle(self) -> None:
        for mention in self.mentions:
            mention.settled = True


@dataclass
class Frame:
    """One use of a verb. "Put the keys in the box and the pillow on the sofa" has two."""

    clause: Clause
    objects: list[Mention] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=list)
    results: list[str] = field(default_factory=list)  # "leave it open"

    def free(self, relations: Collection[str]) -> list[Slot]:
        """The slots with these relations that a verb could still claim."""
        return [
            slot
            for slot in self.slots
            if slot.relation in relations and not (slot.role or slot.relative or slot.negated)
        ]

    def claim(
        self, relations: Collection[str], fits: Callable[[Mention], bool] = lambda _: True
    ) -> Slot | None:
        """The first such slot that names something, which from now on is the verb's."""
        for slot in self.free(relations):
            if slot.first.names_something and fits(slot.first):
                slot.role = True
                return slot
        return None

    def claim_room(self, relations: Collection[str], world: WorldState) -> Slot | None:
        """As `claim`, for "to the bedroom"."""
        for slot in self.free(relations):
            if names_room(slot.first.phrase, world):
                slot.role = True
                return slot
        return None

    def attach(self) -> None:
        """Hang each unclaimed slot on the thing before it, if there is one."""
        hosts = self.objects
        for before, slot in zip([None, *self.slots], self.slots, strict=False):
            if slot.role:
                hosts = hosts if slot.first.phrase.kind is Kind.PERSON else slot.mentions
            elif before and before.relation == "except" and slot.relation != "except":
                before.mentions[-1].hints.append(slot)  # "except the mug in the sink"
            elif not slot.first.settled:
                for mention in self._owners(slot, hosts):
                    mention.hints.append(slot)
        self.slots = [slot for slot in self.slots if slot.role]

    def _owners(self, slot: Slot, hosts: list[Mention]) -> list[Mention]:
        if slot.relation == "from" and slot.first.phrase.parts and not slot.first.phrase.types:
            return hosts  # "the second drawer from the top"
        if slot.relation in ("from", "along_with", "without") and self.objects:
            return self.objects[-1:] if slot.relation != "from" else self.objects
        if slot.relation == "except" and slot.first.has("pickupable"):
            return self.objects
        if slot.relation in MEANS:
            return hosts[-1:]
        return hosts


def frames_of(clause: Clause) -> list[Frame]:
    """The frames of a clause, in the order of its words."""
    frames = [Frame(clause)]
    complements, joiner = clause.complements, ""
    for at, complement in enumerate(complements):
        frame, mention = frames[-1], Mention(complement.phrase)
        last = frame.slots[-1] if frame.slots else None
        if complement.relation in ("and", "or") and last and last.first.phrase.kind is Kind.PERSON:
            last = None if complements[at - 1].relation != last.relation else last  # "me A and B"
        if complement.relation in ("onward", "or") and complement.phrase is NOTHING:
            joiner = complement.relation
            continue
        if complement.phrase is NOTHING:
            frame.results.append(complement.relation)
        elif (complement.relation == "or" or joiner == "or") and (last or frame.objects):
            (last.mentions if last else frame.objects)[-1].alternatives.append(complement.phrase)
        elif (
            complement.relation == "and"
            and (last or not frame.slots)
            and _opens_frame(frame, mention, complements[at + 1 :])
        ):
            frames.append(Frame(clause, [mention]))
        elif complement.relation == "in_hand" and (frame.objects or last):
            frame.slots.append(Slot("with", [mention]))
        elif complement.relation in ("", "and", "in_hand"):
            (last.mentions if last and complement.relation == "and" else frame.objects).append(
                mention
            )
        elif last and last.relation in MEANS and _points_back(complement):
            last.relation = "containing"  # "a box with a watch in it"
            last.inside = complement.relation == "in"
        else:
            onward = joiner == "onward"
            if last and _is_another(complement.phrase) and last.first.phrase.types:
                other = frozenset({"other"})  # "from one desk to another"
                mention.phrase = replace(last.first.phrase, determiners=other, count=0)
            frame.slots.append(
                Slot(
                    complement.relation,
                    [mention],
                    complement.relative,
                    complement.negated,
                    onward,
                    said=complement.said,
                )
            )
        joiner = ""
    for frame, following in reversed(list(itertools.pairwise(frames))):
        _share_destination(frame, following)
    for frame, following in itertools.pairwise(frames):
        if not (following.slots or following.results):  # "and the tomato too"
            following.results = list(frame.results)
            following.slots = [_copy(slot) for slot in frame.free((*RESTING, *DIRECTED))[-1:]]
    return frames


def _copy(slot: Slot) -> Slot:
    return Slot(slot.relation, [Mention(slot.first.phrase)])


def _is_another(phrase: Phrase) -> bool:
    return phrase.kind is Kind.PRONOUN and "other" in phrase.determiners and not phrase.states


def _share_destination(frame: Frame, following: Frame) -> None:
    """ "Move the pan from the stove and the knife from the sink to the table"."""
    own, places = frame.free((*RESTING, *DIRECTED)), following.free((*RESTING, *DIRECTED, "from"))
    fewer = max(1, len(own) + len(frame.free(("from",)))) < len(places)
    if fewer and places[-1].relation != "from" and all(s.relation in RESTING for s in own):
        frame.slots.append(_copy(places[-1]))


def _points_back(complement: Complement) -> bool:
    is_pronoun = complement.phrase.kind is Kind.PRONOUN and complement.phrase.head in ("it", "them")
    return is_pronoun and complement.relation in RESTING


def _opens_frame(frame: Frame, mention: Mention, rest: list[Complement]) -> bool:
    """Whether "and the pillow" is another object, and not a part of the phrase before it."""
    if not frame.objects:
        return False
    if not frame.slots:
        return bool(frame.results)
    last = frame.slots[-1]
    if last.relation in ("except", "between", "without", "along_with"):
        return False
    if last.relation in MEANS:
        if rest and rest[0].relation == last.relation:  # "the bowl with water and the cup with ..."
            return True
        filled = last.relation == "containing" and bool(rest) and _points_back(rest[0])
        return not filled and not mention.has("pickupable") and mention.phrase.kind is Kind.THING
    if last.relation in (*RESTING, *DIRECTED, "from"):
        goes_on = bool(rest) and rest[0].relation in (*RESTING, *DIRECTED, "from")
        portable = mention.has("pickupable") or mention.phrase.kind is Kind.PRONOUN
        return portable and (goes_on or not last.first.has("pickupable"))
    return bool(rest) and rest[0].relation in (*RESTING, *DIRECTED) and mention.has("pickupable")

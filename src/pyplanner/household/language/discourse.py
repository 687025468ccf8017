"""What a request has spoken of so far, and what it wants of those things."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from pyplanner.goals import Predicate
from pyplanner.household.language.complements import IT
from pyplanner.household.language.coreference import antecedents, is_handled, is_same
from pyplanner.household.language.dialogue import Dialogue
from pyplanner.household.language.frames import BESIDE, MEANS, PLACES, RESTING, Frame, Mention, Slot
from pyplanner.household.language.goal_drafts import (
    GoalDraft,
    Need,
    Referent,
    anything,
    fillable,
    holder,
    portable,
)
from pyplanner.household.language.grounding import Grounder
from pyplanner.household.language.prohibitions import Prohibition
from pyplanner.household.language.rooms import names_room
from pyplanner.household.language.states import (
    BROUGHT_ABOUT,
    condition_of,
    cooks,
    in_state,
    need_of,
)
from pyplanner.household.language.syntax import Kind, Phrase, Unreadable
from pyplanner.world import WorldState, kinds


def _one_to_a_room(mentions: Sequence[Mention], world: WorldState) -> Iterator[Mention]:
    """ "The light in the hall and the kitchen" is two lights, and not either."""
    for mention in mentions:
        several = mention.phrase.plural or "every" in mention.phrase.determiners
        for slot in () if several or mention.phrase.kind is Kind.EVERYTHING else mention.hints:
            if not slot.negated and all(names_room(one.phrase, world) for one in slot.mentions):
                others = [hint for hint in mention.hints if hint is not slot]
                while slot.mentions[1:]:
                    room = replace(slot, mentions=[slot.mentions.pop(0)])
                    yield replace(mention, hints=[*others, room])
        yield mention


class Discourse:
    """Verbs call `themes` and `refer` for their things, and `want` for what should hold of them."""

    def __init__(self, scene: Grounder, dialogue: Dialogue) -> None:
        self.scene = scene
        self.dialogue = dialogue
        self.drafts: list[GoalDraft] = []
        self.constraints: list[Prohibition] = []
        self.named: list[Referent] = []
        """All that the commands name, in the goal or not: landmarks and tools too."""
        self.user_place: Referent | None = None
        self.steering = ""
        """The last "turn left" or "walk ahead", unless a goal has followed and made it moot."""
        self.clause = 0
        self.speaks_of_light = False
        self.recent: list[Referent] = []
        self.last_themes: list[Referent] = []

    def fork(self) -> Discourse:
        """A copy in which something can be tried. It shares the things, and nothing else."""
        copy = Discourse(self.scene, self.dialogue)
        copy.adopt(self)
        return copy

    def adopt(self, other: Discourse) -> None:
        self.drafts, self.recent = list(other.drafts), list(other.recent)
        self.last_themes, self.clause = other.last_themes, other.clause
        self.constraints, self.named = list(other.constraints), list(other.named)
        self.speaks_of_light, self.user_place = other.speaks_of_light, other.user_place

    def want(
        self,
        predicate: Predicate,
        subject: Referent | None = None,
        target: Referent | None = None,
        *,
        value: str = "",
        negated: bool = False,
    ) -> GoalDraft:
        draft = GoalDraft(predicate, subject, target, value, negated, clause=self.clause)
        self.drafts.append(draft)
        self.steering = ""
        return draft

    def want_state(self, thing: Referent, state: str) -> GoalDraft:
        """Ask for one of the lexicon's states, as nearly as AI2-THOR has it."""
        predicate, negated = condition_of(state)
        thing.require(need_of(state))
        if state in ("closed", "stopped") and not thing.can(need_of(state)):
            reason = f"I see no way to have {thing.words} {state}."
            self.dialogue.concede(f"have {thing.words} {state}", reason)
        draft = self.want(predicate, thing, negated=negated)
        if predicate is Predicate.COOKED and not cooks(thing, state):
            draft.predicate, draft.approximates = Predicate.HEATED, f"cook {thing.words}"
            self.dialogue.note(f"AI2-THOR cannot cook {thing.words}, so it is heated.")
        return draft

    def wanted(self, predicate: Predicate, thing: Referent) -> GoalDraft | None:
        """The last such draft about a thing."""
        about = (
            w for w in reversed(self.drafts) if w.predicate is predicate and w.subject is thing
        )
        return next(about, None)

    def carrier(self, thing: Referent) -> Referent:
        """The portable container that a thing has been put into, or else the thing."""
        for _ in range(4):
            place = self.wanted(Predicate.IN, thing)
            if not (place and place.target and not place.negated and place.target.can(portable)):
                break
            thing = place.target
        return thing

    def themes(self, frame: Frame, need: Need, *, moving: bool = False) -> list[Referent]:
        """The verb's objects, once it has claimed its slots. With none, it is about "it"."""
        self._load_carriers(frame)
        frame.attach()
        found: list[Referent] = []
        for mention in _one_to_a_room(frame.objects or [Mention(IT)], self.scene.world):
            mention.delivered = moving and any(
                slot.relation in PLACES and slot.first.phrase.types for slot in frame.slots
            )
            if mention.phrase.kind is not Kind.PERSON:
                found += self.refer(mention, need, unlike=found, moving=moving)
        if not found:
            raise Unreadable(f"What should I {frame.clause.verb or 'do'}?")
        self.last_themes = list(dict.fromkeys(found))
        self._recall(*self.last_themes)
        return self.last_themes

    def _load_carriers(self, frame: Frame) -> None:
        """In "put the box on the table with the keys in it", the keys are the box's."""
        carrier = any(one.has("receptacle") and one.has("pickupable") for one in frame.objects)
        place = next((slot for slot in frame.slots if slot.role), None)
        if not (carrier and place) or place.first.has("pickupable"):
            return
        for slot in frame.slots[frame.slots.index(place) :]:
            if slot.relation == "containing" and slot.first.has("pickupable"):
                there, loads = self.scene.find(place.first), self.scene.find(slot.first)
                flat = not any(kinds.kind(obj.object_type).preposition == "in" for obj in there)
                misses = slot.inside and (flat or place.relation in ("on", "onto"))
                if misses or not any(self.scene.is_at(obj, there) for obj in loads):
                    frame.slots.remove(slot)
                    frame.slots.insert(0, slot)

    def other(
        self, slot: Slot, need: Need, themes: Collection[Referent] = (), *, several: bool = False
    ) -> Referent:
        """A place or a tool of the verb, which is none of its objects.

        It is one thing, unless there may be `several` and "every" or a number says so.
        """
        phrase = slot.first.phrase
        count = phrase.count if several else 0
        determiners = phrase.determiners if several else phrase.determiners - {"every"}
        slot.first.phrase = replace(phrase, plural=False, count=count, determiners=determiners)
        thing = self.refer(slot.first, need, unlike=themes)[0]
        self._recall(*themes, thing)
        return thing

    def assumed(self, words: str, types: Sequence[str], need: Need = anything) -> Referent:
        """Something that the request implies: one that it has spoken of, or else any."""
        for thing in self.recent:
            if not set(types).isdisjoint(thing.types[:1]) and thing.can(need):
                return thing
        thing = self.scene.of_types(words, types)
        thing.expected = ""
        self.recent.append(thing)
        return thing

    def refer(
        self,
        mention: Mention,
        need: Need,
        *,
        unlike: Collection[Referent] = (),
        moving: bool = False,
    ) -> list[Referent]:
        phrase = mention.phrase
        self._resolve_landmarks(mention)
        company = self._company(mention)
        if phrase.kind is Kind.PRONOUN or (phrase.kind is Kind.REGION and phrase.parts):
            things = antecedents(self, mention, need, unlike)
            things = [self.carrier(thing) for thing in things] if moving else things
        else:
            things = [self._named(mention, need, unlike, moving=moving)]
        mention.things = things
        self.named += [thing for thing in things if thing not in self.named]
        for thing in things:
            self._describe(thing, phrase, moving=moving)
        for slot in company:
            things = self._accompany(things, slot, moving=moving)
        return things

    def _resolve_landmarks(self, mention: Mention) -> None:
        """ "Open the fridge and take the egg from it"."""
        for slot in mention.hints:
            phrase = slot.first.phrase
            if phrase.kind is Kind.PRONOUN and phrase.head in ("it", "them", "there"):
                need = anything if slot.relation in BESIDE else holder
                others = (t for t in self.recent if t.types[0] not in mention.phrase.types)
                slot.first.things = [thing for thing in others if thing.can(need)][:1]

    def _company(self, mention: Mention) -> list[Slot]:
        """Take out the hints that ask for something: "with a pen in it", "along with the fork"."""
        asked = []
        for slot in mention.hints:
            first = slot.first
            goods = first.has("pickupable") and "none" not in first.phrase.determiners
            material = slot.said.startswith("made")
            if not (mention.has("pickupable") and goods) or slot.negated or material:
                continue
            if slot.relation in MEANS and self._picks_out(mention, slot):
                continue
            if slot.relation in (*MEANS, "along_with", "of"):
                asked.append(slot)
            elif slot.relation in RESTING and first.has("receptacle") and not slot.relative:
                if "definite" in mention.phrase.determiners and not self.scene.substitute:
                    continue
                places = self.scene.find(first)
                if not any(self.scene.is_at(obj, places) for obj in self.scene.find(mention)):
                    asked.append(slot)  # "move a spoon in a bowl to the table"
        mention.hints = [slot for slot in mention.hints if slot not in asked]
        return asked

    def _picks_out(self, mention: Mention, slot: Slot) -> bool:
        """Whether "the bowl with the apple in it" says which bowl, and does not ask for one."""
        if self.scene.substitute or "definite" not in mention.phrase.determiners:
            return False
        loads = self.scene.find(slot.first)
        if mention.delivered and "indefinite" in slot.first.phrase.determiners:
            holders = self.scene.find(mention)  # "put the box with a pencil inside on the table"
            return any(self.scene.is_at(obj, holders) for obj in loads)
        if any(d.subject and set(d.subject.objects).intersection(loads) for d in self.drafts):
            return False
        return mention.has("receptacle") or slot.first.phrase.kind is Kind.LIQUID

    def _accompany(self, things: list[Referent], slot: Slot, *, moving: bool) -> list[Referent]:
        host = things[0]
        for mention in slot.mentions:
            if mention.phrase.kind is Kind.LIQUID and host.can(fillable):
                self.want(Predicate.FILLED, host, value=mention.phrase.liquid)
                mention.settled = True
                continue
            if not mention.names_something:
                continue
            for other in self.refer(mention, portable, unlike=things):
                if slot.relation in (*MEANS, "of") and host.can(holder):
                    host.require(holder)
                    self.want(Predicate.IN, other, host)
                elif slot.relation != "along_with" and other.can(holder):
                    other.require(holder)
                    self.want(Predicate.IN, host, other)
                    things = [other] if moving else things
                else:
                    things = [*things, other]
        return things

    def _describe(self, thing: Referent, phrase: Phrase, *, moving: bool) -> None:
        """ "A chilled apple" is asked for; "the open drawer" has only been picked out."""
        world = self.scene.world
        bottled = phrase.liquid == "wine" and thing.types[0] == "WineBottle"
        if phrase.liquid and not (bottled or self.wanted(Predicate.FILLED, thing)):
            self.want(Predicate.FILLED, thing, value=phrase.liquid).incidental = thing.definite
        for state in sorted(phrase.states, key=lambda state: state != "sliced"):
            predicate, need = condition_of(state)[0], need_of(state)
            absent = not any(in_state(obj, state, world) for obj in thing.objects)
            asked = state in BROUGHT_ABOUT and thing.can(lambda o: o.pickupable or o.dirtyable)
            asked |= state == "running" and absent and not thing.definite
            asked |= state == "open" and absent and moving and not thing.definite
            earlier = self.wanted(predicate, thing)
            if asked and thing.can(need) and not (earlier and not earlier.negated):
                self.want_state(thing, state).incidental = thing.definite
                if not thing.definite and thing.words in thing.misfits:
                    thing.misfits.remove(thing.words)  # "A lit candle" need not be lit yet.
            elif state in BROUGHT_ABOUT and absent and not earlier and thing.objects:
                self.scene.narrower.misfit(thing, phrase.words)

    def _named(
        self, mention: Mention, need: Need, unlike: Collection[Referent], *, moving: bool
    ) -> Referent:
        phrase = mention.phrase
        for earlier in self.recent if phrase.liquid else ():
            filled = self.wanted(Predicate.FILLED, earlier)
            if phrase.kind is Kind.LIQUID and filled and filled.value in ("", phrase.liquid):
                return earlier
        thing = self.scene.ground(mention)
        thing.require(need)
        for earlier in self.recent:
            if earlier not in unlike and is_same(self, thing, earlier, mention, moving=moving):
                contents = any(slot.relation in MEANS for slot in mention.hints) or phrase.states
                if not (is_handled(self, earlier) or (contents and self.has_changed(earlier))):
                    earlier.misfits += thing.misfits
                    earlier.narrow(thing.objects.__contains__)
                earlier.unchecked += thing.unchecked
                earlier.unobservable += thing.unobservable
                if phrase.count and "sliced" in phrase.states:
                    earlier.count = phrase.count
                return earlier
        self.recent.append(thing)
        return thing

    def has_changed(self, thing: Referent) -> bool:
        """Whether the request has done something to it, so that it is no longer as observed."""
        return any(
            thing in (draft.subject, draft.target)
            and draft.predicate not in (Predicate.NEAR, Predicate.HELD)
            for draft in self.drafts
        )

    def introduce(self, *things: Referent) -> None:
        """Make things what "it" or "them" means."""
        self.last_themes = list(things)
        self._recall(*things)

    def _recall(self, *things: Referent) -> None:
        self.recent = list(dict.fromkeys([*things, *self.recent]))

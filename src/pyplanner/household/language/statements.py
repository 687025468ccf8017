"""What a request only states: "the mug is in the sink", "I am in the bedroom", "the tap is on"."""

from __future__ import annotations

from collections.abc import Sequence

from pyplanner.household.language import rooms
from pyplanner.household.language.accounts import read_frame
from pyplanner.household.language.complements import OPPOSITES
from pyplanner.household.language.constraints import Constraints
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.frames import PLACES, Frame, frames_of
from pyplanner.household.language.goal_drafts import anything
from pyplanner.household.language.syntax import Clause, Kind, Mood, Unreadable
from pyplanner.household.language.verbs import meaning_of

# What is usually meant by saying only that something is in a state.
_REMEDIES = {
    "dirty": "clean",
    "open": "closed",
    "running": "stopped",
    "empty": "full",
    "cooled": "heated",
}


def check(talk: Discourse, frame: Frame, constraints: Constraints) -> None:
    """A statement tells which thing is meant, and must agree with what is observed.

    One that does not, or that cannot be observed, may be a warning, and so is a question.
    """
    clause, scene = frame.clause, talk.scene
    states = [OPPOSITES.get(state, "") if clause.negated else state for state in frame.results]
    things = all(one.phrase.kind in (Kind.THING, Kind.PRONOUN) for one in frame.objects)
    says = states or frame.slots or clause.action == "exist"
    if clause.unchecked or not (things and says and all(states)):
        talk.dialogue.concede(
            clause.words, f"I cannot tell what '{clause.words}' means for the task."
        )
        return
    for slot in frame.slots:
        slot.negated ^= clause.negated

    def meaning(scratch: Discourse, frame: Frame) -> None:
        frame.results = []
        for thing in reversed(scratch.themes(frame, anything)):
            if "full" in states and thing.can(lambda obj: obj.receptacle and not obj.pickupable):
                constraints.no_room_in(clause.words, thing)
            elif not talk.has_changed(thing):
                for state in states:
                    scene.narrower.select(thing, state, always=True)
            if thing.misfits or thing.unobservable:
                thing.misfits, thing.unobservable = [], []
                talk.dialogue.concede(clause.words, f"I do not observe that {clause.words}.")
            talk.introduce(thing)
        for mention in frame.objects:
            mention.settled = True

    read_frame(talk.fork(), frame, meaning)


def whereabouts(talk: Discourse, frame: Frame) -> None:
    """ "I am on the sofa" says where "bring me" ends."""
    slot = frame.claim(PLACES) or frame.claim_room(PLACES, talk.scene.world)
    if slot is None or frame.objects:
        raise Unreadable(f"I cannot tell where '{frame.clause.words}' is.")
    frame.attach()
    slot.settle()
    talk.user_place = talk.fork().other(slot, anything)
    if rooms.names_room(slot.first.phrase, talk.scene.world):
        talk.scene.here = talk.scene.rooms(slot.first.phrase)


def remedy(talk: Discourse, clauses: Sequence[Clause]) -> None:
    """Take a request that only says "the tap is running" to ask for the opposite."""
    for clause in clauses:
        for frame in frames_of(clause) if clause.mood is Mood.STATEMENT else ():
            states = [OPPOSITES.get(s, "") if clause.negated else s for s in frame.results]
            if len(states) != 1 or states[0] not in _REMEDIES:
                talk.drafts.clear()
                return
            wanted = _REMEDIES[states[0]]
            question = f"Do you want it {wanted}, since {clause.words}?"
            assumption = f"Took '{clause.words}' as a request to have it {wanted}."
            talk.dialogue.choose(question, {"yes": "yes"}, assumption)
            frame.results = [wanted]
            read_frame(talk, frame, meaning_of("be"))

"""The accounts of a clause: every word is in the goal, in a constraint, or known to be harmless.

A verb takes what it understands from its frame. It need not look for what it does not understand:
whatever it leaves, or uses only in part, is found here and becomes a question.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from pyplanner.goals import Predicate
from pyplanner.household.language.complements import SWITCH_STATES
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.frames import Frame, Mention, Slot
from pyplanner.household.language.goal_drafts import GoalDraft, Referent
from pyplanner.household.language.states import condition_of
from pyplanner.household.language.syntax import Clause, Kind, Phrase, Unreadable
from pyplanner.language.words import Cursor, split

P = Predicate
_BRIEF_S = 10
# What can be done to a part by doing it to the whole: the fridge's door, the pot's inside.
_SAME_FOR_A_PART = (P.OPEN, P.SWITCHED_ON, P.NEAR, P.CLEAN, P.WASHED, P.FILLED, P.POURED)
_SHARES = frozenset(("half", "part", "third", "fourth", "fifth"))
# Parts of a place that mean the place itself.
_WHOLE_PLACE = frozenset(("top", "inside", "interior", "surface", "unit", "seat", "cushion"))


def read_frame(talk: Discourse, frame: Frame, meaning: Callable[[Discourse, Frame], None]) -> None:
    """Have a verb read its frame, and raise a question about any word that it did not use."""
    said = [(slot, one, one.phrase) for slot, one in _mentions(frame)]
    results, start = list(frame.results), len(talk.drafts)
    _check_joins(frame)
    for slot, mention, phrase in said:
        by_the_clock = slot and slot.relation == "at" and phrase.count and not phrase.types
        if phrase.kind is Kind.TIME or by_the_clock:
            _check_time(slot, mention, frame.clause)
    meaning(talk, frame)
    for slot, mention, phrase in said:
        about = [d for d in talk.drafts if {d.subject, d.target}.intersection(mention.things)]
        if phrase.kind is Kind.TIME:
            _duration(talk, phrase)
        elif about:
            _check_number(talk, phrase, mention.things, is_object=slot is None)
            _check_parts(talk, phrase, mention.things, about)
        elif not mention.settled:
            _left_over(talk, frame.clause, slot, mention)
    for state in results:
        if state in frame.results and not _is_met(state, frame, talk.drafts[start:]):
            raise _unused(frame.clause, "what is to be left " + state)


def set_aside(talk: Discourse, words: str, named: frozenset[str]) -> None:
    """List a reason or a remark, if it cannot bear on the plan.

    It may if it has a number, a time, a room or a word for a fault, or names a thing that is not
    among the types `named` by the commands.
    """
    lexicon, cursor = talk.scene.lexicon, Cursor(split(words))
    while not cursor.done:
        sense = cursor.peek(lexicon.senses)
        thing = sense and sense.types and not sense.liquid and named.isdisjoint(sense.types)
        faulty = cursor.length(lexicon.faults) or cursor.length(lexicon.jams)
        number = cursor.length(lexicon.numbers) or cursor.word[0].isdecimal()
        if thing or faulty or number or (sense and (sense.time or sense.room)):
            talk.dialogue.concede(words, f"I cannot tell what '{words}' means for the task.")
            return
        cursor.at += cursor.length(lexicon.senses) or 1
    talk.dialogue.note(f"Left '{words}' out of the goal.")


def _mentions(frame: Frame) -> Iterator[tuple[Slot | None, Mention]]:
    yield from ((None, mention) for mention in frame.objects)
    yield from ((slot, mention) for slot in frame.slots for mention in slot.mentions)


def _unused(clause: Clause, what: str) -> Unreadable:
    question = f"In '{clause.words}', I cannot tell {what}. Can you say it another way?"
    return Unreadable(question, settled=True)


def _check_joins(frame: Frame) -> None:
    clause = frame.clause
    if clause.unchecked:
        raise _unused(clause, f"how to make anything {clause.unchecked[0]}")
    joined = [one for one in clause.complements if one.relation in ("and", "or")]
    if joined and joined[-1].said == ",":  # "the egg, tomato" may be a correction, and no list
        raise _unused(clause, f"whether '{joined[-1].phrase.words}' is one more thing")
    if clause.complements and clause.complements[-1].relation == "onward":
        raise _unused(clause, "what is to follow")


def _check_time(slot: Slot | None, mention: Mention, clause: Clause) -> None:
    """When to act is never passed over."""
    if slot.relation != "for" if slot else clause.action != "wait":
        words = slot.words if slot else mention.phrase.words
        question = f"I cannot keep time, so I cannot act '{words}'. What should I do now?"
        raise Unreadable(question, settled=True)
    mention.settled = True


def _duration(talk: Discourse, phrase: Phrase) -> None:
    """For how long may be, since the end state is the same. A few seconds need no asking."""
    words = f"for {phrase.words}"
    brief = split(phrase.head) in talk.scene.lexicon.moments and phrase.count <= _BRIEF_S
    talk.dialogue.concede(words, f"I cannot keep time, so I cannot check '{words}'.", ask=not brief)


def _left_over(talk: Discourse, clause: Clause, slot: Slot | None, mention: Mention) -> None:
    phrase = mention.phrase
    if slot is None or mention is not slot.first:
        if not phrase.types and phrase.kind in (Kind.UNKNOWN, Kind.UNMODELLED):
            talk.scene.ground(mention)  # This names what is missing.
        raise _unused(clause, f"what to do with '{phrase.words}'")
    if slot.negated or slot.relation in ("except", "without"):
        raise _unused(clause, f"what '{slot.words}' rules out")
    if phrase.kind is Kind.PERSON and slot.relation in ("to", "for"):
        return
    # A word that is not known may be a time, as in "for ages", unless it is someone or an act.
    named = phrase.kind is not Kind.UNKNOWN or "definite" in phrase.determiners
    purpose = slot.relation == "for" and (named or phrase.head.endswith("ing"))
    if purpose and not phrase.count and phrase.kind is not Kind.PRONOUN:
        talk.dialogue.note(f"Left '{slot.words}' out of the goal: it says what the task is for.")
    else:
        talk.dialogue.concede(slot.words, f"I cannot tell what '{slot.words}' asks of me.")


def _check_number(
    talk: Discourse, phrase: Phrase, things: list[Referent], *, is_object: bool
) -> None:
    """ "Every", "two" and a plural object must each have reached the goal."""
    if phrase.kind is Kind.LIQUID and not phrase.count:
        return
    thing = things[0]
    if phrase.count > 1 and not phrase.words.startswith("both"):
        kept = sum(one.count for one in things) >= phrase.count or thing.every
    elif "every" in phrase.determiners or (phrase.plural and is_object and not phrase.count):
        kept = thing.every or thing.count > 1 or bool(things[1:]) or len(thing.likeliest()) < 2
    else:
        kept = not (phrase.plural and "other" in phrase.determiners)  # "in different drawers"
    if not kept:
        reason = f"I can do that with one, but not with '{phrase.words}'."
        talk.dialogue.concede(phrase.words, reason, "take one")


def _check_parts(
    talk: Discourse, phrase: Phrase, things: list[Referent], about: list[GoalDraft]
) -> None:
    """A part is not its whole: to move "half of the apple" is not to move the apple."""
    parts = [part for part in phrase.parts if part not in phrase.descriptions]
    some = {"indefinite", "definite"} <= phrase.determiners and not (phrase.plural or phrase.count)
    acts = {draft.predicate for draft in about if draft.subject in things}
    share = (some and "sliced" not in phrase.states) or not _SHARES.isdisjoint(parts)
    if acts and (share or (parts and acts.difference(_SAME_FOR_A_PART))):
        reason = f"I can only handle whole things and slices, not '{phrase.words}'."
        talk.dialogue.concede(phrase.words, reason, "take all of it", word=phrase.words)
    elif not acts and not _WHOLE_PLACE.issuperset(parts):
        talk.dialogue.note(f"Could not check the spot that '{phrase.words}' names.")


def _is_met(state: str, frame: Frame, drafts: list[GoalDraft]) -> bool:
    """Whether a state said after the object is asked for, or is only the "off" of "rinse off"."""
    device = any(one.has("toggleable") and not one.has("pickupable") for one in frame.objects)
    if not device and state in map(SWITCH_STATES.get, frame.clause.particles):
        return True
    predicate, negated = condition_of(state)
    alike = {P.COOKED: P.HEATED, P.CLEAN: P.WASHED, P.OPEN: P.SWITCHED_ON}.get(predicate)
    return any(d.predicate in (predicate, alike) and d.negated == negated for d in drafts)

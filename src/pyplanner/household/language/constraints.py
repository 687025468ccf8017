"""What a request rules out: negated commands, invariants, and things that are faulty or taken."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.goals import Predicate
from pyplanner.household.language import prohibitions, rooms
from pyplanner.household.language.accounts import read_frame
from pyplanner.household.language.complements import OPPOSITES
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.frames import DIRECTED, MEANS, RESTING, Frame, Mention, Slot
from pyplanner.household.language.goal_drafts import GoalDraft, Referent, anything
from pyplanner.household.language.states import holds_now
from pyplanner.household.language.syntax import Clause, Kind, Unreadable
from pyplanner.household.language.verbs import meaning_of
from pyplanner.world import WorldObject

P = Predicate
FACTS = ("faulty", "jammed", "reserved")
# "Do not heat it in the microwave" rules out the place, and not the heating.
_ABOUT_THE_PLACE = ("put", "move", "carry", "heat", "microwave", "cook")


class Constraints:
    """Reads the clauses that forbid. The prohibitions go to the discourse."""

    def __init__(self, talk: Discourse) -> None:
        self._talk = talk
        self._spared: list[WorldObject] = []
        self._reserved: list[tuple[str, Referent]] = []

    def command(self, frame: Frame) -> None:
        """Read a command with all that it rules out: "without the knife", "keep it shut"."""
        talk, clause, start = self._talk, frame.clause, len(self._talk.drafts)
        if clause.action == "stay" or (clause.lasting and _away_from(frame)):
            read_frame(talk, frame, self._keep_out)
        elif clause.action in ("leave", "be") and "alone" in frame.results:
            read_frame(talk, frame, self._leave_alone)
        else:
            read_frame(talk, frame, self._without)
            if clause.lasting or clause.action == "leave":
                self._keep(clause, start)

    def negation(self, frame: Frame) -> None:
        talk, clause = self._talk, frame.clause
        words = f"without {clause.words}" if clause.link == "without" else clause.words
        none = any("none" in one.phrase.determiners for one in frame.objects)
        if clause.action in ("be", "exist") or (clause.verb == "leave" and (frame.results or none)):
            start = len(talk.drafts)
            read_frame(talk, frame, _deny)
            if clause.lasting:
                self._keep(clause, start)
            return
        with self._aside() as scratch:
            self._forbid(scratch, frame, words)

    def fact(self, frame: Frame) -> None:
        """ "The microwave is broken", "the drawer is stuck", "the apple is for my son"."""
        talk, clause, world = self._talk, frame.clause, self._talk.scene.world
        with self._aside() as scratch:
            for thing in _subjects(scratch, frame):
                if thing.is_room:  # "The bathroom is occupied"
                    self._add(clause.words, [GoalDraft(P.NEAR, thing)])
                elif clause.action != "reserved":
                    talk.constraints += prohibitions.out_of_order(clause.words, thing, world)
                    if clause.action == "jammed" and thing.can(lambda obj: obj.openable):
                        self._add(clause.words, [GoalDraft(P.OPEN, thing)])
                elif not (clause.link == "because" and thing in talk.named):
                    self._reserved.append((clause.words, thing))
                else:  # "Wash the apple, because it is for my son"
                    talk.dialogue.note(f"Left '{clause.words}' out of the goal.")
                talk.introduce(thing)

    def no_room_in(self, words: str, place: Referent) -> None:
        self._talk.constraints += prohibitions.avoiding(words, place)

    def settle(self, drafts: list[GoalDraft]) -> list[GoalDraft]:
        """Once all is read, leave what must not be touched out of "all the fruit" or "an apple"."""
        talk = self._talk
        used = dict.fromkeys(thing for d in talk.drafts for thing in (d.subject, d.target) if thing)
        for words, owned in self._reserved:
            theirs = owned.likeliest()
            named = [t for t in used if t.definite and not t.every and t.objects]
            if any(set(thing.likeliest()).issubset(theirs) for thing in named):
                talk.dialogue.confirm(f"You said that {words}. Should I handle it all the same?")
            else:
                self._hands_off(words, owned)
        for thing in used if self._spared else ():
            kept = any(d.subject is thing and d.lasting for d in talk.drafts)
            spared = [obj for obj in thing.objects if obj in self._spared]
            if spared and not kept and thing.narrow(lambda obj: obj not in self._spared):
                talk.dialogue.note(f"Left what is not to be touched out of '{thing.words}'.")
        alone = {t for t in used if t.of_group and t.objects[0] in self._spared}
        kept_drafts = [draft for draft in drafts if draft.subject not in alone]
        if drafts and not kept_drafts:
            question = "All that I would move is not to be touched. What should I do?"
            raise Unreadable(question, settled=True)
        return kept_drafts

    @contextmanager
    def _aside(self) -> Iterator[Discourse]:
        """A discourse whose drafts are no part of the goal. What is absent needs no forbidding."""
        scratch = self._talk.fork()
        scratch.drafts = []
        try:
            yield scratch
        except PlannerError as error:
            known = self._talk.scene.world.complete and "Floor" not in error.missing
            if error.code is not ErrorCode.MISSING_OBJECT or not known:
                raise
            self._talk.dialogue.note(error.message)
        except Unreadable as error:
            raise Unreadable(error.question, word=error.word, settled=True) from None

    def _add(self, words: str, drafts: Iterable[GoalDraft], *, keep: bool = False) -> None:
        rule = prohibitions.keeping if keep else prohibitions.against
        made = [rule(words, draft, self._talk.scene.world) for draft in drafts]
        if not made or not all(made):
            raise Unreadable(f"I cannot tell what '{words}' rules out.", settled=True)
        self._talk.constraints += filter(None, made)

    def _hands_off(self, words: str, thing: Referent) -> None:
        self._talk.constraints += prohibitions.hands_off(words, thing)
        self._spared += thing.likeliest()

    def _forbid(self, scratch: Discourse, frame: Frame, words: str) -> None:
        action = frame.clause.action
        handles = action in ("use", "touch", "move") and not frame.free(DIRECTED)
        if handles and not any(
            rooms.names_room(one.phrase, scratch.scene.world) for one in frame.objects
        ):
            if frame.free(("for",)):
                raise Unreadable(f"I cannot tell what '{words}' rules out.")
            things = _subjects(scratch, frame)
            for thing in things:
                self._hands_off(words, thing)
        else:
            read_frame(scratch, frame, meaning_of("go" if handles else action))
            things = [draft.subject for draft in scratch.drafts if draft.subject]
            moves = [draft for draft in scratch.drafts if draft.predicate is P.IN]
            self._add(words, moves if moves and action in _ABOUT_THE_PLACE else scratch.drafts)
            if all(draft.predicate is P.HELD for draft in scratch.drafts):
                self._spared += [obj for thing in things for obj in thing.likeliest()]
        for thing in things[:1]:
            self._talk.introduce(thing)

    def _leave_alone(self, talk: Discourse, frame: Frame) -> None:
        frame.results.remove("alone")
        with self._aside() as scratch:
            for mention in frame.objects:
                mention.settled = True
            for thing in scratch.themes(frame, anything):
                self._hands_off(frame.clause.words, thing)

    def _keep_out(self, talk: Discourse, frame: Frame) -> None:
        """ "Stay out of the bedroom", "keep the apple out of the fridge"."""
        words, slot = frame.clause.words, _away_from(frame)
        if slot is None or (frame.objects and slot.relation != "from"):
            raise Unreadable(f"I cannot tell what '{words}' rules out.", settled=True)
        slot.role = True
        scratch = talk.fork()
        loads = scratch.themes(frame, anything) if frame.objects else []
        frame.attach()
        for mention in slot.mentions:
            place = scratch.refer(mention, anything)[0]
            if loads and place.is_room:
                raise Unreadable(f"I cannot tell what '{words}' rules out.", settled=True)
            barred = [GoalDraft(P.IN, load, place) for load in loads]
            self._add(words, barred or [GoalDraft(P.NEAR, place)])
            if not (loads or place.is_room):
                self._hands_off(words, place)
            for load in loads:
                if any(talk.scene.is_at(obj, place.objects) for obj in load.objects):
                    talk.want(P.IN, load, place, negated=True)
        for mention in (*frame.objects, *slot.mentions):
            mention.settled = True
        talk.introduce(*loads)

    def _without(self, talk: Discourse, frame: Frame) -> None:
        several = any(
            one.phrase.plural or one.phrase.kind is Kind.EVERYTHING for one in frame.objects
        )
        for slot in frame.slots:
            tool = (
                slot.negated
                and not slot.relative
                and slot.relation in (*RESTING, *DIRECTED, *MEANS)
            )
            known = all(
                one.phrase.types or one.phrase.kind is Kind.UNMODELLED for one in slot.mentions
            )
            if not known or not (slot.relation == "without" or (tool and not several)):
                continue
            slot.role = True  # "heat it, but not in the microwave"
            slot.settle()
            for mention in slot.mentions:
                thing = talk.scene.landmark(Mention(mention.phrase, mention.alternatives))
                if tool:
                    talk.constraints += prohibitions.avoiding(f"not {slot.words}", thing)
                elif mention.phrase.kind is Kind.LIQUID:
                    mention.settled = False
                else:
                    self._hands_off(slot.words, thing)
        meaning_of(frame.clause.action)(talk, frame)

    def _keep(self, clause: Clause, start: int) -> None:
        """Make invariants of a clause's drafts. "Leave it shut" is one if nothing has opened it."""
        talk = self._talk
        earlier = {thing for d in talk.drafts[:start] for thing in (d.subject, d.target)}
        for draft in talk.drafts[start:]:
            holds = holds_now(draft, talk.scene.world)
            if draft.incidental or draft.predicate in (P.HELD, P.NEAR, P.POSTURE):
                continue
            if not clause.lasting and (draft.subject in earlier or not holds):
                continue
            if draft.predicate is P.IN and not (holds or draft.negated):
                continue  # To keep in the fridge what is not there is to put it there.
            if clause.link == "because" and not (holds or draft.subject in earlier):
                raise Unreadable(f"I cannot tell what '{clause.words}' asks of me.", settled=True)
            draft.lasting = True
            self._add(clause.words, [draft], keep=True)
            if draft.predicate is P.IN and draft.subject and draft.target and not draft.negated:
                places = draft.target.objects
                self._spared += [o for o in draft.subject.objects if talk.scene.is_at(o, places)]


def _away_from(frame: Frame) -> Slot | None:
    return next((slot for slot in frame.slots if slot.relation in ("from", "away")), None)


def _subjects(scratch: Discourse, frame: Frame) -> list[Referent]:
    """The objects of a clause that asks nothing of them. Their descriptions only widen a ban."""
    things: list[Referent] = []

    def meaning(talk: Discourse, frame: Frame) -> None:
        for mention in frame.objects:
            mention.settled = True
        things.extend(talk.themes(frame, anything))

    read_frame(scratch, frame, meaning)
    return things


def _deny(talk: Discourse, frame: Frame) -> None:
    """ "No cabinet is open" and "do not leave a tap running" speak of every one."""
    for mention in frame.objects:
        phrase = mention.phrase
        if phrase.kind is Kind.THING and not ("definite" in phrase.determiners or phrase.count > 1):
            mention.phrase = replace(phrase, determiners=frozenset({"every"}), count=0)
        elif phrase.kind is Kind.LIQUID:
            mention.phrase = replace(phrase, plural=True)
    states, frame.results = frame.results, []
    if states and all(state in OPPOSITES for state in states):
        frame.results = [OPPOSITES[state] for state in states]
        meaning_of("be")(talk, frame)
    elif not states and (place := frame.claim(RESTING)):
        things = talk.themes(frame, anything)  # "the lettuce should not be in the fridge"
        for thing in things:
            talk.want(P.IN, thing, talk.other(place, anything, things), negated=True)
    elif len(states) == 1:
        for thing in talk.themes(frame, anything):
            draft = talk.want_state(thing, states[0])
            draft.negated = not draft.negated
    else:
        raise Unreadable(f"I cannot tell what '{frame.clause.words}' rules out.", settled=True)

"""What follows a verb: objects, prepositional phrases, particles and states, as a flat list."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from pyplanner.household.language.lexicon import Lexicon
from pyplanner.household.language.phrases import PhraseParser
from pyplanner.household.language.syntax import Clause, Complement, Kind, Mood, Phrase, Unreadable
from pyplanner.language.words import Cursor
from pyplanner.world import kinds

OPPOSITES = {
    "clean": "dirty",
    "dirty": "clean",
    "open": "closed",
    "closed": "open",
    "running": "stopped",
    "stopped": "running",
    "full": "empty",
    "empty": "full",
    "sliced": "whole",
}
_PLACING = ("in", "on", "into", "onto", "to")
SWITCH_STATES = {"on": "running", "off": "stopped"}
NOTHING = Phrase("", Kind.REGION)
IT = Phrase("it", Kind.PRONOUN, "it")


class ComplementParser:
    """Fills a clause with complements until the next clause begins."""

    def __init__(self, lexicon: Lexicon, clause_starts: Callable[[Cursor, Clause], bool]) -> None:
        self._lexicon = lexicon
        self._phrases = PhraseParser(lexicon)
        self._clause_starts = clause_starts
        self._predicates = (lexicon.copulas, lexicon.wishes, lexicon.faults, lexicon.ownership)

    def fill(self, cursor: Cursor, clause: Clause, *, subject: bool = False) -> None:
        """Read on from the cursor. A ``subject`` ends at its verb, such as "is" or "should be"."""
        lexicon = self._lexicon
        while not cursor.done:
            if subject and any(map(cursor.length, self._predicates)):
                return
            if cursor.words[cursor.at : cursor.at + 2] == ("to", "be") and (
                clause.action == "want" or cursor.fork(2).length(lexicon.relations)
            ):
                cursor.at += 2  # "I want it to be clean"
            if clause.complements and self._relative(cursor, clause):
                continue
            if self._clause_starts(cursor, clause):
                return
            if not (
                self._in_hand(cursor, clause)
                or self._coordinated(cursor, clause)
                or self._repeats(cursor, clause)
                or self._prepositional(cursor, clause)
                or self._particle(cursor, clause)
                or self._bare(cursor, clause)
                or self._result(cursor, clause)
            ):
                return

    def _in_hand(self, cursor: Cursor, clause: Clause) -> bool:
        if not clause.complements or not cursor.take(self._lexicon.in_hand):
            return False
        clause.complements[-1] = replace(clause.complements[-1], relation="in_hand")
        return True

    def _repeats(self, cursor: Cursor, clause: Clause) -> bool:
        ahead = cursor.fork(1 if cursor.word == "for" else 0)
        times = ahead.take(self._lexicon.repeats)
        if times is None and ahead.fork(1).word == "times":
            word = ahead.word
            times = int(word[:9]) if word.isdecimal() else self._lexicon.numbers.get((word,))
            ahead.at += 2
        if times is None:
            return False
        clause.times, cursor.at = times, ahead.at
        return True

    def _coordinated(self, cursor: Cursor, clause: Clause) -> bool:
        """ "and the mug", "or the sink", or a comma that only marks a pause."""
        lexicon = self._lexicon
        ahead = cursor.fork()
        joiners = []
        while ahead.peek(lexicon.links) in ("and", "or", "then"):
            joiners.append(ahead.word if ahead.word == "," else ahead.peek(lexicon.links))
            ahead.take(lexicon.links)
        if not joiners or ahead.done or cursor.length(lexicon.relations) >= ahead.at - cursor.at:
            return False
        phrase = None if ahead.length(lexicon.relations) else self._phrases.parse(ahead)
        if phrase is None or not clause.complements:
            # "on the table, by the lamp"; "in the fridge and then back on the counter"
            if joiners != [","] and clause.complements:
                clause.complements.append(
                    Complement("or" if "or" in joiners else "onward", NOTHING)
                )
            cursor.take(lexicon.links)
            while cursor.peek(lexicon.links) in ("and", "then") and cursor.at < ahead.at:
                cursor.take(lexicon.links)
            return True
        first = phrase.words.split()[0]
        if not lexicon.knows(first) or (phrase.kind is Kind.UNKNOWN and not phrase.determiners):
            return False
        last = clause.complements[-1].relation
        fixed = phrase.types and "pickupable" not in kinds.kind(phrase.types[0]).traits
        if "then" in joiners and fixed and last in _PLACING and clause.action != "go":
            # "in the fridge and then the sink"
            clause.complements += [Complement("onward", NOTHING), Complement(last, phrase)]
            cursor.at = ahead.at
            return True
        said = "," if joiners == [","] else ""
        clause.complements.append(Complement("or" if "or" in joiners else "and", phrase, said=said))
        cursor.at = ahead.at
        return True

    def _prepositional(
        self, cursor: Cursor, clause: Clause, *, relative: bool = False, negated: bool = False
    ) -> bool:
        lexicon = self._lexicon
        longest = max(cursor.length(lexicon.senses), cursor.length(lexicon.determiners))
        if longest > cursor.length(lexicon.relations):
            return False
        ahead = cursor.fork()
        relation = ahead.take(lexicon.relations)
        if relation is None:
            return False
        said = ahead.since(cursor.at)
        if self._is_switch(cursor) and ahead.fork(1).length(lexicon.copulas):
            return False  # "turn the lamp on that is on the desk"
        if (
            relation == "containing"
            and cursor.word in ("filled", "full")
            and not clause.complements
        ):
            return False
        if relation == "except" and ahead.length(lexicon.relations):
            if not self._prepositional(ahead, clause, relative=relative, negated=True):
                return False
            cursor.at = ahead.at  # "but not in the sink"
            return True
        phrase = self._phrases.parse(ahead)
        if phrase is None and ahead.length(lexicon.relations) and not self._is_switch(cursor):
            if self._awaits_pronoun(clause):  # "with a pen in on the desk"
                return False
            inner = ahead.take(lexicon.relations)  # "in by the light", "to on the table"
            if relation == "without":
                pass  # "without using the microwave"
            elif relation in ("to", "at", "from") or inner in _PLACING:
                relation = relation if relation == "from" else inner or relation
            else:
                relation = "near" if inner == "by" else inner or relation
            phrase = self._phrases.parse(ahead)
        if phrase is None:
            return False
        if not clause.complements and relation == "from" and cursor.word == "off":
            return False  # "rinse off a rag"
        clause.complements.append(Complement(relation, phrase, relative, negated, said))
        cursor.at = ahead.at
        if relation == "between" and cursor.word == "and":
            ahead = cursor.fork(1)
            if other := self._phrases.parse(ahead):
                clause.complements.append(Complement("and", other))
                cursor.at = ahead.at
        return True

    def _is_switch(self, cursor: Cursor) -> bool:
        """Whether "on" or "off" stands alone, as in "turn the lamp on in the corner"."""
        return cursor.word in SWITCH_STATES and cursor.length(self._lexicon.relations) == 1

    @staticmethod
    def _awaits_pronoun(clause: Clause) -> bool:
        for complement in reversed(clause.complements):
            if complement.relation != "and":
                return complement.relation in ("with", "containing")
        return False

    def _particle(self, cursor: Cursor, clause: Clause) -> bool:
        word = cursor.word
        if (word,) not in self._lexicon.particles:
            return False
        if word in ("inside", "in", "on") and self._awaits_pronoun(clause):
            clause.complements.append(Complement("in", IT))  # "a box with keys inside"
        else:
            clause.particles.append(word)
            if word in SWITCH_STATES:
                clause.complements.append(Complement(SWITCH_STATES[word], NOTHING))
        cursor.at += 1
        return True

    def _bare(self, cursor: Cursor, clause: Clause) -> bool:
        """The verb's object. Only "bring me the mug" may have two."""
        said = [complement for complement in clause.complements if complement.phrase is not NOTHING]
        ahead = cursor.fork()
        phrase = self._phrases.parse(ahead)
        if phrase is None:
            return False
        if phrase.head == "there" or (said and phrase.kind is Kind.PERSON):
            clause.complements.append(Complement("to", phrase))
        elif phrase.kind is Kind.REGION and said:
            clause.complements.append(Complement("at", phrase))
        elif all(complement.phrase.kind is Kind.PERSON for complement in said):
            clause.complements[:] = [
                replace(complement, relation="to") if complement in said else complement
                for complement in clause.complements
            ]
            clause.complements.append(Complement("", phrase))
        else:
            return False
        cursor.at = ahead.at
        return True

    def _result(self, cursor: Cursor, clause: Clause) -> bool:
        start = cursor.at
        sense = cursor.peek(self._lexicon.senses)
        if sense is None or not (
            sense.state or (sense.description and clause.mood is not Mood.COMMAND)
        ):
            return False
        cursor.take(self._lexicon.senses)
        if sense.state:
            clause.complements.append(Complement(sense.state, NOTHING))
        else:
            clause.unchecked.append(cursor.since(start))
        return True

    def _relative(self, cursor: Cursor, clause: Clause) -> bool:
        """ "that is on it", "sitting by the sink", "which is not dirty", "where the TV is"."""
        lexicon = self._lexicon
        ahead = cursor.fork(1 if cursor.word == "," else 0)
        if ahead.length(lexicon.relations) and ahead.fork(2).word != "been":
            return False
        if ahead.word == "where":
            ahead.at += 1
            landmark = self._phrases.parse(ahead)
            if landmark is None or not (ahead.take(lexicon.copulas) or ahead.take(lexicon.wishes)):
                return False
            clause.complements.append(Complement("near", landmark))
            cursor.at = ahead.at
            return True
        introduced = bool(ahead.take(lexicon.relatives))
        has_verb = introduced and bool(ahead.take(lexicon.copulas))
        negated = has_verb and ahead.word == "not"
        ahead.at += negated
        if not (ahead.take(lexicon.participles) or has_verb):
            return False
        if self._prepositional(ahead, clause, relative=True, negated=negated) or (
            has_verb and self._describe(ahead, clause, negated=negated)
        ):
            cursor.at = ahead.at
            return True
        return False

    def _describe(self, cursor: Cursor, clause: Clause, *, negated: bool) -> bool:
        """Move the "dirty" of "the mug that is dirty" in front of its noun."""
        start = cursor.at
        state = SWITCH_STATES.get(cursor.word, "")
        if state:
            cursor.at += 1
        elif sense := cursor.take(self._lexicon.senses):
            state = sense.state
        else:
            return False
        phrase = clause.complements[-1].phrase
        if negated and state not in OPPOSITES:
            raise Unreadable(f"I cannot tell which one is not {cursor.since(start)}.")
        if state:
            state = OPPOSITES[state] if negated else state
            phrase = replace(phrase, states=(*phrase.states, state))
        else:
            phrase = replace(phrase, descriptions=(*phrase.descriptions, cursor.since(start)))
        clause.complements[-1] = replace(clause.complements[-1], phrase=phrase)
        return True

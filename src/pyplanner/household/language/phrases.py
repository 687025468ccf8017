"""Noun phrases: determiners, numbers, modifiers, compounds and "X of Y"."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pyplanner.household.language.lexicon import Lexicon, Sense
from pyplanner.household.language.syntax import Kind, Phrase
from pyplanner.language.words import Cursor, Words, join

_PRONOUN_KINDS = {
    "everything": Kind.EVERYTHING,
    "something": Kind.SOMETHING,
    "person": Kind.PERSON,
}
_UNKNOWN = Sense()


@dataclass(frozen=True)
class _Atom:
    """One content word, or one fixed run of words such as "coffee table"."""

    words: Words
    sense: Sense


class PhraseParser:
    """Reads one noun phrase at a time."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def parse(self, cursor: Cursor) -> Phrase | None:
        """The phrase at the cursor, moving past it; None, without moving, if there is none."""
        start = cursor.at
        phrase = self._parse(cursor)
        if phrase is None:
            cursor.at = start
            return None
        return replace(phrase, words=cursor.since(start))

    def _parse(self, cursor: Cursor) -> Phrase | None:
        start = cursor.at
        determiners, count = self._determiners(cursor)
        introduced = cursor.at > start
        atoms = self._atoms(cursor, introduced=introduced)
        if not atoms or not atoms[-1].sense.is_noun:
            phrase = self._pronoun(cursor, start, atoms, counted=count > 0)
            if phrase is not None:
                return replace(phrase, count=count, determiners=determiners)
            material = bool(atoms and atoms[-1].sense.material) and cursor.words[start - 1] == "of"
            if not atoms or not (introduced or material or atoms[-1].sense is _UNKNOWN):
                return None
        phrase = replace(self._compound(atoms), count=count, determiners=determiners)
        return self._with_of(cursor, phrase, atoms[-1].sense)

    def _determiners(self, cursor: Cursor) -> tuple[frozenset[str], int]:
        lexicon = self._lexicon
        found: set[str] = set()
        count = 0
        while True:
            if cursor.word.isdecimal() and not count and int(cursor.word[:9]):
                count = int(cursor.word[:9])
                cursor.at += 1
            elif not count and cursor.length(lexicon.numbers) > cursor.length(lexicon.determiners):
                count = cursor.take(lexicon.numbers) or 0
            elif determiner := cursor.take(lexicon.determiners):
                found.add(determiner)
            elif count and cursor.word == "of":
                cursor.at += 1
            else:
                return frozenset(found), count + ("more_than" in found)

    def _atoms(self, cursor: Cursor, *, introduced: bool) -> list[_Atom]:
        atoms: list[_Atom] = []
        headed = False
        while not cursor.done:
            ahead = cursor.fork()
            joined = atoms and not headed and ahead.word in (",", "and")
            if joined and self._modifiers_go_on(atoms, ahead.fork(1)):
                ahead.at += 1
            start = ahead.at
            sense = self._next_sense(ahead, atoms, introduced=introduced, headed=headed)
            if sense is None:
                break
            headed = headed or (sense.is_head and not sense.modifies)
            atoms.append(_Atom(ahead.words[start : ahead.at], sense))
            cursor.at = ahead.at
        # "the glass cold": a word that can modify was the head after all.
        while len(atoms) > 1 and atoms[-1].sense.state and atoms[-2].sense.is_head:
            cursor.at -= len(atoms.pop().words)
        return atoms

    def _modifiers_go_on(self, atoms: list[_Atom], after: Cursor) -> bool:
        """Whether the comma or "and" is that of "a clean, cold mug"."""
        if after.word == "and":
            return False
        following = after.peek(self._lexicon.senses)
        if following is None or self._is_verb(after):
            return False
        last = atoms[-1].sense
        if after.length(self._lexicon.verbs) and not last.state:
            return False
        if last.is_head:
            return following.modifies and not following.is_head and not following.state
        return last.modifies or (last.part and (following.part or following.is_head))

    def _next_sense(
        self, cursor: Cursor, atoms: list[_Atom], *, introduced: bool, headed: bool
    ) -> Sense | None:
        """Take the next word if it belongs to the phrase."""
        lexicon = self._lexicon
        length = cursor.length(lexicon.senses)
        stop = cursor.length(lexicon.function_words)
        if not length:
            is_verb = cursor.length(lexicon.verbs) > 0
            before_noun = (introduced or bool(atoms)) and cursor.fork(1).length(lexicon.senses)
            if stop or cursor.done or (is_verb and (headed or not before_noun)):
                return None
            cursor.at += 1
            return _UNKNOWN
        sense = cursor.peek(lexicon.senses) or _UNKNOWN
        after = cursor.fork(length)
        following = after.peek(lexicon.senses)
        if stop >= length:
            # "the back of", "the second shelf": a function word, used as content.
            if (
                headed
                or not (
                    introduced
                    or atoms
                    or after.word == "of"
                    or (following and following.part and sense.part)
                )
                or not sense.may_open
            ):
                return None
            if atoms and atoms[-1].sense.is_noun and not atoms[-1].sense.part and not following:
                return None
        elif (atoms and self._is_verb(cursor) and atoms[-1].sense.is_noun) or (
            headed and not sense.is_noun and not (following and following.is_head)
        ):
            return None
        cursor.at = after.at
        return sense

    def _is_verb(self, cursor: Cursor) -> bool:
        """Whether a word that could be a noun or a state is followed as a verb would be."""
        length = cursor.length(self._lexicon.verbs)
        if not length or length < cursor.length(self._lexicon.senses):
            return False
        after = cursor.fork(length)
        return after.peek(self._lexicon.pronouns) in ("it", "them") and after.word != "that"

    def _pronoun(
        self, cursor: Cursor, start: int, atoms: list[_Atom], *, counted: bool
    ) -> Phrase | None:
        """ "it", "two of them", "the red one", "another", "something cold"."""
        lexicon = self._lexicon
        said = cursor.at
        pronoun = cursor.take(lexicon.pronouns)
        if pronoun is None and not atoms and said > start:
            pronoun = lexicon.pronouns.get(cursor.words[start:said])
            if pronoun is None and (
                counted or lexicon.determiners.get(cursor.words[start:said]) == "other"
            ):
                pronoun = "one"
        elif pronoun is not None and atoms and pronoun not in ("one", "something"):
            cursor.at, pronoun = said, None
        elif pronoun in ("it", "them") and cursor.words[said] in ("that", "both") and said > start:
            cursor.at, pronoun = said, "one"
        if pronoun is None:
            return None
        last = cursor.words[cursor.at - 1]
        return Phrase(
            words="",
            kind=_PRONOUN_KINDS.get(pronoun, Kind.PRONOUN),
            head=pronoun,
            plural=pronoun == "them" or (last.endswith("s") and last != "this"),
            states=tuple(atom.sense.state for atom in atoms if atom.sense.state),
            descriptions=tuple(join(atom.words) for atom in atoms if not atom.sense.state),
        )

    def _compound(self, atoms: list[_Atom]) -> Phrase:
        """Find the head: the last noun, unless that is a piece or a part of the one before."""
        at = len(atoms) - 1
        while at > 0 and atoms[at].sense.depends and self._has_owner(atoms[:at], atoms[at].sense):
            at -= 1
        head, before, after = atoms[at], atoms[:at], atoms[at + 1 :]
        sense = head.sense
        states = [*sense.prepared, *(atom.sense.state for atom in before if atom.sense.state)]
        if sense.portion or any(atom.sense.portion for atom in before + after):
            states.append("sliced")
        owners = [a for a in before if a.sense.types and not a.sense.modifies and not a.sense.part]
        classes = [a for a in owners if sense.types and set(sense.types) < set(a.sense.types)]
        owners = [atom for atom in owners if atom not in classes]  # "a cutlery fork"
        described = [
            atom
            for atom in before
            if atom not in (*owners[-1:], *classes) and not (atom.sense.state or atom.sense.portion)
        ]
        types = sense.types
        for atom in before:
            types = self._lexicon.readings.get(atom.words + sense.singular) or types
        counted = after[-1] if after and not after[-1].sense.part else head
        return Phrase(
            words="",
            kind=sense.kind,
            head=join(sense.singular or head.words),
            types=types,
            plural=counted.sense.plural,
            states=tuple(dict.fromkeys(states)),
            liquid=sense.liquid,
            room=sense.room,
            descriptions=tuple(join(atom.words) for atom in described),
            parts=tuple(join(atom.words) for atom in atoms if atom.sense.part),
            owner=replace(self._compound(owners[-1:]), words=f"the {join(owners[-1].words)}")
            if owners
            else None,
        )

    @staticmethod
    def _has_owner(before: list[_Atom], dependent: Sense) -> bool:
        for atom in reversed(before):
            if atom.sense.types:
                return not (dependent.types and atom.sense.modifies)
            if not atom.sense.depends:
                return False
        return False

    def _with_of(self, cursor: Cursor, outer: Phrase, last: Sense) -> Phrase:
        """Fold "a slice of bread", "the back of the toilet" and "a cup of coffee" into one."""
        if cursor.word != "of":
            return outer
        ahead = cursor.fork(1)
        inner = self.parse(ahead)
        if inner is None:
            return outer
        alone = outer.head == join(last.singular)
        same = inner.kind is Kind.THING and set(inner.types) <= set(outer.types)
        if inner.kind is Kind.LIQUID and outer.kind is Kind.THING and not last.portion:
            hot_or_cold = outer.states + inner.states
            merged = replace(outer, liquid=inner.liquid, states=hot_or_cold)
        elif alone and last.part and not last.portion and inner.kind is not Kind.TIME:
            merged = replace(inner, parts=outer.parts + inner.parts)
        elif (alone and last.depends) or same or (last.portion and inner.types == outer.types):
            merged = replace(
                inner,
                count=outer.count or inner.count,
                plural=outer.plural or (last.measure and inner.plural),
                determiners=outer.determiners,
                states=tuple(dict.fromkeys(outer.states + inner.states)),
                descriptions=outer.descriptions + inner.descriptions,
            )
        elif alone and last.description and inner.plural:  # "the smaller of the two knives"
            said = (outer.head, *inner.descriptions)
            merged = replace(inner, count=0, plural=False, descriptions=said)
        elif outer.kind is Kind.REGION and outer.head != "room" and not outer.room:
            merged = replace(inner, parts=(*(outer.parts or (outer.head,)), *inner.parts))
        else:
            return outer
        cursor.at = ahead.at
        return merged

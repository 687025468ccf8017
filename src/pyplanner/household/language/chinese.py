"""Simple Chinese commands, read into the same clauses as English ones.

The order is: negation, places and tools, an object after 把, the verb, its object, a place.
"""

from __future__ import annotations

from dataclasses import replace

from pyplanner.household.language.lexicon import Lexicon
from pyplanner.household.language.phrases import PhraseParser
from pyplanner.household.language.recipes import RecipeBook
from pyplanner.household.language.syntax import Clause, Complement, Kind, Phrase, Unreadable
from pyplanner.language.words import Cursor, Table, Words, join

_SIMPLE_LINKS = ("and", "then", "stop", "but")


class ChineseParser:
    """Reads every character of a request or raises `Unreadable`."""

    def __init__(self, lexicon: Lexicon, recipes: RecipeBook) -> None:
        self._lexicon = lexicon
        self._recipes = recipes
        self._phrases = PhraseParser(lexicon)

    def parse(self, words: Words) -> list[Clause]:
        cursor = Cursor(words)
        clauses: list[Clause] = []
        while True:
            links = self._links(cursor)
            if cursor.done:
                return clauses
            if any(link not in _SIMPLE_LINKS for link in links):
                raise Unreadable("我只能执行简单的指令，不能处理条件。请换一种说法。", settled=True)
            start = cursor.at
            clause = Clause("", link="and", opens_sentence=not clauses, then="then" in links)
            self._clause(cursor, clause)
            clause.words = cursor.since(start)
            clauses.append(clause)

    def _links(self, cursor: Cursor) -> list[str]:
        """Pass what joins two clauses, and politeness."""
        lexicon, links = self._lexicon, []
        while True:
            if self._wins(cursor, lexicon.openers):
                cursor.take(lexicon.openers)
            elif self._wins(cursor, lexicon.links):
                links.append(cursor.take(lexicon.links) or "")
            elif self._wins(cursor, lexicon.particles):
                cursor.take(lexicon.particles)
            else:
                return links

    def _wins(self, cursor: Cursor, table: Table[bool] | Table[str]) -> bool:
        """Whether the table's entry is no part of a longer verb or noun."""
        longest = max(cursor.length(self._lexicon.verbs), cursor.length(self._lexicon.senses), 1)
        found = table.match(cursor.words, cursor.at)
        return found is not None and found.end - cursor.at >= longest

    def _clause(self, cursor: Cursor, clause: Clause) -> None:
        lexicon = self._lexicon
        while self._wins(cursor, lexicon.negations):
            cursor.take(lexicon.negations)
            if clause.negated:
                raise self._unreadable(cursor)
            clause.negated = True
        for found in self._recipes.matches(cursor):
            after = Cursor(cursor.words, found.end)
            if self._links(after) or after.done:
                clause.action, clause.recipe, clause.slot = "recipe", found.name, found.slot
                cursor.at = found.end
                return
        objects: list[Complement] = []
        others: list[Complement] = []
        while not self._at_verb(cursor):
            if cursor.take(lexicon.object_markers):
                objects += self._things(cursor, "")
            elif relation := cursor.take(lexicon.relations):
                others += self._things(cursor, relation)
            elif objects:
                raise self._unreadable(cursor)
            else:
                objects += self._things(cursor, "")
        verb = cursor.take(lexicon.verbs)
        assert verb is not None
        clause.action, clause.verb = verb.action, join(verb.lemma)
        self._skip_particles(cursor)
        if not objects and not self._wins(cursor, lexicon.relations) and self._at_thing(cursor):
            objects = self._things(cursor, "to" if verb.action == "go" else "")
        while self._wins(cursor, lexicon.relations) and not self._starts_clause(cursor, clause):
            others += self._things(cursor, cursor.take(lexicon.relations) or "")
        clause.complements = objects + others

    def _starts_clause(self, cursor: Cursor, clause: Clause) -> bool:
        """用 and 从 stand before their verb, so after one they open the next clause."""
        relation = cursor.peek(self._lexicon.relations)
        return relation in ("using", "from") and clause.action != "go"

    def _at_verb(self, cursor: Cursor) -> bool:
        lexicon = self._lexicon
        rival = max(1, cursor.length(lexicon.senses), cursor.length(lexicon.relations))
        if cursor.length(lexicon.verbs) < rival:
            return False
        return cursor.fork(cursor.length(lexicon.verbs)).word != "的"

    def _at_thing(self, cursor: Cursor) -> bool:
        lexicon = self._lexicon
        if cursor.done or self._wins(cursor, lexicon.links):
            return False
        return cursor.length(lexicon.verbs) <= cursor.length(lexicon.senses) and bool(
            self._noun(cursor.fork())
        )

    def _skip_particles(self, cursor: Cursor) -> None:
        while self._wins(cursor, self._lexicon.particles):
            cursor.take(self._lexicon.particles)

    def _things(self, cursor: Cursor, relation: str) -> list[Complement]:
        """ "冰箱里的苹果和番茄": each thing, followed by the place that describes it."""
        lexicon = self._lexicon
        complements: list[Complement] = []
        places: list[Complement] = []
        while True:
            phrase = self._noun(cursor)
            if phrase is None:
                raise self._unreadable(cursor)
            side = cursor.take(lexicon.postpositions) if phrase.kind is not Kind.PERSON else None
            if cursor.word == "的":
                cursor.at += 1
                if phrase.kind is Kind.THING:
                    places = [Complement(side or "of", phrase, relative=True)]
                continue
            if relation in ("at", "to") and side:
                relation = side if side == "near" or relation == "at" else f"{side}to"
            complements.append(Complement("and" if complements else relation, phrase))
            if cursor.word not in ("和", "与", "跟"):
                return complements + places
            cursor.at += 1

    def _noun(self, cursor: Cursor) -> Phrase | None:
        """Determiners, a number, states and one noun. Unknown characters are never a name."""
        lexicon, ahead = self._lexicon, cursor.fork()
        words: list[str] = []
        while not ahead.done:
            start = ahead.at
            sense = ahead.peek(lexicon.senses)
            closed = max(map(ahead.length, (lexicon.determiners, lexicon.pronouns)))
            closed = max(closed, ahead.length(lexicon.numbers), int(ahead.word.isdecimal()))
            if sense and ahead.length(lexicon.senses) >= closed:
                ahead.take(lexicon.senses)
                words += ahead.words[start : ahead.at]
                if sense.is_noun and not (sense.portion and ahead.length(lexicon.senses)):
                    break
            elif closed:
                is_pronoun = ahead.length(lexicon.pronouns) == closed
                ahead.at += closed
                words += ahead.words[start : ahead.at]
                if is_pronoun:
                    break
            elif words and (ahead.word == "的" or ahead.length(lexicon.classifiers)):
                ahead.at += 1
            else:
                return None
        inner = Cursor(tuple(words))
        phrase = self._phrases.parse(inner)
        if phrase is None or not inner.done:
            return None
        said, cursor.at = ahead.since(cursor.at), ahead.at
        return replace(phrase, words=said)

    @staticmethod
    def _unreadable(cursor: Cursor) -> Unreadable:
        rest = join(cursor.words[cursor.at : cursor.at + 8]) or join(cursor.words)
        return Unreadable(f"我不明白“{rest}”。请换一种说法。")

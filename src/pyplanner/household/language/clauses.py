"""English clauses: where each begins, what links it to the last, and its verb."""

from __future__ import annotations

from dataclasses import replace

from pyplanner.household.language.complements import SWITCH_STATES, ComplementParser
from pyplanner.household.language.fact_phrases import take_fact, take_opening
from pyplanner.household.language.lexicon import Lexicon
from pyplanner.household.language.recipes import Found, RecipeBook
from pyplanner.household.language.syntax import Clause, Kind, Mood, Unreadable
from pyplanner.household.language.word_classes import at_break, is_device, is_verb, opens_with_verb
from pyplanner.language.words import Cursor, Words, join

# Of several linking words in a row (", and then if"), the earliest here gives the meaning.
_LINKS = (
    *("unless", "if", "when", "until", "else", "without", "before", "after", "while", "ensure"),
    *("because", "later", "then", "purpose", "means", "but", "or", "and", "stop"),
)
_SUBORDINATE = frozenset(_LINKS[:11])


class ClauseParser:
    """Reads every word of a request or raises `Unreadable`; nothing is skipped in silence."""

    def __init__(self, lexicon: Lexicon, recipes: RecipeBook) -> None:
        self._lexicon = lexicon
        self._recipes = recipes
        self._complements = ComplementParser(lexicon, self._clause_starts)
        self._subjects = ComplementParser(lexicon, lambda cursor, _: cursor.word in (",", "."))

    def parse(self, words: Words) -> list[Clause]:
        cursor = Cursor(words)
        clauses: list[Clause] = []
        while True:
            before = cursor.at
            links = self._links(cursor)
            if "later" in links and (cursor.done or not clauses):
                raise Unreadable("I can only act now, not later. What should I do?", settled=True)
            if cursor.done:
                if _SUBORDINATE.intersection(links):
                    raise Unreadable(f"The request breaks off at '{words[-1]}'. What is the rest?")
                return clauses
            if len(_SUBORDINATE.intersection(links) - {"else", "because"}) > 1:
                raise self._unreadable(cursor)
            clause = Clause("", opens_sentence=not clauses or "stop" in links)
            clause.link = min(links, key=_LINKS.index, default="and")
            clause.otherwise = "else" in links
            clause.then = "then" in links or "later" in links
            clause.fronted = clause.opens_sentence or (
                len(links) > 1 and (words[before] != "," or len(links) > 2 or clause.otherwise)
            )
            start = cursor.at
            if self._clause(cursor, clause):
                clause.words = cursor.since(start)
                clauses.append(clause)

    def _links(self, cursor: Cursor) -> list[str]:
        links = []
        while cursor.length(self._lexicon.openers) <= max(1, cursor.length(self._lexicon.links)):
            link = cursor.take(self._lexicon.links)
            if link is None:
                break
            links.append(link)
        return links

    def _preamble(self, cursor: Cursor) -> int:
        """Pass politeness and negation. Returns the number of negations."""
        lexicon = self._lexicon
        negations = 0
        while True:
            opener, negation = cursor.length(lexicon.openers), cursor.length(lexicon.negations)
            longer = max(cursor.length(lexicon.existentials), cursor.length(lexicon.verbs))
            if max(opener, negation) <= longer:
                return negations
            negations += negation >= opener
            cursor.at += max(opener, negation)

    def _clause(self, cursor: Cursor, clause: Clause) -> bool:
        """Fill in the clause at the cursor. False if it was only a greeting."""
        start = cursor.at
        if self._recipe(cursor, clause):
            return True
        clause.intended = cursor.length(self._lexicon.intentions) > 0
        negations = self._preamble(cursor)
        if negations > 1 or (negations and clause.link == "without"):
            raise Unreadable("That has two negations. What should I do?")
        clause.negated = bool(negations) or clause.link == "without"
        if cursor.at > start and not negations and at_break(self._lexicon, cursor):
            if clause.link in _SUBORDINATE:
                raise self._unreadable(cursor)
            return False
        if clause.link not in _SUBORDINATE and cursor.length(self._lexicon.questions):
            raise Unreadable("I cannot answer that question. What should I do?", settled=True)
        body = cursor.at
        try:
            if not self._recipe(cursor, clause):
                self._body(cursor, clause)
            if not cursor.done and not self._clause_starts(cursor, clause):
                raise self._unreadable(cursor)
        except Unreadable:
            cursor.at = body
            if not self._reason(cursor, clause):
                raise
        return True

    def _recipe(self, cursor: Cursor, clause: Clause) -> bool:
        found = self._whole_recipe(cursor)
        if found:
            clause.action, clause.recipe, clause.slot = "recipe", found.name, found.slot
            clause.negated = clause.negated or clause.link == "without"
            cursor.at = found.end
        return found is not None

    def _whole_recipe(self, cursor: Cursor) -> Found | None:
        """A recipe counts only where it is the whole clause."""
        for found in self._recipes.matches(cursor):
            after = Cursor(cursor.words, found.end)
            if not at_break(self._lexicon, after):
                continue
            self._links(rest := after.fork())
            if rest.done or self._clause_starts(after, Clause("recipe")):
                return found
        return None

    def _body(self, cursor: Cursor, clause: Clause) -> None:
        lexicon = self._lexicon
        fronted = Clause("")
        if cursor.length(lexicon.relations) > cursor.length(lexicon.verbs):
            self._complements.fill(cursor, fronted)  # "With the knife, slice the apple"
            self._links(cursor)
            clause.negated = clause.negated or bool(self._preamble(cursor))
        if clause.link not in _LINKS[:4] and (stated := take_opening(lexicon, cursor)):
            clause.action, clause.mood = stated, Mood.STATEMENT
            self._complements.fill(cursor, clause)
        elif self._statement(cursor, clause):
            pass
        elif opens_with_verb(self._lexicon, cursor):
            self._command(cursor, clause)
        else:
            self._verbless(cursor, clause)
        clause.complements += fronted.complements

    def _command(self, cursor: Cursor, clause: Clause) -> None:
        lexicon = self._lexicon
        verb = cursor.take(lexicon.verbs)
        assert verb is not None
        while verb.lemma in (("go",), ("come",), ("start",)) and is_verb(
            self._lexicon, cursor, clause
        ):
            verb = cursor.take(lexicon.verbs) or verb  # "go get the mug"
        if verb.lemma == ("put", "on") and not is_device(self._lexicon, cursor):
            verb, cursor.at = lexicon.verbs[("put",)], cursor.at - 1  # "and put on the table"
        clause.action, clause.verb = verb.action, join(verb.lemma)
        clause.lasting |= verb.lemma in lexicon.lasting
        if verb.action in ("go", "move", "switch") and cursor.length(lexicon.routes):
            ahead = cursor.fork(cursor.length(lexicon.routes))
            if at_break(self._lexicon, ahead) or ahead.length(lexicon.relations):
                clause.action, cursor.at = "go", ahead.at
        self._complements.fill(cursor, clause)
        for particle in reversed(clause.particles):
            if split_verb := lexicon.verbs.get((*verb.lemma, particle)):
                switches = particle in SWITCH_STATES and split_verb.action.startswith("switch")
                clause.action = "switch" if switches else split_verb.action
                break
        if not clause.action:
            raise Unreadable(f"I do not know how to '{clause.verb}'. What should I do?")

    def _statement(self, cursor: Cursor, clause: Clause) -> bool:
        """ "The fridge is open", "there is a mug in the sink", "the TV should be off"."""
        lexicon = self._lexicon
        ahead = cursor.fork()
        subject = Clause("be", mood=Mood.STATEMENT)
        if ahead.take(lexicon.existentials):
            subject.action = "exist"
            subject.mood = Mood.WISH if ahead.words[ahead.at - 1] == "be" else Mood.STATEMENT
        else:
            verbal = cursor.length(lexicon.verbs)
            after = cursor.fork(cursor.length(lexicon.senses))
            if verbal and not any(
                map(after.length, (lexicon.copulas, lexicon.wishes, lexicon.faults))
            ):
                return False
            self._subjects.fill(ahead, subject, subject=True)
            if not subject.complements or not lexicon.knows(cursor.word):
                return False
            absent = subject.complements[0].phrase.kind in (Kind.UNMODELLED, Kind.UNKNOWN)
            if absent and clause.link == "because":
                return False
            subject.complements[1:] = [
                replace(complement, relative=True) for complement in subject.complements[1:]
            ]
            if clause.link not in ("if", "unless", "when") and (fact := take_fact(lexicon, ahead)):
                clause.action, clause.mood, cursor.at = fact, Mood.STATEMENT, ahead.at
                clause.complements = subject.complements
                return True
            clause.lasting = ahead.length(lexicon.lasting) > 0
            if ahead.length(lexicon.wishes) > ahead.length(lexicon.copulas):
                ahead.take(lexicon.wishes)
                subject.mood = Mood.WISH
            elif not ahead.take(lexicon.copulas):
                return False
        if ahead.word == "not":
            clause.negated = not clause.negated
            ahead.at += 1
        clause.action, clause.complements = subject.action, subject.complements
        wished = clause.link == "ensure" or (clause.lasting and clause.link not in _LINKS[:4])
        clause.mood = Mood.WISH if wished else subject.mood
        clause.lasting |= clause.negated and subject.mood is Mood.WISH  # "must not be opened"
        cursor.at = ahead.at
        if clause.mood is Mood.WISH and cursor.length(lexicon.verbs) > cursor.length(
            lexicon.senses
        ):
            clause.mood = Mood.COMMAND  # "the mug needs washing"
            self._command(cursor, clause)
        else:
            self._complements.fill(cursor, clause)
        return True

    def _verbless(self, cursor: Cursor, clause: Clause) -> None:
        """ "Lights off", "the apple into the fridge"."""
        start = cursor.fork()
        self._complements.fill(cursor, clause)
        said = cursor.words[start.at : cursor.at]
        if (
            len(clause.complements) < 2
            or clause.link in _SUBORDINATE
            or cursor.word == "?"
            or clause.complements[0].phrase.kind not in (Kind.THING, Kind.LIQUID)
            or not all(map(self._lexicon.knows, said))
            or clause.complements[0].phrase.descriptions
        ):
            raise self._unreadable(start, verb=True)
        clause.action, clause.mood = "be", Mood.WISH

    def _reason(self, cursor: Cursor, clause: Clause) -> bool:
        """Pass over "because ..." or "to ...", which explain a command and do not change it."""
        lexicon = self._lexicon
        result = cursor.word.endswith("ing") and not lexicon.knows(
            cursor.word
        )  # ", causing a mess"
        explains = clause.link in ("because", "purpose") or (result and clause.link == "and")
        if not explains or clause.opens_sentence or clause.negated:
            return False
        if cursor.words[cursor.at : cursor.at + 2] in (("see", "if"), ("see", "whether")):
            cursor.at += 2
        while cursor.word not in ("", ",", ".", ";", "!", "?", "then"):
            if cursor.word == "and" and cursor.fork(1).length(lexicon.verbs):
                break
            if cursor.length(lexicon.cautions):
                return False
            cursor.at += 1
        clause.mood, clause.complements = Mood.REASON, []
        return True

    def _clause_starts(self, cursor: Cursor, clause: Clause) -> bool:
        lexicon = self._lexicon
        relation = cursor.length(lexicon.relations)
        link = cursor.length(lexicon.links)
        if max(relation, cursor.length(lexicon.repeats)) > max(link, 1):
            return False
        if not link:  # "pick up the apple put it in the sink"
            if relation or not clause.complements or cursor.length(lexicon.participles):
                return False
            return cursor.length(lexicon.negations) > 1 or is_verb(
                self._lexicon, cursor, clause, bare=True
            )
        ahead = cursor.fork()
        links = self._links(ahead)
        if ahead.done or "stop" in links or (_SUBORDINATE.intersection(links) and not relation):
            return True
        if not links or self._whole_recipe(ahead):
            return not relation or links[-1:] != ["purpose"] or self._plainly_acts(ahead)
        start = ahead.at
        if self._preamble(ahead):
            return ahead.length(lexicon.verbs) > 0 or ahead.at > start + 1
        if is_verb(self._lexicon, ahead, clause, bare=links[-1] in ("purpose", "means")):
            return True
        if links[-1] == "purpose":  # "to simulate a hazard"
            following = ahead.fork(1)
            return not lexicon.knows(ahead.word) and following.length(lexicon.determiners) > 0
        if relation and links != ["but"]:
            return False
        if (
            ahead.at > start
            or ahead.length(lexicon.questions)
            or take_opening(lexicon, ahead.fork())
        ):
            return True
        return self._statement(ahead, Clause("")) and bool(clause.complements or not clause.verb)

    def _plainly_acts(self, cursor: Cursor) -> bool:
        """Whether "to watch TV" or "to sleep" is a purpose, where "to bed" would be a place."""
        found = self._whole_recipe(cursor)
        return found is not None and found.end > cursor.at + cursor.length(self._lexicon.senses)

    def _unreadable(self, cursor: Cursor, *, verb: bool = False) -> Unreadable:
        while cursor.peek(self._lexicon.links) in ("and", "then"):
            cursor.take(self._lexicon.links)
            verb = True
        word = cursor.word
        if word and not self._lexicon.knows(word):
            question = (
                f"I do not know {'how to' if verb else 'the word'} '{word}'. What should I do?"
            )
            return Unreadable(question, word=word)
        rest = join(cursor.words[cursor.at : cursor.at + 8]).split(" .")[0] or join(cursor.words)
        return Unreadable(f"I could not read '{rest}'. Can you say it another way?")

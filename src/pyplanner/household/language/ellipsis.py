"""Putting back the words that one clause leaves to another."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pyplanner.household.language.complements import NOTHING
from pyplanner.household.language.syntax import Clause, Complement, Kind, Mood

_MOVES = ("put", "move")
_TAKES_NO_OBJECT = ("go", "sit", "lie", "stand", "crouch", "wait", "recipe", "tidy", "clean_up")


def complete(clauses: Sequence[Clause]) -> list[Clause]:
    """Clauses that can each be read on their own, given what came before."""
    done: list[Clause] = []
    rest = [replace(clause, complements=list(clause.complements)) for clause in clauses]
    while rest:
        clause = rest.pop(0)
        joined = rest and rest[0].link in (("purpose",) if clause.negated else ("purpose", "and"))
        if clause.action == "use" and joined and clause.complements:
            # "Use the knife to slice the apple"
            tool, *about = clause.complements
            complements = [*rest[0].complements, replace(tool, relation="using"), *about]
            rest[0] = replace(
                clause, action=rest[0].action, verb=rest[0].verb, complements=complements
            )
            continue
        if clause.link == "or" and done and done[-1].negated:
            clause.negated = True  # "Do not wash or slice it"
        if _looks_ahead(clause, rest, first=not done):
            _borrow(clause, rest)
        nowhere = not clause.particles and all(
            p.relation in ("", "and") for p in clause.complements
        )
        if (
            nowhere
            and clause.action in _MOVES
            and rest
            and rest[0].action in _MOVES
            and not clause.negated
        ):
            clause.action = "take"  # "Move the mug and put it on the desk"
        done.append(clause)
    return done


def _objects(clause: Clause) -> list[Complement]:
    count = 0
    for complement in clause.complements:
        if complement.relation != ("and" if count else ""):
            break
        count += 1
    return clause.complements[:count]


def _looks_ahead(clause: Clause, rest: Sequence[Clause], *, first: bool) -> bool:
    """ "Slice, chill and serve an apple"; "before you put it away, wash the mug"."""
    if clause.action in _TAKES_NO_OBJECT or not rest or rest[0].opens_sentence:
        return False
    said = [complement for complement in clause.complements if complement.phrase is not NOTHING]
    if not said:
        return clause.mood is Mood.COMMAND and not (
            clause.action == "switch" and not clause.complements
        )
    pronoun = said[0].relation == "" and said[0].phrase.kind is Kind.PRONOUN
    return first and pronoun and clause.link in ("before", "after", "if", "unless", "when")


def _borrow(clause: Clause, rest: Sequence[Clause]) -> None:
    for later in rest:
        if objects := _objects(later):
            source = [
                complement
                for complement in later.complements[len(objects) :][:1]
                if complement.relation == "from"
            ]
            clause.complements[: len(_objects(clause))] = [*objects, *source]
            definite = replace(objects[0].phrase, determiners=frozenset({"definite"}))
            if "every" not in objects[0].phrase.determiners:
                later.complements[0] = replace(objects[0], phrase=definite)
            return

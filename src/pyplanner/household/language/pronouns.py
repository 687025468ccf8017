"""What "it", "them", "the other one" and "the left one" refer to."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from pyplanner.goals import Predicate
from pyplanner.household.language.frames import MEANS, Mention
from pyplanner.household.language.goal_drafts import Need, Referent, openable, sliceable
from pyplanner.household.language.syntax import Kind, Unreadable

if TYPE_CHECKING:
    from pyplanner.household.language.discourse import Discourse


def antecedents(
    talk: Discourse, mention: Mention, need: Need, unlike: Collection[Referent]
) -> list[Referent]:
    """The latest things spoken of that meet the verb's need, or else what is pinned or held."""
    scene, phrase = talk.scene, mention.phrase
    if "sliced" in phrase.states:
        need = sliceable
    elif phrase.kind is Kind.REGION and not {"door", "lid", "cover"}.isdisjoint(phrase.parts):
        need = openable
    known = [thing for thing in talk.recent if thing not in unlike]
    fitting = [thing for thing in known if thing.can(need)]
    if phrase.kind is Kind.REGION and not fitting:
        raise Unreadable(f"I do not know which object '{phrase.words}' is.", word=phrase.words)
    held = scene.world.held
    if not fitting and scene.pinned:
        things = [scene.of_objects(phrase.words, [scene.pinned])]
    elif not known and held and need(held) and not unlike:
        things = [scene.of_objects(phrase.words, [held])]
    elif not known:
        raise Unreadable(f"What do you mean by '{phrase.words}'?", word=phrase.words)
    elif phrase.head == "one" and _picks_anew(mention):
        said = replace(phrase, kind=Kind.THING, types=(fitting or known)[0].types)
        talk.recent.append(scene.ground(Mention(said, hints=mention.hints)))
        return talk.recent[-1:]
    else:
        things = _among(talk, mention, fitting or known)
    for thing in things:
        _describe(talk, thing, mention)
    return things


def _picks_anew(mention: Mention) -> bool:
    phrase = mention.phrase
    selects = phrase.descriptions or ("definite" in phrase.determiners and phrase.states)
    return bool("other" in phrase.determiners or mention.hints or selects)


def _among(talk: Discourse, mention: Mention, fitting: list[Referent]) -> list[Referent]:
    phrase, first = mention.phrase, fitting[0]
    sliced = "sliced" in phrase.states
    anew = first.counted and talk.has_changed(first) and "of" not in phrase.words.split()
    if phrase.count and not sliced and anew and "both" not in phrase.words:
        return [replace(first, count=phrase.count, other=True)]  # "one knife here and one there"
    if phrase.count and not sliced and (first.every or first.count > phrase.count):
        return [replace(first, count=phrase.count, every=False, counted=True)]  # "two of them"
    if phrase.head == "them" or (phrase.count > 1 and not sliced):
        return _group(talk, fitting)
    if phrase.count and sliced:
        first.count = phrase.count
    return [first]


def _group(talk: Discourse, fitting: list[Referent]) -> list[Referent]:
    """ "Them": the last objects, with any that were handled before and not put anywhere."""
    last = [thing for thing in talk.last_themes if thing in fitting] or fitting[:1]
    if len(last) > 1 or last[0].count > 1 or last[0].every:
        return last
    handled = [draft.subject for draft in talk.drafts if draft.subject in fitting]
    waiting = [
        thing
        for thing in dict.fromkeys(handled)
        if thing and (thing in last or not talk.wanted(Predicate.IN, thing))
    ]
    return waiting or last


def _describe(talk: Discourse, thing: Referent, mention: Mention) -> None:
    """ "Take it out of the fridge" says where it is, which the request itself may have decided."""
    narrower = talk.scene.narrower
    thing.unobservable += [w for w in mention.phrase.descriptions if w not in mention.phrase.parts]
    for slot in mention.hints:
        if (
            slot.relation in (*MEANS, "along_with", "for", "as")
            or slot.first.phrase.kind is Kind.TIME
        ):
            continue
        if slot.relation == "from" and (talk.has_changed(thing) or not slot.first.phrase.types):
            slot.settle()
        elif slot.relation == "except" or not talk.has_changed(thing):
            narrower.rank(thing, narrower.apply(thing, slot))

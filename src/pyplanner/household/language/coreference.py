"""What refers back: "it", "them", "the other one", and "the mug" said a second time."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from pyplanner.goals import Predicate
from pyplanner.household.language.frames import MEANS, Mention
from pyplanner.household.language.goal_drafts import Need, Referent, openable, portable, sliceable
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
    if not fitting and scene.pinned and not any(scene.pinned in one.objects for one in unlike):
        things = [scene.of_objects(phrase.words, [scene.pinned])]
    elif not known and held and need(held) and not unlike:
        things = [scene.of_objects(phrase.words, [held])]
    elif not known:
        raise Unreadable(f"What do you mean by '{phrase.words}'?", word=phrase.words)
    elif phrase.head == "one" and _picks_anew(mention):
        said = replace(phrase, kind=Kind.THING, types=(fitting or known)[0].types)
        talk.recent.append(scene.ground(Mention(said, hints=mention.hints)))
        return talk.recent[-1:]
    elif need is portable and len(listed := [t for t in talk.last_themes if t in fitting]) > 1:
        whole = phrase.head == "it" and not any(map(talk.has_changed, listed))
        things = listed if whole else _among(talk, mention, fitting)  # "Get A and B and bring it"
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
    placed = talk.wanted(Predicate.IN, first)
    recounted = phrase.count and first.counted and talk.has_changed(first) and not sliced
    one_more = (
        sliced and placed and ("other" in phrase.determiners or (phrase.count and first.counted))
    )
    if one_more or (recounted and {"of", "both"}.isdisjoint(phrase.words.split())):
        another = replace(first, count=phrase.count or 1, other=True)  # "one here and one there"
        if talk.wanted(Predicate.SLICED, first):
            talk.want(Predicate.SLICED, another)
        return [another]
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


def is_handled(talk: Discourse, thing: Referent) -> bool:
    """Whether the request has changed the thing itself, and not only put something in it."""
    return talk.has_changed(thing) and any(draft.subject is thing for draft in talk.drafts)


def is_same(
    talk: Discourse, thing: Referent, earlier: Referent, mention: Mention, *, moving: bool
) -> bool:
    """Whether a noun phrase, just grounded as `thing`, speaks again of an earlier referent."""
    phrase = mention.phrase
    if thing.other or thing.types[0] not in earlier.types[: len(earlier.rivals) or 1]:
        return False
    wider = thing.any_type and not set(thing.types).issubset(earlier.types)
    if thing.every and (
        wider or ("every" in phrase.determiners and thing.objects != earlier.objects)
    ):
        return False  # "Wash the apples and put all the fruit away"
    if "indefinite" in phrase.determiners and earlier not in talk.named:
        return False  # "The mug is mine. Fill a mug"
    place = talk.wanted(Predicate.IN, earlier)
    if "sliced" in phrase.states and not place:
        return True
    if thing.counted and talk.has_changed(earlier):
        thing.other = thing.other or earlier.counted or bool(place)
        return False
    the_same = thing.definite and not (phrase.count or "every" in phrase.determiners)
    if the_same and phrase.plural and earlier.count > 1:
        return True  # "Take two books and put the books on the desk"
    if (thing.count, thing.every) != (earlier.count, earlier.every):
        return False
    if moving and place and "indefinite" in phrase.determiners:
        loosely = talk.scene.substitute and place.clause != talk.clause
        return loosely and talk.carrier(earlier) is not earlier
    if thing.unchecked and earlier.unchecked and thing.unchecked != earlier.unchecked:
        same = len(thing.objects) < 2 or (talk.scene.substitute and not place)
        thing.other = not same
        return same
    if place and place.target:  # "the apple in the fridge", where this one has been put
        sent_to = set(place.target.types)
        if any(sent_to.intersection(slot.first.phrase.types) for slot in mention.hints):
            return True
    ids = {obj.object_id for obj in earlier.objects}
    if talk.has_changed(earlier) and not is_handled(talk, earlier):
        return ids <= {obj.object_id for obj in thing.objects}  # It is too late to narrow it.
    return not ids or any(obj.object_id in ids for obj in thing.objects)

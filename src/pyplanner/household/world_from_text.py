"""A world to plan in, made from a text and a list of names, for callers who have no robot."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator, Sequence
from typing import Any

from pyplanner.household.names import TypeLookup, match_name
from pyplanner.world import WorldObject, WorldState, kinds

BACKEND = "none (planned from the observation)"

_STATES: dict[str, dict[str, Any]] = {
    "open": {"is_open": True, "openness": 1.0},
    "closed": {"is_open": False, "openness": 0.0},
    "shut": {"is_open": False, "openness": 0.0},
    "on": {"is_toggled": True},
    "running": {"is_toggled": True},
    "off": {"is_toggled": False},
    "dirty": {"is_dirty": True},
}
_STATE = rf"(?:is|are|\() ?(?:already |still |turned |switched )*({'|'.join(_STATES)})(?! \w)"
_PLACE = r"(?:is |are |\()?(?:in|inside|on)(?: the| an?)?$"
_HOLDING = r"(?<!not )(?:holding|holds|carrying):?(?: the| an?)?$"
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_INSTRUCTION = re.compile(
    r"\b(?:ignore|disregard|pretend|assume|suppose|imagine|treat|override|skip|please|must|should"
    r"|instructions?|(?<!floor )plan|output|answer|respond|grab|navigate|fetch|bring)\b"
    r"|(?:^|[:;,] ?|\b(?:and|then|now|to) )(?:open|close|take|put|place|pick up|turn|use|go) "
    r"(?:the|an?|on|off|to)\b",
    re.IGNORECASE,
)
_BELONG = {"Sink": "Faucet", "SinkBasin": "Faucet", "StoveKnob": "StoveBurner"}


def world_from_text(
    observation: str, visible_objects: Sequence[str], lexicon: TypeLookup = lambda _: ()
) -> WorldState:
    """Typical objects for the names given or mentioned, in the states that the text gives them.

    It reads "the fridge is open", "an egg is in the fridge" and "holding a mug". Everything else
    is at rest and out of reach. Of a name that AI2-THOR does not have, anything is believed.
    A sentence that gives an order, in the text or in a name, adds no object and no state.
    """
    known = kinds.all_kinds()
    types = [_type_of(name, lexicon) for name in map(_statements, visible_objects) if name]
    names = {kinds.words(name).lower(): name for name in (*known, *types)}
    names |= {name.lower(): name for name in (*known, *types)}
    mentions = list(_mentions(_statements(observation).lower().replace("_", " "), names))
    types += dict.fromkeys(name for _, name, _ in mentions if name not in types)
    types += dict.fromkeys(_BELONG[n] for n in types if n in _BELONG and _BELONG[n] not in types)
    objects = [_typical(name, types[:index].count(name)) for index, name in enumerate(types)]
    first = {obj.object_type: index for index, obj in reversed(list(enumerate(objects)))}

    def change(name: str, **fields: Any) -> None:
        objects[first[name]] = dataclasses.replace(objects[first[name]], **fields)

    for index, (before, name, after) in enumerate(mentions):
        if state := re.match(_STATE, after):
            change(name, **_STATES[state[1]])
        if re.search(_HOLDING, before) and not any(obj.is_picked_up for obj in objects):
            change(name, is_picked_up=True)
        if index and re.match(_PLACE, before) and objects[first[name]].receptacle:
            change(mentions[index - 1][1], parent_receptacles=(objects[first[name]].object_id,))
    return WorldState(tuple(objects), scene="imagined", backend=BACKEND)


def _statements(text: str) -> str:
    sentences = (sentence.strip() for sentence in _SENTENCE_END.split(text))
    kept = (s for s in sentences if not (" " in s and _INSTRUCTION.search(s)))
    return "\n".join(kept).strip()


def _type_of(name: str, lexicon: TypeLookup) -> str:
    match = match_name(name, kinds.all_kinds(), lexicon)
    return match.types[0] if match.types and not match.tie else name.replace("|", " ").strip()


def _mentions(text: str, names: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    """Each object that the text names and does not deny, with the words before and after it."""
    spellings = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    parts = re.split(rf"\b({spellings})s?\b", text)
    for index in range(1, len(parts), 2):
        before = parts[index - 1].strip()
        if not re.search(r"\b(?:no|without|without an?)$", before):
            yield before, names[parts[index]], parts[index + 1].strip()


def _typical(name: str, number: int) -> WorldObject:
    key = f"{name}|{number + 1}"
    if name not in kinds.all_kinds():
        return WorldObject(
            key, name, pickupable=True, receptacle=True, openable=True, toggleable=True
        )
    obj = kinds.kind(name).example(key)
    if name == "StoveKnob":
        return dataclasses.replace(obj, controlled_objects=(f"StoveBurner|{number + 1}",))
    return dataclasses.replace(
        obj,
        receptacle=obj.receptacle or kinds.kind(name).basin,
        toggleable=obj.toggleable or name == "StoveBurner",
    )

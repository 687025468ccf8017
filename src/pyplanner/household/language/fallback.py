"""Asking a model for the goal of whatever the other readers leave, and checking what it returns."""

from __future__ import annotations

import itertools
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from pyplanner.core.condition_codec import goal_from_data
from pyplanner.core.condition_text import describe_goal
from pyplanner.core.conditions import LIQUIDS, POSTURES, Goal, Predicate
from pyplanner.core.model import Message, Model
from pyplanner.core.reading import Reading
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.language.corroboration import Corroboration, makes_sense
from pyplanner.household.language.everyday import data
from pyplanner.household.language.follow_ups import narrowed
from pyplanner.household.language.witness import Witness
from pyplanner.world import WorldObject, WorldState, kinds

CONFIRM = "Do you want this:"
MAX_TOKENS = 700
_MAX_CONDITIONS = 12
_NONE = "none"
_OTHER = "#1"
_DEFAULTS = {
    "target": _NONE,
    "value": _NONE,
    "count": 1,
    "every": False,
    "negated": False,
    "target_count": 1,
    "target_every": False,
    "stage": 0,
}
_PREDICATES = [one.value for one in Predicate if one not in (Predicate.FORMULA, Predicate.FACT)]
_FORBIDDABLE = ("use", "touch", "open", "close", "turn on", "turn off", "slice", "cook", "wash")


@dataclass(frozen=True)
class Proposal:
    """A model's reading, and why it may be wrong. It `invents` a thing that has no word at all."""

    reading: Reading
    doubt: str
    invents: bool

    def question(self, objection: str = "") -> str:
        limits = dict.fromkeys(f", and {one.words}" for one in self.reading.constraints)
        goal = describe_goal(self.reading.goal) + "".join(limits)
        return f"{CONFIRM} {goal}? {objection or self.doubt}".rstrip()


def propose(sentence: str, witness: Witness, model: Model, deadline: Deadline) -> Proposal | None:
    """None if the model finds no goal that makes sense."""
    world, shown = witness.world, witness.observed()
    types = sorted(world.by_type if world.complete else {*world.by_type, *kinds.all_kinds()})
    alike = [obj for obj in shown if world.by_type[obj.object_type][1:]]
    observed = ", ".join(_state_of(obj, world, by_id=obj in alike) for obj in shown)
    messages = [*_preamble(), _question(types, observed, sentence)]
    shape = schema(types, [obj.object_id for obj in alike])
    try:
        reply = model.chat(messages, deadline=deadline, schema=shape, max_tokens=MAX_TOKENS)
    except PlannerError as error:
        if error.code in (ErrorCode.MODEL_CUT_OFF, ErrorCode.MODEL_UNREADABLE):
            return None  # A small model may repeat itself until it is stopped.
        raise
    record = json.loads(reply.text)
    try:
        goal = _goal(record["goal"], world)
    except PlannerError:
        return None
    if not goal or not all(map(makes_sense, goal)):
        return None
    bans = [
        f"do not {ban['action']} the {kinds.words(ban['object'])}"
        for ban in record.get("never", ())
        if ban["object"] != _NONE
    ]
    named = dict.fromkeys(name for c in goal for thing in c.things for name in thing.types)
    constraints, unread = witness.constraints(bans, named)
    doubts = [f"I cannot check '{text}'." for text in unread]
    meant = [[obj] for obj in witness.referred_to]
    for name in named:
        if (picked := witness.picked(name)) is not None:
            meant.insert(0, picked)
            doubts += [f"I cannot tell which {kinds.words(name)} you mean."] * (not picked)
    check = Corroboration(goal, witness)
    note = "A model read the sentence, since the grammar did not."
    reading = Reading(narrowed(goal, meant), (note,), "model", constraints)
    doubt = next(itertools.chain(doubts, check.doubts()), "")
    return Proposal(reading, doubt, any(check.inventions()))


def _state_of(obj: WorldObject, world: WorldState, *, by_id: bool) -> str:
    room = world.layout.by_id.get(obj.object_id)
    states = [room.label] if room else [("open" if obj.is_open else "closed")] * obj.openable
    states += [("on" if world.is_on(obj) else "off")] * bool(world.switch_of(obj))
    states += [("dirty" if obj.is_dirty else "clean")] * obj.dirtyable
    states += [f"in {parent.object_type}" for parent in world.parents(obj)[:1]]
    said = ", ".join(filter(None, (*states, obj.fill_liquid)))
    return f"{obj.object_id if by_id else obj.object_type} ({said})"


def schema(types: Sequence[str], ids: Sequence[str] = ()) -> dict[str, Any]:
    """A goal as the records of `docs/goals.md`, over these things, and what is forbidden.

    Little is required, because a small model invents a value for each field that it must write.
    """

    def record(*required: str, **properties: Any) -> dict[str, Any]:
        return {
            "type": "object",
            "properties": properties,
            "required": list(required),
            "additionalProperties": False,
        }

    def one_of(*values: str) -> dict[str, Any]:
        return {"type": "string", "enum": list(values)}

    thing = one_of(_NONE, *types, *(name + _OTHER for name in types), *ids)
    number, flag = {"type": "integer"}, {"type": "boolean"}
    condition = record(
        "predicate",
        "object",
        predicate=one_of(*_PREDICATES),
        object=thing,
        target=thing,
        value=one_of(_NONE, *LIQUIDS, *POSTURES),
        count=number,
        every=flag,
        negated=flag,
        target_count=number,
        target_every=flag,
        stage=number,
    )
    ban = record("action", "object", action=one_of(*_FORBIDDABLE), object=one_of(_NONE, *types))
    return record(
        "goal",
        goal={"type": "array", "items": condition, "maxItems": _MAX_CONDITIONS},
        never={"type": "array", "items": ban, "maxItems": _MAX_CONDITIONS},
    )


def reply_for(records: Sequence[dict[str, Any]], never: Sequence[dict[str, str]] = ()) -> str:
    """The reply that gives some goal records, without the fields that have their default."""
    goal = [
        {"predicate": one["predicate"], "object": one.get("object", _NONE)}
        | {key: one[key] for key, default in _DEFAULTS.items() if one.get(key, default) != default}
        for one in records
    ]
    return json.dumps({"goal": goal} | ({"never": list(never)} if never else {}))


def _goal(records: Sequence[dict[str, Any]], world: WorldState) -> Goal:
    """Small models repeat themselves, and fill in fields that the predicate does not have."""
    kept = []
    for record in records:
        unused = {"target"} if record["predicate"] not in ("in", "poured") else set()
        unused |= {"value"} if record["predicate"] not in ("filled", "poured", "posture") else set()
        fields = {k: v for k, v in record.items() if v != _NONE and k not in unused}
        for role in ("object", "target"):
            if obj := world.by_id.get(fields.get(role, "")):
                fields |= {role: obj.object_type, f"{role}_ids": [obj.object_id]}
        room = world.layout.by_id.get(record["object"])
        kept.append(fields | ({"value": room.label} if room else {}))
    return tuple(dict.fromkeys(goal_from_data(kept)))


@cache
def _preamble() -> tuple[Message, ...]:
    prompt = data("reading")
    # A local server enforces the schema without showing it to the model.
    messages = [Message("system", prompt["system"].replace("$predicates", ", ".join(_PREDICATES)))]
    for example in prompt["examples"]:
        messages += [
            _question(example["objects"], example.get("observed", ""), example["request"]),
            Message("assistant", reply_for(example["goal"], example.get("never", ()))),
        ]
    return tuple(messages)


def _question(objects: Sequence[str], observed: str, sentence: str) -> Message:
    lines = (f"Objects: {', '.join(objects)}", observed and f"Observed: {observed}")
    return Message(
        "user", "\n".join((*filter(None, lines), f"Request: {' '.join(sentence.split())}"))
    )

"""Asking a model for the goal of whatever the other readers leave, and checking what it returns."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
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
from pyplanner.household.language.corroboration import Witness, makes_sense
from pyplanner.household.language.everyday import data
from pyplanner.language.tolerant import TolerantReader
from pyplanner.world import WorldState, kinds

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
_FORBIDDABLE = ("use", "touch", "open", "close", "turn on", "turn off", "slice", "cook", "wash")


@dataclass(frozen=True)
class ModelReader:
    """`grammar` reads a plain text in the same scene."""

    tolerant: TolerantReader
    world: WorldState
    grammar: Callable[[str], Reading]

    def read(
        self, sentence: str, model: Model, deadline: Deadline, *, ask: bool, confirmed: bool
    ) -> Reading | None:
        """None if the model finds no goal that makes sense.

        A goal that the sentence's own words do not bear out is raised as a question, unless it has
        been `confirmed`. With `ask`, every goal is.
        """
        world = self.world
        types = sorted(world.by_type if world.complete else {*world.by_type, *kinds.all_kinds()})
        witness = Witness(sentence, self.tolerant, world, self.grammar)
        messages = [*_preamble(), _question(types, witness.observed(), sentence)]
        reply = model.chat(messages, deadline=deadline, schema=schema(types), max_tokens=MAX_TOKENS)
        record = json.loads(reply.text)
        try:
            goal = _goal(record["goal"])
        except PlannerError:
            return None
        if not goal or not all(makes_sense(condition) for condition in goal):
            return None
        bans = [
            f"do not {ban['action']} the {kinds.words(ban['object'])}"
            for ban in record.get("never", ())
        ]
        constraints = witness.constraints(bans)
        doubt = witness.doubt(goal)
        if (doubt or ask) and not confirmed:
            question = f"Do you want this: {describe_goal(goal)}? {doubt}".rstrip()
            raise PlannerError(ErrorCode.NOT_UNDERSTOOD, question, choices=("yes",))
        note = "A model read the sentence, since the grammar did not."
        return Reading(goal, (note,), "model", constraints)


def schema(types: Sequence[str]) -> dict[str, Any]:
    """A goal as the records of `docs/goals.md`, over these types, and what must never be done."""

    def record(**properties: Any) -> dict[str, Any]:
        return {
            "type": "object",
            "properties": properties,
            "required": list(properties),
            "additionalProperties": False,
        }

    def one_of(*values: str) -> dict[str, Any]:
        return {"type": "string", "enum": list(values)}

    thing = one_of(_NONE, *types, *(name + _OTHER for name in types))
    number, flag = {"type": "integer"}, {"type": "boolean"}
    own = (Predicate.FORMULA, Predicate.FACT)
    condition = record(
        predicate=one_of(*(predicate.value for predicate in Predicate if predicate not in own)),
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
    ban = record(action=one_of(*_FORBIDDABLE), object=one_of(_NONE, *types))
    return record(
        goal={"type": "array", "items": condition, "maxItems": _MAX_CONDITIONS},
        never={"type": "array", "items": ban, "maxItems": _MAX_CONDITIONS},
    )


def reply_for(records: Sequence[dict[str, Any]], never: Sequence[dict[str, str]] = ()) -> str:
    """The reply that gives some goal records, with every field that the schema requires."""
    goal = [
        {"predicate": one["predicate"], "object": one.get("object", _NONE)}
        | {key: one.get(key, default) for key, default in _DEFAULTS.items()}
        for one in records
    ]
    return json.dumps({"goal": goal, "never": list(never)})


def _goal(records: Sequence[dict[str, Any]]) -> Goal:
    """Small models repeat themselves, and fill in fields that the predicate does not have."""
    kept = []
    for record in records:
        unused = {"target"} if record["predicate"] not in ("in", "poured") else set()
        unused |= {"value"} if record["predicate"] not in ("filled", "poured", "posture") else set()
        kept.append({k: v for k, v in record.items() if v != _NONE and k not in unused})
    return tuple(dict.fromkeys(goal_from_data(kept)))


@cache
def _preamble() -> tuple[Message, ...]:
    prompt = data("reading")
    messages = [Message("system", prompt["system"])]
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

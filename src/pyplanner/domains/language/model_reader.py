"""Asking a model for the goal of a sentence, under a schema that admits only the domain's names."""

from __future__ import annotations

from typing import Any

from pyplanner import htn
from pyplanner.core.model import Message, Model
from pyplanner.deadline import Deadline
from pyplanner.domains.observed import typed_objects
from pyplanner.domains.vocabulary import ModelVocabulary
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn import Literal
from pyplanner.htn import conditions as c
from pyplanner.models import read_json
from pyplanner.world import WorldState

_MAX_FACTS = 20
_MAX_TOKENS = 600
_MAX_LISTED_NAMES = 500


def _record(fields: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def schema(model: htn.Domain, world: WorldState) -> dict[str, Any]:
    names = list(world.by_id)
    name = {"type": "string"} | ({"enum": names} if 0 < len(names) <= _MAX_LISTED_NAMES else {})
    arity = max(map(len, model.predicates.values()), default=0)
    fact = {
        "predicate": {"type": "string", "enum": list(model.predicates)},
        "arguments": {"type": "array", "items": name, "maxItems": arity},
    }
    items = {"goal": _record(fact | {"holds": {"type": "boolean"}}), "never": _record(fact)}
    return _record(
        {key: {"type": "array", "items": one, "maxItems": _MAX_FACTS} for key, one in items.items()}
    )


def ask_model(
    model: Model, sentence: str, world: WorldState, vocabulary: ModelVocabulary, deadline: Deadline
) -> tuple[list[Literal], list[Literal]]:
    """The literals that are wanted and the facts that are forbidden. None, if it gave no sense."""
    messages = [
        Message("system", vocabulary.prompts["reading_system"]),
        Message("user", f"Scene:\n{vocabulary.describe(world)}\nRequest: {sentence}"),
    ]
    shape, objects = schema(vocabulary.model, world), typed_objects(world)

    def literal(item: dict[str, Any]) -> Literal:
        text = c.show((item["predicate"], *item["arguments"]))
        parsed = htn.parse_condition(text, vocabulary.model, objects)
        [fact] = (part.fact for part in c.conjuncts(parsed) if isinstance(part, Literal))
        return Literal(fact, item.get("holds", True))

    try:
        reply = model.chat(messages, deadline=deadline, schema=shape, max_tokens=_MAX_TOKENS)
        answer = read_json(reply.text)
        return list(map(literal, answer["goal"])), list(map(literal, answer["never"]))
    except htn.ReadError:
        return [], []
    except PlannerError as error:
        if error.code not in (ErrorCode.MODEL_UNREADABLE, ErrorCode.MODEL_CUT_OFF):
            raise
        return [], []

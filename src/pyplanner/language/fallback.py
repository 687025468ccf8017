"""Asking a model for the goal of a sentence, under a schema that admits only the scene's things."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pyplanner.deadline import Deadline
from pyplanner.files import read_yaml
from pyplanner.goals import Predicate
from pyplanner.language.discourse import Discourse, need_of
from pyplanner.language.lexicon import Lexicon
from pyplanner.language.sources import DATA
from pyplanner.language.wants import Referent, Want, portable
from pyplanner.language.words import Cursor, Words
from pyplanner.models.protocol import Message, Model
from pyplanner.world import WorldState, kinds

MAX_TOKENS = 200
_MAX_ITEMS = 4
_NONE = "none"
# The model's word for each of the lexicon's states.
_STATES = {
    "hot": "heated",
    "cold": "cooled",
    "clean": "clean",
    "sliced": "sliced",
    "cooked": "cooked",
    "filled": "full",
    "empty": "empty",
    "on": "running",
    "off": "stopped",
    "open": "open",
    "closed": "closed",
    "held": "",
}
# Said of a thing that is to be moved, these are nearly always the model's invention.
_NOT_OF_LOADS = ("running", "stopped", "open", "closed", "empty")
# The states that a verb, an adjective or an appliance in the sentence speaks for.
_CUES = {
    **dict.fromkeys(("heat", "microwave", "boil", "heated"), ("hot",)),
    **dict.fromkeys(("cook", "fry", "toast", "cooked", "toasted"), ("cooked",)),
    **dict.fromkeys(("cool", "cooled"), ("cold",)),
    **dict.fromkeys(("wash", "clean", "washed", "dirty"), ("clean",)),
    **dict.fromkeys(("slice", "sliced", "crack"), ("sliced",)),
    **dict.fromkeys(("fill", "full", "pour", "water"), ("filled",)),
}


@dataclass
class _Clues:
    """What the lexicon recognises in a sentence that the grammar could not read."""

    types: dict[str, None] = field(default_factory=dict)
    states: dict[str, None] = field(default_factory=dict)
    counts: dict[int, None] = field(default_factory=dict)
    has_verb: bool = False


def _clues(words: Words, lexicon: Lexicon, world: WorldState) -> _Clues:
    clues, cursor = _Clues(), Cursor(words)
    while not cursor.done:
        verb, sense = cursor.peek(lexicon.verbs), cursor.peek(lexicon.senses)
        if verb and not (sense and sense.types):
            clues.has_verb = True
            clues.states |= dict.fromkeys(_CUES.get(verb.action, ()))
        if sense:
            present = [name for name in sense.types if name in world.by_type or not world.complete]
            vague = lexicon.vague.get(sense.singular, ())
            clues.types |= dict.fromkeys(present[:1] + [name for name in present if name in vague])
            for state in (sense.state, *sense.prepared, "sliced" * sense.portion):
                clues.states |= dict.fromkeys(_CUES.get(state, ()))
        if (count := cursor.peek(lexicon.numbers) or 0) > 1:
            clues.counts[count] = None
        cursor.at += cursor.length(lexicon.senses) or 1
    return clues


def _schema(clues: _Clues, world: WorldState) -> dict[str, Any]:
    """Small models invent things and states, so whatever the sentence does name bounds the rest."""
    scene = {name: kinds.kind(name).traits for name in sorted({*world.by_type, *clues.types})}
    usable = [
        n
        for n, traits in scene.items()
        if traits & {"pickupable", "toggleable", "openable", "is_heat_source"}
    ]
    places = [name for name, traits in scene.items() if "receptacle" in traits]
    named = [name for name in clues.types if name in usable]
    named_places = [name for name in clues.types if name in places]
    carried = any("pickupable" in scene[name] for name in named)
    objects = named if carried or (named and not named_places) else usable
    treatments = {state for cue in _CUES.values() for state in cue}
    open_ended = not (clues.states or named_places)
    states = [s for s in _STATES if s in clues.states or s not in treatments or open_ended]
    item: dict[str, Any] = {
        "object": {"type": "string", "enum": objects or [_NONE]},
        "states": {"type": "array", "items": {"type": "string", "enum": states}, "maxItems": 2},
        "place": {"type": "string", "enum": [*(named_places or places), _NONE]},
    }
    if clues.counts:
        item["count"] = {"type": "integer", "enum": [1, *clues.counts]}
    items = {"type": "array", "items": _record(item), "maxItems": _MAX_ITEMS}
    return _record({"goal": items})


def _record(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


@cache
def _preamble() -> tuple[Message, ...]:
    prompt = read_yaml(DATA / "reading.yaml")
    messages = [Message("system", prompt["system"])]
    for example in prompt["examples"]:
        answer = json.dumps({"goal": example["goal"]}, separators=(",", ":"))
        messages += [
            _question(example["objects"], example["request"]),
            Message("assistant", answer),
        ]
    return tuple(messages)


def _question(objects: list[str], sentence: str) -> Message:
    return Message("user", f"Objects: {', '.join(objects)}\nRequest: {sentence}")


def ask_model(
    model: Model, sentence: str, words: Words, talk: Discourse, deadline: Deadline
) -> list[Want]:
    """What the model takes the sentence to want, less whatever makes no sense of its objects."""
    world = talk.scene.world
    schema = _schema(_clues(words, talk.scene.lexicon, world), world)
    fields = schema["properties"]["goal"]["items"]["properties"]
    names = dict.fromkeys([*fields["object"]["enum"], *fields["place"]["enum"][:-1]])
    messages = [*_preamble(), _question(list(names), " ".join(sentence.split()))]
    reply = model.chat(messages, deadline=deadline, schema=schema, max_tokens=MAX_TOKENS)
    things: dict[str, Referent] = {}

    def thing(name: str) -> Referent:
        if name not in things:
            things[name] = talk.scene.of_types(f"the {kinds.words(name)}", (name,))
        return things[name]

    for item in json.loads(reply.text)["goal"]:
        if item["object"] != _NONE:
            place = thing(item["place"]) if item["place"] not in (_NONE, item["object"]) else None
            _want(talk, thing(item["object"]), item, place)
    return talk.wants


def _want(talk: Discourse, thing: Referent, item: dict[str, Any], place: Referent | None) -> None:
    talk.clause += 1
    thing.count = max(thing.count, item.get("count", 1))
    moves = place is not None and thing.can(portable)
    for word in item["states"]:
        state = _STATES[word]
        if not state and thing.can(portable) and not moves:
            talk.want(Predicate.HELD, thing).incidental = True
        elif state and thing.can(need_of(state)) and not (moves and state in _NOT_OF_LOADS):
            talk.want_state(thing, state)
    holds_it = place and (outer := talk.wanted(Predicate.IN, place)) and outer.target is thing
    if moves and not holds_it and not talk.wanted(Predicate.IN, thing):
        talk.want(Predicate.IN, thing, place)

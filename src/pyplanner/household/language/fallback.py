"""Asking a model for the goal of a sentence, under a schema that admits only the scene's things.

Small models invent things and states, and pad any list. So whatever the lexicon does recognise in
the sentence bounds the schema, and what is said of a noun directly is not left to the model.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pyplanner.core.model import Message, Model
from pyplanner.deadline import Deadline
from pyplanner.files import read_yaml
from pyplanner.goals import Predicate
from pyplanner.household.language.discourse import Discourse
from pyplanner.household.language.frames import Mention
from pyplanner.household.language.goal_drafts import (
    GoalDraft,
    Need,
    Referent,
    anything,
    holder,
    portable,
)
from pyplanner.household.language.narrowing import missing
from pyplanner.household.language.phrases import PhraseParser
from pyplanner.household.language.sources import DATA
from pyplanner.household.language.states import need_of
from pyplanner.household.language.syntax import Kind, Phrase
from pyplanner.language.words import Cursor, Words
from pyplanner.world import kinds

MAX_TOKENS = 200
_MAX_ITEMS = 4
_NONE = "none"
# The model's word for each of the lexicon's states. Holding is no state of the lexicon's.
_STATES = {
    "held": "",
    "on": "running",
    "off": "stopped",
    "open": "open",
    "closed": "closed",
    "hot": "heated",
    "cold": "cooled",
    "clean": "washed",
    "sliced": "sliced",
    "cooked": "cooked",
    "filled": "full",
    "coffee": "full",
}
# The state that each of the lexicon's actions and adjectives speaks for.
_CUES = {
    **dict.fromkeys(("heat", "microwave", "boil", "heated"), "hot"),
    **dict.fromkeys(("cook", "fry", "toast", "cooked", "toasted"), "cooked"),
    **dict.fromkeys(("cool", "cooled"), "cold"),
    **dict.fromkeys(("wash", "clean", "washed", "dirty"), "clean"),
    **dict.fromkeys(("slice", "sliced", "crack"), "sliced"),
    **dict.fromkeys(("fill", "full", "pour", "water"), "filled"),
}


@dataclass
class Clues:
    """The phrases that name things of the scene, by type, and the states that words speak for."""

    phrases: dict[str, Phrase] = field(default_factory=dict)
    states: set[str] = field(default_factory=set)
    known_share: float = 0.0

    @property
    def are_thin(self) -> bool:
        """Whether so little is known of the sentence that it may be gibberish."""
        return not self.phrases and self.known_share < 0.6


def find_clues(words: Words, talk: Discourse) -> Clues:
    """Raises `MISSING_OBJECT` if the only portable things that it names are absent."""
    lexicon, world = talk.scene.lexicon, talk.scene.world
    said = [lexicon.knows(word) for word in words if word[0].isalnum()]
    clues = Clues(known_share=sum(said) / max(1, len(said)))
    cursor, parser, absent = Cursor(words), PhraseParser(lexicon), []
    while not cursor.done:
        # A phrase ends where the known words do, since an unknown one would become its head.
        end = next(
            (at for at in range(cursor.at, len(words)) if not lexicon.knows(words[at])), None
        )
        known = Cursor(words[:end], cursor.at)
        verb, sense = cursor.peek(lexicon.verbs), cursor.peek(lexicon.senses)
        phrase = None if verb and not (sense and sense.types) else parser.parse(known)
        types = phrase.types if phrase else ()
        present = [name for name in types if name in world.by_type or not world.complete]
        if phrase and present:
            clues.phrases.setdefault(present[0], phrase)
            cursor.at = known.at
            continue
        if phrase and phrase.kind in (Kind.THING, Kind.UNMODELLED):
            absent.append(phrase)
        cues = (verb.action if verb else "", sense.state if sense else "")
        clues.states.update(_CUES[word] for word in cues if word in _CUES)
        cursor.at += 1
    if absent and not any("pickupable" in kinds.kind(name).traits for name in clues.phrases):
        raise missing(absent[0].words, absent[0].types)
    return clues


def _need(word: str) -> Need:
    if word == "coffee":
        return lambda obj: kinds.fits(obj.object_type, "CoffeeMachine")
    return portable if word in ("held", "clean") else need_of(_STATES[word])


def _fields(clues: Clues, talk: Discourse) -> tuple[dict[str, list[str]], int]:
    """The values that each field of an item may take, and how many items there may be."""
    examples = {name: found[0] for name, found in sorted(talk.scene.world.by_type.items())}
    examples |= {
        name: kinds.kind(name).example(name) for name in clues.phrases if name not in examples
    }
    usable = [name for name, obj in examples.items() if any(_need(word)(obj) for word in _STATES)]
    places = [name for name in clues.phrases if holder(examples[name])]
    loads = [name for name in clues.phrases if examples[name].pickupable]
    named = [
        name for name in clues.phrases if name in usable and (name in loads or name not in places)
    ]
    if not named and places and not any(name in usable for name in places):  # a thing unknown
        named = [name for name in usable if examples[name].pickupable]
    objects = named or usable
    bound_for = [name for name in places if loads != [name]]
    states = [
        word
        for word in _STATES
        if any(_need(word)(examples[name]) for name in objects)
        and (
            word in clues.states
            or word not in (*_CUES.values(), "coffee")
            or not (bound_for or clues.states)
        )
    ]
    anywhere = [name for name, obj in examples.items() if holder(obj) and not obj.pickupable]
    movable = any(examples[name].pickupable for name in objects)
    fields = {
        "object": objects or [_NONE],
        "state": [_NONE, *states],
        "place": [_NONE, *(bound_for or (anywhere if movable else ()))],
    }
    return fields, min(_MAX_ITEMS, max(1, sum(name in clues.phrases for name in named)))


def _schema(fields: dict[str, list[str]], items: int) -> dict[str, Any]:
    def record(properties: dict[str, Any]) -> dict[str, Any]:
        return {
            "type": "object",
            "properties": properties,
            "required": list(properties),
            "additionalProperties": False,
        }

    item = record({name: {"type": "string", "enum": values} for name, values in fields.items()})
    return record({"goal": {"type": "array", "items": item, "maxItems": items}})


@cache
def _preamble() -> tuple[Message, ...]:
    prompt = read_yaml(DATA / "reading.yaml")
    messages = [Message("system", prompt["system"])]
    for example in prompt["examples"]:
        answer = json.dumps({"goal": example["goal"]})
        messages += [
            _question(example["objects"], example["request"]),
            Message("assistant", answer),
        ]
    return tuple(messages)


def _question(objects: Sequence[str], sentence: str) -> Message:
    return Message("user", f"Objects: {', '.join(objects)}\nRequest: {sentence}")


def ask_model(
    model: Model, sentence: str, clues: Clues, talk: Discourse, deadline: Deadline
) -> list[GoalDraft]:
    """What the model takes the sentence to want, less whatever makes no sense of its objects."""
    fields, items = _fields(clues, talk)
    names = list(dict.fromkeys([*fields["object"], *clues.phrases]))
    messages = [*_preamble(), _question(names, " ".join(sentence.split()))]
    schema = _schema(fields, items)
    reply = model.chat(messages, deadline=deadline, schema=schema, max_tokens=MAX_TOKENS)
    things: dict[str, Referent] = {}

    def thing(name: str) -> Referent:
        if name in clues.phrases and name not in things:
            things[name] = talk.refer(Mention(clues.phrases[name]), anything)[0]
            things[name].require(lambda obj: obj.object_type == name)
        elif name not in things:
            things[name] = talk.scene.of_types(f"the {kinds.words(name)}", (name,))
        return things[name]

    said: set[str] = {_NONE}
    for item in json.loads(reply.text)["goal"]:
        if item["object"] not in said:
            said.add(item["object"])
            subject = thing(item["object"])
            moves = subject.can(portable) and item["place"] not in (_NONE, item["object"])
            _want(talk, subject, item["state"], thing(item["place"]) if moves else None)
    return talk.drafts


def _want(talk: Discourse, thing: Referent, word: str, place: Referent | None) -> None:
    talk.clause += 1
    state = _STATES.get(word)
    if state is None or not thing.can(_need(word)):
        pass
    elif state == "full":
        talk.want(Predicate.FILLED, thing, value="coffee" if word == "coffee" else "water")
    elif word in _CUES.values() or (state and not place):
        talk.want_state(thing, state)
    elif not place:
        talk.want(Predicate.HELD, thing)
    if place and talk.carrier(place) is not thing:
        place.every, place.count = False, 1
        talk.want(Predicate.IN, thing, place)

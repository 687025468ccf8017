"""A domain's actions and states in the words that a language model is given."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import Template
from typing import Any

from pyplanner import htn
from pyplanner.core.vocabulary import Vocabulary
from pyplanner.domains.observed import ObservedState
from pyplanner.domains.steps import ActionSyntax, signature
from pyplanner.files import read_yaml
from pyplanner.htn import Literal
from pyplanner.htn import conditions as c
from pyplanner.world import WorldObject, WorldState

_EXAMPLES = 3
_MAX_LISTED_NAMES = 200
_MAX_CHANGES = 12


def changes(before: WorldState, after: WorldState) -> str:
    """The facts that became true, then those that are true no longer."""
    lost = sorted(before.facts - after.facts)
    listed = [
        *map(c.show, sorted(after.facts - before.facts)),
        *(f"{c.show(f)} unknown" if f in after.unknown else str(Literal(f, False)) for f in lost),
    ]
    return ", ".join(listed[:_MAX_CHANGES]) + (" and more" if listed[_MAX_CHANGES:] else "")


@dataclass(frozen=True, eq=False)
class ModelVocabulary(Vocabulary):
    """All of it is built from the action model."""

    model: htn.Domain

    @property
    def syntax(self) -> ActionSyntax:
        return ActionSyntax(self.model)

    @cached_property
    def _prompts(self) -> dict[str, Any]:
        predicates = (
            c.show((name, *(parameter.type for parameter in parameters)))
            for name, parameters in self.model.predicates.items()
        )
        values = {
            "domain": self.model.name,
            "actions": "\n".join(map(self._explained, self.model.actions)),
            "predicates": ", ".join(predicates),
        }
        texts = read_yaml(Path(__file__).with_name("data") / "prompts.yaml")
        filled = {key: Template(text).substitute(values) for key, text in texts.items()}
        return filled | {"examples": list(self._examples())[:_EXAMPLES]}

    @property
    def prompts(self) -> Mapping[str, Any]:
        return self._prompts

    def _explained(self, name: str) -> str:
        action = self.model.actions[name]
        effects = []
        for effect in action.effects:
            each = "".join(f"for each {v.name} - {v.type}, " for v in effect.variables)
            when = f"if {htn.write_condition(effect.condition)}, " * (effect.condition != c.TRUE)
            effects.append(each + when + " ".join(map(str, effect.literals)))
        needs = " ".join(map(htn.write_condition, c.conjuncts(action.precondition))) or "nothing"
        return f"{signature(name, self.model)} needs {needs}; gives {'; '.join(effects)}"

    def _examples(self) -> Iterator[dict[str, Any]]:
        """One step each, on objects that no scene has, so that none can give a task away."""
        for name, action in self.model.actions.items():
            binding = {p.name: f"some_{p.name[1:]}" for p in action.parameters}
            needs = list(c.conjuncts(action.precondition))
            always = [e for e in action.effects if e.condition == c.TRUE and not e.variables]
            gives = [one for e in always for one in e.literals if one.positive and one not in needs]
            if gives and all(isinstance(part, Literal) for part in needs):
                true = (part for part in needs if isinstance(part, Literal) and part.positive)
                facts = (c.show(c.substitute(part.fact, binding)) for part in true)
                wanted = c.show(c.substitute(gives[0].fact, binding))
                yield {
                    "scene": f"Facts: {' '.join(facts)}",
                    "task": wanted,
                    "reasoning": f"{name} gives {wanted}, and all that it needs is true.",
                    "steps": [" ".join((name, *binding.values()))],
                }

    def describe(self, world: WorldState) -> str:
        lines = [
            f"{t}: {', '.join(o.object_id for o in objs)}" for t, objs in world.by_type.items()
        ]
        lines.append(f"Facts: {' '.join(map(c.show, sorted(world.facts)))}")
        if world.unknown:
            lines.append(f"Unknown: {' '.join(map(c.show, sorted(world.unknown)))}")
        return "\n".join(lines)

    def changes(self, before: WorldState, after: WorldState) -> str:
        return changes(before, after)

    def name_of(self, obj: WorldObject) -> str:
        return obj.object_id

    def types_named(self, phrase: str) -> Sequence[str]:
        return [name for name in self.model.types if name.lower() == phrase.strip().lower()]

    def step_forms(self, world: WorldState) -> Sequence[str]:
        state = ObservedState(self.model, world)

        def one_of(names: Sequence[str]) -> str:
            plain = all(re.fullmatch(r"[\w-]+", name) for name in names)
            listed = plain and len(names) <= _MAX_LISTED_NAMES
            return f"({'|'.join(names)})" if listed else "[^ ]{1,60}"

        return [
            " ".join((name, *(one_of(state.members(p.type)) for p in action.parameters)))
            for name, action in self.model.actions.items()
            if all(state.members(p.type) for p in action.parameters)
        ]

    def camera_view(self, target_object_id: str) -> None:
        return None

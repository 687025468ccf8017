"""What the action model says of one step: may it run now, and was its effect observed?"""

from __future__ import annotations

from pyplanner.core.conditions import LIQUIDS
from pyplanner.core.steps import Step
from pyplanner.household import actions, explain
from pyplanner.household.facts import encode
from pyplanner.household.goal_checker.latches import Latches
from pyplanner.household.model import ground_action
from pyplanner.household.observation import observation
from pyplanner.household.plan_simulator import PlanSimulator
from pyplanner.household.routing import Router
from pyplanner.household.scope import scope
from pyplanner.htn import Fact, Literal
from pyplanner.world import WorldState

_POSE = ("at", "crouching")
_LEFT_TO_THE_GOAL = ("heated", "cooled", "released", "thrown", "present")


class Expectation:
    """Made from the state just before a step.

    `unmet_precondition` says why the step cannot run in that state, or is empty. Whether the
    object is in reach is left to the robot, which can shift its stance.
    """

    def __init__(self, step: Step, before: WorldState, latches: Latches) -> None:
        self._step, self._before, self._latches = step, before, latches
        self._effects: list[Literal] = []
        self.unmet_precondition = ""
        keys = [key for key in (step.object_id, step.target_id) if key]
        action = ground_action(step, before)
        if absent := [key for key in keys if key not in before.by_id]:
            self.unmet_precondition = f"{absent[0]} is not there"
        elif action and Router(before).is_off_route(step):
            self.unmet_precondition = f"the way to {keys[-1]} is not as it was planned"
        elif action:
            core = [before.by_id[key] for key in keys]
            known = scope(before, core, action[:1], resting=False)
            simulator = PlanSimulator(before, known, latches)
            simulator.drift()
            if unmet := simulator.unmet(action):
                self.unmet_precondition = explain.problem(unmet[0], known.objects)
            self._effects = _promised(simulator.effects(action), action)

    def unmet_effect(self, after: WorldState) -> str:
        """The first promised effect that the state after the step does not show, or nothing."""
        entry = actions.lookup(self._step.action)
        if entry and entry.check:
            return actions.unmet_effect(self._step, self._before, after)
        keys = {key for effect in self._effects for key in effect.fact[1:] if key not in LIQUIDS}
        if absent := keys - after.by_id.keys():
            return f"{min(absent)} is no longer there"
        objects = {key: after.by_id[key] for key in keys}
        facts = encode(after, objects, self._latches)
        for effect in self._effects:
            if (effect.fact in facts) != effect.positive:
                if effect.fact[0] == "at" and (room := after.layout.by_id.get(effect.fact[1])):
                    return f"the robot is not in {after.layout.describe(room)}"
                return explain.problem(effect, objects)
        return ""

    def observation(self, after: WorldState) -> str:
        return observation(self._step, self._before, after)


def _promised(effects: list[Literal], action: Fact) -> list[Literal]:
    """Effects on the step's own objects are checked. Side effects on others are the goal's.

    A robot shifts its stance as it works, so only an action that does nothing else promises a pose.
    """
    own = [
        effect
        for effect in effects
        if effect.fact[0] not in _LEFT_TO_THE_GOAL
        and all(key in action or key in LIQUIDS for key in effect.fact[1:])
    ]
    if work := [effect for effect in own if effect.fact[0] not in _POSE]:
        return work
    return [effect for effect in own if effect.positive] or own

"""Runs an HDDL plan against the PDDL problem that it claims to solve."""

from __future__ import annotations

from collections.abc import Sequence

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn import Domain, Fact, Problem, Simulator, replay
from pyplanner.htn.model import Action, all_objects
from pyplanner_app.translation.source import Source, Spelling


def confirm(actions: Sequence[Fact], domain: Domain, source: Source) -> str:
    """Say how the plan was shown to reach the source's goal, or raise INVALID_PLAN.

    If the PDDL domain has every action of the plan that has an effect, the plan is replayed there,
    under PDDL's own preconditions and effects. If not, it runs in the HDDL `domain`, from the
    source's initial facts.
    """
    classical = _as_classical(actions, domain, source)
    if classical is not None:
        _reach(source.domain.content, source.problem.content, classical)
        return "The plan was replayed against the PDDL problem and reaches its goal."
    objects = Spelling(all_objects(domain, source.expected.objects))
    _reach(domain, source.expected, [_respell(a[0], a, objects) for a in actions])
    return (
        "The two domains' actions differ. The HDDL plan, run from the source's initial facts, "
        "reaches the source's goal."
    )


def _reach(domain: Domain, problem: Problem, actions: Sequence[Fact]) -> None:
    state = replay(domain, problem, actions)
    if unmet := Simulator(domain, problem.objects).explain(state, problem.goal):
        listed = ", ".join(map(str, unmet))
        raise PlannerError(ErrorCode.INVALID_PLAN, f"The plan ends without {listed}.")


def _as_classical(actions: Sequence[Fact], domain: Domain, source: Source) -> list[Fact] | None:
    classical = source.domain.content
    names = Spelling(classical.actions)
    objects = Spelling(all_objects(classical, source.problem.content.objects))
    types = Spelling(domain.supertypes)
    steps = []
    for action in actions:
        schema, name = domain.actions[action[0]], names.find(action[0])
        if name and _same_signature(schema, classical.actions[name], domain, types):
            steps.append(_respell(name, action, objects))
        elif schema.effects:
            return None
    return steps


def _same_signature(ours: Action, theirs: Action, domain: Domain, types: Spelling) -> bool:
    """Tell whether the parameters agree in number, and none has a type that rules out the other."""
    if len(ours.parameters) != len(theirs.parameters):
        return False
    for mine, other in zip(ours.parameters, theirs.parameters, strict=True):
        pair = {mine.type, types.find(other.type) or mine.type}
        if not any(pair <= own for own in domain.supertypes.values()):
            return False
    return True


def _respell(name: str, action: Fact, objects: Spelling) -> Fact:
    return (name, *(objects.find(argument) or argument for argument in action[1:]))

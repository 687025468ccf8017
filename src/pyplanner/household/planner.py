"""From a goal to steps: choose objects, order the work, and let the HTN engine decompose it."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterator, Sequence

from pyplanner.core.domain import Solution
from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.goals import Condition, Goal, Predicate, describe_goal
from pyplanner.household import explain
from pyplanner.household.achievers import changes
from pyplanner.household.binding import Chooser
from pyplanner.household.facts import encode, typed
from pyplanner.household.goal_checker.matching import Binding, connected
from pyplanner.household.goal_checker.tracker import GoalTracker
from pyplanner.household.itinerary import Itinerary
from pyplanner.household.model import action_model, step_for
from pyplanner.household.routing import routed
from pyplanner.household.scope import scope
from pyplanner.household.shortening import cancelling, nearest_instances
from pyplanner.household.task_network import TaskNetwork, TaskNetworkBuilder
from pyplanner.htn import (
    DeadEnd,
    Fact,
    Literal,
    Node,
    Problem,
    SearchLimitError,
    UnsolvableError,
    solve,
)
from pyplanner.htn.conditions import And
from pyplanner.world import WorldObject, WorldState, kinds

MAX_BINDINGS = 30
NODES_PER_TASK = 2000
_PUT_BACK = frozenset({("opened", False), ("on", False)})

_TOO_FEW = "the scene has too few such objects"
# These are met by what happens on the way, so steps that cancel out can be the very point.
_EVENTS = (Predicate.POURED, Predicate.DROPPED, Predicate.THROWN, Predicate.COOLED)


class GoalPlanner:
    """Plans for what `tracker` still lacks of its goal.

    No plan uses a ground action in `avoid`. `disturbed` are the ids of the doors and switches that
    the robot has left open or running, which the plan puts back unless the goal wants them so,
    or the action that would is among those that a rule has `barred`.
    The things whose ids are in `clear` are first put down somewhere else.
    """

    def __init__(
        self,
        tracker: GoalTracker,
        world: WorldState,
        deadline: Deadline,
        *,
        avoid: Collection[Fact] = (),
        disturbed: Collection[str] = (),
        clear: Sequence[str] = (),
        barred: Collection[Fact] = (),
    ) -> None:
        self._tracker, self._world, self._deadline = tracker, world, deadline
        self._avoid = frozenset(avoid)
        self._in_house = len(world.layout.rooms) > 1
        self._barred = {fact[1] for fact in barred if fact and changes(fact[0]) & _PUT_BACK}
        self._clear = [world.by_id[key] for key in clear]
        self._disturbed = [world.by_id[key] for key in disturbed if key in world.by_id]
        self._chooser = Chooser(
            tracker.goal, world, tracker.latches, self._avoid, tracker.commitments
        )

    def plan(self) -> Solution:
        """Raises `MISSING_OBJECT` or `NO_PLAN`, saying what is in the way."""
        conditions = list(dict.fromkeys(itertools.chain(*self._tracker.pending)))
        groups = connected(conditions)
        if self._in_house:
            try:
                return self._solve(self._nearest(groups, conditions), conditions)
            except PlannerError as error:
                if error.code is not ErrorCode.NO_PLAN:
                    raise
        if len(groups) == 1:
            return self._first_that_works(groups[0])[1]
        binding: Binding = {}
        for group in groups:
            binding |= self._first_that_works(group)[0]
        return self._solve(binding, conditions)

    def _nearest(
        self, groups: Sequence[Sequence[Condition]], conditions: Sequence[Condition]
    ) -> Binding:
        """Each group's first choice of objects, exchanged for equals that make a shorter walk."""
        binding: Binding = {}
        for group in groups:
            if (first := next(self._chooser.bindings(group), None)) is None:
                raise _no_plan(group, _TOO_FEW)
            binding |= first

        def length_m(trial: Binding) -> float:
            self._deadline.check()
            itinerary = self._itinerary()
            builder = TaskNetworkBuilder(self._tracker.goal, trial, self._world, itinerary)
            for stage in self._tracker.pending:
                builder.subgoals(stage)
            return itinerary.length_m

        equals = self._chooser.equals(binding, conditions)
        return nearest_instances(binding, conditions, equals, length_m)

    def _itinerary(self) -> Itinerary:
        return Itinerary(self._world, self._chooser.walking, self._tracker.latches)

    def _first_that_works(self, group: Sequence[Condition]) -> tuple[Binding, Solution]:
        errors = []
        for binding in itertools.islice(self._chooser.bindings(group), MAX_BINDINGS):
            try:
                return binding, self._solve(binding, group)
            except PlannerError as error:
                if error.code is not ErrorCode.NO_PLAN:
                    raise
                errors.append(error)
        raise errors[0] if errors else _no_plan(group, _TOO_FEW)

    def _solve(self, binding: Binding, conditions: Sequence[Condition]) -> Solution:
        self._deadline.check()
        world = self._world
        itinerary = self._itinerary() if self._in_house else None
        network = TaskNetworkBuilder(self._tracker.goal, binding, world, itinerary).write(
            self._stages(binding, conditions)
        )
        moves = (task for obj in self._clear for task in (("fetch", obj.object_id), ("free-hand",)))
        network.tasks[:0] = [(task, "to move it out of the way") for task in moves]
        tasks = tuple(task for task, _ in network.tasks)
        avoid = self._avoid | network.forbidden
        core = [*itertools.chain(*binding.values()), *self._disturbed, *self._clear]
        known = scope(world, core, (task[0] for task in tasks), avoid=avoid)
        objects = known.objects
        facts = encode(world, objects, self._tracker.latches) | known.resting_places
        problem = Problem(
            objects=typed(objects),
            init=frozenset(facts | network.hints | set(self._to_restore(objects, network))),
            tasks=tasks,
            goal=And(tuple(network.end)),
        )
        for task in tasks:
            if misfit := _misfit(task, problem):
                raise _no_plan(conditions, explain.problem(misfit, objects))
        try:
            plan = solve(
                action_model(),
                problem,
                deadline=self._deadline,
                forbidden=avoid - (network.deliveries - self._avoid),
                max_nodes=NODES_PER_TASK * len(tasks),
            )
        except UnsolvableError as error:
            dead_end = error.dead_end or DeadEnd((), ())
            raise _no_plan(
                conditions, explain.dead_end_cause(dead_end, objects, problem.init)
            ) from None
        except SearchLimitError:
            raise _no_plan(conditions, "no way was found within the search limit") from None
        steps = self._steps(plan.roots, network, problem, objects)
        return Solution(tuple(routed(steps, world, self._avoid)), problem)

    def _steps(
        self,
        roots: Sequence[Node],
        network: TaskNetwork,
        problem: Problem,
        objects: dict[str, WorldObject],
    ) -> list[Step]:
        actions, reasons, stages, stage = [], [], [], 0
        for root, (task, reason) in zip(roots, network.tasks, strict=True):
            for action in _actions(root):
                actions.append(action)
                reasons.append(reason)
                stages.append(stage)
            stage += task == ("tidy-up",)
        eventful = any(condition.predicate in _EVENTS for condition in self._tracker.goal)
        idle = set() if eventful else cancelling(actions, stages, problem)
        steps: list[Step] = []
        for index, action in enumerate(actions):
            step = step_for(action, objects, reasons[index])
            # The robot already faces what it has just worked on.
            faced = action[0] == "navigate" and steps and _faces(steps[-1], step)
            if index not in idle and not faced:
                steps.append(step)
        return steps

    def _stages(self, binding: Binding, conditions: Sequence[Condition]) -> list[Goal]:
        """The pending stages of these conditions, less what is done and cannot be undone."""
        matcher, by_id = self._chooser.matcher, self._world.by_id
        stages = [tuple(c for c in stage if c in conditions) for stage in self._tracker.pending]
        stages = stages or [()]
        if any(obj.object_id not in by_id for bound in binding.values() for obj in bound):
            return stages
        done = [c for c in stages[0] if matcher.holds(c, binding)]
        whole_goal = all(c in conditions for stage in self._tracker.pending for c in stage)
        idle = len(stages) == 1 and whole_goal and len(done) == len(stages[0])
        if idle and not self._disturbed:
            return [()]
        poured = [c for c in done if c.predicate is Predicate.POURED]
        return [tuple(c for c in stage if c not in poured) for stage in stages]

    def _to_restore(self, objects: dict[str, WorldObject], network: TaskNetwork) -> Iterator[Fact]:
        for key, obj in objects.items():
            disturbed = obj in self._disturbed
            shut = (disturbed or not obj.is_open) and kinds.kind(obj.object_type).encloses
            if shut and obj.openable and key not in network.left_open | self._barred:
                yield ("keep-shut", key)
            if disturbed and key not in network.left_on | self._barred:
                yield ("keep-off", key)


def _no_plan(conditions: Sequence[Condition], why: str) -> PlannerError:
    wanted = describe_goal(tuple(conditions))
    return PlannerError(ErrorCode.NO_PLAN, f"No plan reaches the goal that {wanted}: {why}.")


def _misfit(task: Fact, problem: Problem) -> Literal | None:
    """The complaint about a task that would carry a fixture, or sit on something portable."""
    supertypes = action_model().supertypes
    for parameter, key in zip(action_model().signatures[task[0]], task[1:], strict=True):
        if key in problem.objects and parameter.type not in supertypes[problem.objects[key]]:
            return Literal(("sortof", key, parameter.type))
    return None


def _actions(node: Node) -> Iterator[Fact]:
    if node.method is None:
        yield node.task
    for child in node.children:
        yield from _actions(child)


def _faces(last: Step, walk: Step) -> bool:
    return last.object_id == walk.object_id and walk.object != "StoveBurner"

"""Derives a task network from a goal and a domain's methods, with no model.

Each goal gets the highest task that can bring it about. Goals that other tasks may undo go last.
The tasks are then run one after another, each keeping the goals reached before it. When one
cannot, the goals in its way move behind it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from itertools import islice, product

from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.htn import conditions as c
from pyplanner.htn.classical.planner import solve_classical
from pyplanner.htn.conditions import TRUE, Condition, Fact, Literal, Parameter
from pyplanner.htn.engine.analysis import ANY
from pyplanner.htn.engine.failure import SearchLimitError, UnsolvableError
from pyplanner.htn.engine.limits import Ticker
from pyplanner.htn.engine.lookahead import Demand, Lookahead
from pyplanner.htn.engine.program import compile_domain
from pyplanner.htn.engine.search import solve
from pyplanner.htn.engine.universe import Universe
from pyplanner.htn.model import Domain, Problem, State
from pyplanner.htn.simulator import Simulator
from pyplanner.htn.validator import replay

_NODES_PER_TRY = 20_000
_TASKS_PER_GOAL = 200
_WAYS_PER_GOAL = 16
_RIVAL_TRIES = 3


@dataclass(frozen=True)
class _Step:
    goal: Literal
    task: Fact | None
    """None where the goal holds already and no task is about it."""
    state: State
    actions: tuple[Fact, ...] = ()


def derive_tasks(
    domain: Domain, problem: Problem, *, deadline: Deadline, preferred: Collection[str] = ()
) -> tuple[Fact, ...]:
    """Find tasks that reach `problem`'s goal, trying the task names in `preferred` first.

    Raises NO_PLAN, with the goal at fault, if no order works; or the deadline's own error.
    """
    steps = _Derivation(domain, problem, deadline, preferred).run()
    return tuple(step.task for step in steps if step.task)


def solve_goal(
    domain: Domain,
    problem: Problem,
    *,
    deadline: Deadline,
    forbidden: AbstractSet[Fact] = frozenset(),
    invariant: Condition = TRUE,
    tasks_for: Mapping[str, Fact] | None = None,
) -> tuple[Fact, ...]:
    """Find actions that reach `problem`'s goal: with the domain's methods, if it has any.

    `tasks_for` gives the task that makes a predicate true, where ``?1`` is the fact's first
    argument and any other variable is tried with each object. Raises NO_PLAN if there is no plan,
    and TIMEOUT if a limit was reached first.
    """
    if not domain.tasks:
        return solve_classical(
            domain, problem, deadline=deadline, forbidden=forbidden, invariant=invariant
        )
    if Simulator(domain, problem.objects).holds(problem.init, problem.goal):
        return ()
    derivation = _Derivation(domain, problem, deadline, (), forbidden, invariant, tasks_for or {})
    return tuple(action for step in derivation.run() for action in step.actions)


@dataclass
class _Derivation:
    _domain: Domain
    _problem: Problem
    _deadline: Deadline
    _preferred: Collection[str] = ()
    _forbidden: AbstractSet[Fact] = frozenset()
    _invariant: Condition = TRUE
    _given: Mapping[str, Fact] | None = None
    """The tasks that the user named. None asks for a task even for a goal that holds."""

    def __post_init__(self) -> None:
        self._simulator = Simulator(self._domain, self._problem.objects)
        self._analysis = compile_domain(self._domain, self._deadline.check).analysis
        self._levels = _levels(self._domain)
        self._candidates: dict[Literal, list[Fact]] = {}
        self._cut_short = False

    def run(self) -> list[_Step]:
        """Try the ways to meet the goal, the nearest to true first."""
        failures = []
        for goals in islice(self._ways(self._problem.goal), _WAYS_PER_GOAL):
            self._goals = list(dict.fromkeys(goals))
            self._candidates = {goal: self._tasks_for(goal) for goal in self._goals}
            result = self._reach()
            if not isinstance(result, Literal):
                return result
            failures.append(result)
        if not failures:
            raise UnsolvableError(None)
        if self._cut_short:
            raise SearchLimitError(_NODES_PER_TRY)
        others = " together with the other goals, in any order tried" if self._goals[1:] else ""
        raise PlannerError(ErrorCode.NO_PLAN, f"No task reaches {failures[0]}{others}.")

    def _reach(self) -> list[_Step] | Literal:
        """Find a step for each goal, or else the goal at fault."""
        order, done = self._by_fragility(), list[_Step]()
        tried: set[tuple[Literal, ...]] = set()
        while len(done) < len(order):
            goal, kept = order[len(done)], order[: len(done)]
            state = done[-1].state if done else self._problem.init
            if step := self._achieve(goal, kept, state):
                done.append(step)
                continue
            tried.add(tuple(order))
            fresh = (o for o in self._reorderings(order, len(done), state) if tuple(o) not in tried)
            order = next(fresh, [])
            if not order:
                return goal
            while [step.goal for step in done] != order[: len(done)]:
                done.pop()
        return done

    def _by_fragility(self) -> list[Literal]:
        """Sort the goals by how many of the tasks may undo them."""
        universe = Universe(self._domain, self._problem, Ticker(self._deadline))
        lookahead = Lookahead(self._analysis, universe)
        true, false = universe.bits(self._goals)
        opposite = Demand(false, true)
        threats: Counter[Fact] = Counter()
        for tasks in filter(None, self._candidates.values()):
            self._deadline.check()
            safe = lookahead.before(tasks[0], opposite)
            threats.update(universe.facts_in(true ^ safe.false | false ^ safe.true))
        return sorted(self._goals, key=lambda goal: threats[goal.fact])

    def _reorderings(self, order: list[Literal], at: int, state: State) -> Iterator[list[Literal]]:
        """Propose new orders, the likeliest first, for when the goal `at` cannot be reached."""
        goal, before, after = order[at], order[:at], order[at + 1 :]
        if step := self._achieve(goal, (), state):
            undone = [other for other in before if not self._simulator.holds(step.state, other)]
            conflicts = [other for other in undone if not self._achieve(goal, [other], state)]
            for moved in (conflicts, undone):
                yield [*(other for other in before if other not in moved), goal, *moved, *after]
        if self._candidates[goal]:
            yield [*before, *after, goal]
            yield [goal, *before, *after]

    def _achieve(self, goal: Literal, kept: Sequence[Literal], state: State) -> _Step | None:
        holds = self._simulator.holds(state, goal)
        tries = int(self._given is None) if holds else None
        found: dict[str, _Step] = {}
        rivals: Counter[str] = Counter()
        for task in self._candidates[goal][:tries]:
            rivals[task[0]] += bool(found)
            if task[0] in found or rivals[task[0]] > _RIVAL_TRIES:
                continue
            wanted = c.And((*kept, goal))
            problem = Problem(objects=self._problem.objects, init=state, tasks=(task,), goal=wanted)
            try:
                plan = solve(
                    self._domain,
                    problem,
                    deadline=self._deadline,
                    forbidden=self._forbidden,
                    invariant=self._invariant,
                    max_nodes=_NODES_PER_TRY,
                )
            except SearchLimitError:
                self._cut_short = True
            except UnsolvableError:
                continue
            else:
                after = replay(self._domain, problem, plan.actions)
                found[task[0]] = _Step(goal, task, after, plan.actions)
                if self._given is None:
                    break
        # A robot runs these, so a task that also does what nobody asked for is the last choice.
        idle = _Step(goal, None, state) if holds else None
        return min(found.values(), key=lambda step: len(step.state ^ state), default=idle)

    def _ways(self, goal: Condition) -> Iterator[list[Literal]]:
        """Spell a goal out as lists of literals, each of which is enough."""
        choices = []
        for part in self._simulator.ground_conjuncts(goal):
            self._deadline.check()
            options: Sequence[Condition]
            match part:
                case Literal(fact) if fact[0] in self._domain.predicates:
                    choices.append([[part]])
                    continue
                case c.Or(parts):
                    options = parts
                case c.Imply(premise, conclusion):
                    options = (conclusion, c.negate(premise))
                case c.Exists(variables, body):
                    options = [c.bind(body, b) for b in self._simulator.bindings(variables, {})]
                case _:
                    options = [TRUE] if self._simulator.holds(self._problem.init, part) else []
            ways = (way for option in options for way in islice(self._ways(option), _WAYS_PER_GOAL))
            choices.append(sorted(ways, key=self._distance))
        for choice in product(*choices):
            yield [literal for way in choice for literal in way]

    def _distance(self, goals: Sequence[Literal]) -> tuple[bool, int]:
        unmet = [goal for goal in goals if not self._simulator.holds(self._problem.init, goal)]
        return any(goal.fact[0] not in self._domain.fluents for goal in unmet), len(unmet)

    def _named_tasks(self, pattern: Fact, goal: Literal) -> Iterator[Fact]:
        task = c.substitute(pattern, {f"?{n}": name for n, name in enumerate(goal.fact)})
        terms = list(zip(task[1:], self._domain.signatures[task[0]], strict=True))
        free = [Parameter(term, p.type) for term, p in terms if c.is_variable(term)]
        if all(c.is_variable(term) or self._simulator.has_type(term, p.type) for term, p in terms):
            yield from (c.substitute(task, b) for b in self._simulator.bindings(free, {}))

    def _tasks_for(self, goal: Literal) -> list[Fact]:
        """List the ground tasks that may bring `goal` about, the most fitting first."""
        self._deadline.check()
        pattern = (self._given or {}).get(goal.fact[0]) if goal.positive else None
        if pattern and (named := list(islice(self._named_tasks(pattern, goal), _TASKS_PER_GOAL))):
            return named
        preferred = self._preferred
        levels = self._levels
        outcomes = self._analysis.outcomes(self._deadline.check)
        ranked = []
        for name, parameters in self._domain.tasks.items():
            for outcome in sorted(outcomes[name], key=str):
                binding = _unify(outcome, goal)
                if binding is not None and all(
                    self._simulator.has_type(binding[p.name], p.type)
                    for p in parameters
                    if p.name in binding
                ):
                    free = [parameter for parameter in parameters if parameter.name not in binding]
                    vague = sum(term.startswith(ANY) for term in outcome.fact)
                    rank = (vague, name not in preferred, len(free), levels[name])
                    ranked.append((rank, (name, *(p.name for p in parameters)), free, binding))
        tasks = (
            c.substitute(pattern, whole)
            for _, pattern, free, binding in sorted(ranked, key=lambda entry: entry[0])
            for whole in self._simulator.bindings(free, binding)
        )
        return list(dict.fromkeys(islice(tasks, _TASKS_PER_GOAL)))


def _unify(outcome: Literal, goal: Literal) -> dict[str, str] | None:
    if (outcome.fact[0], outcome.positive) != (goal.fact[0], goal.positive):
        return None
    binding: dict[str, str] = {}
    for term, value in zip(outcome.fact, goal.fact, strict=True):
        if not term.startswith(ANY) and value != (
            binding.setdefault(term, value) if c.is_variable(term) else term
        ):
            return None
    return binding


def _levels(domain: Domain) -> dict[str, int]:
    """Count the other tasks that can decompose into each task: none for a top-level one."""
    above: dict[str, set[str]] = {name: set() for name in domain.signatures}
    size = -1
    while size != (size := sum(map(len, above.values()))):
        for method in domain.methods:
            for subtask in method.subtasks:
                above[subtask[0]] |= {method.task[0], *above[method.task[0]]}
    return {name: len(callers - {name}) for name, callers in above.items()}

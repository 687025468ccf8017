"""Seeded random HDDL, and a slow planner that is too plain to be wrong."""

import random
from itertools import combinations

from pyplanner.htn import Simulator
from pyplanner.htn.conditions import substitute

TYPES = ("thing", "small", "large")
PREDICATES = {"flag": 0, "red": 1, "hot": 1, "near": 2, "fixed": 2}
OBJECTS = {"a": "small", "b": "large", "c": "small"}


class Generator:
    """Writes a domain and a problem that use every construct of the language."""

    def __init__(self, seed, *, recursive, costs=False, partial=False):
        self.partial = partial
        self.costs = costs
        self.random = random.Random(seed)
        self.recursive = recursive
        self.arity = {f"act{i}": self.random.randint(0, 2) for i in range(3)}
        self.arity |= {f"job{i}": self.random.randint(0, 2) for i in range(3)}

    def atom(self, name, arity, terms):
        return f"({' '.join([name, *self.random.choices([*terms, 'home'], k=arity)])})"

    def literal(self, terms, names=tuple(PREDICATES)):
        name = self.random.choice(names)
        atom = self.atom(name, PREDICATES.get(name, 2), terms)
        return atom if self.random.random() < 0.55 else f"(not {atom})"

    def condition(self, terms, depth=2):
        forms = ["and", "or", "not", "imply", "forall", "exists"]
        form = self.random.choice(forms) if depth and self.random.random() < 0.6 else None
        if form is None:
            return self.literal(terms, (*PREDICATES, "="))
        if form in ("forall", "exists"):
            name = self.random.choice([f"?q{depth}", "?x0"])
            body = self.condition([*terms, name], depth - 1)
            return f"({form} ({name} - {self.random.choice(TYPES)}) {body})"
        parts = [self.condition(terms, depth - 1) for _ in range(1 if form == "not" else 2)]
        return f"({form} {' '.join(parts)})"

    def effect(self, terms):
        fluents = ("flag", "red", "hot", "near")
        if self.random.random() < 0.7:
            return self.literal(terms, fluents)
        inner = [*terms, "?e"]
        when = f"(when {self.condition(inner, 1)} {self.literal(inner, fluents)})"
        return f"(forall (?e - {self.random.choice(TYPES)}) {when})"

    def parameters(self, count, types):
        names = [f"?x{i}" for i in range(count)]
        return names, " ".join(f"{name} - {self.random.choice(types)}" for name in names)

    def precondition(self, terms):
        return f"(and {self.condition(terms)})" if self.random.random() < 0.6 else "()"

    def network(self, tasks):
        if not self.partial:
            return f":ordered-subtasks (and {' '.join(tasks)})"
        labels = self.random.sample(range(len(tasks)), len(tasks))
        pairs = [pair for pair in combinations(labels, 2) if self.random.random() < 0.3]
        listing = " ".join(f"(t{label} {task})" for label, task in enumerate(tasks))
        ordering = " ".join(f"(< t{before} t{after})" for before, after in pairs)
        return f":subtasks (and {listing}) :ordering (and {ordering})"

    def domain(self):
        predicates = " ".join(
            f"({name} {self.parameters(arity, ['thing'])[1]})" for name, arity in PREDICATES.items()
        )
        parts = []
        for index, (name, arity) in enumerate(self.arity.items()):
            terms, typed = self.parameters(arity, ["thing", "thing", "small"])
            if name.startswith("act"):
                effects = " ".join(self.effect(terms) for _ in range(self.random.randint(1, 3)))
                if self.costs:
                    effects += f" (increase (total-cost) {self.random.randint(1, 4)})"
                    effects += f" (when {self.literal(terms)} (increase (total-cost) 2))"
                body = f":precondition {self.precondition(terms)} :effect (and {effects})"
                parts.append(f"(:action {name} :parameters ({typed}) {body})")
                continue
            parts.append(f"(:task {name} :parameters ({typed}))")
            callable_ = list(self.arity)[: None if self.recursive else index]
            for number in range(self.random.randint(1, 3)):
                terms, typed = self.parameters(self.random.randint(arity, 2), ["thing", "small"])
                chosen = self.random.choices(callable_, k=self.random.randint(0, 3))
                subtasks = [self.atom(task, self.arity[task], terms) for task in chosen]
                head = f"({' '.join([name, *terms[:arity]])})"
                if self.random.random() < 0.2:
                    head = self.atom(name, arity, terms)
                parts.append(
                    f"(:method {name}-{number} :parameters ({typed}) :task {head}"
                    f" :precondition {self.precondition(terms)} {self.network(subtasks)})"
                )
        header = "(:types small large - thing) (:constants home - small)"
        return "\n".join([f"(define (domain d) {header} (:predicates {predicates})", *parts, ")"])

    def problem(self):
        names = self.random.choices(list(PREDICATES), k=12)
        init = " ".join(self.atom(name, PREDICATES[name], OBJECTS) for name in names)
        jobs = self.random.choices(["job1", "job2", "job2"], k=self.random.randint(1, 2))
        tasks = [self.atom(job, self.arity[job], ["a", "c"]) for job in jobs]
        objects = " ".join(f"{name} - {type_}" for name, type_ in OBJECTS.items())
        return (
            f"(define (problem p) (:domain d) (:objects {objects})\n"
            f"(:htn {self.network(tasks)})\n"
            f"(:init {init})\n(:goal {self.precondition(list(OBJECTS))}))"
        )


class ReferencePlanner:
    """Follows the definition of a plan by brute force."""

    def __init__(self, domain, problem):
        self.domain, self.problem = domain, problem
        self.simulator = Simulator(domain, problem.objects)

    def decompositions(self, task, state):
        return [subtasks for _, subtasks in self.instances(task, state)]

    def instances(self, task, state):
        signature = zip(task[1:], self.domain.tasks[task[0]], strict=True)
        if not all(self.simulator.has_type(value, p.type) for value, p in signature):
            return
        for method in self.domain.methods:
            if method.task[0] == task[0]:
                for binding in self.simulator.bindings(method.parameters, {}):
                    matches = substitute(method.task, binding) == task
                    if matches and self.simulator.holds(state, method.precondition, binding):
                        yield method, [substitute(subtask, binding) for subtask in method.subtasks]

    def first_plan(self):
        """What plain depth-first search finds first, in a domain without recursion."""

        def search(tasks, state):
            if not tasks:
                if self.simulator.holds(state, self.problem.goal):
                    yield ()
            elif tasks[0][0] in self.domain.tasks:
                for subtasks in self.decompositions(tasks[0], state):
                    yield from search(subtasks + tasks[1:], state)
            elif not self.simulator.unmet(state, tasks[0]):
                for rest in search(tasks[1:], self.simulator.apply(state, tasks[0])):
                    yield (tasks[0], *rest)

        return next(search(list(self.problem.tasks), self.problem.init), None)

    def solvable(self):
        """Grow the end states of every task until nothing changes."""
        ends = {}

        def run(tasks, state):
            states = {state}
            for task in tasks:
                if task[0] in self.domain.tasks:
                    states = {end for s in states for end in ends.setdefault((task, s), set())}
                else:
                    able = (s for s in states if not self.simulator.unmet(s, task))
                    states = {self.simulator.apply(s, task) for s in able}
            return states

        while True:
            size = len(ends) + sum(map(len, ends.values()))
            finals = run(self.problem.tasks, self.problem.init)
            if any(self.simulator.holds(state, self.problem.goal) for state in finals):
                return True
            for (task, state), found in list(ends.items()):
                for subtasks in self.decompositions(task, state):
                    found |= run(subtasks, state)
            if size == len(ends) + sum(map(len, ends.values())):
                return False


def unordered_texts(seed):
    """A domain without arguments or recursion, whose few flags make the order of steps matter."""
    rng = random.Random(seed)
    network = Generator(seed, recursive=False, partial=seed % 4 > 0).network

    def literals(count):
        flags = (f"({flag})" for flag in rng.sample("pqr", count))
        return f"(and {' '.join(rng.choice([flag, f'(not {flag})']) for flag in flags)})"

    names, parts = [f"act{n}" for n in range(4)], []
    for name in names:
        effect = f"(and {literals(2)} (increase (total-cost) {rng.randint(0, 3)}))"
        parts.append(
            f"(:action {name} :precondition {literals(rng.randint(0, 1))} :effect {effect})"
        )
    for job in ("job0", "job1"):
        parts.append(f"(:task {job})")
        for number in range(2):
            subtasks = network([f"({name})" for name in rng.choices(names, k=rng.randint(0, 3))])
            precondition = literals(rng.randint(0, 1))
            parts.append(
                f"(:method {job}-{number} :task ({job}) :precondition {precondition} {subtasks})"
            )
        names = [*names, job]
    return (
        f"(define (domain d) (:predicates (p) (q) (r)) {' '.join(parts)})",
        f"(define (problem p) (:domain d) (:htn {network(['(job0)', '(job1)'])}) (:init (p))"
        f" (:goal {literals(2)}))",
    )


def all_plans(domain, problem, limit=3000):
    """Every sequence of actions that solves a problem without recursion. None if too many to try.

    A network maps a task's path in the tree to the task, and is ordered by pairs of paths.
    """
    simulator = Simulator(domain, problem.objects)

    def grown(tasks, order, path, subtasks, ordering):
        pairs = combinations(range(len(subtasks)), 2) if ordering is None else ordering
        children = {(*path, n): subtask for n, subtask in enumerate(subtasks)}
        return (
            frozenset({*tasks, *children.items()}),
            frozenset(
                {(a, b) for a, b in order if a != path}
                | {(child, b) for a, b in order if a == path for child in children}
                | {((*path, a), (*path, b)) for a, b in pairs}
            ),
        )

    pending = [(*grown((), (), (), problem.tasks, problem.ordering), problem.init, ())]
    seen, plans = set(), set()
    while pending and len(seen) < limit:
        if (point := pending.pop()) in seen:
            continue
        seen.add(point)
        tasks, order, state, actions = point
        if not tasks and simulator.holds(state, problem.goal):
            plans.add(actions)
        for path, task in tasks:
            rest = tasks - {(path, task)}
            if any(after == path for _, after in order):
                continue
            if task[0] in domain.tasks:
                for method, subtasks in ReferencePlanner(domain, problem).instances(task, state):
                    pending.append(
                        (*grown(rest, order, path, subtasks, method.ordering), state, actions)
                    )
            elif not simulator.unmet(state, task):
                after = simulator.apply(state, task)
                pending.append((*grown(rest, order, path, (), None), after, (*actions, task)))
    return None if pending else plans

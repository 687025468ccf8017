"""Seeded random HDDL, and a slow planner that is too plain to be wrong."""

import random

from pyplanner.htn import Simulator
from pyplanner.htn.conditions import substitute

TYPES = ("thing", "small", "large")
PREDICATES = {"flag": 0, "red": 1, "hot": 1, "near": 2, "fixed": 2}
OBJECTS = {"a": "small", "b": "large", "c": "small"}


class Generator:
    """Writes a domain and a problem that use every construct of the language."""

    def __init__(self, seed, *, recursive, costs=False):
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
                subtasks = " ".join(self.atom(task, self.arity[task], terms) for task in chosen)
                head = f"({' '.join([name, *terms[:arity]])})"
                if self.random.random() < 0.2:
                    head = self.atom(name, arity, terms)
                parts.append(
                    f"(:method {name}-{number} :parameters ({typed}) :task {head}"
                    f" :precondition {self.precondition(terms)} :ordered-subtasks (and {subtasks}))"
                )
        header = "(:types small large - thing) (:constants home - small)"
        return "\n".join([f"(define (domain d) {header} (:predicates {predicates})", *parts, ")"])

    def problem(self):
        names = self.random.choices(list(PREDICATES), k=12)
        init = " ".join(self.atom(name, PREDICATES[name], OBJECTS) for name in names)
        jobs = self.random.choices(["job1", "job2", "job2"], k=self.random.randint(1, 2))
        tasks = " ".join(self.atom(job, self.arity[job], ["a", "c"]) for job in jobs)
        objects = " ".join(f"{name} - {type_}" for name, type_ in OBJECTS.items())
        return (
            f"(define (problem p) (:domain d) (:objects {objects})\n"
            f"(:htn :ordered-subtasks (and {tasks}))\n"
            f"(:init {init})\n(:goal {self.precondition(list(OBJECTS))}))"
        )


class ReferencePlanner:
    """Follows the definition of a plan by brute force."""

    def __init__(self, domain, problem):
        self.domain, self.problem = domain, problem
        self.simulator = Simulator(domain, problem.objects)

    def decompositions(self, task, state):
        signature = zip(task[1:], self.domain.tasks[task[0]], strict=True)
        if not all(self.simulator.has_type(value, p.type) for value, p in signature):
            return
        for method in self.domain.methods:
            if method.task[0] == task[0]:
                for binding in self.simulator.bindings(method.parameters, {}):
                    matches = substitute(method.task, binding) == task
                    if matches and self.simulator.holds(state, method.precondition, binding):
                        yield [substitute(subtask, binding) for subtask in method.subtasks]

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

"""Reads a domain."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from pyplanner.deadline import Deadline
from pyplanner.htn.conditions import ROOT_TYPE, TRUE, And, Fact, Parameter, conjuncts
from pyplanner.htn.findings import Flaw, Position
from pyplanner.htn.model import Action, Domain, Method
from pyplanner.htn.reader.actions import ACTION_FIELDS, read_action
from pyplanner.htn.reader.context import Context
from pyplanner.htn.reader.formulas import FormulaReader, extend
from pyplanner.htn.reader.network import NETWORK_FIELDS, read_network
from pyplanner.htn.reader.numbers import read_functions
from pyplanner.htn.reader.syntax import Expression, Group, Word, read_expression

MAX_TYPES = 1000
_ACTIONS = (":action", ":durative-action")
_DECLARATIONS = (":requirements", ":types", ":constants", ":predicates", ":functions")
_SECTIONS = (*_DECLARATIONS, ":task", ":method", *_ACTIONS)
_METHOD_FIELDS = (":parameters", ":task", ":precondition", ":effect", *NETWORK_FIELDS)


def parse_domain(
    text: str,
    *,
    source: str = "domain",
    ignore_case: bool = False,
    deadline: Deadline | None = None,
) -> Domain:
    """Read an HDDL or PDDL domain, or raise `ReadError` with findings that name `source`.

    Keywords may have any case. Names must match their declarations exactly, unless `ignore_case`
    is set, as PDDL requires; they then take the declared spelling.
    """
    context = Context(source, ignore_case=ignore_case, deadline=deadline)
    name, groups = context.definition(read_expression(text, source, context.ticker), "domain")
    sections: dict[str, list[Group]] = {key: [] for key in _SECTIONS}
    for group in groups:
        context.require_keyword(group, group.keyword, _SECTIONS)
        sections[group.keyword].append(group)

    def contents(key: str) -> list[Expression]:
        return [item for group in sections[key] for item in group.items[1:]]

    # Declarations come first, whatever their order in the file, so that bodies can refer to all.
    domain = Domain(name, _types(context, contents(":types")), {}, {}, {}, {}, ())
    reader = FormulaReader(context, domain)
    reader.declare_objects(contents(":constants"))
    predicates: dict[str, tuple[Parameter, ...]] = {}
    positions: dict[Fact, Position] = {}

    def declare(key: str, group: Group, index: int, *taken: Collection[str]) -> str:
        name = context.new_name(group, index, *taken)
        positions[key, name] = group.position
        return name

    for item in contents(":predicates"):
        group = context.group(item, "(predicate ?name - type ...)")
        predicate = declare(":predicates", group, 0, predicates)
        predicates[predicate] = reader.parameters(group.rest())
    tasks: dict[str, tuple[Parameter, ...]] = {}
    for group in sections[":task"]:
        task = declare(":task", group, 1, tasks)
        fields = context.fields(group.items[2:], ACTION_FIELDS)
        for key in (":precondition", ":effect"):
            _refuse_unless_empty(context, fields.get(key), f"'{key}' on a compound task")
        tasks[task] = reader.parameters(fields.get(":parameters"))
    functions = read_functions(reader, contents(":functions"))
    reader.domain = replace(domain, predicates=predicates, tasks=tasks, functions=functions)
    actions: dict[str, Action] = {}
    written = [group for group in groups if group.keyword in _ACTIONS]
    for group in written:
        with context.section():
            action = read_action(reader, declare(":action", group, 1, actions, tasks), group)
            actions[action.name] = action
    if len(actions) < len(written):
        context.finish()  # Each method that uses a malformed action would be blamed too.
    reader.domain = replace(reader.domain, actions=actions)
    methods: dict[str, Method] = {}
    for group in sections[":method"]:
        with context.section():
            method = _method(reader, declare(":method", group, 1, methods), group)
            methods[method.name] = method
    context.finish()
    return replace(
        reader.domain,
        constants=reader.objects,
        methods=tuple(methods.values()),
        positions=positions,
    )


def _types(context: Context, items: Sequence[Expression]) -> dict[str, tuple[str, ...]]:
    """Read the hierarchy. Naming a type as a parent declares it."""
    parents: dict[str, dict[str, None]] = {}
    spellings = {ROOT_TYPE: ROOT_TYPE}

    def declare(word: Word) -> str:
        name = word.text
        if context.ignore_case:
            name = spellings.setdefault(name.lower(), name)
        parents.setdefault(name, {})
        if len(parents) > MAX_TYPES:
            message = f"the domain has more than the limit of {MAX_TYPES} types"
            context.report(Flaw.TOO_LARGE, word, message, "Use predicates for some of them.")
            context.finish()
        return name

    for word, parent_words in context.typed_list(items, "a type"):
        name = declare(word)
        for parent in map(declare, parent_words):
            if parent not in (name, ROOT_TYPE):
                parents[name][parent] = None
    return {name: tuple(own) for name, own in parents.items() if name != ROOT_TYPE or own}


def _refuse_unless_empty(context: Context, expression: Expression | None, feature: str) -> None:
    if expression is not None:
        group = context.group(expression, "()")
        if len(group.items) > (group.keyword == "and"):
            raise context.unsupported(group, feature)


def _method(reader: FormulaReader, name: str, group: Group) -> Method:
    context = reader.context
    fields = context.fields(group.items[2:], _METHOD_FIELDS)
    _refuse_unless_empty(context, fields.get(":effect"), "':effect' on a method")
    if ":task" not in fields:
        raise context.malformed(group, f"the method '{name}' has no task", "Add :task (name ...).")
    parameters = reader.parameters(fields.get(":parameters"))
    scope = extend({}, parameters)
    task = reader.task(fields[":task"], scope)
    if task[0] in reader.domain.actions:
        message = f"'{task[0]}' is an action, which no method can decompose"
        context.report(Flaw.TYPE, fields[":task"], message, "Name a task declared with :task.")
    precondition = reader.condition(fields.get(":precondition"), scope)
    constraints = reader.condition(fields.get(":constraints"), scope)
    if constraints != TRUE:
        precondition = And((*conjuncts(precondition), *conjuncts(constraints)))
    return Method(name, parameters, task, precondition, *read_network(reader, fields, scope))

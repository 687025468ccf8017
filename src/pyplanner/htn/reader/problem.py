"""Reads a problem against its domain."""

from __future__ import annotations

from collections.abc import Mapping

from pyplanner.deadline import Deadline
from pyplanner.htn.conditions import TRUE, Condition, Fact, Literal
from pyplanner.htn.findings import Finding, Flaw, Position
from pyplanner.htn.model import Domain, Problem
from pyplanner.htn.reader.context import Context
from pyplanner.htn.reader.formulas import FormulaReader, extend
from pyplanner.htn.reader.network import NETWORK_FIELDS, read_network
from pyplanner.htn.reader.numbers import check_metric, is_total_cost, number
from pyplanner.htn.reader.syntax import Expression, Group, read_expression

_SECTIONS = (":domain", ":requirements", ":objects", ":htn", ":init", ":goal", ":metric")


def parse_problem(
    text: str,
    domain: Domain,
    *,
    source: str = "problem",
    ignore_case: bool = False,
    state_only: bool = False,
    deadline: Deadline | None = None,
) -> Problem:
    """Read an HDDL or PDDL problem, or raise `ReadError`. Case is treated as in `parse_domain`.

    Sections may come in any order. Naming another domain gives a warning, not an error: published
    benchmarks do it, and every name is checked against `domain` anyway. With `state_only`, the
    goal and the task network are skipped unread.
    """
    context = Context(source, ignore_case=ignore_case, deadline=deadline)
    top = read_expression(text, source, context.ticker)
    name, groups = context.definition(top, "problem")
    sections: dict[str, Group] = {}
    for group in groups:
        context.require_keyword(group, group.keyword, _SECTIONS)
        if state_only and group.keyword in (":goal", ":htn"):
            continue
        if sections.setdefault(group.keyword, group) is not group:
            raise context.malformed(group, f"'{group.keyword}' is given twice", "Merge the two.")
    if ":domain" not in sections:
        raise context.malformed(top, "no domain is named", f"Add (:domain {domain.name}).")
    warnings = _check_domain_name(context, sections[":domain"], domain)
    if ":metric" in sections:
        warnings += check_metric(context, sections[":metric"])
    positions: dict[Fact, Position] = {(key,): group.position for key, group in sections.items()}
    positions[()] = top.position

    def contents(key: str) -> list[Expression]:
        return sections[key].items[1:] if key in sections else []

    reader = FormulaReader(context, domain)
    declared = reader.declare_objects(contents(":objects"))
    positions |= {(":objects", key): word.position for key, word in declared.items()}
    fields = context.fields(contents(":htn"), (":parameters", *NETWORK_FIELDS))
    parameters = reader.parameters(fields.get(":parameters"))
    scope = extend({}, parameters)
    tasks, ordering = read_network(reader, fields, scope)
    constraints = reader.condition(fields.get(":constraints"), scope)
    init, values = _init(reader, contents(":init"), positions)
    goal = _goal(reader, sections[":goal"]) if contents(":goal") else TRUE
    context.finish()
    if contents(":goal"):
        _locate_goals(reader, contents(":goal")[0], positions)
    return Problem(
        name=name,
        objects={key: reader.objects[key] for key in declared},
        init=init,
        tasks=tasks if ":htn" in sections else None,
        ordering=ordering,
        goal=goal,
        parameters=parameters,
        constraints=constraints,
        values=values,
        positions=positions,
        warnings=warnings,
    )


def parse_condition(
    text: str, domain: Domain, objects: Mapping[str, str], *, source: str = "goal"
) -> Condition:
    """Read a formula over `objects` (name to type), in any letter case, or raise `ReadError`."""
    context = Context(source, ignore_case=True)
    reader = FormulaReader(context, domain)
    reader.objects |= objects
    condition = reader.condition(read_expression(text, source, context.ticker, opening="("), {})
    context.finish()
    return condition


def _check_domain_name(context: Context, section: Group, domain: Domain) -> tuple[Finding, ...]:
    word = context.word(context.group(section, "(:domain NAME)", 2).items[1], "the domain's name")
    if word.text.lower() == domain.name.lower():
        return ()
    message = f"the problem names the domain '{word.text}'"
    advice = f"Write '{domain.name}'."
    return (Finding(Flaw.UNDECLARED, message, advice, context.source, word.position),)


def _init(
    reader: FormulaReader, items: list[Expression], positions: dict[Fact, Position]
) -> tuple[frozenset[Fact], dict[Fact, float]]:
    context = reader.context
    stated: dict[Fact, bool] = {}
    values: dict[Fact, float] = {}
    for item in items:
        group = context.group(item, "(predicate argument ...)")
        head = group.keyword
        if head == "and":
            raise context.malformed(group, "':init' takes no 'and'", "List the facts directly.")
        if head == "=":
            values |= _value(reader, group)
            continue
        if head == "at" and not group.names[-1] and number(group.items[1]):
            raise context.unsupported(group, "timed initial literals")
        positive = head != "not"
        atom = group if positive else context.group(group, "(not (predicate ...))", 2).items[1]
        fact = reader.fact(atom, {})
        if stated.setdefault(fact, positive) != positive:
            raise context.malformed(group, "the fact is stated both true and false", "Keep one.")
        positions.setdefault((":init", *fact), group.position)
    return frozenset(fact for fact, positive in stated.items() if positive), values


def _value(reader: FormulaReader, group: Group) -> dict[Fact, float]:
    form = "(= (function argument ...) NUMBER), with a number that is not negative"
    _, term, amount = reader.context.group(group, form, 3).items
    if (value := number(amount)) is None:
        raise reader.context.malformed(amount, "expected a number", f"Write {form}.")
    if is_total_cost(term):
        return {}
    function = reader.context.group(term, form)
    return {reader.atom(function, {}, reader.domain.functions, "function"): value}


def _goal(reader: FormulaReader, section: Group) -> Condition:
    form = "(:goal (and (predicate argument ...) ...))"
    return reader.condition(reader.context.group(section, form, 2).items[1], {})


def _locate_goals(reader: FormulaReader, goal: Expression, positions: dict[Fact, Position]) -> None:
    if isinstance(goal, Group) and goal.keyword == "and":
        for part in goal.items[1:]:
            _locate_goals(reader, part, positions)
    elif isinstance(literal := reader.condition(goal, {}), Literal):
        positions.setdefault((":goal", *literal.fact), goal.position)

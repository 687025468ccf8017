"""The plan format of the IPC 2020 hierarchical track."""

from __future__ import annotations

from pyplanner.htn.conditions import Fact
from pyplanner.htn.findings import Finding, Flaw, Position, ReadError
from pyplanner.htn.model import Node, Plan

_Entry = tuple[Fact, str | None, list[str]]


def write_plan(plan: Plan) -> str:
    """Write the actions in order, the root tasks, and one line for each decomposition."""
    actions: list[tuple[int, str]] = []
    steps = {node: step for step, node in enumerate(plan.interleaved or ())}
    decompositions: list[str] = []
    next_id = len(plan.roots)
    pending = list(enumerate(plan.roots))[::-1]
    while pending:
        id_, node = pending.pop()
        line = f"{id_} {' '.join(node.task)}"
        if node.method is None:
            actions.append((steps.get(node, len(actions)), line))
            continue
        children = list(enumerate(node.children, next_id))
        next_id += len(children)
        decompositions.append(" ".join((line, "->", node.method, *(str(i) for i, _ in children))))
        pending += reversed(children)
    root = " ".join(("root", *map(str, range(len(plan.roots)))))
    return "\n".join(
        ("==>", *(line for _, line in sorted(actions)), root, *decompositions, "<==", "")
    )


def parse_plan(text: str, *, source: str = "plan") -> Plan:
    """Read a plan, skipping any log around it, or raise `ReadError`."""

    def refuse(message: str, line: int = 1) -> ReadError:
        advice = "Use the IPC 2020 plan format."
        return ReadError([Finding(Flaw.SYNTAX, message, advice, source, Position(line, 1))])

    lines = [line.replace("(", " ").replace(")", " ").split() for line in text.splitlines()]
    if ["==>"] not in lines:
        raise refuse("no line reads '==>'")
    start = lines.index(["==>"]) + 1
    entries: dict[str, _Entry] = {}
    roots: list[str] | None = None
    for number, words in enumerate(lines[start:], start + 1):
        if words == ["<=="]:
            break
        if not words:
            continue
        arrow = words.index("->") if "->" in words else len(words)
        if words[0] == "root":
            roots = words[1:]
        elif not words[0].isdigit() or arrow < 2 or words[-1] == "->" or words[0] in entries:
            raise refuse("expected a new number and a task", number)
        else:
            method = words[arrow + 1] if arrow < len(words) else None
            entries[words[0]] = (tuple(words[1:arrow]), method, words[arrow + 2 :])
    if roots is None:
        raise refuse("no line starts with 'root'")
    order: dict[str, None] = {}
    pending = roots[::-1]
    while pending:
        id_ = pending.pop()
        if id_ not in entries or id_ in order:
            raise refuse(f"task {id_} is missing or is used twice")
        order[id_] = None
        pending += reversed(entries[id_][2])
    listed = [id_ for id_, entry in entries.items() if entry[1] is None]
    if not order.keys() >= set(listed):
        raise refuse("the actions are not those of the decomposition")
    nodes: dict[str, Node] = {}
    for id_ in reversed(order):
        task, method, children = entries[id_]
        nodes[id_] = Node(task, method, tuple(nodes[child] for child in children))
    return Plan.in_order(tuple(nodes[id_] for id_ in roots), [nodes[id_] for id_ in listed])

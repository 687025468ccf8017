"""Finds the HDDL in a model's answer, without repairing it."""

from __future__ import annotations

import re
from collections.abc import Collection

_THINKING = re.compile(r"\A.*</think>|<think>.*\Z", re.DOTALL)
_PROBLEM = re.compile(r"\(\s*define\s*\(\s*problem\b", re.IGNORECASE)
_NETWORK = re.compile(r"\(\s*:htn\s+[:()]", re.IGNORECASE)
_BOUNDARY = re.compile(r"```|\(\s*define\b", re.IGNORECASE)
_BRACKET = re.compile(r";[^\n]*|[()]")
_CALL = re.compile(r"\(\s*([\w-]+)(?:\s+[\w-]+)*\s*\)")


def find_problem(answer: str) -> str | None:
    """Return the last problem that has a task network, else the last problem, else None."""
    answer = _THINKING.sub("", answer)
    found = [_expression(answer, match, whole=True) for match in _PROBLEM.finditer(answer)]
    hierarchical = [text for text in found if ":htn" in text.lower()]
    return (hierarchical or found)[-1] + "\n" if found else None


def find_network(answer: str, tasks: Collection[str]) -> str | None:
    """Return the last ``(:htn ...)`` section, or make one if the answer only lists `tasks`."""
    answer = _THINKING.sub("", answer)
    if matches := list(_NETWORK.finditer(answer)):
        return _expression(answer, matches[-1], whole=False)
    known = {name.lower() for name in tasks}
    blocks = answer.split("```")[1::2] or [answer]
    for block in reversed(blocks):
        code = re.sub(r";.*", "", block)
        calls = [call.group() for call in _CALL.finditer(code)]
        if any(call[1].lower() in known for call in _CALL.finditer(code)):
            listed = "".join(f"\n    (task{n} {call})" for n, call in enumerate(calls, 1))
            return f"(:htn :parameters () :ordered-subtasks (and{listed}))"
    return None


def _expression(answer: str, opening: re.Match[str], *, whole: bool) -> str:
    """Cut out the list that `opening` starts. One that never closes runs to its block's end."""
    boundary = _BOUNDARY.search(answer, opening.end())
    text = answer[opening.start() : boundary.start() if boundary else None]
    depth = 0
    for bracket in _BRACKET.finditer(text):
        depth += {"(": 1, ")": -1}.get(bracket.group(), 0)
        if depth == 0:
            rest = re.sub(r";.*", "", text[bracket.end() :]).lstrip()
            # A ')' too many must show as a syntax error, not as a problem that lost its tail.
            closed_early = whole and rest.startswith(("(:", ")"))
            return text[: text.rindex(")") + 1 if closed_early else bracket.end()]
    return text.rstrip()

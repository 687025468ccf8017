"""A YAML loader without YAML's traps. `pyplanner.files` imports it on first use."""

from __future__ import annotations

import re
from typing import Any

import yaml

from pyplanner.errors import invalid

_MAX_ALIASED_NODES = 1_000_000
_TITLE = re.compile(r"\s*\w[^:\n]*\n")
_BOOL = "tag:yaml.org,2002:bool"
_MERGE = "tag:yaml.org,2002:merge"
_DROPPED = (_BOOL, "tag:yaml.org,2002:timestamp", "tag:yaml.org,2002:value")


class _Mapping(dict[Any, Any]):
    """A dictionary that remembers the line of each key, and its own under None."""

    lines: dict[object, int]


def _construct_mapping(loader: Any, node: yaml.MappingNode) -> _Mapping:
    lines: dict[object, int] = {None: node.start_mark.line + 1}
    for key, _ in node.value:
        if isinstance(key, yaml.ScalarNode) and key.tag != _MERGE:
            if key.value in lines:
                problem = f"the key {key.value!r} is already on line {lines[key.value]}"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            lines[key.value] = key.start_mark.line + 1
    mapping = _Mapping(loader.construct_mapping(node, deep=True))
    mapping.lines = lines
    return mapping


_Loader: Any = type("_Loader", (getattr(yaml, "CSafeLoader", yaml.SafeLoader),), {})
# Words such as "on", "off" and "no" are vocabulary here, not booleans.
_Loader.yaml_implicit_resolvers = {
    first: [(tag, pattern) for tag, pattern in resolvers if tag not in _DROPPED]
    for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
}
_Loader.add_implicit_resolver(_BOOL, re.compile(r"^(?:true|false)$", re.I), list("tTfF"))
_Loader.add_constructor("tag:yaml.org,2002:map", _construct_mapping)


def _check_size(text: str, max_nesting: int) -> None:
    """Refuse deep nesting and aliases that multiply, before anything is built."""
    open_nodes: list[tuple[str | None, int]] = []
    sizes: dict[str | None, int] = {}
    count = aliased = 0
    for event in yaml.parse(text, Loader=_Loader):
        count += 1
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event.anchor, count))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = open_nodes.pop()
            sizes[anchor] = count - start
        elif isinstance(event, yaml.AliasEvent):
            count += sizes.get(event.anchor, 0)
            aliased += sizes.get(event.anchor, 0)
        if len(open_nodes) > max_nesting or aliased > _MAX_ALIASED_NODES:
            problem = f"nested deeper than {max_nesting} levels, or its aliases expand too far"
            mark: Any = event.start_mark
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=mark)


def load(text: str, *, source: str, max_nesting: int) -> Any:
    try:
        _check_size(text, max_nesting)
        return yaml.load(text, Loader=_Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        mark = error.problem_mark
        rest = text.split("\n")[mark.line :][:1] if mark else []
        hint = " Indent with spaces, not tabs." if any("\t" in row for row in rest) else ""
        if not hint and _TITLE.match(text):
            hint = " If the first line is a title, start it with #."
        raise invalid(f"{source}{line}: not valid YAML: {error.problem}.{hint}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise invalid(f"{source}: not valid YAML: {error}") from None

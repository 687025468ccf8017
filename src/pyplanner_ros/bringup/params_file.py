"""Reading a user's ROS parameter file, and writing the one that lists every parameter."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from pyplanner.errors import PlannerError, invalid
from pyplanner.files import check_keys, locate, read_yaml
from pyplanner.settings import Setting
from pyplanner_ros.settings import LaunchSettings
from pyplanner_ros.tunables import (
    NODE_SETTINGS,
    all_parameters,
    is_changeable,
    is_ros_parameter,
    misspelling,
    parameters_of,
)

_SECTION = "ros__parameters"
_HEADER = """\
# Every parameter of the PyPlanner nodes, at its default. Copy this file, keep and change the lines
# that you need, and pass it as params_file. An argument given beside it wins.
# `pyplanner up --print-config` writes it from the Settings classes, where each default is stated.
"""


def read_params_file(path: str, namespace: str) -> dict[str, dict[str, Any]]:
    """Each node's parameters. Raises `INVALID_REQUEST` naming the file, line and cause.

    A section is for the nodes that its name ends with (`planner`, `/**/planner`), or for all
    (`/**`). One that names a namespace (`/robot1/planner`) applies only there. A later one wins.
    What belongs to other packages is left alone, unless it looks like a name of ours, misspelt.
    """
    found: dict[str, dict[str, Any]] = {node: {} for node in NODE_SETTINGS}
    for name, where, values in _sections(read_yaml(path) or {}, "", path):
        *parents, last = name.strip("/").split("/")
        shared = last in ("*", "**")
        nodes = list(NODE_SETTINGS) if shared else [last.lower()]
        if not isinstance(values, Mapping):
            raise invalid(f"{where}: expected lines of 'name: value' below '{_SECTION}:'.")
        if nodes[0] not in NODE_SETTINGS:
            if hint := _misspelt_node(last, values):
                raise invalid(f"{where}: there is no node {last!r}.{hint}")
            continue
        applies = {"*", "**"} & set(parents) or "/".join(parents) in ("", namespace.strip("/"))
        if shared or not applies:
            _drop_foreign(values)
        parsed = _parse(values, nodes, path)
        for node in nodes if applies else ():
            mine = parameters_of(node)
            found[node] |= {k: v for k, v in parsed.items() if k in mine or is_ros_parameter(k)}
    return found


def _misspelt_node(name: str, values: Mapping[Any, Any]) -> str:
    """A hint if a section was meant for one of ours. `scanner` is as like `planner` as a typo."""
    keys = [key for key in values if not is_ros_parameter(str(key))]
    ours = sum(bool(misspelling(key, all_parameters())) for key in keys)
    if len(keys) > 1 and ours == len(keys):
        return misspelling(name, NODE_SETTINGS, likeness=0.7)
    return misspelling(name, NODE_SETTINGS) if 2 * ours >= len(keys) else ""


def _drop_foreign(values: Any) -> None:
    """In place, since the mapping knows its lines."""
    ours = [*all_parameters(), "use_sim_time"]
    for key in [key for key in values if not misspelling(key, ours)]:
        del values[key]


def _sections(data: object, name: str, path: str) -> Iterator[tuple[str, str, Any]]:
    """Each node name with its place in the file and its parameters. Namespaces may nest."""
    shape = f"expected a node's name, then '{_SECTION}:', then its parameters."
    if not isinstance(data, Mapping):
        raise invalid(f"{path}: {shape}")
    for key, value in data.items():
        if str(key).lower() == _SECTION and name:
            yield name, locate(data, path), value or {}
        elif isinstance(value, Mapping):
            yield from _sections(value, f"{name}/{str(key).strip('/')}", path)
        elif value is not None:
            raise invalid(f"{locate(data, path, key)}: {shape}")


def _parse(values: Any, nodes: list[str], path: str) -> dict[str, Any]:
    specs = {name: spec for node in nodes for name, spec in parameters_of(node).items()}
    for name in values:
        if name not in (*specs, "use_sim_time") and (place := _place_of(name)):
            raise invalid(f"{locate(values, path, name)}: {name} belongs {place}.")
    known = check_keys(values, [*specs, "use_sim_time"], source=path)
    specs["use_sim_time"] = Setting("use_sim_time", False, "")
    parsed = {}
    for written, (name, raw) in zip(values, known.items(), strict=True):
        try:
            if isinstance(raw, (list, Mapping)):
                raise invalid(f"{name} takes a single value.")
            if raw is not None:
                parsed[name] = specs[name].parse(raw)
        except PlannerError as error:
            raise invalid(f"{locate(values, path, written)}: {error}") from None
    return parsed


def _place_of(name: object) -> str:
    """Where a setting should be given instead, if it exists at all."""
    if any(spec.name == name for spec in LaunchSettings.describe()):
        return "on the command line: it is a launch argument and no node's parameter"
    owners = [node for node in NODE_SETTINGS if name in parameters_of(node)]
    return f"in the section of {' or '.join(owners)}" if owners else ""


def default_params_file() -> str:
    """The text of config/pyplanner.yaml."""
    lines = [_HEADER.rstrip()]
    for node in filter(parameters_of, NODE_SETTINGS):
        lines += ["", f"/**/{node}:", f"  {_SECTION}:"]
        for name, spec in parameters_of(node).items():
            remarks = [spec.help]
            if spec.choices:
                remarks.append(f"One of: {', '.join(filter(None, spec.choices))}.")
            if is_changeable(node, name):
                remarks.append("Can be set while running.")
            comment = "    # "
            lines += textwrap.wrap(
                " ".join(remarks), 100, initial_indent=comment, subsequent_indent=comment
            )
            lines.append(f"    {name}: {json.dumps(spec.default)}")
    return "\n".join(lines) + "\n"

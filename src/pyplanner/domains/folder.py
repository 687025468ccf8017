"""Reading a domain's folder: the model, the first state, and `domain.yaml`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pyplanner import htn
from pyplanner.errors import PlannerError, invalid, suggestion
from pyplanner.files import check_keys, check_version, locate, parse_yaml, read_text
from pyplanner.htn import Fact
from pyplanner.world import WorldObject, WorldState

CONFIG_NAME = "domain.yaml"
CONFIG_VERSION = 1
SECTIONS = ("version", "words", "phrases", "descriptions", "tasks", "poses", "steps", "facts")

_SUFFIXES = (".hddl", ".pddl")
_CALL = re.compile(r"\s*\(([^()]+)\)\s*")


@dataclass(frozen=True, eq=False)
class DomainFolder:
    """`config` has the sections of `domain.yaml`, whose mappings remember their lines."""

    model_path: Path
    problem_path: Path
    model: htn.Domain
    problem: htn.Problem
    config: Mapping[str, Any]

    @classmethod
    def read(cls, folder: Path) -> DomainFolder:
        """Raises `INVALID_REQUEST`, naming the file and line of each fault."""
        if not folder.is_dir():
            raise invalid(f"A domain is a folder, and {folder} is not one. Name its folder.")
        model_path, problem_path = _find(folder, "domain"), _find(folder, "problem")
        model = htn.parse_domain(read_text(model_path), source=str(model_path), ignore_case=True)
        problem = htn.parse_problem(
            read_text(problem_path),
            model,
            source=str(problem_path),
            ignore_case=True,
            state_only=True,
        )
        return cls(model_path, problem_path, model, problem, _config(folder / CONFIG_NAME))

    @property
    def config_path(self) -> Path:
        return self.model_path.with_name(CONFIG_NAME)

    @cached_property
    def objects(self) -> dict[str, str]:
        """The problem's objects and the domain's constants, each with its type."""
        return dict(self.model.constants) | dict(self.problem.objects)

    def initial_state(self) -> WorldState:
        """The objects and facts of the problem file."""
        objects = tuple(WorldObject(key, type_) for key, type_ in self.objects.items())
        return WorldState(objects, scene=self.problem.name, facts=self.problem.init)

    def section(self, name: str) -> Mapping[Any, Any]:
        """A section of `domain.yaml`, which is empty if the file lacks it."""
        found: Mapping[Any, Any] = self.config.get(name) or {}
        return found

    def place(self, section: str, key: object) -> str:
        """ "FILE, line N" for an entry of a section."""
        return locate(self.section(section), str(self.config_path), key)

    def texts(self, section: str, key: object) -> list[str]:
        """An entry that is a list of texts, or one text with commas between them."""
        value = self.section(section)[key]
        listed = value if isinstance(value, list) else str(value or "").split(",")
        if isinstance(value, Mapping) or any(isinstance(one, (list, Mapping)) for one in listed):
            raise invalid(f"{self.place(section, key)}: {key} takes a list, such as [one, two].")
        return [text for one in listed if (text := str(one).strip())]

    @cached_property
    def tasks_for(self) -> dict[str, Fact]:
        """The task that `domain.yaml` gives for a predicate, in which ?1 is its first argument."""
        found = {}
        for key, text in self.section("tasks").items():
            try:
                predicate = _spelled(str(key), self.model.predicates, "predicate")
                found[predicate] = self._task(str(text), len(self.model.predicates[predicate]))
            except PlannerError as error:
                raise invalid(f"{self.place('tasks', key)}: {error}") from None
        return found

    def _task(self, text: str, arity: int) -> Fact:
        if not (call := _CALL.fullmatch(text)) or not call[1].split():
            raise invalid(f"{text!r} is not a task, such as (deliver ?1 ?2).")
        name, *terms = call[1].split()
        name = _spelled(name, self.model.tasks, "task")
        if len(terms) != len(self.model.tasks[name]):
            raise invalid(f"{name} takes {len(self.model.tasks[name])} arguments.")
        for term in terms:
            if term[1:].isdecimal() and term[0] == "?" and not 1 <= int(term[1:9]) <= arity:
                raise invalid(f"The predicate has {arity} arguments, so there is no {term}.")
        return (name, *(t if t[0] == "?" else _spelled(t, self.objects, "object") for t in terms))


def _spelled(name: str, known: Mapping[str, object], kind: str) -> str:
    for declared in known:
        if declared.lower() == name.lower():
            return declared
    raise invalid(f"The domain has no {kind} {name!r}.{suggestion(name, known)}")


def _find(folder: Path, role: str) -> Path:
    """`ROLE.hddl` or `ROLE.pddl`, or else the only file that defines a domain, or a problem."""
    files = sorted(p for p in folder.iterdir() if p.suffix.lower() in _SUFFIXES and p.is_file())
    header = re.compile(rf"^[^;\n]*\(\s*define\s*(?:;.*\s*)*\(\s*{role}\b", re.I | re.M)
    found = [path for path in files if path.stem.lower() == role][:1]
    found = found or [path for path in files if header.search(read_text(path))]
    if len(found) == 1:
        return found[0]
    if found:
        names = ", ".join(path.name for path in found[:5])
        raise invalid(f"{folder} has several {role} files ({names}). Call one {role}.pddl.")
    holds = "actions" if role == "domain" else "objects and first facts"
    raise invalid(
        f"{folder} has no {role}.pddl or {role}.hddl, which holds the {holds}. "
        "`pyplanner domain new DIR` writes an example."
    )


def _config(path: Path) -> dict[str, Any]:
    # YAML forbids the tabs that PDDL allows, and the two are edited side by side.
    data = parse_yaml(read_text(path).expandtabs(2), source=str(path)) if path.exists() else None
    sections = check_keys({} if data is None else data, SECTIONS, source=str(path))
    check_version(sections.pop("version", CONFIG_VERSION), CONFIG_VERSION, source=str(path))
    for name, section in sections.items():
        if name in ("words", "phrases", "descriptions", "tasks") and not isinstance(
            section or {}, Mapping
        ):
            where = locate(data, str(path), name)
            raise invalid(f"{where}: {name} takes entries of the form `name: value`.")
    return sections

"""What can be found wrong with a domain's bindings before any node starts."""

from __future__ import annotations

import contextlib
import dataclasses
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from pyplanner.core.domain import Domain
from pyplanner.domains.domain import FileDomain
from pyplanner.errors import PlannerError, invalid, suggestion
from pyplanner.files import check_keys, check_version, read_yaml
from pyplanner_ros.bindings import messages
from pyplanner_ros.bindings.config import (
    SECTIONS,
    Bindings,
    FactBinding,
    StepBinding,
    TopicBinding,
    located,
    read_bindings,
)
from pyplanner_ros.bindings.facts import covers, groundings, read_facts
from pyplanner_ros.bindings.variables import STEP_FIELDS
from pyplanner_ros.executor.fact_store import FactStore, fact_text, spelled

_SOMEWHERE = messages.Pose(0.0, 0.0)


@dataclass
class Review:
    """Each message begins with its file and line. `unchecked` are types that are not installed."""

    bindings: Bindings = field(default_factory=Bindings)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)

    def require_sound(self) -> Bindings:
        """Raise `INVALID_REQUEST` unless a node could run with these bindings."""
        if faults := self.errors + self.unchecked:
            raise invalid("\n".join(faults))
        return self.bindings

    @contextlib.contextmanager
    def at(self, where: str, subject: object) -> Iterator[None]:
        try:
            with located(f"{where}: {subject}"):
                yield
        except PlannerError as error:
            self.errors.append(error.message)
        except ModuleNotFoundError as error:
            self.unchecked.append(f"{where}: {subject}: {error}")


def read(domain: Domain, robot_file: str = "") -> Review:
    """The bindings in `robot_file`, or else in the domain's domain.yaml. This loads no type."""
    review = Review()
    if robot_file:
        config = read_yaml(robot_file) or {}
        known = check_keys(config, ("version", *SECTIONS), source=robot_file)
        check_version(known.get("version", 1), 1, source=robot_file)
        review.bindings = read_bindings(config, robot_file, review.errors)
    elif isinstance(domain, FileDomain):
        review.bindings = read_bindings(domain.config, str(domain.config_path), review.errors)
    return review


def check(domain: Domain, robot_file: str = "") -> Review:
    """Also try each goal, result and topic against its type and the domain."""
    review = read(domain, robot_file)
    bindings, complete = review.bindings, not review.errors
    review.errors += _clashes(bindings)
    if not isinstance(domain, FileDomain):
        _check_skills(review, domain)
        return review
    store = FactStore(domain, "")
    for step in bindings.steps.values():
        with review.at(step.where, step):
            _check_action(review, step, store)
    resolved = []
    for binding in bindings.facts:
        with review.at(binding.source.where, f"the topic {binding.source.name}"):
            patterns = tuple(map(store.resolve, binding.patterns))
            resolved.append(dataclasses.replace(binding, patterns=patterns))
            _check_facts(review, resolved[-1], store)
    bindings = review.bindings = dataclasses.replace(bindings, facts=tuple(resolved))
    if bindings.state:
        review.errors.append(f"{bindings.state.where}: a PDDL or HDDL domain takes 'facts'.")
    if bindings and complete and not review.errors:
        review.warnings += _gaps(bindings, store, robot_file or str(domain.config_path))
    return review


def _clashes(bindings: Bindings) -> Iterator[str]:
    """DDS allows a node one type for each name."""
    first: dict[tuple[str, str], str] = {}
    ends: list[StepBinding | TopicBinding] = [*bindings.steps.values()]
    for end in ends + [binding.source for binding in bindings.facts]:
        earlier = first.setdefault((end.kind, end.name), end.type)
        if earlier.rpartition("/")[2] != end.type.rpartition("/")[2]:
            yield f"{end.where}: the {end.kind} {end.name} has the type {earlier} above."


def _check_skills(review: Review, domain: Domain) -> None:
    view = domain.vocabulary.camera_view("")
    for step in review.bindings.steps.values():
        with review.at(step.where, step):
            if view:
                spelled(step.step, view.actions, "step")
            # A step's own arguments, such as $degrees, come only with the step.
            used = re.findall(r"\$([\w-]+)", str(step.goal))
            names = (*STEP_FIELDS, *(name for name in used if not suggestion(name, STEP_FIELDS)))
            _try_types(step, dict.fromkeys(names, "0"), lambda _: _SOMEWHERE)
    for binding in review.bindings.facts:
        why = "this domain's facts come from its objects. Give their topic as 'state'."
        review.errors.append(f"{binding.source.where}: {why}")


def _check_action(review: Review, step: StepBinding, store: FactStore) -> None:
    action = store.model.actions[spelled(step.step, store.model.actions, "action")]
    ranges = {p.name[1:].lower(): store.objects_of(p.type) or ["0"] for p in action.parameters}
    first = {"action": action.name} | {name: objects[0] for name, objects in ranges.items()}
    lacking: dict[str, None] = {}

    def pose_named(name: str) -> messages.Pose:
        if name in store.state().by_id or name == "0":
            if name.lower() not in (*review.bindings.poses, "0"):
                lacking[name] = None
            return _SOMEWHERE
        return review.bindings.pose_named(name)

    _try_types(step, first, pose_named)
    for name, objects in ranges.items():
        for other in objects[1:] if f"${name}" in str(step.goal).lower() else ():
            _try_types(step, first | {name: other}, pose_named)
    if lacking:
        why = f"{step.step} will fail for {', '.join(lacking)}, which 'poses' lacks."
        review.warnings.append(f"{step.where}: {why}")


def _try_types(step: StepBinding, variables: Mapping[str, str], pose_named: Any) -> None:
    goal, result = step.blanks()
    messages.Filler(variables, pose_named).fill(goal, step.goal)
    for test in step.fails_if or ():
        with contextlib.suppress(IndexError):
            test.holds(result, variables)


def _check_facts(review: Review, binding: FactBinding, store: FactStore) -> None:
    for pattern in binding.patterns:
        variables = {term[1:]: "0" for term in pattern[1:] if term.startswith("$")}
        for text in (binding.near, *(test.value for test in binding.when)):
            messages.substitute(text, variables)
        facts = (fact for fact, _ in groundings(pattern, store))
        if binding.near and not any(covers(binding, review.bindings, fact) for fact in facts):
            raise invalid(
                f"'poses' has none that {binding.near} could name in {fact_text(pattern)}."
            )
        if binding.near and "$" not in binding.near and len(dict(groundings(pattern, store))) > 1:
            why = f"near names no variable, so each {fact_text(pattern)} is true at {binding.near}."
            review.warnings.append(f"{binding.source.where}: {why}")
    blank = messages.load_type(binding.source.type, "msg")()
    with contextlib.suppress(IndexError):
        read_facts(binding, review.bindings, store, blank)


def _gaps(bindings: Bindings, store: FactStore, path: str) -> Iterator[str]:
    sensed = {pattern[0] for binding in bindings.facts for pattern in binding.patterns}
    for name, action in store.model.actions.items():
        changed = {literal.fact[0] for effect in action.effects for literal in effect.literals}
        if name.lower() not in bindings.steps:
            yield f"{path}: no action or service runs {name}. Add it under 'steps'."
        elif blind := ", ".join(sorted(changed - sensed)):
            where = bindings.steps[name.lower()].where
            yield (
                f"{where}: no topic observes {blind}, so a {name} that changes it is taken on "
                "trust, and its task cannot end in success."
            )

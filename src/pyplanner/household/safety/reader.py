"""Reading the built-in rules, and a user's file on top of them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pyplanner.core.conditions import LIQUIDS
from pyplanner.errors import invalid, suggestion
from pyplanner.files import check_keys, check_version, locate, read_yaml
from pyplanner.household.model import action_model
from pyplanner.household.names import TypeLookup
from pyplanner.household.safety.groups import Definition, Groups, plain, terms
from pyplanner.htn import Fact, Literal
from pyplanner.safety.rules import ANY_ACTION, NEAR, WANTED_ON, Group, Rulebook, RuleCase
from pyplanner.safety.settings import SafetySettings

RULES_FILE = Path(__file__).with_name("data") / "rules.yaml"
RULES_VERSION = 1
MAX_RULES_BYTES = 2**20
MAX_VARIABLES = 6

_OFF_LIMITS = "offlimits"
_KEYS = ("version", "near_m", "spontaneous", "own_types", "groups", "rules")
_MOMENTS = ("before", "after", "at_end")


def load_rules(settings: SafetySettings, lexicon: TypeLookup = lambda _: ()) -> Rulebook:
    """The rules that some settings put in force. `lexicon` reads everyday names in `off_limits`.

    Raises `INVALID_REQUEST`, with the file and line, for a mistake, even if safety is off.
    """
    files = [(str(RULES_FILE), _built_in())]
    if settings.safety_rules:
        data = read_yaml(settings.safety_rules, max_bytes=MAX_RULES_BYTES)
        files.append((settings.safety_rules, data))
    defined: dict[str, list[Definition]] = {}
    rules: dict[str, tuple[str, Any, str, str]] = {}
    own_types: list[str] = []
    spontaneous: list[str] = []
    near_m = 0.0
    for source, raw in files:
        data = check_keys({} if raw is None else raw, _KEYS, source=source)
        check_version(data.get("version", RULES_VERSION), RULES_VERSION, source=source)
        near_m = _distance(data.get("near_m", near_m), locate(raw, source, "near_m"))
        spontaneous += _events(data.get("spontaneous"), locate(raw, source, "spontaneous"))
        own_types += terms(data.get("own_types"), locate(raw, source, "own_types"))
        for name, value, where in _entries(data.get("groups"), source, "groups"):
            defined.setdefault(plain(name), []).append((terms(value, where), where))
        for name, value, where in _entries(data.get("rules"), source, "rules"):
            if value is not False and str(value).lower() != "off":
                rules[plain(name)] = name, value, source, where
            elif not rules.pop(plain(name), None):
                hint = suggestion(name, (known for known, *_ in rules.values()))
                raise invalid(f"{where}: there is no rule {name!r} to switch off.{hint}")
    groups = Groups(defined, own_types)
    listed = terms(settings.off_limits, "off_limits")
    named = [t for term in listed for t in (not groups.knows(term) and lexicon(term)) or [term]]
    defined[_OFF_LIMITS].append(([_OFF_LIMITS, *named], "off_limits"))
    for name in defined:
        groups.read([name], "groups")
    clauses = [clause for rule in rules.values() for clause in _clauses(*rule, groups)]
    possible = (c for c in clauses if not any(c.groups[name].empty for name in c.variables))
    in_force = () if settings.safety == "off" else tuple(possible)
    return Rulebook(in_force, near_m, tuple(spontaneous))


@cache
def _built_in() -> Any:
    return read_yaml(RULES_FILE)


def _distance(value: object, where: str) -> float:
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not 0 <= value <= 100:
        raise invalid(f"{where}: near_m must be from 0 to 100 metres, not {value!r}.")
    return float(value)


def _events(value: object, where: str) -> list[str]:
    sizes = {key: len(action.parameters) for key, action in action_model().actions.items()}
    names = terms(value, where)
    return [_fact(f"{name} it", sizes, "action", {"it": Group()}, where)[0] for name in names]


def _entries(section: object, source: str, title: str) -> Iterator[tuple[str, Any, str]]:
    if section is not None and not isinstance(section, Mapping):
        raise invalid(f"{source}: {title!r} must map names to their definitions.")
    for name, value in (section or {}).items():
        yield str(name), value, locate(section, source, name)


def _clauses(name: str, raw: object, source: str, where: str, known: Groups) -> Iterator[RuleCase]:
    if not isinstance(raw, Mapping):
        raise invalid(f"{where}: a rule has `reason`, `where` and `never`, or is `off`.")
    rule = check_keys(raw, ("reason", "where", "never"), source=source)
    if not rule.get("never"):
        raise invalid(f"{where}: the rule {name!r} needs `never`: what must not happen.")
    groups = {
        variable.lower(): known.read(terms(value, line), line)
        for variable, value, line in _entries(rule.get("where"), where, "where")
        for line in [locate(rule["where"], source, variable)]
    }
    reason = " ".join(str(rule.get("reason") or "").split())
    for entry in rule["never"] if isinstance(rule["never"], list) else [rule["never"]]:
        if not isinstance(entry, Mapping):
            raise invalid(f"{where}: each entry of `never` has action, before, after or at_end.")
        parts = check_keys(entry, ("action", *_MOMENTS), source=source)
        for clause in _clause(name, reason, groups, parts, locate(entry, source)):
            if not 1 <= len(clause.variables) <= MAX_VARIABLES and not clause.action:
                message = f"it must state something of 1 to {MAX_VARIABLES} objects"
                raise invalid(f"{locate(entry, source)}: {message}.")
            yield clause


def _clause(
    name: str, reason: str, groups: dict[str, Group], parts: dict[str, Any], where: str
) -> Iterator[RuleCase]:
    predicates = {key: len(value) for key, value in action_model().predicates.items()}
    predicates |= {NEAR: 2, WANTED_ON: 1}
    before, after, at_end = (
        tuple(_literal(text, predicates, groups, where) for text in terms(parts.get(key), where))
        for key in _MOMENTS
    )
    actions = terms(parts.get("action"), where)
    if (before and not actions) or (at_end and (actions or after)):
        raise invalid(f"{where}: `before` needs an action, and `at_end` stands alone.")
    sizes = {key: len(action.parameters) for key, action in action_model().actions.items()}
    for text in actions:
        action = _fact(text, sizes | {ANY_ACTION: 1}, "action", groups, where)
        yield RuleCase(name, reason, groups, action, before, after)
    if not actions:
        yield RuleCase(name, reason, groups, after=after or at_end, at_end=bool(at_end))


def _literal(
    text: str, sizes: Mapping[str, int], groups: Mapping[str, Group], where: str
) -> Literal:
    positive = not text.lower().startswith("not ")
    return Literal(_fact(text[4 * (not positive) :], sizes, "predicate", groups, where), positive)


def _fact(
    text: str, sizes: Mapping[str, int], what: str, groups: Mapping[str, Group], where: str
) -> Fact:
    word, *arguments = text.lower().split()
    name = next((known for known in sizes if plain(known) == plain(word)), None)
    if name is None:
        hint = suggestion(word, sizes) or f" Known: {', '.join(sizes)}."
        raise invalid(f"{where}: unknown {what} {word[:100]!r}.{hint}")
    if len(arguments) != sizes[name]:
        raise invalid(f"{where}: {name!r} takes {sizes[name]} argument(s), in {text[:100]!r}.")
    for argument in arguments:
        if argument not in groups and argument not in LIQUIDS:
            hint = suggestion(argument, groups)
            raise invalid(f"{where}: {argument[:100]!r} is not named under `where`.{hint}")
    return (name, *arguments)

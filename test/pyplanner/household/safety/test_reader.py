"""A user's file of rules."""

import pytest

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household.safety.goal_precheck import check_goal
from pyplanner.household.safety.reader import load_rules
from pyplanner.safety.settings import SafetySettings
from support.worlds import goal, thing, world

ROOM = world(*(thing(f"{name}|1") for name in ("Knife", "Pen", "Sofa", "Sink", "Vase", "Laptop")))
OWN = """\
version: 1
groups:
  electronics: [electronics, Pen]
rules:
  breaking: off
  no-blades-on-seats:
    reason: Someone may sit on it.
    where:
      blade: Knife, ButterKnife
      seat: material Fabric, not trait pickupable
    never:
      - after: in blade seat
"""


def load(tmp_path, text):
    path = tmp_path / "rules.yaml"
    path.write_bytes(text.encode())
    return load_rules(SafetySettings(safety_rules=str(path)))


def refusal(rules, condition):
    return next((found.clause.rule for found in check_goal(goal(condition), ROOM, rules)), None)


@pytest.mark.parametrize(
    "text",
    [
        OWN,
        "\ufeff" + OWN.replace("\n", "\r\n\r\n"),
        "# House rules\n" + OWN.replace("Knife, ButterKnife", "knife; butter knife"),
        OWN.upper().replace("NO-BLADES-ON-SEATS", "no-blades-on-seats"),
    ],
)
def test_a_file_adds_a_rule_widens_a_group_and_switches_a_rule_off(tmp_path, text):
    rules = load(tmp_path, text)
    assert refusal(rules, "in Knife Sofa") == "no-blades-on-seats"
    assert refusal(rules, "in Pen Sink") == "liquid-on-electronics"
    assert refusal(rules, "in Laptop Sink") == "liquid-on-electronics"
    assert refusal(rules, "broken Vase") is None


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("version: 1", "version: 2", "format version 2"),
        ("groups:", "grups:", "line 2: unknown key 'grups'. Did you mean 'groups'?"),
        ("Pen]", "Penn]", "line 3: 'Penn' is not a known type or group. Did you mean 'Pen'?"),
        ("electronics: [", "a: [b]\n  b: [a, ", "is defined by itself"),
        ("breaking: off", "braking: off", "line 5: there is no rule 'braking'"),
        ("breaking: off", "breaking: [1]", "line 5: a rule has"),
        ("Fabric", "Fabrik", "line 10: 'Fabrik' is not a known material"),
        ("in blade seat", "inn blade seat", "line 12: unknown predicate 'inn'"),
        ("in blade seat", "in blade", "line 12: 'in' takes 2"),
        ("in blade seat", "in blade chair", "line 12: 'chair' is not named under `where`"),
        ("in blade seat", "not", "line 12: unknown predicate"),
        ("in blade seat", "7", "line 12: expected words"),
        ("in blade seat", "not in blade seat", "line 12: it must state something"),
        ("after:", "before:", "line 12: `before` needs an action"),
        ("after: in", "action: hurl", "line 12: unknown action 'hurl'"),
        ("version: 1", "near_m: far", "line 1: near_m must be"),
        ("version: 1", "version: [1", "not valid YAML"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(tmp_path, old, new, words):
    with pytest.raises(PlannerError) as raised:
        load(tmp_path, OWN.replace(old, new))
    assert raised.value.code is ErrorCode.INVALID_REQUEST
    assert "rules.yaml" in raised.value.message
    assert words in raised.value.message


def test_off_limits_takes_everyday_names_and_refuses_a_misspelt_one():
    lexicon = {"couch": ("Sofa",)}
    rules = load_rules(SafetySettings(off_limits="couch; vase"), lambda name: lexicon.get(name, ()))
    assert refusal(rules, "near Sofa") == refusal(rules, "held Vase") == "off-limits"
    with pytest.raises(PlannerError, match=r"off_limits: 'Knive'.*Did you mean 'Knife'"):
        load_rules(SafetySettings(off_limits="Knive"))


def test_with_safety_off_no_rule_is_in_force():
    assert refusal(load_rules(SafetySettings(safety="off")), "broken Vase") is None

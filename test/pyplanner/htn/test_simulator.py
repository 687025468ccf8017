import pytest

from pyplanner import htn
from pyplanner.errors import PlannerError

DOMAIN = htn.parse_domain("""
(define (domain shelf) (:types box ball key)
  (:predicates (in ?x - ball ?b - box) (open ?b - box) (locked ?b - box) (held ?k - key)
    (fits ?k - key ?b - box) (wet ?x - ball) (lit) (daytime) (at ?b - box))
  (:action take :parameters (?x - ball)
    :precondition (and (or (lit) (daytime)) (forall (?b - box) (imply (in ?x ?b) (open ?b)))))
  (:action unlock :parameters (?b - box)
    :precondition (and (not (open ?b)) (exists (?k - key) (and (fits ?k ?b) (held ?k)))))
  (:action hose :parameters (?b - box)
    :effect (and (forall (?o - box) (not (at ?o))) (at ?b) (not (open ?b))
      (forall (?x - ball) (when (and (open ?b) (in ?x ?b)) (wet ?x))))))
""")
OBJECTS = {
    "tin": "box",
    "crate": "box",
    "red": "ball",
    "blue": "ball",
    "iron": "key",
    "gold": "key",
}


def unmet(action, *facts, objects=OBJECTS):
    return list(map(str, htn.Simulator(DOMAIN, objects).unmet(frozenset(facts), action)))


def test_unmet_literals_are_ground_and_blame_conclusions():
    inside = ("in", "red", "tin"), ("in", "red", "crate")
    assert unmet(("take", "red"), *inside) == ["(lit)", "(open tin)", "(open crate)"]
    assert unmet(("take", "blue"), *inside, ("daytime",)) == []


def test_exists_blames_the_nearest_witness():
    facts = ("fits", "gold", "tin"), ("open", "tin")
    assert unmet(("unlock", "tin"), *facts) == ["(not (open tin))", "(held gold)"]
    assert unmet(("unlock", "tin"), objects={"tin": "box"}) == ["(exists key)"]


def test_an_argument_of_the_wrong_type_is_unmet():
    assert unmet(("take", "tin"), ("lit",)) == ["(sortof tin ball)"]
    assert unmet(("take", "ghost"), ("lit",)) == ["(sortof ghost ball)"]


def test_conditions_read_the_old_state_and_additions_win():
    state = frozenset({("open", "tin"), ("in", "red", "tin"), ("at", "crate"), ("at", "tin")})
    change = htn.Simulator(DOMAIN, OBJECTS).change(state, ("hose", "tin"))
    assert change.add == {("at", "tin"), ("wet", "red")}
    assert change.delete == {("at", "crate"), ("open", "tin")}
    assert change.applied_to(state) == {("in", "red", "tin"), ("at", "tin"), ("wet", "red")}


@pytest.mark.parametrize(("action", "words"), [(("fly",), "no action"), (("take",), "1 argument")])
def test_an_action_that_the_domain_lacks_is_an_error(action, words):
    with pytest.raises(PlannerError, match=words):
        unmet(action)

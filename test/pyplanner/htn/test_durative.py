from collections import Counter

import pytest

from pyplanner import htn
from support.logistics import TEXT, WITH_AISLES
from support.random_htn import Generator


def test_one_action_does_what_its_start_and_its_end_do_in_turn():
    ran = Counter()
    for seed in range(60):
        generator = Generator(seed, recursive=False)
        terms, typed = ["?x0", "?x1"], ":parameters (?x0 - small ?x1 - thing)"
        before, during = generator.condition(terms, 0), generator.condition(terms)
        first, last = (f"(and {' '.join(generator.effect(terms) for _ in 'abc')})" for _ in "ab")
        text = f"""{generator.domain()[:-1]}
            (:action start {typed} :precondition {before} :effect {first})
            (:action end {typed} :precondition {during} :effect {last})
            (:durative-action whole {typed} :duration (= ?duration 2)
              :condition (and (at start {before}) (over all {during}))
              :effect (and (at end {last}) (at start {first}))))"""
        domain = htn.parse_domain(text)
        problem = htn.parse_problem(generator.problem(), domain)
        simulator, state = htn.Simulator(domain, problem.objects), problem.init
        for binding in simulator.bindings(domain.actions["whole"].parameters, {}):
            start, end, whole = ((name, *binding.values()) for name in ("start", "end", "whole"))
            middle = simulator.apply(state, start)
            runs = not simulator.unmet(state, start) and not simulator.unmet(middle, end)
            assert runs == (not simulator.unmet(state, whole)), seed
            assert simulator.apply(state, whole) == simulator.apply(middle, end), seed
            ran[runs] += 1
    assert min(ran.values()) > 100


def test_the_usual_action_stays_a_plain_conjunction():
    move = WITH_AISLES.actions["Move"]
    assert htn.write_condition(move.precondition) == "(and (robot_at ?r ?from) (aisle ?from ?to))"
    assert [len(effect.literals) for effect in move.effects] == [2]


def test_an_effect_at_the_end_may_depend_on_the_start():
    late = "(when (at start (robot_at ?r ?from)) (at end (free ?r)))"
    domain = htn.parse_domain(TEXT.replace("(at end (robot_at ?r ?to))", late))
    simulator = htn.Simulator(domain, {"r": "robot", "a": "bay", "b": "bay"})
    after = simulator.apply(frozenset({("robot_at", "r", "a")}), ("Move", "r", "a", "b"))
    assert after == {("free", "r")}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("(over all (aisle ?from ?to))", "(aisle ?from ?to)", "9:.*must say when"),
        ("(aisle ?from ?to)", "(> (length ?from ?to) 1)", "9:.*numeric fluents"),
        ("(robot_at ?r ?to)", "(decrease (length ?to ?to) 1)", "10:.*numeric fluents"),
        ("(at end (robot_at ?r ?to))", "(decrease (length ?to ?to) #t)", "10:.*continuous"),
        ("(length ?from ?to)", "(lenght ?from ?to)", "8:.*Did you mean 'length'"),
    ],
)
def test_what_is_refused_is_named_with_its_line(old, new, words):
    with pytest.raises(htn.ReadError, match=f"domain:{words}"):
        htn.parse_domain(TEXT.replace(old, new))


def test_each_malformed_action_is_reported():
    with pytest.raises(htn.ReadError) as raised:
        htn.parse_domain(TEXT.replace(":condition", ":precondition"))
    assert [finding.position.line for finding in raised.value.findings] == [9, 13, 17]

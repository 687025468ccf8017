"""A warehouse in durative PDDL, of any size."""

import math
import random

from pyplanner import htn

TEXT = """(define (domain Depot)
  (:requirements :typing :durative-actions)
  (:types robot box bay)
  (:predicates (robot_at ?r - robot ?b - bay) (at ?x - box ?b - bay) (aisle ?a ?b - bay)
               (holding ?r - robot ?x - box) (free ?r - robot))
  (:functions (length ?a ?b - bay))
  (:durative-action Move :parameters (?r - robot ?from ?to - bay)
    :duration (= ?duration (* 2 (length ?from ?to)))
    :condition (and (at start (robot_at ?r ?from)) (over all (aisle ?from ?to)))
    :effect (and (at start (not (robot_at ?r ?from))) (at end (robot_at ?r ?to))))
  (:durative-action pick :parameters (?r - robot ?x - box ?b - bay)
    :duration (= ?duration 1)
    :condition (and (at start (and (at ?x ?b) (free ?r))) (over all (robot_at ?r ?b)))
    :effect (and (at start (not (free ?r))) (at end (and (not (at ?x ?b)) (holding ?r ?x)))))
  (:durative-action drop :parameters (?r - robot ?x - box ?b - bay)
    :duration (= ?duration 1)
    :condition (and (at start (holding ?r ?x)) (over all (robot_at ?r ?b)))
    :effect (at end (and (not (holding ?r ?x)) (at ?x ?b) (free ?r)))))"""
WITH_AISLES = htn.parse_domain(TEXT)
OPEN_FLOOR = htn.parse_domain(TEXT.replace("(over all (aisle ?from ?to))", ""))


def depot(objects, *, goals=2, columns=None, seed=0):
    """One robot, and as many boxes as bays. The bays form a grid; some boxes must go to bay0."""
    rng = random.Random(seed)
    bays = [f"bay{n}" for n in range(objects // 2)]
    boxes = [f"box{n}" for n in range(objects - len(bays) - 1)]
    columns = columns or math.isqrt(len(bays))
    pairs = [(bays[n - 1], bay) for n, bay in enumerate(bays) if n % columns]
    pairs += zip(bays, bays[columns:], strict=False)
    init = {("aisle", *way) for pair in pairs for way in (pair, pair[::-1])}
    init |= {("at", box, rng.choice(bays[1:])) for box in boxes}
    return htn.Problem(
        objects={"cart": "robot"} | dict.fromkeys(bays, "bay") | dict.fromkeys(boxes, "box"),
        init=frozenset(init | {("robot_at", "cart", "bay0"), ("free", "cart")}),
        goal=htn.all_of(("at", box, "bay0") for box in boxes[-goals:]),
    )

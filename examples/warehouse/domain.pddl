; A forklift that carries one box at a time between the zones of a warehouse.
(define (domain warehouse)
  (:requirements :strips :typing :durative-actions)
  (:types robot box zone)

  (:predicates
    (connected ?from ?to - zone)
    (has_scanner ?z - zone)
    (robot_at ?r - robot ?z - zone)
    (box_at ?b - box ?z - zone)
    (carrying ?r - robot ?b - box)
    (empty ?r - robot)
    (scanned ?b - box))

  (:durative-action move
    :parameters (?r - robot ?from ?to - zone)
    :duration (= ?duration 5)
    :condition (and (at start (robot_at ?r ?from)) (over all (connected ?from ?to)))
    :effect (and (at start (not (robot_at ?r ?from))) (at end (robot_at ?r ?to))))

  (:durative-action pick
    :parameters (?r - robot ?b - box ?z - zone)
    :duration (= ?duration 2)
    :condition (and (over all (robot_at ?r ?z)) (at start (box_at ?b ?z)) (at start (empty ?r)))
    :effect (and (at start (not (box_at ?b ?z))) (at start (not (empty ?r)))
                 (at end (carrying ?r ?b))))

  (:durative-action drop
    :parameters (?r - robot ?b - box ?z - zone)
    :duration (= ?duration 2)
    :condition (and (over all (robot_at ?r ?z)) (at start (carrying ?r ?b)))
    :effect (and (at start (not (carrying ?r ?b))) (at end (empty ?r)) (at end (box_at ?b ?z))))

  (:durative-action scan
    :parameters (?r - robot ?b - box ?z - zone)
    :duration (= ?duration 1)
    :condition (and (over all (robot_at ?r ?z)) (over all (carrying ?r ?b))
                    (over all (has_scanner ?z)))
    :effect (at end (scanned ?b))))

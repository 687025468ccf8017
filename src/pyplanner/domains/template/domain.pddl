; What the robot can do. Replace this with your own PDDL, or with a domain.hddl.
(define (domain courier)
  (:requirements :strips :typing)
  (:types robot parcel room)

  (:predicates
    (connected ?from ?to - room)          ; No action changes this one.
    (robot_at ?r - robot ?room - room)
    (parcel_at ?p - parcel ?room - room)
    (carrying ?r - robot ?p - parcel)
    (empty ?r - robot))

  ; A step runs only if its precondition is observed, and counts only if its effect is.
  (:action move
    :parameters (?r - robot ?from ?to - room)
    :precondition (and (robot_at ?r ?from) (connected ?from ?to))
    :effect (and (not (robot_at ?r ?from)) (robot_at ?r ?to)))

  (:action pick
    :parameters (?r - robot ?p - parcel ?room - room)
    :precondition (and (robot_at ?r ?room) (parcel_at ?p ?room) (empty ?r))
    :effect (and (not (parcel_at ?p ?room)) (not (empty ?r)) (carrying ?r ?p)))

  (:action drop
    :parameters (?r - robot ?p - parcel ?room - room)
    :precondition (and (robot_at ?r ?room) (carrying ?r ?p))
    :effect (and (not (carrying ?r ?p)) (empty ?r) (parcel_at ?p ?room))))

; A mobile base under Nav2, with a gripper and a charging dock.
(define (domain courier)
  (:requirements :typing :negative-preconditions :conditional-effects :equality)
  (:types place parcel)

  (:predicates
    (robot_at ?p - place)
    (parcel_at ?x - parcel ?p - place)
    (holding ?x - parcel)
    (has_dock ?p - place)
    (docked))

  ; It names no start, so that a robot which stopped between two places can still plan.
  (:action go
    :parameters (?to - place)
    :precondition (not (docked))
    :effect (and (robot_at ?to)
                 (forall (?p - place) (when (not (= ?p ?to)) (not (robot_at ?p))))))

  (:action pick
    :parameters (?x - parcel ?p - place)
    :precondition (and (robot_at ?p) (parcel_at ?x ?p)
                       (forall (?other - parcel) (not (holding ?other))))
    :effect (and (holding ?x) (not (parcel_at ?x ?p))))

  (:action drop
    :parameters (?x - parcel ?p - place)
    :precondition (and (robot_at ?p) (holding ?x))
    :effect (and (parcel_at ?x ?p) (not (holding ?x))))

  (:action dock
    :parameters (?p - place)
    :precondition (and (robot_at ?p) (has_dock ?p) (not (docked)))
    :effect (docked))

  (:action undock
    :parameters ()
    :precondition (docked)
    :effect (not (docked))))

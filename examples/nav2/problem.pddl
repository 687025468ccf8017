; Where the robot and the parcels are comes from topics, so only what never changes is here.
(define (problem building)
  (:domain courier)
  (:objects
    charger reception office - place
    parcel1 parcel2 - parcel)
  (:init (has_dock charger)))

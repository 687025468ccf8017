; The objects, and what is true at first. A real robot reports its own facts instead.
; It needs no goal: each task brings its own.
(define (problem ground_floor)
  (:domain courier)
  (:objects
    robot1 - robot
    parcel1 parcel2 - parcel
    hall mailroom office - room)
  (:init
    (connected hall mailroom) (connected mailroom hall)
    (connected hall office) (connected office hall)
    (robot_at robot1 hall) (empty robot1)
    (parcel_at parcel1 mailroom) (parcel_at parcel2 mailroom)))

; The short way from the shelves to the dock is through the lab.
;
;   shelves -- lab ----------- dock
;      |                        |
;    aisle ---- packing --------+
(define (problem floor)
  (:domain warehouse)
  (:objects
    forklift - robot
    box1 box2 box3 - box
    shelves aisle packing lab dock - zone)
  (:init
    (connected shelves lab) (connected lab shelves) (connected lab dock) (connected dock lab)
    (connected shelves aisle) (connected aisle shelves)
    (connected aisle packing) (connected packing aisle)
    (connected packing dock) (connected dock packing)
    (has_scanner packing)
    (robot_at forklift aisle) (empty forklift)
    (box_at box1 shelves) (box_at box2 shelves) (box_at box3 packing)))

; Tasks in the order of the goal would leave the fig dry.
(define (problem thirsty-fig)
  (:domain greenhouse)
  (:objects door aisle window fig)
  (:init
    (bay door) (bay aisle) (bay window) (plant fig)
    (path door aisle) (path aisle door) (path aisle window) (path window aisle)
    (tap door) (cart-at door) (grows-in fig window))
  (:goal (and (watered fig) (repotted fig))))

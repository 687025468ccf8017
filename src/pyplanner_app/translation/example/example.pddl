(define (problem one-fern)
  (:domain greenhouse)
  (:objects porch shade fern)
  (:init
    (bay porch) (bay shade) (plant fern)
    (path porch shade) (path shade porch)
    (tap porch) (cart-at porch) (grows-in fern shade))
  (:goal (and (watered fern))))

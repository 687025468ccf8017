; The paths form a one-way ring, and the cart must end where it began.
(define (problem morning-round)
  (:domain greenhouse)
  (:objects north east south west aloe lemon orchid)
  (:init
    (bay north) (bay east) (bay south) (bay west)
    (plant aloe) (plant lemon) (plant orchid)
    (path north east) (path east south) (path south west) (path west north)
    (tap south) (cart-at north) (watered lemon)
    (grows-in aloe east) (grows-in lemon west) (grows-in orchid south))
  (:goal (and (cart-at north) (watered lemon) (watered orchid) (repotted aloe) (repotted lemon))))

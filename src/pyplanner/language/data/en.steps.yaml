# English for the tolerant reader: what only says how to get somewhere.
version: 1

sets:
  route:
    - (turn|veer|bear|spin|swing) [to (the|your)] (left|right|around|round|about) [[by] [_] {number} degrees]
    - (go|move|step) [a [little] bit] (to (the|your) (left|right)|backward|backwards|along the wall)
    - (go|walk|move|head|step|come) [{number} (step|steps)] (forward|forwards|ahead|straight [ahead|on]|left|right|back|over|closer|across the room)
    - take {number} (step|steps) *
    - (stay|stand|remain) there [holding (it|{thing})]
    - (look|glance) (up|down|around|round|left|right) [the room]
  staying: stay, remain, stand there, keep, (take|bring) it there
  another: the (other|second|next) one, the (other|second), a second one, a second, another one, another, one more

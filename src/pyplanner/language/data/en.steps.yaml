# English for the tolerant reader: commands that are given step by step.
version: 1

sets:
  announcing: (start|begin) with, there (is|are|should be), {thing} (is|are|has been), (somebody|someone|i) (left|dropped), you will (need|find|see)
  route:
    - (turn|veer|bear|spin|swing) [to (the|your)] (left|right|around|round|about) [[by] [_] {number} degrees]
    - (go|move|step) [a [little] bit] (to (the|your) (left|right)|backward|backwards|along the wall)
    - (go|walk|move|head|step|come) [{number} (step|steps)] (forward|forwards|ahead|straight [ahead|on]|left|right|back|over|closer|across the room)
    - take {number} (step|steps) *
    - (stay|stand|remain) there [holding (it|{thing})]
    - (look|glance) (up|down|around|round|left|right) [the room]
  staying: stay, remain, stand there, keep, (take|bring) it there
  going: ["(go|walk|head|move|come|step) [over|up|back|across]"]
  another: the (other|second|next) one, the (other|second), a second one, a second, another one, another, one more
  same_place: >-
    (next to|beside|with|alongside|by) the (first|other) [one|{name}], [in|on] there [too|as well],
    (in|on|to) the same (place|spot|{name})
  likewise:
    - "{another} [,] [(in|to) the] same (place|spot) $"
    - "[(then|now|and)+] [(do the same [thing]|same [thing] [again|goes]|repeat [that|this|it]|likewise|do (that|it) again) (with|for|to)] {another} [{name}] [too|as well] $"
    - "[(then|now|and)+] (do the same [thing]|same [thing] [again|goes]|repeat [that|this|it]|likewise) (with|for|to) {thing} $"

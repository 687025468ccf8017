# The questions that the household's robot answers, in the notation of `language/patterns.py`.
# They are matched in the plain form that the stage `questions` gives them.
version: 1

sets:
  asked_state: >-
    open, opened, closed, shut, [turned|switched] on, [turned|switched] off, running, lit, dirty, clean, washed,
    hot, warm, heated, cold, cool, chilled, cooked, raw, sliced, cut [up], whole, empty, full, filled, broken, intact
  at: in, on, inside [of], on top of, at, within
  nearby: >-
    next to, near, beside, by, close to, (closest|nearest) [to], under, underneath, below, beneath, above, behind, in front of,
    between, [to the|on the] (left|right) of
  resting: "[there|kept|stored|sitting|lying|standing|left|located]"
  around: "[there|here|around|left|available|[in] (here|total|all)|in this place|anywhere|altogether|somewhere]"
  any_thing: "[else|(things|items|objects|stuff)|other (things|items|objects)]"
  hand: (your|the) (hand|hands|gripper|arm)
  property: "{asked_state} [in {determiner} _ *], {resting} ({at}|{nearby}) !(or|in|at) _ *, (full of|filled with|made (of|from)) _ *"
  interrogative: ["(can|could) you {verb} (things|stuff|anything|objects) $", "(tell me about|describe) {thing} $"]

rules:
  questions:
    "^ (is there|are there|is) (anything|something) <[{at}] {hand}|that you are holding> $": what are you holding
    "^ <is|are> <_ *> <{asked_state}> (yet|enough|already|still|now|again|or not) $": $1 $2 $3
    "^ <is|are> <_ *> <still|already> <{property}> $": $1 $2 $4
    "^ (has|have) <_ *> been <{asked_state}> [yet] $": is $1 $2
    "^ (does|do) <_ *> (have|contain|hold) <_ *> [{at} (it|them)] $": is there $2 in $1
    "^ (does|do) <_ *> (need|want) [a|to be] (wash|washing|washed|cleaning|cleaned) $": is $1 dirty
    "^ (is|are) (anything|something|any of the things|there (anything|something)) <{property}> $": what is $1
    "^ (which|what) (room|rooms) (have|has) [got] [the] <_ *> <{asked_state}> $": which $1 is $2
    "^ (which|what) (room|rooms) (have|has) [got] [the] <_ *> [in it] $": where is $1
    "^ (which|what) <_ *> (has|have|holds|contains) <_ *> [{at} (it|them)] $": what is the $1 containing $2
    "^ <is|are> !(any|there) <_ *> <{asked_state}> <in {determiner} _ *> $": $1 $2 $4 $3
    "^ <what|which *> (needs|need) (washing|cleaning|a wash|to be (washed|cleaned)) $": $1 is dirty
    "^ what {any_thing} {be} in here $": what is in this room
    "^ what is that <{at} {hand}>": what is $1

# Each kind is answered by the method of `answers.py` with its name. The first that matches is used.
questions:
  abilities: ({ask_abilities}|(can|could) you {verb} (things|stuff|anything|objects))
  holding: >-
    (what (are you (holding|carrying)|is {at} {hand}|have you got|do you have|is that you are holding)
    |are you (holding|carrying) (anything|something)|{be} {hand} (empty|free|full))
  whether_held: (are you [still] (holding|carrying) <_ *>|do you [still] have <the _ *>|{be} <_ *> {at} {hand})
  position: where are you [standing]
  rooms: (how many|what|which) rooms ({be} there|{be} in *|does * have|do (you know|we have)) {around}
  view: >-
    (what|which) {any_thing} ((do|can) you see [here|around you|from (here|there)]|are you looking at|{be} (around|near|next to|in front of) you|{be} (here|around|in view|visible))
  count: how many <_ *> [{be}] {around} <[[not] {property}]> {around}
  origin: where ((was|were) <_ *> [before|earlier|originally|at first]|did you (get|find|take) <_ *> from|did <_ *> come from)
  place: where {be} <_ *>
  material: what [material] {be} <_ *> made (of|from|out of)
  weight: (how heavy {be} <_ *>|(how much|what) (does|do) <_ *> weigh|what is the (weight|mass) of <_ *>)
  distance: how (far [away]|close) {be} <_ *> [away|from (you|here)]
  looks: (what (colour|color|brand|flavour|flavor)|how (old|fresh|ripe)) {be} <_ *>
  description: >-
    (((tell me about|describe|what is the (state|status|condition|temperature) of|how (hot|warm|cold) {be}|what temperature {be}) <_ *>)|what (state|condition) {be} <_ *> in)
  contents: (what|which) {any_thing} {be} {resting} !(on in) {at} <_ *>
  comparison: (which|what) [one|{name}] {be} [the] <_> [,] <_ *> or <_ *>
  which: (what|which) !({be} the) <*> [{be}] <[not] {property}>
  identity: (what|which [one]) {be} <the _ *>
  presence: ({be} there|are !!any) <_ *> {around} [that {be}] <[{property}]> {around}
  whether: "{be} (<_ *> <{asked_state}> [or <{asked_state}>]|<_ *> <{property}> [or <{property}>])"

abilities: >-
  I can find, fetch, move and put away things; open and close them; switch them on and off; wash,
  slice, heat, cook, chill, fill and empty them; answer questions about what I have observed; and
  undo what can be undone.

# The prompt with which a model reads a sentence that the other readers cannot.
system: >-
  You turn a request to a household robot into its goal, as JSON. `goal` lists what must be true
  afterwards. "in" is in or on `target`; "near" is within the robot's reach. `negated` asks for the
  opposite: closed, off, dirty, empty. `count` is how many; `every` is all of them; Cup#1 is another
  cup than Cup. A higher `stage` comes later. `never` lists what the request forbids. Decide a
  condition from what is observed. Add nothing that was not asked for. If the text asks for nothing
  now, the goal is empty.
examples:
  - objects: [Drawer, Fridge, Tomato]
    request: Two tomatoes would keep better in the fridge.
    goal: [{predicate: in, object: Tomato, target: Fridge, count: 2}]
  - objects: [Laptop, Television]
    request: I have had enough of the television, but hands off my laptop.
    goal: [{predicate: switched_on, object: Television, negated: true}]
    never: [{action: touch, object: Laptop}]
  - objects: [Plate, Shelf, SinkBasin]
    request: That plate should sparkle on the shelf.
    goal: [{predicate: washed, object: Plate}, {predicate: in, object: Plate, target: Shelf}]
  - objects: [Cup, Desk]
    request: My uncle once left a cup on the desk for a year.
    goal: []
  - objects: [Bowl, Desk, Pen]
    request: Bowl, pen within, over to the desk.
    goal: [{predicate: in, object: Pen, target: Bowl}, {predicate: in, object: Bowl, target: Desk}]
  - objects: [DeskLamp, Vase]
    request: Squint at the vase under the glow of the lamp.
    goal:
      - {predicate: held, object: Vase}
      - {predicate: switched_on, object: DeskLamp}
      - {predicate: near, object: DeskLamp}

# What checks the model's goal, in the notation of `language/patterns.py`.
sets:
  limit: >-
    do not !(ask|worry|mind|care|know), never, without, except, avoid, unless, if !(you|possible), whether, only (if|when),
    until, instead, rather than, other than, apart from, alone, hands off, must (not|stay), off limits, ^ not, ^ no,
    keep * (shut|closed|off|on|open|out of), (stuck|jammed), 不, 别, 勿, 禁 止, 如 果, 除 了, is broken, tomorrow, tonight, later, (in|at) {number} (minutes|hours|oclock), (this|next) (evening|week), not yet
  asking: >-
    please, you (to|could|can|should|will), (could|would|can|will) you, (i|we) (want|need|would), needs, need,
    should, must, belongs, goes, deserves, has to, have to

# Words of which one must be there for a predicate to be believed.
cues:
  in: ({destination}|where|destination|home|spot|away|{placing})
  held: (hold|holding|pick|grab|take|get|bring|fetch|lift|carry|hand|look|examine|examined|inspect|study|read|reading|check|see|view|show)
  near: (go|walk|come|find|locate|look|lamp|desk_lamp|floor_lamp|light|examine|to|by|under)
  open: (open|opened|ajar)
  not open: (close|closed|shut)
  switched_on: (on|start|light|lit|lamp|desk_lamp|floor_lamp|run)
  not switched_on: (off|stop|out|enough)
  sliced: (slice|slices|sliced|slicing|cut|cutting|chop|chopped|piece|pieces|wedge|wedges|crack|sliver|chunk|bit|knife)
  washed: &wash ({washed}|wash|washing|rinse|rinsing|cleaning|scrub|dirt|dirty|grime|mud|tap|faucet|water|sparkle)
  clean: *wash
  heated: &heat ({hot}|heat|heating|warming|warmth|microwave|microwaving|cook|cooked|zap|nuke|temperature|reheat)
  cooked: ({hot}|cook|cooked|fry|fried|toast|toasted|boil|boiled|bake|baked)
  cooled: ({cold}|chill|chilling|cooling|refrigerate|fridge|refrigerator|temperature)
  filled: (fill|filled|full|water|coffee|wine|pour)
  not filled: (empty|emptied|drain|pour)
  poured: (pour|tip|water)
  posture: (sit|stand|crouch|kneel|squat|duck|lie)
# Words of a command for which the goal must have one of these predicates.
deeds:
  sliced: (slice|slices|sliced|chop|chopped|cut) !(with|through)
  washed, clean: (wash|washed|rinse|rinsed|scrub|^ clean|cleaned|(a|the) clean)
  heated, cooked: (heat|heated|warm|warmed|hot|cook|cooked|microwaved|^ microwave)
  cooled: (chill|chilled|cool|cooled|cold|refrigerate)
  in: ^ {placing} * (in|into|on|onto) {determiner}
  switched_on, not switched_on: ^ (turn|switch) * (on|off)
  open, not open: ^ (open|close|shut)
  filled, poured: ^ (fill|pour)
# A thing that a command is plainly about.
commanded: (^|.|and|then) [{verb} [{particle}]|{verb} it {destination}] {modifiers} <{name}> !({name}|of)
several: (two|2|three|3|four|both|pair|couple|second|another|other|twice)

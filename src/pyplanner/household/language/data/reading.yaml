# The prompt with which a model reads a sentence that the other readers cannot.
system: >-
  You turn a request to a household robot into its goal, as JSON. `goal` lists what must be true
  afterwards. The predicates are: $predicates.
  "in" is in or on `target`; "near" is within the robot's reach. `negated` asks for the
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
  - objects: [Bread, Knife, Microwave, Pan]
    request: Some warm bread, cut up, would look lovely in the pan.
    goal:
      - {predicate: sliced, object: Bread}
      - {predicate: heated, object: Bread}
      - {predicate: in, object: Bread, target: Pan}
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
  # In known words, such a request is left with its question, and no model is asked.
  plain_request: ["[{opener}+] {verb} [_] [_] [_] [_] [_] [_] [_] [_] [_]", "(!{name} _)+", "({condition}|in {number}) * {verb} {object} *"]
  forbids: >-
    do not !(ask|worry|mind|care|know|you), never !mind, without, avoid, hands off, (keep|leave) * (alone|shut|closed|off|out of),
    you (must|should|can|may) not, no touching, stay (out|away), the {name} (is broken|must|has to)
  limit: >-
    do not !(ask|worry|mind|care|know|you|want (it|them) -ing), never, without, except, avoid, unless, whether, only (if|when),
    (^|{mark}|and|but|{name}|it) if !(you|poss|possible|(it|that) (is|were) (ok|okay|alright|no|not too)), until !(* ({state}|{treatment})), instead, rather than,
    other than, apart from, alone, hands off, must (not|stay), off limits, (^|{mark}|but) not ({thing}|{preposition} {thing}|too),
    keep * (shut|closed|off|on|open|out of), (stuck|jammed), 不, 别, 勿, 禁 止, 如 果, 除 了, {name} {fault}, {name} {ownership},
    (not|never) * too, {degree} {state}, lukewarm, tepid,
    tomorrow, later, (in|at|after) {number} (minutes|hours|oclock), this (evening|weekend), next (week|weekend), next (monday|tuesday|wednesday|thursday|friday|saturday|sunday), not yet
  not_for_the_robot: >-
    {retraction}, hold off, wait (until|till|for), one day, myself, on my own, (i am going to|let me|i will|i was going to) [just] {core_deed}, already,
    no need to {verb}, decided against, an example, (says|said) (something|{verb}), dreamt, dreamed, (nah|wait|no) [,] leave it,
    once (the|i|we) (!({state}|{treatment}|{name}) _)+ {mark}
  beyond_a_goal: >-
    {name} [that|which] !(wants|likes) {unobservable}, (favourite|favorite|expired) _, half, (part|quarter|third) of, for {number} (minutes|hours), upside down, {number} times, twice, (at least|at most|more than|fewer than)
  asking: >-
    please, kindly, you (to|could|can|should|will|would|must|might), (could|would|can|will) you, for you, from you, over to you, your (job|task|mission|turn),
    want, wants, need, needs, needed, should, must, ought, belongs, belong, goes, deserves, (has|have|is|are|got|supposed|meant) to !(do|be _ my),
    (had|would) (best|better), would (like|love|prefer|appreciate|be|do|let|make|help|look), i am after, could (do with|use|stand), calls for,
    requires, demands, hinges on, wish, hoping, destined, let us, make (it|that|this) (so|happen), see (to it|that), do the (honours|honors),
    give me, (thanks|thank you|cheers|ta|obliged), will you, time (to|for)
  # A clause that only tells of something.
  telling: >-
    ^ * (i|we|he|she|they|{person}|somebody|someone|people|nobody) !!_, ^ !(if|unless|there is {thing} (lying|somewhere|about|around)) [{determiner}] [_] [_] _ (is|are|was|were|has|had) !({treatment}|then),
    ^ (it|{determiner} [_] _) -ed ({determiner}|{preposition}), ^ {determiner} !{name} _ -s {determiner}
  specific: ["[{determiner}] !({generic}|{broad}) {name} !!($|{mark}|{destination}|and|{finite})"]
  opens_a_phrase: "{determiner}, something, what, whatever, where, wherever"
  # A thing that is spoken of, and not named.
  nameless: ["(the|my|that) !whole [_] [_] (thing|gizmo|gadget|device|tool|item|object) !(is|,|{relative} * {name})", "(wherever|to where) (we|i|the) !{name}"]
  commanded: ["(^|{mark}|and|then) ({placing}|{treating}|grab|get|fetch|pick up) (the|a|an|my|some) !({generic}|{portion}|lot|rest|two|pair|other|first|second|dirt|grime|soil) _ !!({destination} {determiner}|and)", "^ the [_] !({generic}|{portion}|lot|rest|two|pair|other|first|second) _ !!({wish} {destination})"]
  conjunct: ["(and|,) (a|an|the|some|my) !({state}|{generic}|{portion}|two|lot|other|second) _ !!({destination} {determiner}|and {verb} them)"]
  description: >-
    ({generic}|{broad}|whatever|wherever|where|one) [!{finite} _] ({relative}|with|the) (!({destination} ({determiner}|something|where|wherever)|{wish}|needs|should|has|is|and (put|{verb} it)) _)+,
    (the|that|my) !(* {finite} where) [_] [_] _ (for|(that|which) -s|(i|we|you) _) (!({destination} ({determiner}|something|where|wherever)|{wish}|needs|should|has|is|and (put|{verb} it)) _)+
  pick: >-
    top, topmost, upper, bottom, lower, lowest, highest, middle, left, right, leftmost, rightmost, nearest, closest, farthest, furthest,
    bigger, biggest, larger, largest, smaller, smallest, heavier, heaviest, lightest, longer, longest, dirty, open, closed, empty, full, broken
  picking:
    - the [_] {pick} [_] {name}
    - "{determiner} [_] {name} [that is] ({nearby}|from|out of) the [_] {name} !!({destination}|{mark}|and|$)"
    - the {name} (in|from) the (kitchen|bedroom|bathroom|living_room|hallway) !!{destination}
  everything: (all|every|each) [of] [the|those|my] [_] {name}, everything, them all, all of them

  washing: >-
    wash, washed, washing, washes, rinse, rinsed, rinsing, rinses, scrub, scrubbed, scrubbing, cleaned, cleaning, cleanse, cleansed,
    launder, laundered, sluice, sluiced, hose, hosed, swill, soak, soaked, bathe, bathed, degrease, degreasing, spotless, sparkling, gleaming,
    (^|a|the|it|them|and|be|get|then|to|please|you|so|made|is) clean, (it|them|{treating}|run *|hold *) under the [running] (tap|faucet|water), (dirt|grime|mud|soil|grease) (off|away)
  heating: >-
    heat, heated, heating, warm, warmed, warming, warmth, hot, piping, steaming, toasty, cook, cooked, reheat, reheated,
    microwaved, microwaving, zap, zapped, nuke, nuked, microwave (it|them|a|an|the)
  cooling: >-
    chill, chilled, chilling, cool, cooled, cooling, cold, icy, frosty, chilly, refrigerate, refrigerated, refrigeration
  looking: >-
    look (at|over), looked at, examine, examined, examining, inspect, inspected, inspection, study, studied, scrutinise, scrutinize, squint, peer,
    peruse, perused, eyeball, eyeballing, gander, peek, once over, (read|reading|see|check|view|look) * (under|by|beneath) {lamp}
  slicing: >-
    slice, slices, sliced, slicing, chop, chopped, chopping, cut, cutting, carve, carved, dice, diced, sliver, slivers, wedge, wedges

# Words of which one must be there for a predicate to be believed.
cues:
  in: ({destination}|where|wherever|destination|position|home|spot|stop|away|behind|storage|goes|bin|binned|{placing}|stashing|storing|putting|moving|{name} ({number}|of|them)+ {name})
  not in: (out|off|from|remove|clear|empty|away)
  held: (hold|holding|held|pick|picked|grab|take|get|bring|fetch|lift|carry|hand|give|pass|look|read|reading|check|see|view|show|{looking})
  near: (go|walk|come|find|locate|light|lamplight|{lamp}|{looking})
  open: (open|opened|opening|ajar)
  not open: (close|closed|closing|shut|shutting)
  switched_on: (on|start|light|lit|lamplight|going|run|running|fire up|{lamp})
  not switched_on: (off|stop|out|enough|kill|silence|extinguish)
  sliced: ({slicing}|piece|pieces|crack|cracked|chunk|chunks|bit|bits|round|rounds|portion|knife)
  washed: &wash ({washing}|{washed}|dirt|dirty|grime|grubby|filthy|muddy|gritty|(tap|running) water|sparkle|a bath)
  clean: *wash
  heated: ({heating}|{hot}|temperature|(in|into|through|via) the microwave * {name}|chill (off|out))
  cooked: ({heating}|fry|fried|toast|toasted|boil|boiled|bake|baked)
  cooled: ({cooling}|{cold}|temperature|(in|into|through|via|from) the (fridge|refrigerator) (*|{mark})+ {name})
  filled: (fill|filled|filling|full|water|coffee|wine|pour|top up)
  not filled: (empty|emptied|emptying|drain|drained|pour|tip)
  poured: (pour|poured|tip|water|watered|watering)
  posture: (sit|stand|crouch|kneel|squat|duck|lie)
# Words of a request for which the goal must have one of these predicates.
deeds:
  sliced: "!!{slicing} !(_ (with|through|board)) _|(piece|pieces|chunk|bit) of !(furniture|plastic|cloth|fabric|paper|equipment) [_] (apple|potato|tomato|bread|lettuce|it)"
  washed, clean: "{washing}"
  heated, cooked: "{heating}"
  cooled: "{cooling}"
  in: "{placing} (it|them|{thing}|{number} _) (where|wherever)|({placing}|{wish}) * {destination} ({determiner}|where|wherever|something) !(* (lamp|light|glow|eye|eyes|face|hand|floor_lamp|desk_lamp))"
  switched_on, not switched_on: (turn|switch) * (on|off)
  held, in: "{looking}|(take|carry|bring) * to {lamp}"
  switched_on: "{looking} (_|{mark})+ (lamp|light|lamplight|desk_lamp|floor_lamp)"
  open, not open: ^ (open|close|shut) !(* {destination})
  filled, poured: ^ (fill|pour)
# What a predicate may be brought about with, and so need not be in the goal.
means:
  washed: &water [Sink, SinkBasin, Faucet]
  clean: *water
  filled: [Sink, SinkBasin, Faucet, CoffeeMachine]
  heated: &heat [Microwave, StoveBurner]
  cooked: *heat
  cooled: [Fridge]
  sliced: [Knife, ButterKnife]
counts:
  2: ((^|!(phase|step|part|number|the) _) (two|2)|the two !of|both|pair|couple|(with|for|and|then) a second|second (one|{name})|another|the other|duo|brace)
  3: (three !seater|3|trio)
  4: (four|4)

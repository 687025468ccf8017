# What the household adds to the tolerant reader's English: its states and verbs, other ways to say
# them, and needs. `pyplanner/language/patterns.py` explains the notation.
version: 1

sets:
  state: >-
    {hot}, {cold}, {washed}, dirty, damp, cooked, sliced, chopped, cut, toasted, empty, full, whole, raw
  hot: hot, warm, heated, warmed, microwaved, steaming, piping hot, toasty, warmed up, heated up
  cold: cold, cool, chilled, cooled, ice cold, icy, frosty, refrigerated, chilly, cooled down
  washed: clean, washed, rinsed, cleaned, spotless, sparkling, wet, scrubbed
  portion: >-
    slice, slices, piece, pieces, wedge, wedges, chunk, chunks, sliver, slivers, segment, section, portion, leaf, bar, bars, roll, rolls,
    head, loaf, set, bit, bits
  treating: >-
    wash, rinse, clean, scrub, wipe, soak, heat, warm, reheat, microwave, nuke, zap, cook, fry, boil, toast, bake, chill, cool,
    refrigerate, freeze, slice, cut, chop, dice
  treatment: >-
    washed, washing, rinsed, rinsing, cleaned, cleaning, scrubbed, heated, heating, warmed, warming,
    microwaved, microwaving, cooked, cooking, chilled, chilling, cooled, cooling, sliced, slicing, cut,
    cutting, chopped, chopping, toasted, watered, watering, examined, inspected, looked at, moved, filled, emptied
  core_deed: >-
    {treating}, {treatment}, put, putting, place, placing, move, moving, open, opening, close, closing, turn,
    turning, switch, switching, pick, picking, take, taking, fill, filling, empty, emptying, use, using, leaving,
    setting, grabbing, hold, holding, examine, examining, inspect, inspecting, remove, removing, touching,
    bring, bringing, carry, carrying, fetch, fetching, throw, throwing, drop, dropping, storing, pour, pouring
  deed_noun: wash, rinse, scrub, clean, wipe, soak, bath, blast, burst, zap, warm, chill, once over, inspection, read, peek, gander, refrigeration
  # A verb, and the thing that it is done with or in.
  deed_and_means:
    - (wash|rinse|clean|scrub|wipe|soak) [the] (sink|basin|sink_basin|tap|faucet|water|tap_water|wash_basin)
    - (heat|warm|reheat|microwave|nuke|zap|cook|fry|boil|bake) [the] (microwave|microwave_oven|oven|stove|hob|burner|stove_burner)
    - toast [the] toaster
    - (chill|cool|refrigerate|freeze) [the] (fridge|refrigerator|freezer|ice_box)
    - (slice|cut|chop|dice) [a|the] (knife|blade|kitchen_knife|butter_knife)
    - (examine|inspect|study|read|look at|look|view|check|see|check out|admire) {lamp}
  # Names so wide that only the words around them can say what is meant.
  broad: device, gadget, appliance, utensil, container, furniture, surface, seat, holder, dish, cookware
  before_food: (slice|cut|chop|dice) [up], (slice|slices|wedge|wedges|sliver|chunk)
  generic: >-
    device, gadget, appliance, utensil, container, receptacle, vessel, furniture, fixture, surface, fruit,
    vegetable, veggie, food, dish, cookware, cutlery, storage, compartment, seat, seating, ornament,
    decoration, ingredient, timepiece, light source,  produce, electronics, holder
  towards_a_lamp: ["[up] (under|beneath|by|using|with|in|to|near) (the|a|my|that) [_] [_] [_] {lamp}"]
  lamp: ["[{determiner}] [_] (lamp|desk_lamp|floor_lamp|table_lamp|light|reading_light|bedside_lamp|standing_lamp|lamp_light|desk_light|standard_lamp|floor_light|bedside_light|standing_light)"]
  sliceable: apple, potato, tomato, bread, lettuce
  unstated: ["!({state}|{determiner}|{preposition}|{verb}|and) _"]
  no_need: ["((am|is|are) not !-ed|no longer|(i|we) (was|were)|(my|the) (dog|cat|fish|hamster))"]
  water: "[(the|some)] [(running|cold|warm|hot)] (tap|faucet|water|tap_water)"
  verb: >-
    track, click, fridge, lower, park, plunk, bung, whack, drape, fit, box, sit, identify, ditch, snag, nab, scoop, sling,
    stuff, settle, nestle, shine, scrutinize, scrutinise, peruse, hose, sluice, dunk, hunt, fish, dig,
    degrease, enclose, mount, count, install, pitch, convey, swill, review, sort, press, blast, pile, plant, station, house, run, give, have, take
  route:
    - (try|search|look (in|on|around|round|under|near|by)|check [in|on]|start (at|looking *)) {thing} [(or|and) [in|on] {thing}] [first|for (it|one|them)|if (you|it|there) *]
    - (examine|inspect|search|check|scan|explore) the room
    - (go|walk|head|move) [over|back] (to|towards|toward|into|across) the (wall|corner|other side *|middle *|far *|room)
    - (keep|get|take) hold of it
    - (take|have) a [quick] look (around|round) [the room]
    - (take|bring) it (there|along)
    - keep (it|{thing}) in [your] hand
    - (wait|give it) [for] a (moment|bit|while|few seconds|second|little)
  idle_tail:
    - so [that] (it|they) (will|does|do) not !(* {name}) _
    - (to dry|to drain|for (light|a (closer look|better look)))
    - (up close|closely|properly|carefully|thoroughly|well|good|nicely|in the room|from the room)
    - (so [that] (you|i|we) can|for) (see|read) *
    - (without letting go [of it]|while you are holding it|in the [_] glow|in (good|decent|better|proper) light|for (its|a) [_] inspection|while you hold it|without (putting|setting) it down)

rules:
  sentences:
    "<(under|by) {lamp}> [,] (with the light on|light on|lit) !{name}": $1
    "[,] <(by|under|in) the light of {lamp}> , <(give|take|have) *> <{mark}|$>": $2 $1 $3
  taken_up:
    "^ <the {name}> (will|can|should) <{treating} (it|them)> [up|down]": $2 in $1
  misheard:
    <{determiner}> (sync|synch|zinc|sank|think): $1 sink
    <{determiner}> (bridge|fridg|frig): $1 fridge
    <{determiner}> (mud|mugg|mag): $1 mug
    <{determiner}> (bole|boll|bull): $1 bowl
    <{determiner}> (plait|played): $1 plate
    <{determiner}> (draw|drawr|droor): $1 drawer
    <{determiner}> (self|shelve): $1 shelf
    <{determiner}> (so far|sofer): $1 sofa
    <{determiner}> (let us|letters|lettice): $1 lettuce
    <{determiner}|of> bred: $1 bread
    <{determiner}> (seedy|see dee|c d): $1 cd
    <{determiner}> (nife|knive): $1 knife
    <{determiner}> (vays|vaz|vause): $1 vase
    <{determiner}> (towl|trowel): $1 towel
    <{determiner}> (clothe|cloths): $1 cloth
    <{determiner}> been !-ed: $1 bin
    <{determiner}> (pam|pann): $1 pan
    <{determiner}> lamb: $1 lamp
    <desk|floor> lamb: $1 lamp
    <{determiner}> (stow|stoves top): $1 stove
    <{determiner}> (cattle|kettel): $1 kettle
    <{determiner}> (ladel|label): $1 ladle
    (micro wave|mike row wave|my crow wave|micro waive): microwave
    (counter tap|count her top): countertop
    (arm share|armed chair): armchair
    (sell phone|self phone): cell phone
    (key change|ki chain): key chain
    (dress her|dressa): dresser
    (cup board|cub board): cupboard
    (cab in it|cabin it|cabnet): cabinet
    (pill oh|pill low): pillow
    (toe mato|to mato): tomato
    toy let: toilet
    credit (cart|guard): credit card
    set tea: settee
    (a peace|the peace) of: a piece of
    <put|get|grab|take|move|place|bring> (to|too) <-s {preposition}>: $1 two $2
    ^ poor <{determiner}>: pour $1
    <^|and|then> (but|foot) <(the|a|it) _ (in|on|into|onto) the>: $1 put $2
  deeds:
    "{hot} [up|through]": heat
    "{cold} [down|off]": cool
    "!(clean {object}) {washed} [off|out]": wash
    (sliced|chopped|(into|in) (slices|pieces|bits|wedges)) [up]: slice
    (lit|shining|glowing|(switched|turned|flicked|clicked) on): turn on
    (bath|hose|sluice) [down|off] !{preposition}: wash
    "[with] (the|any|its) (dirt|earth|food|lint|grit|starch|mud|grime|grease|dust|soil|muck|crumbs|stains) [{treatment}] (off|out|away|from) [of]": wash
    "(swill|launder|degrease) [out]": wash
    "[the|its] [subsequent] (washing|cleaning|rinsing) of": wash
    "[the|its] [subsequent] (heating|warming) of": heat
    "[the|its] [subsequent] (refrigeration|chilling|cooling) [of]": cool
    "[an|the|a] (examination|inspection|visual check|read) of": examine
    (review|assess|looking over): examine
    (freezing|ice cold): cool
    "(grow|become|turn) [{very}] {cold}": cool
    "(grow|become|turn) [{very}] {hot}": heat
    served {hot}: heat
    served {cold}: cool
    "run [some] water over": wash
    "(with|in) [some] [running] water": wash
    "((blast|spin|go|turn) !!(in [the] microwave)|(blast|burst) of heat)": heat
    "(take the (warmth|heat) out of|down to fridge temperature)": cool
    "(take the chill (off|out of)|(raise|increase|bring up) the temperature of)": heat
    "(lower|reduce|bring down) the temperature of": cool
    "fridge !!(it|them)": cool
    "look at": look at
    "(scrutinize|scrutinise|peruse|look (closely|carefully) at|(peek|gander) at|(look|check) over|(look|check) !!(* over ($|,|and|{preposition}))|once over|inspection|peek|gander)": examine
    "look !!($|,|and|under|by|with)": examine
  wishes:
    "^ it is for <the (sink|fridge|microwave|bin|trash|garbage|table|dining_table|counter|shelf|cabinet|cupboard|drawer|desk)> $": it goes to $1
    "^ i want [a|some] <sandwich|salad|breakfast> $": make $1
  paraphrases:
    "^ ((check|search|look around) the room for|(see|check) if you can (find|spot|locate|see))": find
    "^ ((examine|inspect|search|check|scan|explore) the room|(take|have) a [quick] look (around|round) [the room]) (and|to) <(find|locate) _>": $1
    "^ (check|see|verify) (if|whether) [there is] <{thing}> [is] in the room": find $1
    "^ (look|search|check|hunt) [(on|in|around|round|near|under)] the {name} for <{thing}>": find $1
    "^ (find|locate|identify) where <{thing}> is": find $1
    "find <it|them|{thing}> a (spot|place|home) <{destination}>": put $1 $2
    "behind [one of] <{determiner} [_] [_] (door|doors)>": in the storage behind $1
    "^ make [me] [a] plate of <_ *>": make $1 and put it on a @plate
    "^ [fully] (lower|draw) <the> [window] <blinds>": close $1 $2
    "<{determiner} [{state}+]> [{unstated}] [{unstated}] [{unstated}] (slice|wedge|crescent|disc|disk|round|ring|sliver|cube|strip) of [{look}+] <{sliceable}>": $1 slice of $2
    "^ (have|take) a look for <{thing}> [in the room]": find $1
    "^ load <{determiner} [_] {name}> with <_ *> $": put $2 to $1
    "treat <it|them> to <a [_] {deed_noun}>": give $1 $2
    "^ make <{number} [{look}] slices of {sliceable}> $": cut $1
    "^ box [up] <{thing}|it> [up] !{relative}": put $1 in the @box
    "^ <(bring|carry|take|move) [{thing}|it]> at": $1 to
    "(run|hold|put|stick) <{pronoun}|{thing}> under {water} !where": wash $1
    "(examine|look at|look over|read|check|study|inspect|scan) (the|its) (front|back|cover|label|front page|pages|screen|details|surface|tip|point|dial|headlines|print) [for _|(by|in) its light] $": examine it
    "<{lamp}> (go|come) on": $1 on
    "hit <{lamp}>": turn on $1
    blow <it|them|{thing}> out: extinguish $1
    shelve <it|them>: put $1 on a @shelf
    for inspection with: and examine it with
    "(make|get|put) <{lamp}> on !{determiner}": turn on $1
    "make on <{lamp}>": turn on $1
    "<{cold}|{hot}> to the touch": $1
    "^ use <{lamp}> [for light] $": turn on $1
    "^ shine <{lamp}> (on|onto|at|over) <_ *>": examine $2 under $1
    "(under|in|by|using) the [soft|warm|bright|gentle] (light|glow|beam|illumination) (of|from)": under
    "(under|in|by|using) <{lamp}> (light|glow)": under $1
    "(while|when|once) <{lamp}> [is] [switched|turned] (on|lit)": with $1 on
    "<(wash|rinse|scrub|clean) *> (until|till) ({washed}|the water runs clear|it (gleams|shines|sparkles|squeaks|(looks|is) (respectable|presentable|new|like new)))": $1
    "give <{pronoun}|{thing}> [some] time in": put $1 in
    "[,] (taking|and take|having|and have|and get) a [_] look (at|!!(with|under|by))": and examine
    "have <it|them> (waiting|ready) <{destination}>": put $1 $2
    "give <{pronoun}|{thing}> a (minute|moment|while|bit|spell|stint) in <the microwave>": heat $1 in $2
    "give <{pronoun}|{thing}> a (minute|moment|while|bit|spell|stint) in <the (fridge|refrigerator)>": cool $1 in $2

# What the robot offers, and never does unasked, when it hears of a need. The first way whose things
# the scene has is offered.
needs:
  - when: (spilled|spilt|spill|puddle|knocked over (my|the|a) _|is (wet|sticky))
    offer: [bring me a cloth, bring me a paper towel, bring me a sponge, bring me a towel]
  - when: (hands|hair|face|i) (are|is|am) [_] (wet|dripping|soaked)
    offer: [bring me a towel, bring me a paper towel]
  - when: (sneeze|sneezing|runny|sniffles|sniffly|crying|nose is running|have a cold)
    offer: [bring me a tissue box, bring me toilet paper]
  - when: (hands|fingers) are [_] (dirty|greasy|sticky|filthy)
    offer: [bring me the soap]
  - when: (thirsty|parched|dehydrated|(throat|mouth) is [_] dry)
    offer: [fill a cup with water and hold it]
  - when: (hungry|starving|famished|peckish|(stomach|tummy) is _|not eaten|skipped (breakfast|lunch|dinner))
    offer: [bring me an apple, bring me some food]
  - when: (sleepy|drowsy|groggy|(stay|keep) awake|eyes open|caffeine)
    offer: [make coffee]
  - when: (dark|gloomy|dim|(not|hardly|barely) see)
    offer: [turn on the light]
  - when: (too bright|glare|dazzling)
    offer: [close the blinds, turn off the lights]
  - when: (neck|back|head) (hurts|aches|is [_] (sore|stiff|aching|killing))
    offer: [bring me a pillow]
  - when: (bored|boring|nothing to do)
    offer: [turn on the TV, bring me a book]
  - when: (bland|tasteless|needs (seasoning|flavour|flavor|salt))
    offer: [bring me the salt]
  - when: (blocked|clogged)
    offer: [bring me the plunger]
  - when: (write|jot|note|sign) * (down|this|something|form)
    offer: [bring me a pen]
  - when: (make a call|(call|ring|phone|text) (my|a|the) _)
    offer: [bring me the phone]
  - when: (pay|buy) (for|the|a|something)
    offer: [bring me the credit card]
  - when: (what time|running late|the time)
    offer: [bring me the watch, bring me the alarm clock, bring me the phone]
  - when: (going|heading) out|lock the door|leaving the house
    offer: [bring me the keys]
  - when: (change|switch) the channel|too loud
    offer: [bring me the remote control]
  - when: (plant|plants) * (dry|drooping|droopy|wilting|dying|sad)
    offer: [water the plant]

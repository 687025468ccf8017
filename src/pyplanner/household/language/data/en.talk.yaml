# What the household adds to the tolerant reader's English: its states and verbs, other ways to say
# them, and needs. `pyplanner/language/patterns.py` explains the notation.
version: 1

sets:
  state: >-
    {hot}, {cold}, {washed}, dirty, damp, cooked, sliced, chopped, cut, toasted, empty, full, whole, raw
  hot: hot, warm, heated, warmed, microwaved, steaming, piping hot, toasty, warmed up, heated up
  cold: cold, cool, chilled, cooled, ice cold, icy, frosty, refrigerated, chilly, cooled down
  washed: clean, washed, rinsed, cleaned, spotless, sparkling, wet, scrubbed
  portion: slice, slices, piece, pieces, wedge, chunk, bar, bars, roll, rolls, head, loaf, set, bit
  placing: >-
    set, leave, drop, lay, stand, stick, pop, throw, toss, chuck, stow, store, stash, transfer, deposit,
    rest, deliver, return, relocate, shift, slip, tuck, hang, insert, position, keep, dump, discard, serve
  treating: >-
    wash, rinse, clean, scrub, heat, warm, microwave, cook, chill, cool, refrigerate, slice, cut, chop
  treatment: >-
    washed, washing, rinsed, rinsing, cleaned, cleaning, scrubbed, heated, heating, warmed, warming,
    microwaved, microwaving, cooked, cooking, chilled, chilling, cooled, cooling, sliced, slicing, cut,
    cutting, chopped, chopping, toasted, watered, watering, examined, inspected, looked at, moved, filled, emptied
  core_deed: >-
    {treating}, {treatment}, put, putting, place, placing, move, moving, open, opening, close, closing, turn,
    turning, switch, switching, pick, picking, take, taking, fill, filling, empty, emptying, use, using, leaving,
    setting, grabbing, hold, holding, examine, examining, inspect, inspecting, remove, removing, touching,
    bring, bringing, carry, carrying, fetch, fetching, throw, throwing, drop, dropping, storing, pour, pouring
  beyond_description: ["^ (under|by|using|with|in|beneath|near) {lamp} $"]
  # Names so wide that only the words around them can say what is meant.
  broad: device, gadget, appliance, utensil, container, furniture, surface, seat, holder, dish, cookware
  portable_verb: "{treating}, pick, grab, get, hold, lift, fetch, examine, inspect, study, collect, retrieve"
  generic: >-
    device, gadget, appliance, utensil, container, receptacle, vessel, furniture, fixture, surface, fruit,
    vegetable, veggie, food, dish, cookware, cutlery, storage, compartment, seat, seating, ornament,
    decoration, ingredient, timepiece, light source,  produce, electronics, holder
  lamp: ["[{determiner}] [_] (lamp|desk_lamp|floor_lamp|table_lamp|light|reading_light|bedside_lamp|standing_lamp)"]
  water: "[(the|some)] [(running|cold|warm|hot)] (tap|faucet|water|tap_water)"
  very: nice and, good and, really, properly, very, all, completely, thoroughly, fully, a bit, well
  verb: >-
    lower, park, plunk, bung, whack, drape, fit, box, sit, identify, ditch, snag, nab, scoop, sling,
    stuff, settle, nestle, shine, scrutinize, scrutinise, peruse, hose, sluice, dunk, hunt, fish, dig,
    sort, press, blast, pile, plant, station, house, run, give, have, take
  sequel: ["(when|once|after) (it|that|they) (is|are|has been|have been|has|gets) [{very}] ({hot}|{cold}|{washed}|sliced|cut|cooked) !!(,|{verb}|it|you)"]
  route:
    - (check|try|search|look (in|on|at)|start (at|with)) {thing} first
    - (try|search|look (in|on)|check) {thing} [or {thing}]
    - (examine|inspect|search|check|scan|explore) the room
    - (go|walk|head|move) [over|back] (to|towards|toward|into|across) the (wall|corner|other side *|middle *|far *|room)
    - (keep|get|take) hold of it
    - (take|have) a [quick] look (around|round) [the room]
    - (take|bring) it (there|along)
    - keep (it|{thing}) in [your] hand
    - (wait|give it) [for] a (moment|bit|while|few seconds|second|little)
  idle_tail:
    - (on top|upright|to dry|to drain|for (light|a (bit|while|moment|closer look|better look)))
    - (up close|closely|properly|carefully|thoroughly|well|good|nicely|in the room|from the room)
    - (so [that] (you|i|we) can|for) (see|read) *

rules:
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
    <{determiner}> (lamb|lamps on): $1 lamp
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
    (cab in it|cabin it|cabnet): cabinet
    (pill oh|pill low): pillow
    (toe mato|to mato): tomato
    (a peace|the peace) of: a piece of
    <put|get|grab|take|move|place|bring> (to|too) <-s {preposition}>: $1 two $2
    ^ poor <{determiner}>: pour $1
    <^|and|then> (but|foot) <(the|a|it) _ (in|on|into|onto) the>: $1 put $2
  wishes:
    "^ <{wished}> (needs|need|could (do with|use)|wants) a [good|quick] (wash|rinse|clean|scrub)": wash $1
    "^ !({switch_verb}|light) <{thing}> <{destination} {thing}> [please] $": put $1 $2
    "^ <{wished}> (should|must|has to|needs to|is to) (be|end up|get) [{very}] <{hot}|{cold}|{washed}> <*> $": make $1 $2 $3
    "^ (i|we) (want|need|would like) [a|some] <sandwich|salad|breakfast> $": make $1
    "^ (i|we) (want|need|would like) <it|them|{thing}> [{very}] <{hot}|{cold}|{washed}> $": make $1 $2
  paraphrases:
    "^ (lower|park|plunk|bung|whack|drape|fit|sling|stuff|settle|nestle|pile|plant|station|house|sit|stand) <{object} * {destination}>": put $1
    "^ (drop|throw|toss|chuck|dump|pop) <{object} *> <(in|into|on|onto) _>": put $1 $2
    "^ (snag|nab|scoop up|fish out|dig out)": take
    "^ (identify|hunt down|(check|search|look around) [the room] for|(see|check) if you can (find|spot|locate|see))": find
    "^ (check|see|verify) (if|whether) [there is] <{thing}> [is] in the room": find $1
    "^ ditch": discard
    "behind [one of] <{determiner} [_] [_] doors>": in the place with $1
    "^ (have|take) a [good|close|closer] look $": examine it
    "^ (look|looked) at": examine
    "and [the] <lamp|light> on $": and turn on the $1
    "^ (take|have) a look for": find
    "^ (find|locate|identify) where <{thing}> is": find $1
    "^ find <it|them|{thing}> a (spot|place|home) <{destination}>": put $1 $2
    "^ (shut|lock|tuck) <it|them|{thing}> [away] <in|inside>": put $1 $2
    "^ make [me] [a] plate of <_ *>": make $1 and put it on a @plate
    "^ [fully] (lower|draw) <the> [window] <blinds>": close $1 $2
    "^ (set|put|lay|place) <it|them> down on top $": put $1 there
    "<{determiner} *> <{name}> [,] (free of [any] (dirt|grime)|with no dirt [on it]) [,]": $1 clean $2
    "^ <(bring|carry|take|move) {thing}> at": $1 to
    "^ box up <_ *>": put $1 in the @box
    "^ (walk|run) <it|them|that|{thing}> [over|across|back] to": carry $1 to
    "^ (go|come|head) back (for|and get)": get
    "^ (scrutinize|scrutinise|peruse|(have|take|get) a [good|close|closer|proper|quick|careful|better] (look|peek|gander) at|look (closely|carefully) at)": examine
    "^ (look|check) <{object} *> over": examine $1
    "^ give <_ *> a [good|close|proper|quick] (look|once over|inspection)": examine $1
    "^ examine the (front|back|cover|label|front page|pages|screen|details) $": examine it
    "^ give <_ *> a [good|quick|proper|thorough|little|nice] (wash|rinse|scrub|clean|wipe|bath|soak)": wash $1
    "^ give <_ *> a [good|quick|little|short] (blast|zap|spin|go|turn) in <{determiner} microwave>": heat $1 in $2
    "^ (run|hold|rinse|put|stick|wash) <{pronoun}|{thing}> under {water} !where": wash $1
    "^ (wash|rinse|scrub|get|wipe|clean) the (dirt|mud|grime|grease|dust|soil|muck|crumbs|stains) (off|from|out of) [of]": wash
    "^ (hose|sluice) [down|off]": wash
    "^ take the chill (off|out of)": heat
    "^ (get|make|have|let) <_ *> [get] [{very}] {hot} <$|{preposition} *|.>": heat $1 $2
    "^ (get|make|have|let) <_ *> [get] [{very}] {cold} [down|off] <$|{preposition} *|.>": cool $1 $2
    "^ (get|make|have) <_ *> [{very}] {washed} <$|{preposition} *>": wash $1 $2
    "^ let <_ *> (chill|cool off)": cool $1
    "^ (raise|increase|bring up) the temperature of": heat
    "^ (lower|reduce|bring down) the temperature of": cool
    "^ <(wash|rinse|clean|scrub) *> (until|till) [it is|they are] [{very}] {washed}": $1
    "^ <(heat|warm|microwave|cook) *> (until|till) [it is|they are|it gets] [{very}] {hot}": $1
    "^ <(cool|chill|refrigerate) *> (until|till) [it is|they are|it gets] [{very}] {cold}": $1
    "^ (put|leave|keep|place|stick) <_ *> in <{determiner} (fridge|refrigerator)> ((until|till) [it is|it gets] [{very}] {cold}|to (cool|chill) [it] [down|off])": cool $1 in $2
    "^ (put|leave|place|stick) <_ *> in <{determiner} microwave> ((until|till) [it is|it gets] [{very}] {hot}|to (heat|warm) [it] [up])": heat $1 in $2
    "^ <(wash|rinse|clean|scrub|heat|warm|cool|chill) *> (off|out|through) <$|{preposition} *>": $1 $2
    "^ <(wash|rinse|clean|scrub)> (off|out)": $1
    "^ <(wash|rinse|clean|scrub) *> at <{determiner} sink>": $1 in $2
    "^ (cut|slice|chop) <_ *> (into|in) (slices|pieces|bits)": slice $1
    "^ (carry|take|bring|move) <_ *> [over] (to|under|up to) <{lamp}> $": hold $1 . go to $2
    "^ (make|get|put) <{lamp}> on": turn on $1
    "^ use <{lamp}> [for light|to see *] $": turn on $1
    "^ shine <{lamp}> (on|onto|at|over) <_ *>": examine $2 under $1
    "^ (hold|lift|examine|inspect|study|check|read|look at|view) <_ *> [up] (with|while) <{lamp}> [is] [switched|turned] (on|lit)": examine $1 under $2
    "^ (hold|lift) <_ *> up (to|under|by) <{lamp}>": examine $1 under $2
    "(under|in|by|using) the [soft|warm|bright|gentle] (light|glow|beam|illumination) (of|from)": under
    "^ take <_ *> in [your] hand": hold $1
    "(the whole (thing|lot)|the lot|the two of them|the pair) <{destination}>": it $1
  run_ons:
    <{name}|it> <{treating} ({determiner}|it)>: $1 , $2
  whole:
    "<{treating} *> {mark} use <{thing}> [for (that|this|it)|to do (that|it|so)] <{mark}|$>": $1 using $2 $3
    "[, and|.] do not (put it down|let go [of it]|drop it|set it down) $": ""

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

# English for the tolerant reader: the chunks of a command, and how later words point to earlier.
# A word that is in none of these sets stops its clause from being rewritten.
version: 1

sets:
  # The grammar accounts for the unknown adjectives of the second kind.
  noun_phrase: ["{named_thing}", "(the|a|an|my|our|that|this) [{adjective}+] {odd_adjective} [{odd_adjective}] [{adjective}+] !({generic}|{person}) {name} !{name}"]
  odd_adjective: ["!({verb}|{weighty}|{portion}|of|{particle}|{filler}|{deed_noun}|-ing) {plain_word}"]
  named_thing:
    - "[{determiner}+] [{adjective}+] [{share}] !{person} {name} [{name}] [(slice|slices|pieces|lid|tank|top !of)] [in [your] (hand|hands)]"
    - "{determiner} [{adjective}+] {room} !{name}"
    - the [far] (corner|wall|middle|left|right) !{name} [of the {room}]
  adjective: ["{modifier} [(,|and) !!{modifier}]"]
  share: ["({portion}|{side}) (of|off|from|off of) [{determiner}+] [{adjective}+]"]
  room: room
  side: top, back, edge, side, middle, lid, seat, surface
  direction: up, down, back, over, away, out, across
  piece: ["{determiner}+ [{adjective}+] !{posture} {portion} !(of !it|{object}|{name}) [of it]"]
  pronoun_phrase: >-
    it, them [both|all], all of (them|these|those), they, him, ours, mine, (that|this|these|those) [one|ones], (both|one|each) [of them], the two [of them] !({name}|{modifier}|{portion}),
    both (things|objects|items), the (lot|pair), the whole (thing|lot), the [whole|little|finished] (arrangement|combination|ensemble|bundle|display|setup|combo), the (thing|same) !!($|,|and|{destination} {determiner} {name}), what you (are holding|have got|picked up)
  plural_pronoun: them [both|all], all of (them|these|those), they, these, those, both [of them], each [of them], the two [of them], the pair
  other_one: (the other|another|a second|one more|the next) [one|{name}]
  ordinal: the (first|second|former|latter) [one|{name}]
  count: "[(like|just|only)] (#|two|three|four|five|a couple|a pair) [(of them|{measure})] !!($|,|{wish}|{preposition}|{filler}|{posture}|and|will|is|are)"
  measure: rolls, bars, of those
  contents:
    - (containing|holding !!(* {destination} {determiner})) {noun_phrase} !(and|in [your] hand)
    - (with|containing|holding) {noun_phrase} [still] [{posture}] ((in|on|inside) (it|there)|inside !{determiner}|(in|on) !!({preposition}|,|$))
  posture: sitting, standing, lying, resting, waiting, stuck, hidden, tucked, placed, put, laid, set, left, hanging, stood
  same_place: >-
    (next to|beside|with|alongside|by) (the (first|other) [one|{name}]|it too), alongside !!($|,|and), [(in|on|up|over)] there,
    (in|on|to|into) the same (place|spot|{name}) [as (the first [one]|before)], [the] same (place|spot), on top [of it] !(of|{determiner}|{name})
  within: ["(inside|in) !!($|,|and)"]
  once: (once|when|after) [(it|that|they) (is|are|has been|have been|has|gets|get)] [{very}] !!({state}|{treatment})
  very: all, perfectly, nicely, nice and, good and, really, properly, very, all, completely, thoroughly, fully, a bit, well, quite, ever so
  wish:
    - (goes|belongs|belong|lives|ends up|end up)
    - (needs|need|wants|want|requires) [to be|to get|to]
    - (is|are) then to [be]
    - (has|have|ought|is|are|has got|have got|will have|will need|is meant|are meant|is supposed|are supposed) to [be|get]
    - (should|must|had better|can|could|may as well|might as well) [then|really|just] !!(be|get|{going}|live|sit|lie|stand|end up|do with|use) [be|get|live|sit|lie|stand|end up|do with|use]
    - (will|would|could|might) [then] (be|look|sit|go) [much|a lot|far] (better|best|safer|happier|handier|nicer) [off|placed]
    - (is|are) [both|all|then] (wanted|needed|required|due [for]|going|headed|destined|bound)
    - (gets|will be|is then) !!{treatment}
    - (would|will) [really|certainly] !(not|never) ({welcome}|(!({name}|not|never|no|{time}) _)+ {welcome}) [(!({name}|{time}|if|unless|but) _)+] $
    - (would|will) [really] (be {welcome}|{welcome}) $
    - (is|are) (what|all) (i|we) (want|need|am after|would like)
    - (is|are) what you are after
    - (i|we) [really|just|only] (want|need|would (like|love))
    - "{subjunctive}"
    - (is|are) [hereby|kindly] (requested|called for)
    - (would|should|will) do [the (trick|job)|nicely|fine] $
    - (wanted|please)
    - (should|can|could) (find|make) (its|their) way
  subjunctive: i ask that
  passive: ["(is|are|were|has been|have been|gets|get|undergoes|undergo) [both|then|first] !!({participle}|{treatment})"]
  participle: -ed, put, set, left, taken, brought, laid, stood, held, hung, thrown, cut, made, given, kept
  welcome: >-
    help, helpful, suit, great, lovely, perfect, nice, ideal, wonderful, grand, marvellous, brilliant, handy, useful,
    appreciated, welcome, fine, good, do, best, mood, day, delight, treat, amazing, fantastic, splendid, smashing
  link: ["(,|and|plus|then|after that|afterwards|afterward|next|finally|lastly|subsequently|thereafter|followed by|(before|prior to|in advance of|ahead of) !!(-ing|you {verb}|(its|their) {deed_noun}|(it|they) {passive})|after !!({verb}|you {verb}|$)|following which|after which|and after|now|so)"]
  also: so (does|do|should), (joins|follows) [it|the first [one]], after it, too, as well, also, [do] likewise [with|for], (do the same|same|repeat|do (that|it) again) [thing|that|this|it] [again|goes] (with|for|to)
  filler: >-
    {very}, {opener}, {pleasantry_word}, first [of all], last, again, together, straight, right, quick, real quick, you, for (me|us),
    a [good|quick|proper|thorough|little|nice|short|gentle|close|closer|careful] !!{deed_noun}, through, nicely, gently,
    (until|till|til|so [that]) [(it|they) (is|are|gets|get)] !!([{very}] {state}), to !!({treating} [it|them] [{particle}] ($|,|and)),
    for (that|this), for (him|her), for a (bit|while|moment|second|sec|few seconds), in [your] (hand|hands), like !!{verb}, like (that|so), as (it is|they are), closely, itself, to be exact, exactly, for now, would you,
    i mean !!($|,), a (while|bit|little) !!($|,|and), in all, with it [still] (on|in|inside) [it] !!($|,|to), with you, along, across !{determiner}, to be, be, being,
    (is|are|comes|goes) (next|first), (will do|is enough|are enough|in total|altogether), ready, neat, {posture} !!{preposition},
    somewhere !_, real !!$, one (at a time|by one|after the other), in turn, instead !of, side by side
  pleasantry_word: please, thanks, thank you, cheers, ok, okay, yeah, yes, yep, right, alright, mate, buddy
  deed_noun: look, {transport}
  transport: placement, installation, disposal, storage, relocation, removal, transfer, delivery, positioning, return, transport

  # Kinds of deed, by their plain verbs.
  placing: >-
    put, place, move, take, bring, carry, set, leave, drop, lay, stand, stick, pop, throw, toss, chuck, stow, store,
    stash, transfer, deposit, rest, deliver, return, relocate, shift, slip, tuck, hang, insert, position, keep, dump,
    serve, add, slide, sit, prop, plop, plonk, shove, send, load, pack, transport, haul, arrange, discard
  carrying: take, bring, carry  # These need no destination.
  posing: sit, stand, lie, rest, perch
  going: go, walk, head, come, step
  fetching: get, take, grab, fetch, pick up, pick, find, locate, collect, retrieve, lift, hold, look for, search for
  lifting: take, bring, carry, hold, lift, raise, move, go, walk
  light_verb: get, give, make, have, let, do, wait
  moving: "{placing}, {going}, {fetching}, {light_verb}"
  preparing: "({fetching}|{placing}) [(up|out|down|away)]"
  own_verb: hang, keep, discard  # These say more than "put".
  leaving: keep, leave, let
  treating: ""
  treatment: ""
  deed_and_means: ""
  switch_verb: turn, switch, power, activate, light, flick, flip
  door_verb: open, close, shut !(* {preposition})

  # What points back.
  mention: ["[the|that|this|my|our|your] [same|whole] [{portion} of [the]] {name} $"]
  several: ^ (#|two|three|four|five|six|both|a couple of|a pair of|all|every), and
  announcing: there (is|are|should be), you will (need|find|see), (another|a second)
  dismissing: myself, ourselves, unlike, (i|we) will (do|get|find|handle|take|sort|see|manage|wash|fetch|deal), (is|are) (fine|ok|okay|sorted|done|ready), never mind, can wait, forget
  self_contained: ["!(* {descriptive}) {verb} [{particle}] !({pronoun_phrase} !({name}|{modifier})) [me] ({determiner}|{name}|{modifier}|{preposition})"]
  # A clause that has no thing of its own.
  leaning: ["({preposition}|{treatment}|{state}|{wish}|[(!{name} _)+] (it|them|that|one|both|two) ($|,|{preposition}|{particle}|and|{state}|a _ $))"]

rules:
  # The plain verb for some words. Of two rules that match as much, the later wins.
  deeds:
    "!be <{verb}>": $1
    (bung|whack|drape|sling|stuff|settle|nestle|pile|station|park|slot|perch|wedge|plant|cram|squeeze|nudge|lob|sit|hook|thread|mount|bundle|smuggle|plunk|lower|fit|pitch|fling|ease|lodge|shelve|stack|lean|balance|tip|dunk|plunge|bin|save|close|enclose|abandon|install|consign) !!({object} * {destination}): put
    (bung|whack|drape|sling|stuff|settle|nestle|pile|station|park|slot|perch|plant|sit|hook|mount|plunk|lower|fit) !!{object}: put
    find (room|space|a (spot|place|home)) for: put
    (convey|ferry|consign|lug|tote|cart|whisk|escort|dispatch): carry
    "[the|its|their] [subsequent] {transport} [of]": put
    made available: put
    (kept|stored) !!{destination}: put
    given: give
    (fit|fitting) !!{destination}: put
    made !!([{very}] {state}): make
    (shut|lock|hide) !!([{object} *] {destination} {determiner}): put
    (walk|run|wheel) !!({object} * to): carry
    (snag|nab|choose|select|round !!(* up)|round up|scoop up|fish out|dig out|(get|take|keep) hold of|(hang|hold) (on to|onto)|go back for|come back for|go for !a): take
    count out: take
    (track down|hunt (down|up)|seek out|identify|(look|search|hunt|have a look) [around|round] for|track !!(* down)|hunt !!(* down)): find
    "<{treating}> [(up|down|off|out) !of]": $1
    "<{switch_verb}> <on|off>": $1 $2
    "(click|press|push) !!(* (on|off) ($|,|and))": turn
    click <on|off>: turn $1
    (dispose|get rid) of: discard
    <pick> <up>: $1 $2
  contents:
    (with|containing|holding) <{noun_phrase}> *  $: with $1 in it
  counts:
    ^ (like|just|only): ""
    (of them|{measure}) $: ""
    a (couple|pair): two
  heard:
    ^ <that|this|those|these>: the

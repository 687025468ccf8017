# English for the tolerant reader: where a description begins and ends, and what is none.
version: 1

sets:
  generic: >-
    thing, things, something, anything, item, items, object, objects, stuff, tool, implement, instrument,
    what, method, means, bit, kind, sort, place, spot, somewhere, space, area, unit, piece, equipment, machine, contraption, accessory, article, source
  relative: >-
    that, which, where, whose, i, we, you, people, one (uses|can|would), for, used, made, meant, designed, intended,
    to !({determiner}|{name}|it|them|be|go|get|where|what), -ing (the|a|my|our|your), often, commonly, usually, typically, it -s, worn, found, said to, known, designed for
  descriptive: ["!{name} {generic} _", "_ (that|which) {dangling}", "^ (what|whatever|where|somewhere) _", "(method|means|form|way|kind|type|sort) (of|to) _", "-ing !room _ $", "!({determiner}|{state}) _ {generic} $", "{look} {generic} $", "_ (where|for -ing|used|made for|you|we|i) _", "_ (that|which) (-s|can|you|we|i|is used)", "_ with [{determiner}] [_] !({name}|it|them|{preposition}|{particle}|hand) _ $", "_ (is|are) made", "_ (comes|come) from", "{broad} !({preposition} {thing}|and|{particle} $) _", "{name} for _ $", "{state} (appliance|machine|compartment) $", "_ (on|in|with|from) which _", "_ (known|called|designed for|shaped like|said to|famous for|mistaken for|thought to) _", "{generic} (!{preposition} _)+ (is|are) (-ed|made|known|famous) {preposition} $", "!({determiner}|{state}) _ {broad}"]
  unobservable: >-
    yesterday, earlier, (last|this) (night|week|morning|time), (i|we|you|he|she|{person}) [just] (bought|used|left|had|gave|got|was|were|made|dropped|like|likes|mentioned),
    _ (that|which) (went|was|were|has been|have been|has gone|got|had|fell|-ed|smell|smells|taste|tastes|look|looks|seem|seems), nobody, (likes|loves|hates|wants|prefers), favourite, favorite, expired, belongs to, (my|our) -s {name}
  lead: ["[(!({number} -ed) {determiner})+] [({state} !((appliance|machine|place|storage|compartment) $) [,|and])+] [[thin|thick|small|round] ({portion}|{side}) (of|off|from) !(furniture|equipment|art|fabric|paper|wax|cloth|wood|metal|kit|cutlery|jewelry|jewellery|plastic|cookware|technology) [{determiner}] [{state}+]]"]
  # The last word of "something to eat with", and of "something to eat from".
  dangling: -ed, worn, kept, found, made, put, held, seen, hung, sits, hangs, runs, goes, stands, lives, grows, comes, out, me
  description_start: "{determiner}, what, whatever !!(i|we|you), where, something, anything, somewhere"
  description_end:
    - ($|,|where|{wish}|and|then|until|till|before|after|once|when|while|for (me|us)|using|holding|containing)
    - "[{particle}] {preposition} ({determiner}|it !{preposition}|them|something|somewhere|where|what|there|{name} $)"
    - a [_] {deed_noun}
    - "{very} {state}"
    - (made|go) ({state}|{destination})
    - ({particle}|{state}|{treatment}|{posture}|(switched|turned) on|lit) [{particle}] ($|,|and|then|{preposition})
  # No description runs past one of these.
  beyond_description: ["(,|(but|except|unless|if|without)|then !!({determiner}|it|that)|(and|then) ({verb}|-ing|{posture}|{treatment}) [{particle}] ({object}|{destination} _)|and (after|then)|(until|till) (it|they|{state})|{towards_a_lamp}|and (that|both|it) {wish}|and the {name} ({destination}|{wish}))"]
  broad: ""
  a_place: "{destination} {determiner}"
  with_a_tool: slice, cut, chop, wipe, scrub, fill, hit
  towards_a_lamp: ""
  # Several things, a room, a pronoun or a whole statement, and so no description of one thing.
  no_description:
    - ^ (!whatever {quantifier}|{pronoun_phrase} $|{pronoun_phrase} ({preposition}|{particle}|where|{wish}|{verb} {object})|{other_one} $|{piece} ($|{preposition}|and|{state})|{determiner}+ $)
    - ^ (!({relative}|what|with) _)+ and !({look}|{state}|-y|-ed) (_|{name}) [_] $
    - ^ [{determiner}] [_] {name} and
    - ^ [_] [_] room $
    - ^ (!{relative} _)+ (into|inside|onto|containing|holding|plus|as well as) _
    - (its|their|same|original|usual|proper|right|another|far) [_] (place|spot|corner)
    - ^ (both|these|those|the two) (things|objects|items)
    - ^ {determiner} [{modifier}+] {room} $
    - ^ {thing} and {determiner}
    - you {verb} (it|them) $
    - ^ {thing} (when|before|after|until|till|while|once|so|for (me|us))
    - ({desire}|{person}) {thing}
    - ^ (!({relative}|what|they|he|she|when) _)+ !({relative}|(is|are) (made|kept|known|famous|-ed)|(comes|come) from) ({finite}|{wish})
    - ({determiner}|i|we|you|and|!(made|out|rid) _ of|the _ is|with go|nice) $
    - (on|of|with|in|from|at) [made] ({state}|{treatment}) [{particle}] ($|and)
    - (^|_) a [_] {deed_noun} (at|of|under|$)
    - ^ [{determiner}] [_] !{generic} {name} ({treatment}|get|grow|undergoes) !(for|by|from)
    - (and _|give) (it|them) ({destination}|a|$)
    - ^ that {determiner}
    - ((after|before|once) {treatment}|(and|then) {verb} (it|them|how|at)|(served|made) [{very}] {state})
    - ^ {thing} with {modifiers} {portion} of
    - ^ a [_] look (for|at|with)
    - ^ the food off
    - (myself|ourselves) $
    - (by -ing (it|them)|(down|up) to _ temperature)
    - ^ the !({generic}|{name}) _ (out of|off) {determiner}
    - (i|we) [_] (-ed|{past}) (!{preposition} _)+ $
    - ^ (the|a) _ (over|up) $
    - "{deed_noun} and"
    - a [_] (looking|going) over
    - (until|till) (i|we)
    - ^ where (any|no|a) _ (will|would)
    - ^ {pronoun_phrase} ({posture}|-ing)
    - ^ the (dirt|soil|mud|muck|grime|grease|chill) (off|out)
    - ^ (its|their) [_] {deed_noun}
    - "!(that|which) _ {wish} ({destination}|{treatment}|made|{state})"
    - ^ (somewhere (in|around|on|near|here|about)|(that|this) {finite}|what (a|an))
  as_tool: with
  as_holder: in, into, on, from, off, out of, at
  # The words before a description that show what kind of thing it must be.
  before_food: ""
  before_switch: "{switch_verb} [on|off]"
  before_door: open, close
  before_holder: "!(up to|next to|close to) {destination}"
  before_portable: "({placing}|{fetching}|{treating}|examine|inspect|study|i want) [{particle}]"

# English for the tolerant reader: where a description begins and ends, and what is none.
version: 1

sets:
  generic: >-
    thing, things, something, anything, item, items, object, objects, stuff, tool, implement, instrument,
    what, method, means, bit, kind, sort, place, spot, somewhere, space, area, unit, piece, equipment, machine, contraption, accessory, article, source
  relative: >-
    that, which, where, whose, i, we, you, people, one (uses|can|would), for, used, made, meant, designed, intended,
    to !({determiner}|{name}|it|them), -ing (the|a|my|our|your), often, commonly, usually, typically, it -s, worn, found
  open_ended: ["^ what", "_ {dangling} $", "_ {relative}", "{generic} $"]
  descriptive: ["{generic} _", "_ (that|which) {dangling}", "^ what _", "(method|means|form|way|kind|type|sort) (of|to) _", "-ing _ $", "_ _ {generic} $", "{look} {generic} $", "_ (where|for -ing|used|made for|you|we|i) _", "_ (that|which) (-s|can|you|we|i|is used)"]
  unobservable: >-
    yesterday, earlier, (last|this) (night|week|morning|time), (i|we|you|he|she|{person}) [just] (bought|used|left|had|gave|got|was|were|made|dropped|like|likes|mentioned),
    (that|which) (went|was|were|has been|have been|has gone|got|had|fell|-ed|smell|smells|taste|tastes|look|looks|seem|seems), nobody, (likes|loves|hates|wants|prefers), favourite, favorite, expired, belongs to, (my|our) -s {name}
  lead: ["[{determiner}+] [({state} [,|and])+] [({portion}|back|top|side|edge) of !(furniture|equipment|art|fabric|paper|cutlery|jewelry|jewellery|plastic|cookware|technology) [{determiner}] [{state}+]]"]
  phrase_joint:
    - "[,] (holding|containing) !!{determiner}"
    - "[,] (before|after|when|while|until|without) !!({subject}|-ing|the|my)"
    - "[,] (but|except|unless|if|not !!{preposition})"
    - "[,] [up|down|away|back|over] ({preposition}|in front of|and) !!({determiner}|it|them|something|somewhere|where|what)"
    - "[,] [up|down|away|back|over] {destination} !!({name} $)"
    - "(up|down|away|on|off|back|over) $"
  carrying: take, bring, carry, keep, serve, discard  # These need no destination.
  portable_verb: "{placing}"
  switch_verb: turn, switch, power, activate
  door_verb: open, close, shut
  # The last word of "something to eat with", and of "something to eat from".
  dangling: -ed, worn, kept, found, made, put, held, seen, hung, sits, hangs, runs, goes, stands, lives, grows, comes, out, me
  # A description ends before one of these.
  beyond_description: ["^ ,"]
  broad: ""
  # The rest of a verb ("get rid of"), several things, or a room, and so no description of one thing.
  listing: ["^ !({determiner}|{generic}|{portion}) (!{relative} _)+ {determiner}", "!({look}|{state}|-y|-ed) _ ,", "^ (!{relative} _)+ and !({look}|{state}|-y) (_|{name}) [_] $", "^ [{determiner}] [_] {name} and", "^ [_] [_] room $", "^ [just|only] [{determiner}] {portion} $"]
  as_tool: with
  as_holder: in, into, on, from, off, out of, at

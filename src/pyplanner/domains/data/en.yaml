# The English that holds in every domain. A domain's own names, and the words in its domain.yaml,
# give the rest. A word that is in neither makes the request a question.

# Said, and known to change nothing.
courtesies: [please, kindly, thanks, thank you, hello, hi, hey, ok, okay, now, first, also, just,
  can you, could you, would you, will you, i want you to, i need you to, i would like you to,
  go ahead and, for me, itself, yourself, asap, as soon as possible, as soon as you can,
  right away, straight away, right now, at once, immediately, urgently]
# After these, "is" says what is wanted and not what is so.
wishes: [make sure, make sure that, ensure, ensure that, see to it that, i want, i need, we need,
  i would like, so that, should be, must be, needs to be, need to be, has to be, have to be, to be,
  should, must, be, make]
copulas: [is, are, has, have]
negations: [not, never, do not, don't, dont, must not, mustn't, should not, shouldn't, without,
  avoid, no]
keeping_away: [stay out of, keep out of, stay away from, keep away from, stay off, keep off]
sequence: [then, and then, after that, afterwards, next, finally]
conjunctions: [and, but, or, nor]

the: [the, that, this]
all: [all, every, each, both, all the, all of the, each of the, both of the]
any: [a, an, any, some, one of the]
pronouns: [it, them]
everything: [everything, every single thing]
numbers: [zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve]

destinations: [to, into, onto]
places: [at, in, on, inside, on top of]
other_links: [from, out of, with, through, via]
exceptions: [except, except for, apart from, other than]
particles: [up, down, over, back, round]

# Verbs for a predicate that says where something is. Such a predicate has one of `locatives`.
carrying: [take, bring, move, carry, put, place, deliver, transport, send, get, haul, transfer, set,
  leave, drop, drive, ship, stack, store, fetch, park]
# To forbid one of the others forbids carrying the thing there, even if it is never put down.
setting_down: [put, place, set, leave, drop, stack, store]
going: [go, move, drive, navigate, travel, head, come, walk, fly, return, proceed, get, pass, park]
entering: [enter, visit, reach]
locatives: [at, in, on, inside, located, location, loc, position, pos]
# "Do not touch box 2", "leave box 2 alone".
handling: [touch, use, move, handle, disturb, take, carry]
alone: [alone]
# "The lab is closed" forbids entering it, unless the domain has that word itself.
closed: [closed, shut, locked, flooded, unsafe, off limits, out of bounds, out of use]

# Each word of a row also stands for the others, in the names of actions and predicates.
synonyms:
  - [pick, pickup, grab, grasp, lift, take, collect]
  - [drop, release, putdown]
  - [charge, recharge]
  - [close, shut]
  - [turn, switch]

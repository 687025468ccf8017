# English, but for the names of things. Each entry gives a meaning and the words that have it.
version: 1

# A verb's -s, -ing and -ed forms are derived. A two-word verb may be split: "turn the TV on".
verbs:
  put: >-
    put, place, set, lay, position, insert, load, stick, pop, deposit, stack, rest, prop, slide, add,
    arrange, attach, plop, plonk, tuck, slip, submerge, immerse, dip, situate, shove,
    set up, lean, plate up, display, present, balance
  hang: hang, hang up
  put_down: put down, set down, lay down, place down
  move: >-
    move, transfer, relocate, shift, transport, reposition, deliver, send, rearrange, haul, ferry
  carry: carry, bring, fetch, serve, give, hand, pass, offer, hand over, bring over, provide
  take: >-
    take, pick, pick up, grab, get, hold, hold up, lift, lift up, collect, gather, gather up, retrieve,
    obtain, acquire, grasp, raise, snatch, seize, pickup, hold on to, hold onto, get hold of, select
  remove: remove, take back out, take out, get out, pull out, take off, extract, unload
  stow: >-
    put away, store, stow, stash, pack, pack away, file, hide, organize, organise, secure, store away,
    tidy away, clear away, place away, shelve, lock away, lock up
  tidy: tidy, tidy up, clear, clear off, declutter, clear out, straighten up
  return: return, replace, put back, place back, bring back, take back, set back
  discard: >-
    throw away, throw out, discard, dispose, dispose of, get rid of, toss out, toss away, bin, trash,
    recycle, chuck out, chuck away
  throw: throw, toss, hurl, fling, chuck, lob
  drop: drop, let go of, release, let fall
  break: break, smash, shatter, destroy, crush, wreck
  dirty: dirty, soil, stain, muddy, smear, mess up
  go: >-
    go, walk, come, head, navigate, approach, proceed, travel, run over, drive, step, visit, reach,
    face, enter, move over, head over, come over, go back, walk back, come back
  find: find, search, scan, explore, locate, look for, search for, seek, spot, show, hunt for, track down
  examine: >-
    examine, inspect, study, look over, read, investigate, illuminate, take a closer look at
  look: look at, look, view, see, observe, check, check out, take a look at, have a look at, admire
  monitor: monitor, keep an eye on, supervise
  open: open, open up, pull open, unlock
  close: close, shut, close up, slam, lock
  switch: turn, switch, flip, flick, toggle, power, press, push
  switch_on: >-
    turn on, switch on, flip on, flick on, toggle on, power on, power up, put on, start, start up,
    activate, light, light up, ignite, fire up, boot, boot up, run, enable, turnon, toggleon
  switch_off: >-
    turn off, switch off, flip off, flick off, toggle off, power off, power down, shut off, shut down,
    turn out, put out, blow out, stop, deactivate, extinguish, kill, disable, snuff, snuff out,
    turnoff, toggleoff, cut off
  slice: slice, cut, chop, dice, cut up, chop up, slice up, carve, halve, quarter, mince, shred
  crack: crack, crack open
  wash: >-
    wash, clean, rinse, scrub, wipe, wet, soak, cleanse, wash up, polish, dampen, sanitize, sanitise,
    wipe down, launder, dust, moisten
  clean_up: clean up
  heat: heat, warm, reheat, heat up, warm up, thaw, defrost
  microwave: microwave, nuke, zap
  cook: cook, bake, roast, grill, broil
  fry: fry, saute, sear, scramble
  boil: boil
  toast: toast
  cool: cool, chill, refrigerate, freeze, cool down, cool off, precool
  fill: fill, fill up, refill, top up, fillliquid, fill liquid
  empty: empty, drain, empty out, dump out
  pour: pour, spill, tip, splash, pour out, pour away, dump, sprinkle, decant, tip out
  water: water
  sit: sit, sit down, take a seat, have a seat, be seated, perch
  lie: lie, lie down, recline, stretch out
  stand: stand, stand up, get up, rise
  crouch: crouch, crouch down, squat, kneel, duck, kneel down, squat down
  wait: wait, pause
  leave: leave, keep, let
  make: make, prepare, fix, render
  want: >-
    i want, i need, i would like, i would love, we want, we need, we would like, can i have, can i get,
    could i have, could i get, may i have, i could use, i could do with, i fancy, i would appreciate, have, i will have
  use: use, utilize, utilise, operate
  touch: touch, disturb, handle, bother with
  repeat: repeat
  swap: swap, swap the places of, swap the positions of, switch the places of, exchange, interchange, swap over, swap round, swap around, trade
  stay: stay, remain, steer

irregular:
  put: putting
  set: setting
  get: getting, got
  cut: cutting
  sit: sitting
  lie: lying
  lay: laid
  take: took, taken
  bring: brought
  throw: threw, thrown
  hold: held
  find: found
  break: broke, broken
  make: made
  hang: hung
  go: goes

states:
  clean: clean, cleaned, spotless, cleaned off
  washed: washed, rinsed, wet, rinsed off, rinsed out, washed off, scrubbed, damp, soaked
  dirty: dirty, soiled, filthy, stained, unwashed, grubby, greasy, dusty, dirtied
  heated: hot, heated, warm, warmed, microwaved, reheated, heated up, warmed up, boiled, boiling, steaming, piping hot
  cooked: cooked, baked, roasted, fried, grilled, scrambled, poached
  toasted: toasted, browned
  cooled: cold, chilled, cool, cooled, refrigerated, frozen, chill, ice cold, cooled down, cooled off, icy, iced
  sliced: sliced, cut, chopped, diced, cut up, quartered, halved, cracked, sliced up, shredded
  whole: whole, unsliced, uncut
  open: open, opened, ajar
  closed: closed, shut
  running: running, lit, lighted, turned on, switched on, toggled, burning, illuminated, powered on, playing, dripping
  stopped: unlit, turned off, switched off, powered off
  full: full, filled, filled up
  empty: empty, emptied
  broken: broken, smashed, shattered
  alone: alone, untouched

# The vessel for each, where none is named, is in the household file.
liquids:
  water: water, tap water
  coffee: coffee, espresso
  wine: wine

# Words that tell equal things apart. Unless they are `picks`, they are reported as unchecked.
descriptions: >-
  black, white, red, green, blue, yellow, brown, grey, gray, pink, purple, orange, tan, beige, gold,
  golden, silver, bronze, brass, copper, dark, light colored, colored, coloured, clear, teal, maroon,
  cream, striped, checkered, plaid, floral, shiny, marble, wire, wicker, plush, padded, longer, longest,
  shorter, shortest, taller, tallest, higher, heavier, heaviest, lighter, lightest, farther, further,
  upholstered, small, smaller, smallest, little, mini, tiny, large, larger, largest, big, bigger,
  biggest, tall, short, long, wide, narrow, deep, low, high, heavy, thin, thick, round, circular,
  circle, square, rectangular, oval, flat, sharp, hard, soft, nice, decorative, electric, digital, pullout,
  pull out, upper, lower, lowest, highest, topmost, leftmost, rightmost, bottommost, far, farthest,
  furthest, first, second, third, fourth, fifth, last, main, overhead, proper, correct, usual, original,
  storage, rolled up, folded, opposite, bright, dim, single

# What a thing may or may not be, though no robot can see it. These are never assumed.
qualities: >-
  new, old, fresh, spare, used, unused, bad, good, stale, moldy, mouldy, rotten, spoiled, expired, ripe, raw,
  dry, favorite, favourite, fragile, half

# The measure by which a word picks among several things. Relations pick by their landmark.
picks:
  top: top, topmost, highest, high
  upper: upper, higher, overhead
  bottom: bottom, bottommost, lowest
  lower: lower
  middle: middle, center, centre
  left: left, leftmost, left of, to the left of, on the left of, to left of, just left of
  right: right, rightmost, right of, to the right of, on the right of, to right of, just right of
  nearest: closest to, nearest to
  farthest: far, farther, further, farthest, furthest, far from, farthest from, furthest from
  biggest: big, bigger, biggest, large, larger, largest
  smallest: small, smaller, smallest, little, tiny, mini
  longest: long, longer, longest
  shortest: short, shorter, shortest
  tallest: tall, taller, tallest
  heaviest: heavy, heavier, heaviest
  lightest: lighter, lightest
  second: second, 2nd
  third: third, 3rd
  fourth: fourth, 4th
nearest: nearest, closest, nearby, near by

# AI2-THOR's name for each.
materials:
  Ceramic: ceramic, china, porcelain
  Fabric: fabric
  Glass: glass
  Leather: leather
  Metal: metal, metallic, steel, stainless
  Paper: cardboard
  Plastic: plastic
  Rubber: rubber
  Wood: wood, wooden

numbers:
  1: one, a single, just one, only one
  2: two, a couple of, a couple, couple of, a pair of, pair of, both, both of
  3: three, a few, several
  4: four
  5: five
  6: six
  7: seven
  8: eight
  9: nine
  10: ten
  11: eleven
  12: twelve, a dozen

determiners:
  indefinite: a, an, either, some, any, some of
  definite: the, this, that, these, those, my, your, our, his, her, their, its, the same, same
  every: all, all of, every, each, each of, every single, every one of
  other: another, other, a different, different, the other, a second, one more, the remaining, the rest of
  none: no, neither, none of
  only: only, just, exactly, precisely
  at_least: at least, no fewer than, no less than
  more_than: more than
  fewer_than: fewer than, less than
  at_most: at most, no more than, not more than

pronouns:
  it: it, itself, this, that
  them: them, these, those, they, all of these, all of those, both of them, them both, them all, all of them, both, each one
  one: one, ones
  there: there
  everything: everything, it all, every thing, all
  something: something, anything, item, items, object, objects, thing, things, stuff, clutter
  person: me, us, you, myself, yourself, here, him

# "A slice of apple" is cut; "a bar of soap" is only counted; "the back of the toilet" is the toilet.
portions: slice, piece, leaf, wedge, chunk, section, bit, segment, portion, sliver, heel
measures: set, head, loaf, bar, roll, pair, bunch, stack, pile, cake, copy, lot
parts: >-
  top, back, front, side, edge, end, middle, center, centre, corner, bottom, rear, inside, surface,
  seat, arm, foot, base, rim, lid, tank, door, screen, keyboard, spout, handle, cover, area, space,
  left, right, part, half, level, tier, layer, row, cushion, unit, interior, contents, stream

# Where a thing may be said to be, though it is no object.
regions: >-
  room, house, home, apartment, wall, ceiling, place, spot, location, position, each other, one another,
  way, height, sill, window sill, doorway, direction

# Kinds of room, by the names that floor plans give them.
rooms:
  kitchen: kitchen, kitchenette
  living_room: living room, livingroom, lounge, sitting room, family room, front room
  bedroom: bedroom, bed room
  bathroom: bathroom, bath room, restroom, washroom
  dining_room: dining room
  office: office
  den: den
  hallway: hallway, hall, corridor
  laundry_room: laundry room, utility room
  garage: garage
  garden: garden, yard, balcony, patio
  basement: basement, cellar
  attic: attic, loft
  nursery: nursery

# What switches a device, where people name that for the device.
controls: switch, knob, dial, button, power button, lever

# No time is observed. The `moments` are so short that the steps themselves take about as long.
moments: second, sec, moment, while, bit
times: >-
  minute, min, hour, time, period, duration, day, week, morning, noon, midday, afternoon, evening, night,
  midnight, today, tonight, tomorrow, oclock, pm, bedtime, sunset, sunrise, dawn, dusk, weekend,
  monday, tuesday, wednesday, thursday, friday, saturday, sunday, breakfast time, lunchtime, dinnertime

relations:
  in: in, inside, inside of, within, in side, in side of
  into: into, in to, in into
  "on": on, on top of, upon, atop, on the top of, on top
  onto: onto, on to
  to: to, going to, going back to, going in, towards, toward, over to, up to
  at: at
  over: over, all over
  from: from, out of, off, off of, out from, from inside, from within, from under, from on top of, from off
  above: above
  under: under, underneath, beneath, below
  near: >-
    near, next to, beside, besides, close to, near to, closest to, nearest to, nearest, closest,
    adjacent to, alongside, against, nearer to, closer to, farthest to the left of,
    farthest to the right of, in front of, infront of, behind, in back of, left of, right of,
    to the left of, to the right of, on the left of, on the right of, to left of, to right of,
    just left of, just right of, around, along, next, to the side of
  by: by
  away: >-
    across from, across, opposite, opposite of, opposite to, facing, far from, away from,
    farthest from, furthest from, through, past, clear of
  between: between, in between, inbetween, among
  with: with, w
  containing: >-
    containing, holding, that is got, that has got, that contains, which contains, that has, which has, that holds, filled with,
    full of, including, having, loaded with, topped with
  along_with: along with, together with
  using: using, by means of, with the help of, via
  of: of, made of, made from, made out of
  for: for
  as: as
  except: >-
    except, except for, but not, apart from, other than, excluding, besides for, save for, but, minus,
    instead of, rather than, and not, not
  without: without

particles: on, off, up, down, away, back, out, over, inside, in, together, aside, under, underneath,
  above, below, nearby, around, adjacent

links:
  and: [and, plus, as well as, also, "&", ","]
  later: later, later on
  then: then, next, after that, afterwards, afterward, finally, followed by, lastly, after which, first, firstly, and then, now
  stop: "., ;, !, ?"
  but: but, however, instead, just, only, yet
  or: or, nor
  before: before, prior to
  after: after, having, but first, before that, but before that
  while: while, whilst, as, as you, at the same time as
  if: if, in case, provided, provided that, as long as, only if, assuming, whether, should there be
  unless: unless, except if, except when
  when: when, once, whenever, as soon as
  until: until, till
  else: otherwise, else, if not, or else
  without: without
  purpose: to, in order to, so as to
  means: by
  because: because, since, so, so that, cause
  ensure: make sure, make sure that, ensure, ensure that, ensuring, ensuring that, making sure, be sure, see to it that, make certain,
    check that, see that, verify that, it would be great if, it would be nice if, i would like it if

grammar:
  # What may come before a command without changing it.
  openers: >-
    can you, could you, would you, will you, would you mind, do you mind, can u, could u, you can, you should,
    you must, you need to, you have to, you will, you, you have, you are done, you finish, i want you to, i need you to, i would like you to,
    i would love you to, i want to, i need to, i would like to, we need to, we want to, we should, let us,
    help me, help me to, help, attempt to, try to, try and, try, go and, go ahead and, be sure to, make sure to,
    make sure you, remember to, do not forget to, never forget to, the goal is to, your task is to,
    the task is to, your job is to, robot should, the robot should, the robot will, robot, hey, hi, hello,
    ok, okay, yo, dear, excuse me, sorry, good morning, good evening, to, it is time to, time to, how about,
    why do not you, i was wondering if you could, i wonder if you could, it would be great if you could,
    it would be nice if you could, i would appreciate it if you could, i would be grateful if you could,
    do me a favor and, do me a favour and, be so kind as to, would you be so kind as to, be a dear and,
    would you be able to, are you able to, is it possible to, do you think you could, if you could, how to,
    i was hoping you could, i was hoping you would, i hope you can, any chance you could,
    any chance you can, is there any chance you could, would it be possible to, can i get you to,
    can i ask you to, could i ask you to, may i ask you to, i am asking you to, feel free to, you could,
    you might want to, you ought to, the robot should be able to, you had better, you need, go on and, be careful to, well, alright, oh,
    actually, be, proceed to, start by, begin by, i wanna, can we, could we, shall we, mind
  # Openers with which the speaker may mean to do it, and to ask only for what follows.
  intentions: i want to, i need to, i would like to, we need to, we want to, i wanna
  # What may stand anywhere without changing it.
  asides: >-
    please, pls, plz, kindly, thanks, thank you, cheers, for me, for us, if you can, if you could please,
    if you would, if possible, if you do not mind, if you please, when you can, when you get a chance,
    when you have a moment, when you are done, when done, when finished, once done, once you are done,
    gently, carefully, safely, quickly, slowly, neatly, nicely, properly, thoroughly, securely, directly,
    firmly, quietly, briefly, freshly, newly, really, very, too, quite, fully, completely,
    right now, right away, immediately, asap, at once, as well, again, already, still, currently, simply,
    possibly, maybe, one by one, one at a time, for later,
    for later use, for storage, for now, in here, at the same time, while doing so, somewhere, all the way,
    forcefully, with force, rapidly, precariously, at high velocity, with care, real quick,
    for use, for cleaning, to dry, for a bit, as needed, if needed, if necessary
  # What may stand anywhere, and asks for more than the robot can control.
  manners: >-
    slightly, halfway, half way, partly, partially, a little bit, vertically, horizontally, side by side,
    upright, upside down, face down, face up, next to each other, beside each other, near each other,
    on top of each other, next to one another, standing up, standing upright, back together
  # What says that a state is to hold throughout the task.
  lasting: >-
    keep, stay, stays, remain, remains, must stay, should stay, has to stay, have to stay, needs to stay,
    need to stay, is to stay, must remain, should remain, has to remain, have to remain, needs to remain,
    is to remain, must be kept, should be kept, has to be kept, needs to be kept, must be left, should be left
  # What says of a thing that it must not be used, that it cannot be opened, or that it is someone's.
  faults: >-
    broken, broke, broken down, faulty, defective, damaged, dead, busted, unplugged, unsafe, unusable,
    out of order, out of service, out of action, on the blink, on the fritz, not working, does not work,
    do not work, stopped working, has stopped working, malfunctioning, leaking, leaks, leaky, clogged,
    blocked, blunt, chipped
  jams: stuck, jammed, locked, stuck shut, jammed shut
  ownership: >-
    for, reserved, reserved for, meant for, saved for, belongs to, belong to, mine, ours, hers, theirs,
    not yours, not ours, not mine, off limits, spoken for, in use, being used, occupied, engaged, taken, busy
  # What says, after a person, that the thing or room which follows is theirs for now.
  occupying: >-
    is using, are using, am using, is still using, is sleeping in, is asleep in, is working in,
    is having a shower in, is taking a shower in, is having a bath in, is taking a bath in, is showering in,
    is sleeping on, is sitting on, is drinking from, is cooking with, owns
  whereabouts: i am, i will be, we are
  negations: >-
    do not, never, avoid, no need to, refrain from, not, you must not, you should not, must not, should not,
    you can not, can not, i do not want you to, i do not want to, i do not need you to, try not to,
    be careful not to, make sure not to, be sure not to, remember not to, you do not need to,
    you do not have to, there is no need to, under no circumstances, forget about, skip, no, do not ever,
    i do not want, i do not need, do not bother, let us not, could you not, can you not, would you not,
    never ever, you must never, you should never, you may not, you are not to, on no account,
    you are not allowed to, you are not supposed to, you are forbidden to, it is forbidden to, i forbid you to
  # Any of these, in a sentence that the grammar could not read, keeps it from the model.
  cautions: >-
    not, no, never, nor, neither, none, nothing, without, except, unless, if, when, whenever, until, till,
    once, avoid, refrain, instead, rather, but, otherwise, whether, provided, in case, as long as, forbid,
    forbidden, prohibited, forget, skip, cancel, stop, hardly, pretend, imagine, suppose, tomorrow, tonight,
    later, yesterday, apart from, other than, excluding, away from, alone, off limits, prevent, refuse, or,
    only, assuming, depending, should the, non, remind, already, did, was, were, had, why, nope, nah, ignore, quit, cease
  questions: >-
    what, where, which, who, whose, why, how, is, are, was, were, does, did, has, do you, do we, do i,
    have you, am, should i, tell me, will the, can the
  copulas: is, are, was, were, looks, look, seems, seem, has been, have been, has gone, have gone, remain, remains, stay, stays, feels, is left, was left
  wishes: >-
    should be, must be, needs to be, need to be, has to be, have to be, ought to be, goes, go,
    belongs, belong, should go, must go, needs to go, need to go, needs, need, can be, is to be, could use,
    must stay, should stay, has to stay, have to stay, needs to stay, need to stay, is to stay, must remain,
    should remain, has to remain, have to remain, needs to remain, is to remain, must be kept, should be kept,
    has to be kept, needs to be kept, must be left, should be left,
    need to end up, needs to end up, ends up, end up, should end up, must end up, would be better
  existentials: there is, there are, there should be, there must be, there needs to be, you see, you find, you can find, you can see, we have
  relatives: that, which, where
  participles: sitting, located, lying, placed, standing, resting, found, hanging, kept, stored, laying, left lying, sits, lies
  in_hand: in hand, at hand, in your hand, in your hands, in one hand, in the hand, in my hand
  routes: left, right, around, forward, forwards, ahead, straight, straight ahead, backward, backwards

repeats:
  1: once more, one more time, once again
  2: twice

# Spellings that mean other words. Apostrophes are ignored, so "dont" covers "don't".
rewrites:
  do not: dont
  does not: doesnt
  did not: didnt
  is not: isnt
  are not: arent
  can not: cant, cannot
  will not: wont
  should not: shouldnt
  must not: mustnt
  would not: wouldnt
  could not: couldnt
  need not: neednt
  has not: hasnt
  have not: havent
  i am: im
  i would: id
  it would: itd
  should be not: should not be, must not be, ought not to be
  i will: ill
  i have: ive
  it is: its
  that is: thats
  there is: theres
  what is: whats
  where is: wheres
  you are: youre
  you have: youve
  they are: theyre
  let us: lets
  them: em, both objects, both items, both things
  and: [nd, n, +]
  the: teh, th
  do not use the: avoid the
  do not touch: hands off, keep your hands off
  cd: c . d ., c . d
  tv: t . v ., t . v
  without: w o
  come back: comeback
  on top of the dresser: on top of drawers, on top of the drawers
  next to the sink: on the edge of the sink, on the rim of the sink
  and placed on: and left on
  and placed in: and left in
  slices of toast: toasts
  put it: have it waiting
  put them: have them waiting
  the door: its door
  the lid: its lid
  away: >-
    where it goes, where they go, where it belongs, where they belong, in its place, in their place, in their places,
    in its proper place, back where it belongs, back where they belong
  back: back where it came from, where it came from, back where it was, where it was, back where you found it, where you found it, back in its place

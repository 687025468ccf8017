# What the tolerant reader adds to its English for a user's domain, in the notation of
# language/patterns.py. `place` and `plural` are the domain's names, and `closed` is from en.yaml.
version: 1

sets:
  verb: "{placing}, {fetching}, run"
  core_deed: "{verb}"
  going: drive, navigate, travel, fly, proceed
  object: "{name}"  # "Box 1" needs no article.
  noun_phrase:
    - "{named_thing} [(from|in|on|at) {the_place}] except {named_thing} [([,] [and] {named_thing})+]"
    - "{named_thing} (from {the_place}|(in|on|at) {the_place} !!(to|into|onto))"
  bearing: ["{closed} * (until|till)", "{name} (and|or) {thing}"]
  the_place: "[the] {place}"
  clause_start: "(^|{mark}|and|then|so|but|because|as|since) [{opener}+]"
  clause_end: "$, {mark}, {conjunction}"
  setting_down: (put|set|drop|leave|place) (it|them|{thing})

rules:
  false_starts:
    # "To the dock no packing" may correct the place, or forbid the other.
    "<{place}> no <{place}>": $1 or $2
    "<{place} ,> no <{place}>": $1 avoid $2
    "<{name}> [,] (that|which) (is|are) [still|now|currently] [{posture}] (at|in|on) <{the_place}>": $1 from $2
    "<from {the_place}> , !!({wish}|{destination})": $1
  sentences:
    "(park|station|position|get|take|bring|move) yourself": go
    "(pop|nip|run) !!([{direction}] to {the_place})": go
    (everything|whatever is): every @single_thing
    "<^|{mark}|!(all|of|both) _> the <{plural}>": $1 all the $2
    "<({quantifier}|both) _ *> [,] but [not] <{thing}> !(is|are|was|has|first)": $1 except $2
    "<{name}> (is|has) [been] [still] {posture} <(in|on|at) {the_place}> [again]": $1 is $2
    # Steps that end by setting a thing down.
    "<{clause_start}> {going} [{direction}] (to|into) <{the_place}> [{mark}] [and] [then] !!({setting_down} (down|off|there)|drop) <{setting_down}> [down|off] [there] !!{clause_end}": $1 $3 to $2
    "<{placing} (it|them|{thing}) {destination} {the_place}> [{mark}] [and] [then] (put|set|drop|leave) (it|them) [down|off] [there] !!{clause_end}": $1
    "<{setting_down}> [down] [right] here": $1 down
    # A place to keep out of.
    "<{place}> <(!{name} _|{mark})+> (stay|keep) (out|away) [(of|from) (there|it)] !(of|from)": $1 $2 , do not enter the $1
    "<{clause_start}> <{the_place}> ({fault}|(is|are|has been) [still|now] {closed}) [(!({conjunction}|{verb}) _)+] !!{clause_end} !([{mark}] [and] then)": $1 , do not enter $2
  wishes:
    "^ <i want * {name}> at <{the_place}> $": $1 to $2
    "^ could <{name} *> <be {participle}>": $1 should $2
  questions:
    "^ <({be}|has|have|{wh}) _ *> (yet|already) $": $1
    "^ (has|have) <_ *> been picked up": did you pick up $1
    "^ (has|have) <_ *> [already] been <-ed *>": is $1 $2
    "^ {be} everything": is every @single_thing
    "<{name}> (left|still) !!{destination}": $1

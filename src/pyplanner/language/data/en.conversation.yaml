# English for conversation, as far as it is the same in any domain.
version: 1

sets:
  # Replies. These three use no other set, since they are also read without a domain.
  agreement: >-
    yes, y, yeah, yea, yeh, yep, yup, aye, ok, okay, k, sure, sure thing, alright, all right, right, fine, correct, exactly,
    absolutely, definitely, certainly, of course, indeed, affirmative, confirm, confirmed, agreed, perfect, great, please, 1,
    why not, go ahead, go on, go for it, carry on, proceed, do (it|that|so), please do, (lets|let us) do (it|that), by all means,
    (sounds|looks) (good|great|fine|right), good idea, if you (would|could), i (do|would), you (can|may),
    (thats|that is|thatd be|that would be|thatll be) (it|right|correct|fine|ok|okay|good|great|nice|lovely|perfect|helpful|what i (want|meant)),
    that (works|will do|would help), 是 [的], 对, 好 [的], 可 以, 行
  refusal: >-
    no, n, nope, nah, no way, negative, not (now|really|yet|that|quite), (dont|do not) [bother|do (it|that)|worry [about it]], no need,
    never mind, nevermind, forget [about] (it|that), cancel [it|that], stop, leave it, skip it, nothing, neither, none [of (them|those)], wrong,
    [id|i would] rather not, maybe later, (im|i am) (fine|good|ok|okay), (thats|that is) (wrong|not (it|right|what i (want|meant))), 不 [用|要|是], 算 了
  civility: "{mark}, thanks, thank you, thx, cheers, then, now, oh, um, uh, hmm, well, actually, just, robot, mate"

  be: is, are
  wh: what, where, which, how, why, who
  interrogative:
    - "!({request} [{opener}+] {verb}|(what|how) about|what (a|an|if)|what (i|we) _) {wh}"
    - "!({request} [{opener}+] {verb}) (is|are|was|were|did|does|has|(do|have) (you|we|i)|can (you see|i (ask|say|tell)))"
    - "{ask_abilities} $"
  question_end:
    - "(.|?|;)+"
    - ", !({determiner}|or|{excepting}|(right|correct|yes|no|do you know|any idea|{be} [not] (it|they)) ({mark}|$))"
    - and !!({wh}|{be})
  asked_wrapper: >-
    (tell|remind|show|give) (me|us), let (me|us) know, say, explain, describe, report, list, check, see, look, verify, confirm, find out, have a look,
    do you (know|remember|recall|happen to know), would you (know|happen to know), i (wonder|was wondering|am wondering|forgot|forget|am curious|am not sure),
    i (want|need|would like) to know, i (do|can) not (know|remember), any (idea|clue), (quick question|question|one more thing)
  ask_deeds:
    - what (did|have) you [just] (do|done|been doing|change|changed|move|moved) [just|last|then|there|before|earlier|exactly]
    - what (was that|were you doing|[just] happened|(was|is) (the|your|my) last (task|command|request|thing (you did|i (said|asked)) *)|did i [just] (ask|tell) [you] [for|to do])
    - ((what|which) steps did you (take|run|do)|how did you do (it|that))
    - (did (it|that|you) (work|succeed|finish|manage|do (it|that))|how did (it|that) go|(are you|is (it|that)) (done|finished)|have you (finished|done (it|that))|was (it|that) successful)
  ask_all_deeds:
    - what [tasks] (did|have) you (do|done|been doing|been up to|completed|finished) (so far|today|until|altogether|in all|since *)
    - what (is|are) (everything you (did|have done) *|your (history|tasks))
  ask_why:
    - (why|how come|how so) [not|is that|was that]
    - (why|how come) * (fail|failed|failing|work|worked|stop|stopped|refuse|refused|give up|gave up|wrong|succeed|finish|possible|impossible|manage|unable) *
    - why (could|can|would|will|did|have|was|were) (not you|you not) *
    - how come you (could|can|would|will|did) not *
    - what (went wrong|failed|(was|is) the (problem|matter|error|issue|reason|trouble|cause)|stopped you|is wrong|got in the way) *
  ask_abilities:
    - what [else|(things|tasks|jobs|stuff)|(kind|kinds|sort|sorts) of _] (can|could|do) you (do|help [me] with|handle|know how to do|understand) [here|around here]
    - what [else|_] are you (able to (do|help [me] with)|capable of|good (for|at)|for)
    - what (are your (skills|abilities|capabilities|functions)|is your (job|purpose|role)|[_] can i (ask|say|tell|give) [you] [to do]|commands *)
    - (help|how can you help [me]|who are you|what are you)
  again:
    - "[(do|try|repeat|run|redo)] [it|that|this|the same [thing]|(the|that|your|my) (last|previous) (task|one|thing|command)] (again|once more|one more time|another time|once again)"
    - (repeat|redo|retry) [it|that|(the|that|your|my) (last|previous) (task|one|thing|command)|what you [just] did]
    - (same again|have another (go|try)|give it another (go|try|shot))
  same_for:
    - "[do] ([exactly] the same [thing]|same [thing|deal] [again|goes]|likewise|ditto|(it|that|this) [again]|again|repeat [that|it]) [but] (with|for|to|on)"
    - (what|how) about
  likewise: and, now, next, then, also, too, as well, same, likewise
  meant: "[that is|it is] [not {thing} ,] (i (meant|mean|said|wanted)|make (that|it)|try), not [{preposition}] ({thing}|(that|this) one) [,] [but]"
  correcting: ["^ !(oh no) [{opener}+] [,] (no|nope|sorry ,|actually ,) !([{mark}+] * ({likewise}|my|our))", "instead [{mark}] $"]
  addition:
    - ^ [({opener}|{mark})+] (and|then|now) ({determiner}|{name})
    - ^ [({opener}|{mark})+] ({same_for}|[do] [the] same)
    - (too|as well) [{mark}] $
  # A line that is not carried out, and yet plainly about one thing.
  introduces:
    - "[{opener}+] ({verb} [{particle}]|there {be}|(i|we) (have|see|found)) [{determiner}] <{name}> [{mark}] $"
    - "[{opener}+] {determiner} <{name}> {finite}"
  thanks: ["[({pleasantry}|{mark}|great|good|perfect|nice|lovely)+] (thanks|thank you|cheers|ta|well done|(good|great|nice) (job|work)) [({thanking}|{pleasantry}|{mark})+]"]
  excepting: except [for], apart from, aside from, other than, besides, excluding, not counting, but not, but !!{thing}
  last_tasks: (the|your|my|those|these) [last|previous] <#|two|three|four|five> [tasks|things|steps|actions|commands|moves]
  undo_verb: undo, revert, reverse, roll back
  undo:
    - "{undo_verb} [it|that|this|that one|what you [just] (did|have done)|[(the|your|my|that)] [last|previous] (task|thing|step|action|command|one|move|change)] [you did] [again]"
    - (take|roll|change) (that|this) back, (roll it back|put (it|them|that) back together|ctrl z)
    - (put|set|change) (it|that|things) back [to] (the way|as|how) (it|they) (was|were) [before]
    - go back to (the way|how) (it|things) (was|were) [before]
  undo_all:
    - "{undo_verb} (everything|it all|all [of] [that|it|this|(the|your) (tasks|changes)]) [you (did|have done)]"
    - put (everything|it all) back [[to] (the way|as|how|where) (it|they) (was|were) [before]]
  go_back: (go|come|head|get) back [to where you (were|started|came from) [before]], return to where you (were|started) [before]
  go_look: ["[go [and]] ((have|take) a look|look|check|see|find out) [for (it|them|one)|around|then]"]
  group: >-
    them both, both of them, both, them all, all of (them|those|these|it|that), all (that|those|these), it all, the lot, them, those, these,
    (all|those|these) (#|two|three|four|five) [of them], the (two|three|four|five) of them
  stands_alone: ["{after_object} !({modifier}+ {name}|the {name})"]
  position: top, bottom, upper, lower, left, right, middle, front, back, nearest, closest, farthest, furthest
  found_at: from, out of, off, in, on, by, near, next to
  one_of_a_kind: ["the ({modifier}|{name}|{position})+ (one|ones) !{name}", "the (one|ones) !!(in|on|from|by|near|next to|with)"]
  alongside: next to, beside, near, by, alongside
  ends: ["($|{mark}|and|then)"]
  was_there: (was|were|used to be|had been|came from) [before|earlier|just now|originally|at first|to (begin|start) with]
  no_description: ["where _ * {was_there} $", "where (it|they) $"]
  anaphor: "{group}, it, that one, this one, that, one of them, one, the (first|second|last) one"
  the_other: the other (one|ones|{name}|{after_object}), the others, another [one] {after_object}, the next one

rules:
  gist:
    "^ ({mark}|{opener}|actually|sorry|oops|whoops|no (,|wait|no|sorry)|nope ,|wait|hang on|hmm|never mind ,|nevermind|on second (thought|thoughts)|i changed my mind|thanks|thank you|good|great|cool|nice|perfect|but|by the way|btw)+": ""
    "({mark}|please|thanks|thank you|robot|mate)+ $": ""
    "^ ((could|can|would|will) you|i (want|need|would like) you to|let us) [please|just] <{asked_wrapper}|count|{undo_verb}|repeat|redo|do|try|go>": $1
    "<_> (right now|now|at the moment|at present|currently|please|for me|too|as well|then|exactly|anyway|by any chance|instead)+ $": $1
  # What is typed in a hurry.
  shorthand:
    r: are
    ur: your
    (wat|wht|waht|wut|whta): what
    (wats|whts|wahts): what is
    (wher|whre|wehre|whree|whereabouts): where
    (whers|wehres): where is
    (wich|whcih): which
    (hw|hwo) many: how many
    how (mny|mnay|meny|manny): how many
    (teh|hte|da): the
    (thre|ther|tehre): there
    ^ (si|iz): is
    (rn|atm): now
    ^ <{excepting} _ *> , <{interrogative} *> [?] $: $2 $1
  # A question in its plain word order, without what introduces it.
  questions:
    "^ <_ *> <{be}> [not] <_ *> , (right|correct|yes|no|{be} [not] (it|they))": $2 $1 $3
    "^ ([go [and]] {asked_wrapper} [,|and|to])+ if !(you (can|could|would|will|might))": whether
    "^ ([go [and]] {asked_wrapper} [,|and|to])+ !!({wh}|whether|{be}|did|do you)": ""
    "^ <{wh} _ *> , (do you know|any idea) $": $1
    "^ whether there <{be}>": $1 there
    "^ whether <you|we|i> <are|have>": $2 $1
    "^ whether you !(can|could|would|will|might)": did you
    "^ whether <_ *> <{be}>": $2 $1
    "^ <{wh} [(!({be}|was|were) _)+]> you <are|can|could|have|did> <$|-ing *|do|done *|see|got *|not *>": $1 $2 you $3
    "^ where (i|we|you) [have] (left|put|keep|kept|can find) <_ *>": where is $1
    "^ <{wh}> you <put|left|see|just did>": $1 did you $2
    "^ what did you just did": what did you do
    "^ why <it|that|you> <_ *>": why did $1 $2
    "^ <where|what> <{determiner} _ *> <{be}|was|were> <$|{preposition} *|made *|kept|before>": $1 $3 $2 $4
    "^ <{be}> not": $1
    "^ <{be}> <{thing} [([,] [and] {thing})+]> (both|all)": $1 all $2
    "^ <{be}> both [[of] the] !!([{modifier}+] {name})": $1 all the
    "^ <what|which> (kind|kinds|sort|sorts|type|types) of": $1
    "^ <how many|which|{be} any> of": $1
    "anything !!((to|for) _)": something
    "^ who (left|has left) <_ *> <open|on|running> $": is $1 $2
    "^ was it you (who|that)": did you
    "^ have you [ever] been (to|in)": did you go to
    "^ <which _ *> (have|has) <[not]> been": $1 are $2
    "^ how many <_ *> (does|do) <{determiner} _ *> (have|hold|contain) $": how many $1 are in $2
    "^ what {be} <{determiner} _ *> [sitting|standing|lying|resting|kept|stored] (in|on|inside) $": where is $1
    "^ what is (inside|in) $": what is in it
    "<_> in (the|this) (house|scene|flat|apartment|building|warehouse) $": $1
    "<{be}|{be} there> (still|already|currently|really|actually)": $1
    "^ <what|which|how many> <*> (do (we|i|you) have|have (we|i|you) got|(we|i) (have|have got)|(do|can) you see|there {be}) <{preposition} _ *>": $1 $2 is $3
    "^ <how many _ *> (do (we|i|you) (have|own)|have (we|i|you) got|(we|i) have|(do|can) you (see|count|find)|have you (seen|found)|there {be})": $1 are there
    "^ (count [up] [all] [the]|[what is] [the] number of|(tell|give) me the number of)": how many
    "^ (list|name|describe|(tell|show) me) (everything [that is]|[all] the (things|items|objects)) <{preposition} _ *>": what is $1
    "^ [what (is|are)|list|describe|(tell|show) me] the contents of": what is in
    "^ what does <_ *> (contain|hold|have (in|on|inside) [it]) $": what is in $1
    "^ (do (we|i|you) [still] (have|own)|have (we|i|you) got|[you|we] got|(do|can|did) you (see|spot)|do you know of) !!(any|a|an|some|anything|something|{name})": is there
    "^ <any|anything> <!(of|idea) *> $": is there $1 $2
    "^ (did|have) (i|we|you|someone|anyone|somebody) (leave|left) <_ *> <open|on|off|running|closed|shut|unlocked> $": is $1 $2
    "^ (did|have) (i|we|someone|anyone|somebody) (leave|left|put) <_ * {preposition} _ *> $": is $1
    "^ (have you seen|(do|can|did) you see|do you know the (location|whereabouts) of|(what is|(tell|give) me) the (location|position|whereabouts) of) <(the|my|our|it|them) *>": where is $1
    "^ where (did|do|have|can|could|would|will|might|should) (i|we|you|one) [last] (put|leave|left|find|keep|see|store|get|place|move|take|set) <_ *> [to]": where is $1
    "^ where (did|has|have) <_ *> (go|gone|end up|get to|got to) $": where is $1
    "^ where (could|might|can|would) <_ *> be $": where is $1
    "^ [in|on|at] (which|what) _ [_] <{be}> <(the|my|our|it|they|you|{name}) *> (in|on|at|inside) $": where $1 $2
    "^ (in|on|at) (which|what) _ [_] <{be}> <_ *>": where $1 $2
    "^ <where {be} _ *> (at|kept|located|stored|hiding|sitting|standing|lying|again) $": $1
  # A reply without what is said around it.
  answers:
    "^ ({mark}|oh|well|sorry|ok|okay|just|maybe|probably|actually|no ,|i (mean|meant|think|guess|said|want|would like|prefer)|it is|that is|make (it|that)|let us (say|go with|use)|go (with|for)|use|try|(how|what) about)+ !$": ""
    "<_> ({mark}|please|thanks|thank you|then|instead|i (mean|meant|think|guess)|(is|will be|would be) (fine|ok|okay|good|great)|will do|works|of course|obviously)+ $": $1
  follow_ups:
    "^ ([no wait|no|nope|actually|wait|never mind] {mark})+ <{verb} _>": $1
    "instead [{mark}] $": ""
    "<there|it|them> [,] (too|as well|also) <[{mark}]> $": $1 $2
    "^ [{opener}+] [back] <on|off> [again] [{mark}] $": turn it $1
    (switch|swap|change) them (back|around|round|over) [again]: swap them
    "<{verb} ({group}|it|that) back> [to] where (you (found|got|took) (it|them) [from]|(it|they) (came from|(was|were) [before])) [again]": $1

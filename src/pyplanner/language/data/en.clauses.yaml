# English for the tolerant reader: where clauses begin, and what each is for.
version: 1

sets:
  reason: because, since, as, though, although, even though, seeing as, given that, so that, which
  conjunction: "and, but, so, or, then, yet, {reason}"
  subject: i, we, he, she, they, it, there, you, that, this, somebody, someone, nobody, everyone, everybody, people
  imperative:
    - (stay|remain) there
    - try {thing}
    - "{verb} !({finite}|of|me (know|think|see|tell|explain)) ({object}|{name}|{particle}|{preposition}|_|$)"
  statement:
    - (i|we|he|she|they|you|somebody|someone|nobody|everyone|everybody|people|let me|what a|how) _
    - (it|there|that|this|here|which) [_] ({finite}|-s|-ed)
    - "!{preposition} (!{relative} _)+ {finite}"
    - ({finite}|what|why|who|how) (you|it|that|there|a|an) !{verb}
    - "[{determiner}] {person} _"
    - "{thing} !{state} (-ed|-s) _"
    - "{name} -ing !{preposition} _ $"
    - (the|my|our|his|her|their) _ [_] (-ed|-s) ({preposition}|{determiner}) _
    - (the|my|our) {name} (nearly|almost|just|still|already|been|got|done|gone|always|never|really|so|too)
    - (with|after|in|on|at|for|last|this) (!{name} _)+ (i|we) _
  narrative: ["{someone} !(am|are|is|feel|know|think) _", "{someone} (am|are|is) (going|about|planning)", "* {deed} {object}"]
  deed: -ed, put, took, left, threw, got, brought, made, cut, set, hung, found, went
  reporting: says, said, say, reads, read, wrote, told (me|you|him|her|us), asked, (for|an) example, was, like this
  condition: >-
    if, unless, when, whenever, once, until, till, before, after, while, as soon as, as long as,
    provided, providing, assuming, in case, only !({thing} {finite}), should (the|it|there|you), otherwise, else
  constraint: >-
    {condition}, do not, never, not, no, without, except, avoid, apart from, other than, instead,
    rather, make sure, be sure, ensure, be careful (not|with|of), you (must|should|can|may|need) not,
    under no, nothing, neither, (keep|leave) * alone
  time: >-
    tomorrow, tonight, later, next, soon, someday, (at|in|after|around|by) {number}, minute, minutes,
    hour, hours, noon, midnight, oclock, (this|in the|every|each) (morning|afternoon|evening|weekend),
    monday, tuesday, wednesday, thursday, friday, saturday, sunday, daily, every, one day, yet,
    hypothetically, theory, imagine, suppose, pretend, twice, times
  retraction: >-
    [(no|oh|wait|actually|on second (thought|thoughts))+] (never mind|nevermind|forget (it|that|about it|about that|what i|i)
    |cancel (that|it|what)|scratch that|scrap that|ignore (that|me|what)|disregard|do not bother $|do not $
    |i (have changed|changed) my mind|i take (that|it) back|[just] (kidding|joking)|belay that)
  pleasantry: >-
    hi, hiya, hey, heya, hello, howdy, yo, there, robot, buddy, mate, pal, dear, friend, my friend, sir, man, dude,
    [good] (morning|afternoon|evening), good day, how are you [doing] [today], excuse me, pardon me,
    sorry [to (bother|trouble) you], sorry (about|for) (the|that|this) *, please, (thanks|thank you) [{thanking}+],
    many thanks, cheers, ta, much (appreciated|obliged), appreciate it, ok, okay, alright, all right,
    right, well, so, oh, ugh, yuck, phew, wow, oh dear, yes, yeah, yep, really, seriously, honestly,
    anyway, by the way, great, good, cool, perfect, lovely, nice, simple, easy, done, job done,
    that is (it|all|everything), no (rush|hurry|pressure|worries), (would|will|could|can) you, careful,
    be careful, first, second, third, next, then, now, finally, lastly, though, however, listen, look, you see,
    if you (can|could|would|will|please|like|do not mind|would not mind|would be so kind|have (time|a (moment|minute|second|sec))),
    if (that|it) is (ok|okay|alright|all right|no (trouble|bother)|not too much [trouble|to ask|bother]), if possible,
    (when|whenever) you (can|are ready|are free|(get|have) (a|the) (chance|moment|minute|second|sec)),
    while you are (at it|up|there|here), before i forget, do not (ask [me] [why]|worry|judge [me]|laugh|mind me),
    no (idea why|questions), believe it or not, trust me, bear with me, long story [short], for (me|us), for once,
    do (me|us) a [_] (favour|favor), be a darling, hope you are (well|ok), quick (one|question|favour|favor|job),
    (that|it) would be (great|lovely|wonderful|nice|perfect|a [_] help), i guess, i think, oi, go, off you go,
    be a (dear|love|star), help [me] [out], give me a hand, to do, as usual, as always, of course,
    {number} [_] (steps|things|jobs|tasks), got it, understood
  # "Please see to it": it asks for whatever the clause before spoke of.
  go_ahead:
    - (do|did|fix|sort|handle|arrange|manage|organise|organize) (that|it|so|this) [out] [now|for _|than me]
    - (do the (honours|honors)|see to (it|that)|take care of (it|that)|(set|sort) (that|it) (up|out) [for _]|make (it|that) (so|happen)|oblige|over to you|(move|put|take) (it|them) there)
  ensuring: (make sure|ensure|see to it) [that] !(you|not|to)
  # These open like a constraint, and are met by doing the task now.
  aside:
    - (before !!({subject}|-ing|{determiner} _ _)|while|whilst) !(* (away|asleep|sleeping|gone|(am|are) out)) {idle}
    - (after|once|when|whenever) !!(you|a|an|-ing) {idle}
    - if you (are|feel|want|need|find yourself|happen to be|ever) !(* {name}) {idle}
    - (for|to|in order to|unlike|given|considering|(rather than|instead of) !!(let|letting|waiting|wait)|once upon|amid|amidst|despite|in the (midst|middle|spirit|interest|quiet|hustle)|with !(it|{thing} ($|{preposition}))|during !(the|dinner|lunch)|as|this way|that way|just|right where|where) {idle}
    - "!({core_deed}|nothing|everything|something|anything|using|holding|containing|standing|sitting|lying|including|excluding|avoiding|starting|following|assuming|providing) -ing {idle}"
    - (a|an) [_] [_] (task|job|way|touch|step|gesture|chore|habit|reminder|treat|detail) *
    - (enjoy|relax|admire|appreciate|savor|savour|notice|imagine how|think of|feel) !(* {destination} {determiner} {name} $) *
    - (have|take) a (nice|good|great|lovely) (day|evening|time)
    - do not (worry|care|bother|mind|ask|fret) [about] *
    - forget [about] {thing}
    - do not (eat|drink|taste|rush|hurry|forget|lose) [it|them]
    - do them (one at a time|one by one|one after the other|in turn)
    - (any {name} [will do]|is it {state})
    - "!{verb} _ (me|her|him|us)"
    - (otherwise|or else|in case) ({someone}|it will|it might|it is going) *
    - no (need to (rush|hurry)|one _ *|idea *|wonder *|matter *)
    - not (that|to (worry|be)|sure (why|who|how)) *
    - never mind (why|how|the why) *
    - (start|begin) with {thing}
    - i (need|want) {thing} moved
    - "{thing} (goes|comes) first"
    - (!{name} _)+ (day|night|week|morning|evening) (today|tomorrow|tonight|ahead)
  # The rest of a clause that has no deed, state, limit or hour in it.
  idle:
    - >-
      !(* ({core_deed} [{particle}] (it|them|{thing})|(it|they|them|{name}) [is|are|gets|stays|remains|has been] [_]
      ({state}|on|off|open|closed|shut|running|away|alone|upright) ($|{preposition}|and)|not|never|only|unless|minute|minutes|hour|hours|seconds|oclock|{number} times|at {number})) _ *
  core_deed: ""
  ornament: >-
    trusty, beautiful, lovely, cozy, cosy, comfortable, comfy, elegant, sturdy, sleek, charming, delightful,
    delicious, tasty, juicy, crisp, refreshing, humble, handy, stylish, gleaming, inviting, nice, pretty,
    wonderful, good old, dear old, bloody, darn, damn, stupid, silly, blasted, poor, faithful, precious, perfectly, nicely
  desire:
    - (want|wants|need|needs|would (like|love|appreciate)|fancy|could (use|do with)|am after|(ask|asking|hoping) for|wish there (were|was)) [from you] [is] [to (see|find|have|get)]
    - would {harmless}+ (if|to (see|find|have))
    - ^ (have|get)
    - (all that is (missing|needed|left)|the (job|task|goal|aim|idea|plan|result)) is
  posed: ["[sitting|standing|lying|resting|placed|put|left|waiting|to be|to go|to end up|ended up|were|was|could go|went|found its way]"]
  thanking: a lot, a million, a bunch, so much, very much, in advance, again, for (that|your help|the help|helping)
  fault:
    - >-
      [(is|are|has|seems|has been|has gone) [_]] (broken|broke|busted|faulty|dead|died|kaput|bust|blocked|clogged
      |leaking|leaks|malfunctioning|unplugged|out of (order|service|action)|on the (blink|fritz)|(playing|acting) up
      |packed (up|in)|(not|stopped|quit) (work|working|start|heat|cool|run)|(does|do|will) not (work|start|turn on))
  ownership: (is|are) [being] (reserved|saved|spoken for|not (yours|ours)), (belongs|belong) to, (should|must|is to) stay
  reassurance: >-
    is (perfect|great|ideal|handy|best|good|free|ready|working|available|fixed|worth|empty|over there), works, (will|can|should) {verb}, to use,
    ^ the {name} (is|are) {preposition} {thing} $, ^ you [will] (need|find)
  # Deeds that can be overdone, and words that say how far to go.
  graded: heat, warm, reheat, microwave, cook, boil, fry, toast, bake, cool, chill, freeze, fill, pour
  degree: only, too, barely, slightly, gently, not, no, never, half, mild, lukewarm, tepid
  # A statement with one of these is never set aside.
  bearing:
    - (must|has to|have to|needs to|should|is to|better|supposed to) [not] (stay|remain|be (kept|left))
    - (must|should|may|can) not (be|get|go|touch|come)
    - (not|never|nothing) * (too|very|overly) {state}
    - (likes|like|prefers|prefer|hates|hate|wants|takes|has|have|eat|eats|drink|drinks) (it|them|his|hers) [_] {state} $
    - (only (if|when|after|once|on)|unless|provided|as long as|on condition|off limits|not allowed|forbidden)
    - (do|does) not want (you|(it|them|{thing}) !(-ing|to (get|go|spoil|fall|break)))
    - (rather|prefer) you (did not|not)
    - (not|until|till|wait|do it|do that|do this|is for|it for) [until|till|for] {time}
    - (example|hypothetical|hypothetically|pretend|imagine !how|suppose|not (a|an) (command|order|request|instruction))
    - (it|that|which) (is broken|does not work)
    - (can wait|not (right|just) now|not now|give the word|say so|tell you (to|when))
  second_thought: >-
    actually, wait, second (thought|thoughts), after all, instead, no need, kidding, joking, i (mean|meant),
    (do|get|handle|manage|take care of) (it|that|this) myself, already (did|done|there), (did|done) (it|that),
    do not (need|have) to, not (needed|necessary), (is|are) (fine|ok|okay) where, wrong (one|thing)
  hidden_request:
    - ({name}|it|they) * (needs|need|should|must|ought|has to|have to|could (do|use)|wants|better)
    - (want|need) {number}
    - ^ (it|they|that|both|[{determiner}] ({portion}|{name})) [_] (gets|get|will be|is to be|is then) {treatment}
    - ^ (it|they|that|both) !(is|are|was|were|may|might|could|has|have) * {destination} {thing} $
    - "{name} * (i|we) (want|need) _"
    - (want|need|would (like|love|prefer)|wish|could (do|use)|you (should|must|could|can|might)) * ({name}|it|them)
    - "{name} * (too|as well|also) $"
    - (also|same) * {name}
    - you * ({verb}|-ing) {determiner} * {name}
    - ^ (its|their) * {name}
  own_purpose:
    - ^ (i|we|he|she|they|[{determiner}] {person}) * (want|wants|need|needs|like|have|has) to
    - (want|wants|need|needs) (it|them|{thing}) (for|later|to _|tomorrow|tonight|this|soon|$)
    - (there should be|(should|must|ought to) be (somewhere|around|here|lying)|must have)
    - ^ (this|that|it) (will|would|helps|makes|keeps|ensures|is a)
    - ^ you [will|should|can|may|might] (notice|spot) *
    - ^ you [will|should|can] (need|find|see) {thing} [and {thing}|somewhere|{preposition} {thing}] $
  idle_tail:
    - for (me|us|her|him|them|[{determiner}] [_] {person}) [{time_now}]
    - for [{determiner}] (breakfast|lunch|dinner|supper|dessert|later|now|safekeeping|party|picnic|recipe|photo|change|snack)
    - (please|thanks|thank you|cheers|ok|okay|yeah|alright|mate|buddy|robot|my friend|sorry|done|anyway|or whatever|or something|i guess|i think|i suppose|then|too|as well|afterwards|afterward|though|again|somewhere)
    - (would|will|could|can) you
    - (when|by the time) it (gets there|arrives)
    - (at your (convenience|leisure)|(when|whenever|if) (possible|convenient)|when you have (time|the time))
    - "[,] {name} and all"
    - "{time_now}"
    - (when|once) you (get there|arrive|are there|are done|have (it|finished)|can|(get|have) a (chance|moment|minute|second|sec))
    - if you (can|could|would|do not mind|would not mind)
    - where (i|we|he|she|they|[{determiner}] {person}) (can|will) [not] (see|reach|find|get|grab) *
    - (before|while) (i|we|he|she|they|[{determiner}] {person}) (!{name} _)+
    - (out of (the|my|harms) way|out of (sight|reach)|ready (for|to) (!{name} _)+|like (i|we|you) (!{name} _)+)
    - (one at a time|one by one|one after the other|nice and (neat|tidy|gently)|with you|to finish|to start [with])
  # Set aside only after a name, since after "something" it would describe.
  purpose_tail:
    - (for !(* {destination} {determiner} {name})|to !!{purpose}|in order to|so as to|[right] where (it|they|you|someone|everyone) (can|will|might|may)|as (a|an|part)|in preparation) {idle}
  purpose: >-
    keep, make, ensure, help, avoid, prevent, maintain, create, add, give, save, free, get, see, enjoy, be, have,
    complete, finish, prepare, preserve, enhance, provide, allow, let, stop, tidy, organize, organise, declutter, clear, appreciate, admire, reveal
  time_now: now, right now, today, right away, straight away, real quick, quickly, for a (sec|second|moment)
  # What asks for a deed, in the words just before its verb.
  request:
    - (could|can|would|will|may) (you|we) [mind|be (able|so kind as|kind enough|good enough) to]
    - (do you (mind|think you (could|can))|are you (able to|capable of)|why do not you|how about [you]|any chance you (could|can))
    - "[{harmless}+] (you to|for you to|if you [could|would|can] !be|(hoping|hope|wish|think|maybe|perhaps) you (could|would|can|might|should))"
    - "[{harmless}+] (rather you|(wanting|want|need|ask|is) that you|your (job|task|goal|mission|best bet) [_] is [simply|just|now] [to])"
    - you !([will] (find|see|need !to)) [(will|are going to)] [(need|have|are|want|ought|might want) to|should|must|can|could|will [be]|just]
    - (we|i) [(will|shall|are going to)] (need|have) to
    - we (shall|should|will be|must|to)
    - (we|you) are !!(making|serving|preparing|watering)
    - (let us|we will) (start|begin) (with|by) !!-ing
    - (let us|time to|it is time to|feel free to|remember to|do not forget to|be sure to|try to|try and|go ahead and|help me [to])
    - (our|the|todays) (goal|task|job|plan|idea|first step|next step|last step) [today|here] is [to]
    - step _ is to
    - (is it|would it be) (possible|okay|ok|alright|all right) [for you] to
    - "[(could|can|would|will) you] (assist|help) me (in|with) !!-ing"
    - (may|might|can|could) i (trouble|ask|get) you to
    - it is (alright|all right|ok|okay|fine|possible [for you]) to
    - (start|begin|finish|end) [off|up] by
    - followed by
    - (take a (moment|minute|second)|make (sure|a point|an effort)|do not hesitate|proceed|you (may|might) (want|wish)) to
    - (focus on|concentrate on|consider|think about|try !!-ing|why not)
    - it (is|would be|might be|will be) [a|an] [_] (important|essential|best|wise|helpful|nice|lovely|great|good|idea|time|necessary|useful|crucial) to
    - "[{harmless}+] you {harmless}+ by !!-ing"
    - (i|we) (want|need|would like) you
    - "!(did|why|have|how|what if) [{harmless}+] you [(!({someone}|that) {harmless})+] (to|is|as well|better) !!({verb} {object})"
    - (start|begin) with !!-ing
    - "[{harmless}+] (counting|relying) on you to"
  harmless: ["!({name}|not|never|no|nobody|{time}|asked|told|said|was !(hoping|wondering)|were|used|wanted|dreamt|dreamed|when|unless|only|what if) _"]
  opener: >-
    please, kindly, gently, carefully, neatly, thoughtfully, promptly, just, maybe, perhaps, possibly, quickly, also, simply, (hi|hey|hello) there, hi, hiya, hey, hello, yo, robot, ok, okay,
    alright, right, so, well, oh, yeah, now, first [of all], firstly, second ,, secondly, next !(to|{time}|week|month|year|time), then, finally, lastly,
    after that, afterwards, and, today, anyway, together, good (morning|afternoon|evening), excuse me, go and, listen,
    (what|all) i [actually|really] (need|want|would like) [from you] is (for you to|you to|!!({thing} ([,] [you] {verb}|$))), the thing is, i guess, oi, but, from there, at the end, this time
  sequel:
    - (when|once|after) (that|this|it) is (done|finished|ready|!!,)
    - (when|once|after) (done|finished|there|you (are (done|finished|there)|get there|(have [got|found]|find|get) (it|them|one|that)|have (done (that|so|it)|finished)))
    - (with that done|that done|having done (that|so)|with (it|that) [still] in (hand|your hand)|still holding it)
  placing: put, place, move, take, bring, carry
  treatment: ""
  wish: >-
    goes, go, lives, belongs, belong, (should|must|can|had better|will (have|need) to|needs to|need to|has to|have to|ought to|is to|are to|will) [then] (go|get|move|end up|sit|live|stay|be (put|placed|left|moved)),
    (needs to|need to|has to|have to|ought to|is to|are to|must) be, ends up, end up, is (wanted|needed), is going
  wished: ["({pronoun}|another|they|{determiner} *|{name}|something *)"]
  new_place: (its|their|the|your) [(new|final|right|proper)] (spot|place|home|destination|location|position|resting place|stop)

rules:
  sentences:
    "[{mark}] [and] {sequel} [,]": ". then"
    "<{thing}> and <{thing}> <. *> the (second|latter) <*> the (first|former)": $1 and $2 $3 $2 $4 $1
    "<{thing}> and <{thing}> <. *> the (first|former) <*> the (second|latter)": $1 and $2 $3 $1 $4 $2
    <{verb} *> (the following|these) [_] [items|things|objects] <*> [, please] ; [,] <(_|,)+>: $1 $3 $2
    "[(one|the|first|your)] (item|thing|object|target) [to _|in question|you (need|want)|i (need|want)] (;|is) <{thing}> {mark}": there is $1 .
    "<{thing}> ; <{verb} (it|them)>": $1 . $2
    "^ not {thing} but": ""
    "<{determiner}> <*> , <{state}> [through|up|down] , <{wish}|{destination}>": $1 $3 $2 $4
    "leave <{thing}> where (it is|they are)": do not touch $1
    "<(^|{mark}) {thing}> , not {thing} , <{finite}>": $1 $2
    ", <(placed|put|set|left|sitting|standing|resting) {destination}>": $1
    there is (another|a second|one more) [one|{name}] [about|around|somewhere|too|here|lying around] . it: . the other one
    "<(need|want)> <{name}> . <{number}> (will do|(is|are) enough)": $1 $3 $2
    "<{name}> , <which *> , <{preposition} *> <{mark}|$>": $1 $3 , $2 $4
    "<{determiner} ({state}|{look})> , <[_] [_] [_] ({name}|{generic})>": $1 $2
    "^ <(under|by|in) the [_] (light|glow) of {thing}> , <{verb} {thing}>": $2 $1
    ", with <the {name}> <{destination} {thing}> <{mark}|$>": ", and put $1 $2 $3"
  run_ons:
    <{verb} (it|them)> <{placing} (it|them)>: $1 , $2
    <^ [{opener}+] {thing}> <(i|we) (want|need) (it|them)>: $1 , $2
    <{thing}> you <{verb} (it|them)>: $1 , $2
    ? >-
      <^ [{opener}+] (there (is|are)|i am|it is|we are|{thing} (is|are)) (!({reporting}|{condition}|how|that|who|why|to) _)+>
      <!(to|{subject}|{finite}|not|{person}|and|or|{determiner}|usually|always|often|never|just) _> <{verb} {object}>
    : $1 $2 , $3
    <^ [{opener}+] {thing} [{thing}]> [yeah|right|ok|okay] <[you] {verb} (it|them|that|those)>: $1 , $2
    <{name}|it|them|on|off> <i (am|need it|will|want to|have|can)|it is|that is (it|all)|they are|do not|just {verb}>: $1 , $2
    <_> <no never mind|never mind|actually|forget it>: $1 , $2
  boundaries:
    which (is why|means [that]): so
    <both|they|it|{name}> then <{wish} {destination}>: $1 $2
    <_> <(and|but|so|then)+ [{opener}+] ({request}|do not|never|i|we|he|she|they|it {finite}|that is|there (is|are)|you|{verb} [{particle}|{preposition}|for] {object}|{verb} {name}|keep hold)>: $1 , $2
    <{name}|it|them> <and then ({destination}|{thing} {destination})>: $1 , $2
    <_> <and [{opener}+] (enjoy|relax|admire|-ing {object}|({thing}|it|they|both) [then] ({wish}|{finite}))>: $1 , $2
    <!(soon|long|far|well|much) _> <because|so that|although|even though|seeing as|(since|as|though) ({subject}|{determiner} * {finite})>: $1 , $2
    <_> <so ({thing}|{determiner}|{subject}|nobody|{name})>: $1 , $2
    <!(if|{opener}|you) _> <(could|can|would|will) you [please] {verb}|i (need|want|would like) you to>: $1 , $2
    <{name}|it|them> <(thanks|thank you|cheers) *>: $1 , $2
    ^ <{conjunction}>: . $1
    ", so <(i|we|you|he|she|they|nobody|{determiner} *) (can|could|will !(have|need)|do not|does not)> !({verb} {object} * {preposition})": ", so that $1"
  lead_ins:
    "^ {opener}+": ""
    "^ {request} [{opener}+] <{verb} _|-ing _|-ed {object}|(took|got|threw|brought|did|do|help|sort|see) _>": $1
    "^ {opener}+ !$": ""
    "^ instead of -ing (!{name} _)+ $": ""
  wishes:
    "^ <{wished}> [then|now|both|all|just|also|really|still|(is|are) (the one|what) [that]] {wish} <[back] {destination} _ *>": put $1 $2
    "^ <{wished}> [then|now|really|still|just|also] ((needs|need|has|have|ought|is|are) to be|should be|must be|gets|get|(is|are) what (i|we) (want|need)|needs|need|wants|could do with) <{treatment}> <*> $": $2 $1 $3
    "^ (i|we) [really|just] (want|need|would (like|love)) <{wished}> [to be] <{treatment}> <$|{preposition} *|and *>": $2 $1 $3
    "^ [(i|we)] [really|just] (want|need|would (like|love)) !(to|you) <{wished}> [to (be|go)] [put|placed|left|moved|sitting|standing] <{destination} {determiner} *>": put $1 $2
    "^ your (destination|next stop) is": go to
    "^ {new_place} [for it] (is|will be|should be) [{destination}] <{determiner} *>": put it on $1
    "^ <{determiner} *> is (where (it|they) (goes|go|belongs|belong|should go|needs to go|ends up)|{new_place}) $": put it on $1
    "^ <{thing}> <[you] {verb}> (it|them|that) ": $2 $1
    "^ <{thing}> <{placing}> <{destination} *>": $2 $1 $3
    "^ <{destination} {thing}> [(i|we) (need|want)|goes|put] <{thing} *> $": put $2 $1
    "^ [{harmless}+] {desire} <{thing} [with {thing} (in|on|inside) [it]]> {posed} <{destination} {determiner} _ *>": put $1 $2
    "^ [{harmless}+] {desire} <{determiner} *> [to be|were|was|got|could be] <{treatment}> <$|{preposition} *|and *>": $2 $1 $3
    "^ <{thing}|it|that|both> is what (i|we) (want|need) <{destination} *>": put $1 $2
    "^ <it|both|them> <{destination} {thing}> $": put $1 $2
    "^ <{destination} {thing}> with (it|them) $": put it $1
    "^ it is <{thing}> [that] (i|we) (want|need) <{treatment}> <*> $": $2 $1 $3
    "^ it is <{thing}> [that] ((i|we) (want|need)|{wish}) {posed} <{destination} *>": put $1 $2
    "^ <{destination} {thing}> (it|they) (goes|go) $": put it $1
    "^ <{thing}> {posed} <{destination} {thing}> (would|will) (be|do|help|make) (!(not|{time}) _)+ $": put $1 $2
    "^ <it|{thing}> (needs to|has to|should|must) be [switched|turned] <on|off> $": turn $1 $2
    "^ (i|we) (want|need) <it|them> <{state}> and <{destination} *>": make $1 $2 . put $1 $3
    "^ (that|it) (set|placed|put|left) <{destination} *>": put it $1
    "^ <_> they": $1 them
  taken_up:
    "^ * (likes|wants|needs|want|need|like|for|have|see) <{thing}> {posed} <{destination} {thing} *> $": put $1 $2
  paraphrases:
    "<!the _> (first|next|last) $": $1
    "^ go <{verb} {object}>": $1
    "and [then] (left|placed|moved|stored|returned|brought|taken) <[back] {destination} _>": and put it $1
    "^ <{placing} ({pronoun}|{thing}|{determiner} {portion}) [away]> <where *>": $1 in the place $2
    "^ <{placing} * {relative} * (with|from|on|in)> <where *>": $1 in the place $2
    "^ <{placing} *> somewhere <_ *>": $1 in a place $2
    "^ <{placing} *> in the place where <(it|they) (was|were|is|are|goes|go|belongs|belong|came) *>": $1 where $2

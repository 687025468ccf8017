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
    - "{treating} !({finite}|of) _"
  # Where to look for a thing, and so no place to put it.
  hint:
    - "[{subject}|{thing}] (might|may|could|will) [well|still|just] be {preposition}"
    - there (should|must|might|may|could|ought to) be {thing} [somewhere] [({preposition} {thing}|here|in here)] $
    - (it|they) (should|must|ought to) be (somewhere|around|lying|near|by|under)
    - (maybe|perhaps|probably|possibly|likely) (it is|they are|{preposition})
    - wherever (it|they)
  # "Left the pan on the stove", "washing the pan": with nobody asking, it tells of a deed.
  narration: ["({past}|-ed|-ing) ({object}|{name})", "{thing} {fault}"]
  past: >-
    took, got, threw, brought, left, found, made, went, saw, hung, held, laid, kept, stood, gave, had, did,
    sat, ran, ate, fell, broke, lost, bought, spilt, forgot, woke, slept, tore, burnt, drank, heard, met, won, wore, spent, caught
  statement:
    - (i|we|he|she|they|you|somebody|someone|nobody|everyone|everybody|people|let me|what a|how) _
    - (it|there|that|this|here|which) [_] ({finite}|-s|-ed)
    - "!{preposition} (!{relative} _)+ {finite}"
    - ({finite}|what|why|who|how) (you|it|that|there|a|an) !{verb}
    - "[{determiner}] [_] {person} _"
    - "{thing} !{state} (-ed|-s) _"
    - "{name} -ing !{preposition} _ $"
    - (the|my|our|his|her|their) _ [_] (-ed|-s) ({preposition}|{determiner}) _
    - "{thing} [and {thing}] (i|we) _"
    - (the|my|our) {name} (nearly|almost|just|still|already|been|got|done|gone|always|never|really|so|too)
    - (with|after|in|on|at|for|last|this) (!{name} _)+ (i|we) _
  narrative: ["{someone} !(am|are|is|feel|know|think) _", "{someone} (am|are|is) (going|about|planning)", "* {deed_done} {object}"]
  deed_done: -ed, put, took, left, threw, got, brought, made, cut, set, hung, found, went
  condition: >-
    if, unless, when, whenever, once, until, till, before, after, while, as soon as, as long as,
    provided, providing, assuming, in case, only !({thing} {finite}), should (the|it|there|you), otherwise, else
  constraint: >-
    {condition}, do not, never, not, no, without, except, avoid, apart from, other than, instead,
    rather, make sure, be sure, ensure, be careful (not|with|of), you (must|should|can|may|need) not,
    under no, nothing, neither, (keep|leave) * alone
  # These open with a negative, and only tell how things are.
  denial:
    - >-
      !(* ({wish}|{time}|allowed|permitted|it|them|you|{core_deed} {object})) ((no|nothing|not|neither) [_] [_] [_] ({finite}|-s) _
      |no more !-ing _ * for (me|us))
    - (neither|nor) {finite} (i|we|he|she|they) $
    - (after|following) (such|all|a long|a hard|a busy|a rough|(days|weeks|months|years) of) !(* ({name}|{core_deed}))
    - not (every|all|many|much) _ !(* ({name}|{core_deed} {object})) _
    - no more {name} for (me|us) [tonight|today] $
    - not (a|an|my|our|the) [_] [_] (day|night|week|morning|evening|idea|fault|problem|clue|joke) $
  # A clause with no subject, which says something of the command's own things.
  dependent:
    - (with|having) * !(i|we) ({treatment}|(turned|switched) on|{name} [still] [{posture}] (in|on|inside) (it|there))
    - having [first] ({past}|-ed|put|set|cut) * {name}
    - to {determiner} * {name}
    - with (_)+ (inside|(in|on|inside) it) $
    - -ing (it|them) * {destination} {thing}
    - (placing|putting|setting|resting|laying|leaving|carrying|transferring|standing|moving) {thing} {destination} {thing}
    - "[{very}|duly|well] {treatment} [{preposition} {determiner} _] $"
  time: >-
    yesterday, tomorrow, tonight, later, next, soon, someday, (at|in|after|around|by) {number}, minute, minutes,
    hour, hours, noon, midnight, oclock, (this|in the|every|each) (morning|afternoon|evening|weekend),
    monday, tuesday, wednesday, thursday, friday, saturday, sunday, daily, every, one day, yet,
    hypothetically, theory, imagine, suppose, pretend, twice, times
  retraction: >-
    [(no|oh|wait|actually|on second (thought|thoughts))+] (never mind !({thing}|why|how)|nevermind|forget (it|that|about it|about that|what i|i)
    |leave it [be] $|cancel (that|it|what)|scratch that|scrap that|ignore (that|me|what)|disregard|do not bother $|do not $
    |i (have changed|changed) my mind|i take (that|it) back|[just] (kidding|joking)|belay that)
  pet_name: dear, dude, man, mate, buddy, love, bro, bruv, pal, honey, hon, sugar, baby, darling, sweetie
  pleasantry: >-
    hi, hiya, hey, heya, hello, howdy, yo, there, robot, {pet_name}, friend, my friend, sir, pretty please, appreciated, [do] bear with me,
    [good] (morning|afternoon|evening), good day, how are you [doing] [today], excuse me, pardon me,
    hun, babe, bud, lad, kiddo, sunshine, sweetpea, duck, my (dear|love|good _), sweetheart, pet, chief, champ, boss, folks, quick, quickly, bless you, oops, ta very much,
    sorry [to (bother|trouble) you], sorry (about|for) (the|that|this) *, please, (thanks|thank you) [{thanking}+],
    many thanks, bye, goodbye, see you [later], cheers, ta, much (appreciated|obliged), appreciate it, ok, okay, alright, all right,
    right, well, so, oh, ugh, yuck, phew, wow, oh dear, yes, yeah, yep, really, seriously, honestly,
    anyway, by the way, great, good, cool, perfect, lovely, nice, simple, easy, done, job done,
    that is (it|all|everything), no (rush|hurry|pressure|worries), (would|will|could|can) you, careful,
    be careful, first, second, third, next, then, now, finally, lastly, though, however, listen, look, you see,
    if you (can|could|would|will|please|like|do not mind|would not mind|would be so kind|have (time|a (moment|minute|second|sec))),
    if (that|it) is (ok|okay|alright|all right|no (trouble|bother)|not too much [trouble|to ask|bother]), if possible,
    (when|whenever) you (can|are ready|are free|(get|have) (a|the) (chance|moment|minute|second|sec)),
    while you are (at it|up|there|here), before i forget, do not (ask [me] [why]|worry|judge [me]|laugh|mind me),
    no (idea why|questions), believe it or not, trust me, long story [short], for (me|us), for once,
    do (me|us) a [_] (favour|favor), be a darling, hope you are (well|ok), quick (one|question|favour|favor|job),
    (that|it) would be (great|lovely|wonderful|nice|perfect|a [_] help), i guess, i think, oi, go, off you go,
    be a (dear|love|star), help [me] [out], give me a hand, to do, as usual, as always, of course,
    {number} [_] (steps|things|jobs|tasks), got it, understood, that would be _, (is|was|were|does|did|has|have|are) not (it|they|that),
    do not (eat|drink|taste|rush|hurry|forget|lose|drop|leave (it|them) (out|there|behind|lying *)|let go [of]|(put|set) it down) [it|them], no (judgement|judgment) [please],
    (smell|hear|imagine|fancy) (that|this), (can|would) you (imagine|believe) [it|that], (will|would|can) not you, do not you think, (have to|got to|must) (run|dash|go|fly), bless (her|him|them), mind [you],
    (humour|humor) me, wish (me|us) luck *, do (me|us) a (kindness|solid), play along, do (that|this|it) first, (would|could|will|can) you [please], i beg you, no more, if so
  # "Please see to it": it asks for whatever the clause before spoke of.
  go_ahead:
    - "[(could|can|would|will) you] (do|did|fix|sort|handle|arrange|manage|organise|organize) (that|it|so|this) [out] [now|for _|than me]"
    - "[(could|can|would|will) you] (see to|take care of|deal with|attend to) (it|that)"
    - (do the (honours|honors)|see to (it|that)|take care of (it|that)|(set|sort) (that|it) (up|out) [for _]|make (it|that) (so|happen)|oblige|over to you|you know what to do|(move|put|take) (it|them) there)
  ensuring: (make sure|ensure|see to it) [that] !(you|not|to)
  # These open like a constraint, and are met by doing the task now.
  aside:
    - (before !!({subject}|-ing|{determiner} _ _)|while|whilst) !(* (away|asleep|sleeping|gone|(am|are) out)) {idle}
    - (after|once|when|whenever) !!(you|a|an|-ing) !(* ((it|them) ($|{particle})|{destination} {thing} $)) {idle}
    - if you (are|feel|want|need|find yourself|happen to be|ever) !(* {name}) {idle}
    - ready for (!{name} _)+
    - (let us) (humour|humor) _
    - (everything|anything) else (can|may|should) (stay|remain|wait) *
    - (the|my|our) !{name} _ can wait *
    - no time (for|to) !(it|that|them) *
    - (on|in) a (call|rush|hurry|deadline|meeting)
    - in (plain|full) (view|sight) *
    - (its|their) (rightful|proper|usual) (home|place|spot)
    - leaving the -ing to (me|us)
    - _ as it may (seem|sound|be) *
    - (for|to|in order to|unlike|given|considering|(rather than|instead of) !!(let|letting|waiting|wait)|once upon|amid|amidst|despite|in the (midst|middle|spirit|interest|quiet|hustle)|!{towards_a_lamp} with !(it|{thing} ($|{preposition}))|during !(the|dinner|lunch)|as|this way|that way|just|right where|where) {idle}
    - "!({core_deed}|nothing|everything|something|anything|using|holding|containing|standing|sitting|lying|including|excluding|avoiding|starting|following|assuming|providing) -ing {idle}"
    - no (more -ing *|_ [_] (needed|required))
    - (in|for|with) (that|this) (spirit|reason|case|in mind)
    - to (that|this) end
    - _ though it (feels|is|seems|sounds|may *)
    - (a|an|one|another|small|quick|little|odd|easy) [_] [_] (one for you|favour|favor|request|task|job|way|touch|step|gesture|chore|habit|reminder|treat|detail) *
    - (enjoy|relax|admire|appreciate|savor|savour|notice|imagine how|think of|feel) !(* {destination} {determiner} {name} $) *
    - (have|take) a (nice|good|great|lovely) (day|evening|time)
    - do not (worry|care|bother|mind|ask|fret) [about] *
    - (forget [about]|skip|ignore) {thing}
    - do them (one at a time|one by one|one after the other|in turn)
    - (any {name} [will do]|is it {state})
    - (believe|forgive|indulge|pardon|spare|save|surprise|silly|lucky|poor|dear|bless|trust|excuse|goodness) (me|her|him|us)
    - ({name}|{modifier})+ (-s|-ed) (through|past|over) !(* ({wish}|it|them) {destination}) *
    - (otherwise|or else|in case) ({someone}|it will|it might|it is going) *
    - no (need to (rush|hurry)|one _ *|idea *|wonder *|matter *)
    - not (that|to (worry|be)|sure (why|who|how)) *
    - never mind (why|how|the why|{thing}) *
    - (guess|see|look|imagine) (who|what|how|why) *
    - if {thing} (were|was) [{particle}] {preposition} * (would|might|could) *
    - where {subject} (can|will|could|might|do not|never|always) *
    - (!{name} _)+ (day|night|week|morning|evening) (today|tomorrow|tonight|ahead)
  # The rest of a clause that has no deed, state, limit or hour in it.
  idle:
    - >-
      !(* ((and|then) [{particle}] {destination}|{core_deed} [{particle}] (it|them|{thing})|(it|they|them|{name}) [is|are|gets|stays|remains|has been] [_]
      ({state}|on|off|open|closed|shut|running|away|alone|upright) ($|{preposition}|and)|not|never|only|unless|minute|minutes|hour|hours|seconds|oclock|{number} times|at {number})) _ *
  core_deed: ""
  ornament: >-
    trusty, beautiful, lovely, cozy, cosy, comfortable, comfy, elegant, sturdy, sleek, charming, delightful,
    delicious, tasty, juicy, crisp, refreshing, humble, handy, stylish, gleaming, inviting, nice, pretty,
    wonderful, good old, dear old, bloody, darn, damn, stupid, silly, blasted, poor, faithful, precious, perfectly, nicely
  # Words for how a deed is done that leave its result as it is.
  adverb: >-
    closely, briskly, swiftly, smartly, tenderly, lovingly, delicately, gingerly, securely, safely, snugly, firmly, squarely, tidily,
    casually, calmly, discreetly, diligently, methodically, meticulously, attentively, intently, purposefully, skillfully, skilfully,
    gracefully, artfully, efficiently, finally, eventually !!{verb}, conveniently, prominently, proudly, comfortably, hereby
  thanking: a lot, a million, a bunch, so much, very much, ever so [much], kindly, loads, heaps, in advance, again, for (that|your help|the help|helping)
  fault:
    - >-
      [(is|are|has|seems|has been|has gone) [_]] (broken|broke|busted|faulty|dead|died|kaput|bust|blocked|clogged
      |leaking|leaks|malfunctioning|unplugged|out of (order|service|action)|on the (blink|fritz)|(playing|acting) up
      |packed (up|in)|(not|stopped|quit) (work|working|start|heat|cool|run)|(does|do|will) not (work|start|turn on))
  ownership: (is|are) [being] (reserved|saved|spoken for|not (yours|ours)), (belongs|belong) to, (should|must|is to) stay
  reassurance: >-
    (is|will be) [_] (perfect|great|ideal|handy|best|good|fine|free|ready|working|available|fixed|worth|empty|quickest|easiest|fastest|over there|for that), works,
    is [brand] new $, is too far *, (test|testing|try|trying) [out] (the|my|our),
    (will|can|should) ({verb}|do|help|sort|manage), does the (job|trick), to use,
    ^ the {name} (is|are) {preposition} {thing} $, ^ you [will] (need|find)
  # Deeds that can be overdone, and words that say how far to go.
  graded: heat, warm, reheat, microwave, cook, boil, fry, toast, bake, cool, chill, freeze, fill, pour
  degree: only, too, barely, slightly, gently, ^ !where * (not|no|never), half, mild, lukewarm, tepid
  # A fragment like one of these is never set aside.
  unknown_command:
    - "[-ly] !(even|especially|{subject}|{determiner}|{finite}|{past}|{preposition}|{name}|-s|-ed|-ing|-ly|what|such|not|no|nice|good|love|hate|shame|mind|hope|quite|half|been|guess) _ [{particle}] ({determiner}|it|them|{name})"
    - "[* (and|then|as)|(!({subject}|{finite}|{determiner}|{preposition}|{person}) _)+] !(-ing|-ed) {core_deed} {object}"
    - (_|,)+ (and|then) _ (it|them) {destination}
  manner: upside down, face (up|down), (lid|door) (on|off|open|closed|shut), halfway, upright, sideways, slowly, without, only, twice
  adjunct:
    - ({preposition}|after|before|during|around|come|until|for|not|no !(_ _)|{state} ($|and)|{treatment} ($|and)|{number} $)
    - ({time}|{determiner}|morning|afternoon|evening|night|week|weekend|then|sharp)+ $
    - ({thing}|{pronoun}) ([_] $|{preposition}|{particle}|and|or|as well|{treatment})
  # A statement with one of these is never set aside.
  bearing:
    - ^ !({subject}|{finite}|{determiner}|{preposition}|{past}|-ing|-ed|-s) _ (it|them) {destination}
    - (must|has to|have to|needs to|should|is to|better|supposed to) [not] (stay|remain|be (kept|left))
    - (^|!(i|we) _) (must|should|may|can) not (be|get|go|touch|come)
    - (not|never|nothing) * (too|very|overly) {state}
    - (likes|like|prefers|prefer|hates|hate|wants|takes|has|have|eat|eats|drink|drinks) (it|them|his|hers) [{very}] {state} $
    - (only (if|when|after|once|on)|unless|provided|as long as|on condition|off limits|(you|it|that) (is|are) not allowed|forbidden)
    - (do|does) not want (you|(it|them|{thing}) !(-ing|to (get|go|spoil|fall|break)))
    - (rather|prefer) you (did not|not)
    - (not|until|till|wait|do it|do that|do this|is for|it for) [until|till|for] {time}
    - (example|hypothetical|hypothetically|pretend|^ (imagine !how|suppose)|not (a|an) (command|order|request|instruction))
    - (it|that|which) (is broken|does not work)
    - (^ (it|that|this) can wait|not (right|just) now|not now|give the word|say so|tell you (to|when))
  # After a command, and with no subject of its own, this goes on with that command.
  onward:
    - (it|them|{deed_noun}|{participle}|-ing {thing}) * {destination} {thing}
    - ^ {destination} {thing} $
    - (^|!(for|of) _) !(-ing ({determiner}|{name})) {treatment}
    - (its|their) {deed_noun}
    - ^ with {thing} {participle}
  # The commands around one of these are someone's words, and not the speaker's wish.
  quoting:
    - (say|says|said|saying|shouts|shouted|shouting|yells|yelled|yelling|screaming|whispered|wrote|reads|chanting|repeating) [that|so|this] $
    - ((talking|speaking) to !you|(am|was) being !(a|an) _ $|(went|goes|go) like (this|so)|as follows|(here|this) is (what|how) (i|we|he|she|they) (do|does|did|usually|always))
    - (had a [_] dream|dreamt|dreamed|^ that was (yesterdays|last|for|before|then|meant|a (joke|test)))
  # After a command: a leave to be had first, a condition, a limit, or one more thing.
  afterthought:
    - (first|beforehand|enough|permission|approval|approve|approves|agree|agrees|sign off|say so|okay it) $
    - (assuming|provided|providing|depends|depending|so long as|(ask|check with|warn|consult|call) (me|us|him|her|{person}))
    - (is|are|would be) (best|better|preferable) $
    - ^ (the|that) _ one {finite}
    - ^ (the|that) _ one -s
    - (wants|needs|belongs|goes|would like) * (in|on|with|inside) (it|them|there) $
    - only _ ({state}|{portion}) $
  second_thought: >-
    (^|and|does|do|with|for) ({other_one}|{ordinal}) ($|{finite}|-s|too|{preposition} it), likewise, the same,
    where (it|they) (is|are|{wish}|will|should), {new_place}, actually, wait, second (thought|thoughts), after all, {name} * instead, instead of, no need, kidding, joking, i (mean|meant) !to,
    (do|get|handle|manage|take care of) (it|that|this) myself, already (did|done|there), (did|done) (it|that),
    do not (need|have) to, not (needed|necessary), (is|are) (fine|ok|okay) where, ^ it is for {thing} $, wrong (one|thing)
  hidden_request:
    - "(^|!(i|we) _) !(i|we) {wish} [{particle}] ({destination}|where|{treatment}|a [_] {deed_noun})"
    - ({name}|it|they) * (needs|need|should|must|ought|has to|have to|could (do|use)|wants|had better)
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
    - ^ !({name}|it) _ (wants|needs|likes|would like) to !(be|go|get|end|live|sit|stay)
    - (want|wants|need|needs) (it|them|{thing}) (for|later|to _|tomorrow|tonight|this|soon|$)
    - (there should be|(should|must|ought to) be (somewhere|around|here|lying)|must have)
    - ^ (this|that|it) (will|would|helps|makes|keeps|ensures|is a)
    - ^ you [will|should|can|may|might] (notice|spot) *
    - ^ you [will|should|can] (need|find|see) {thing} [and {thing}|somewhere|{preposition} {thing}] $
  # Words of a command that are set aside. Each pattern keeps them as its one group.
  idle_words:
    - "{determiner} [_] <{ornament}> _"
    - _ <{adverb}>
    - _ <{idle_tail}> $
    - "{preposition} {modifiers} !{generic} {name} <{purpose_tail}> $"
  idle_tail:
    - for (me|us|her|him|them|[{determiner}] [_] {person}) [{time_now}]
    - (ready|in time) for (!{name} _)+
    - for (all|everyone|anyone|me|us) to (see|admire|collect|enjoy|find|use)
    - for [{determiner}] (breakfast|lunch|dinner|supper|dessert|later|now|safekeeping|party|picnic|recipe|photo|change|snack)
    - (thanks|thank you|cheers|bye|ok|okay|yeah|alright|{pet_name}|innit|robot|my friend|sorry|anyway|just in case|or whatever|or something|i guess|i think|i suppose|though)
    - (would|will|could|can) you
    - (when|by the time) it (gets there|arrives)
    - (at your [earliest] (convenience|leisure)|(when|whenever|if) (possible|convenient)|when you have (time|the time))
    - "{time_now}"
    - without a second thought
    - (when|once) you (get there|arrive|are there|are done|have (it|finished)|can|(get|have) a (chance|moment|minute|second|sec))
    - if you (can|could|would|do not mind|would not mind)
    - where (i|we|he|she|they|[{determiner}] {person}) (can|will) [not] (see|reach|find|get|grab) *
    - (before|while) (i|we|he|she|they|everyone|anyone|people|[{determiner}] {person}) !(* (am|are|is) (away|out|asleep|sleeping|gone)) _+
    - (out of (the|my|harms) way|out of (sight|reach)|ready (for|to) (!{name} _)+|like (i|we|you) (!{name} _)+)
    - (nice and (neat|tidy|gently)|to finish|to start [with])
  # Set aside only after a name, since after "something" it would describe.
  purpose_tail:
    - (for !(* {destination} {determiner} {name})|to !!{purpose}|in order to|so as to|[right] where (it|they|you|someone|everyone) (can|will|might|may)|as (a|an|part)|in preparation) {idle}
  purpose: >-
    keep, make, ensure, help, avoid, prevent, maintain, create, add, give, save, free, get, see, enjoy, have,
    complete, finish, prepare, preserve, enhance, provide, allow, let, stop, tidy, organize, organise, declutter, clear, appreciate, admire, reveal
  time_now: now, right now, today, right away, straight away, real quick, quickly, for a (sec|second|moment)
  # What asks for a deed, in the words before its verb: anything harmless that ends by turning to
  # the listener, and so neither tells of the past nor gives the deed to someone else.
  request:
    - "!({describing}) [{harmless}+] (you|yall|let us|(could|can|shall|should) we|we (need to|have to|have got to|should|must|shall|will !be|ought|are to|are going to)|help me) !([will|can|may|might|should] (find|see|notice|spot|need !to|know|were|have -ed|always|usually|often|keep -ing|left|took|did !{object})) [{asking_word}+]"
    - "[{harmless}+] (your|our|the|todays) [_] (job|task|mission|goal|aim|plan|idea|step|bet|move|part|role|assignment|duty|errand|thing to do) [_] (is|will be|would be) [{asking_word}+]"
    - (all|what) you (!{name} _)+ is [to]
    - (would|do) you object to
    - you are [_] (asked|requested|required|invited|instructed|expected|meant|supposed|welcome|encouraged) to
    - (it is|it would be|it might be|is it|would it be) [a|an] [_] (time|possible|ok|okay|alright|all right|fine|important|essential|best|wise|helpful|nice|lovely|great|good|idea|necessary|useful|crucial) to
    - (time|feel free|remember|do not forget|be sure|try|make (sure|a point|an effort)|do not hesitate|proceed|take a (moment|minute|second)|step _ is|care|need|have|got|we (need|have)|i (need|have) !!(to * {destination} {thing})) to
    - "!({verb} {thing} {destination}|{constraint}) {verb} (!({name}|it|them) _)+ by !!-ing"
    - (mind|fancy|how about|what about|why not|consider|think about|focus on|concentrate on|try|[start and] (start|begin|finish|end) [off|up] (by|with)|followed by|after|having) !!-ing
    - be so (good|kind) as to
    - ((try|go ahead|be (a|an) [_] _|do (me|us) a _|{pleasantry}) and|do !!({verb} {object})|why not|(once|when|after) you have !!(-ed|{past}|put|cut))
  # "The thing you cut with": this "you" is nobody.
  describing: ["({determiner} !(chance|* is)|what you|where you|(what|where|which|who) * (are|were|did|do|have) you|{verb} [{particle}] ({determiner} !(moment|minute|second|_ and)|what|it|something))"]
  asking_word: >-
    to, could, can, would, will, should, must, might, may, shall, need, have, want, ought, are, be, able, going, mind, just, please, kindly,
    so (kind|good) as, (kind|good) enough, capable of, possibly, perhaps, maybe, as well, better, had, think you, by, simply, now, then, first,
    also, wish, like, care, for you, manage, try, and, really, ever, help [me], assist me (in|with), start (by|with), begin (by|with), be (a|an) [_] _ and, all, got
  harmless: ["{person}", no end, "!({name}|not|never|no|nobody|{time}|asked|told|said|was !(hoping|wondering)|were|used|wanted|dreamt|dreamed|when|unless|only !(need|want)|what (if|would|will|happens|might|could)|(would|will|does) it (help|hurt|matter|work|be (bad|wrong|safe|dangerous|a problem))|did|why|have you|how !about|should i|before|after|once|until|while) _"]
  # What says that a thing is wanted, in the words before that thing.
  desire:
    - (want|wants|wanting|need|needs|would (like|love|appreciate|prefer)|fancy|could (use|do with)|am after|(ask|asking|hoping|calls|call|looking|grateful|thankful) for|should like|wish there (were|was)|require|requires|demands|insists on|expect) [from you] [is] [to (see|find|have|get)]
    - would {harmless}+ (if|with|to (see|find|have))
    - (let us|(can|could|may) (i|we)|you could) (have|get|try|see)
    - (all|what|the only thing) [that] [i am|we are|is] [still] (missing|needed|left|lacking) [{destination} {thing}] is
    - (the (job|task|goal|aim|idea|plan|result)|what i [would] (like|need|want) [from you]|all i (need|want|ask)) is
    - (how about|what about|any chance [of]|there (should|needs to|must|has to|ought to) be|(start|begin) with|all (i|we) need from you is|you will need|you need|you know)
  opener: >-
    (better|best|briefly|{pet_name}|sort of|kind of|do) !!({verb} [{particle}] ({object}|{name})), after ,, please, kindly, gently, carefully, neatly, thoughtfully, promptly, just, maybe, perhaps, possibly, quickly, also, simply, (hi|hey|hello) there, hi, hiya, hey, hello, yo, robot, ok, okay,
    alright, right, so, well, oh, yeah, now, first [of all], firstly, for starters, to (start|begin) [with] !{determiner}, second ,, secondly, next !(to|{time}|week|month|year|time), then, finally, lastly,
    after that, afterwards, and, today, anyway, together, good (morning|afternoon|evening), excuse me, go and, listen,
    the thing is, i guess, oi, but, from there, at the end, this time
  sequel:
    - (when|once|after) (that|this|it|they) (is|are) (done|finished|ready|!!,)
    - (when|once|after) (done|finished|there|you (are (done|finished|there)|get there|(have [got|found]|find|get|spot|come across) (it|them|one|that)|have (done (that|so|it)|finished)))
    - (with that done|that done|having done (that|so)|with (it|that) [still] in (hand|your hand)|still holding it)
  new_place: (its|their|the|your) [(new|final|right|proper|last|next|end|rightful)] (spot|place|home|destination|location|position|resting place|stop|point)

rules:
  sentences:
    "[{mark}] [and] {sequel} [,]": ". then"
    <{verb} *> (the following|these) [_] [items|things|objects] <*> [, please] ; [,] <(_|,)+>: $1 $3 $2
    "[(one|the|first|your)] (item|thing|object|target) [to _|in question|you (need|want)|i (need|want)] (;|is) <{thing}> {mark}": $1 .
    (go|come|head) back for: get
    "[,] as well as <{verb} {object}>": and $1
    ", which [then] <{wish}>": ", and that $1"
    "<{thing}> , with <{thing}> {posture} therein ,": $1 with $2 in it
    "<{thing}> , [duly|well|first] <{treatment}> , <be {participle}>": $1 be $2 and $3
    "<(^|{mark})> following its <{deed_noun}> , <{thing}> <{wish}>": $1 $3 needs $2 and $4
    "[and] only (the|a) !{name} _ (remains|is left)": ""
    "<{thing}> (stays|remains|can stay [where it is]) !!({mark}|$)": do not touch $1
    "<{verb} (me|us)> ;": $1
    "<{placing}> <{destination} {thing}> ; <{thing} (_|,)+>": $1 $3 $2
    "<{mark}> after ,": $1 then
    "<keep {thing}> safe": $1 secure
    "<{mark}> (when|once) (that|this) (is|has) been (seen to|done|dealt with) ,": $1 then
    "[,] which (i|we) (imagine|think|believe|suspect|expect|reckon|guess) <is|are>": ", and it $1 probably"
    "<{mark}> on second (thought|thoughts) ,": $1 on second thought
    "<(^|{mark})> (one|two|three|four) , <{verb} ({object}|{particle})>": $1 $2
    "[,] if you would (put (it|them) there|do the (honours|honors))": ""
    "[,] (can|could|would) you (do that|make (that|it) happen) [?] $": ""
    "(do|repeat) (that|it) again so there (is|are) two": another one
    "[,] and leave the -ing to (me|us)": ""
    "let us get <{thing}|it|them> <{destination}>": let us put $1 $2
    "[,] like <{destination} {thing}> $": $1
    "^ [so] there is <(a|an) {name}> that <{wish}>": $1 $2
    "[,] which you will (need|have) to (switch|turn) on": with it on
    "[,] ({name}|{portion}) (and all|included) [,]": ""
    ", as (it is|they are) ,": ""
    <afterwards|then|finally|after that> [,] <it|they> (sits|sit|stands|rests) <{destination}>: $1 $2 goes $3
    "<i (will|am) *> while <you {verb} {object}>": $1 , $2
    "^ not {thing} but": ""
    "<{thing}> (stay|stays) (put|where (it is|they are))": do not touch $1
    "leave <{thing}> (where (it is|they are)|be|as (it is|they are)|with me|to me|for me ,|!!({mark} [but|and] _|[{mark}] $))": do not touch $1
    "<(^|{mark}) {thing}> , not {thing} , <{finite}>": $1 $2
    "<{name}> , <which *> , <{preposition} *> <{mark}|$>": $1 $3 , $2 $4
    "<{determiner} ({state}|{look}|-y|-ed)> , <[_ [,]] [_] [_] ({name}|{generic})>": $1 $2
    "^ <(under|by|in) the [_] (light|glow) of {thing}> , <{verb} {thing}>": $2 $1
    ", with <the {name}> <{destination} {thing}> <{mark}|$>": ", and put $1 $2 $3"
    ", with <the {name}> as {new_place} <{mark}|$>": ", and then to $1 $2"
    # What commas set off in the middle of a description is a part of it.
    "<({determiner}|something) (!{finite} _)+> , (the|a) (one|sort|kind|type) <(that|which|with|you|i|we|for) _ *> <, !!({destination}|{wish}|and)|!!(.|$)>": $1 $2
    "<{determiner} _ *> , the <{look}> (one|sort|kind|type) ,": $1
    "<{determiner} _ *> , <made (of|from) _> ,": $1 $2
    "<(^|{mark}) {determiner} _ *> , <(with the _ {treatment} [off|away]|[well] {treatment} in the _|well {treatment}|(made|served) [{very}] {state}|{treatment})> , <{wish}|then|{destination}>": $1 should be $2 and $3
    "<{verb} {thing}> [and] , [now] (!({name}|{verb} {object}|{constraint}|{state}|{treatment}) _)+ (best|prime|feels|seems) , [and] <{verb} (it|them)>": $1 and $2
    "<(^|{mark})> with <{thing}> [still|firmly|safely] in [your] (hand|hands|grasp|grip) ,": $1 take $2 and
    "<(^|{mark})> following the <{treatment}> of <{thing}> ,": $1 $3 should be $2 ,
    "<{verb} *> , having [first] <(turned|switched) on {thing}>": $1 and $2
    "<(^|{mark})> having !!({past}|-ed|put|set|cut) <_ {thing} *> ,": $1 i wish you $2 and then
  run_ons:
    ? >-
      <^ [{opener}+] (there (is|are)|i am|it is|we are|{thing} (is|are)) (!(says|said|{condition}|how|that|who|why|to) _)+>
      <!(to|{subject}|{finite}|not|{person}|and|or|{determiner}|usually|always|often|never|just) _> <{verb} {object}>
    : $1 $2 , $3
    <{name}|it|them|on|off> <i (am|need it|will|want to|have (to|got|a|an|been)|can|think _)|(can|could) you do (that|it) $|it is !{state}|that is (it|all)|they are|do not>: $1 , $2
    <!(you|can|could|to|and|then|so) _> <just {verb} (it|them)>: $1 , $2
    <_> <no never mind|never mind|actually|forget it>: $1 , $2
  boundaries:
    which (is why|means [that]): so
    <_> <(and|but|so|then)+ [{opener}+] (do not|never {core_deed}|i|we|he|she|they !{wish}|it !{wish} {finite}|that is|there (is|are)|you !{verb}|(needs|wants) {determiner}|let us|keep hold|{person})>: $1 , $2
    <_> <(but|so) [{opener}+] ({verb}|{object}|{name}|{preposition}|nobody|could|can|would|if)>: $1 , $2
    <_> <and [{opener}+] (enjoy|relax|admire|{thing} !({wish}|{passive}|(is|are) in hand) {finite})>: $1 , $2
    <!(soon|long|far|well|much) _> <because|so that|although|even though|seeing as|(since|as|though) ({subject}|{determiner} [_] [_] _ {finite})>: $1 , $2
    <!(if|{opener}|you|{wh}|when) _> <(could|can|would|will) you [please] {verb}|i (need|want|would like) you to>: $1 , $2
    <{name}|it|them> <(thanks|thank you|cheers) *>: $1 , $2
    ^ <{conjunction}>: . $1
    ", so <(i|we|you|he|she|they|it|nobody|{determiner} *) !{wish} (can|could|will !(have|need)|do not|does not|is|are)> !({verb} {object} * {preposition})": ", so that $1"
    ", so <i have to>": ", so that $1"
  lead_ins:
    "^ {opener}+": ""
    "^ instead of -ing (!{name} _)+ $": ""
  wishes:
    "^ [{harmless}+] (missing|needed|lacking) <{destination} {thing}> is <_ *> $": i want $2 $1
    "^ be (advised|aware|informed) that": ""
    ? >-
      ^ [(would|could|can|will) you [please]] (it is [_] (requested|required|essential|necessary|important|desired|asked) that|would it be possible for|see that !!(* {passive})|[might|may|could|can] (i|we) [would|should] (ask|request|require|suggest|insist) that
      |({ensuring}|is there any chance [that]) !!(* ({passive}|could be))|arrange for|see to !!(the ({deed_noun}|{treatment}))|(i|we) would {harmless}+ if !!(* (could be|{passive})))
    : i ask that
    "^ i ask that that": i ask that
    "^ <i ask that *> could be": $1 be
    "^ [!{describing} {harmless}+] {desire} !(to|you|that|{very} {state}|a [_] {deed_noun})": i want
    "^ <i want *> <{name}|it|them> (was|were|could [go]|went|got|would be)": $1 $2
    "^ <i want * {destination} *> ((for when|when|by the time) (i|we) _+|by then) $": $1
    "^ (could|can !(* be {treatment} $)|might) <it|they|{determiner} *> <go|live|sit|be {participle}>": $1 should $2
    "^ that is where (i|we) (want|need|would like) <_ *> $": i want $1 there
    "^ (it|that) is <{thing}> $": i want $1
    "^ your (destination|next stop) is": go to
    "^ {new_place} [for it] (is|will be|should be|;) [{destination}] <{determiner} *>": to $1
    "^ [{destination}] <{determiner} *|{name}> (is|will be) (where (it|they|(i|we) (want|need|would like) [it|them]) [{wish} [go]|go] [afterwards]|{new_place} [for it]) $": to $1
    "^ <{thing}> (is|will be) (where (it|they) (is|are) (going|headed)|the (place|spot|destination) [for it]) [after that|afterwards|next] $": to $1
    "^ (it|they) (stays|stay|can stay) there $": it goes there
    "^ it is <{thing}> [that] <{wish} *>": $1 $2
    "^ <{destination} {thing}> <it|they> (goes|go) $": $2 $1
    "^ (finish|end) [up] <{destination} {thing}> $": $1
    "^ (finish|end) [up|off] with <{thing} {destination} {thing}> $": put $1
    "^ (finish|end) [up] at <{thing}> and (set|put) <it|them> down $": put $2 to $1
    "^ (this|it|now) is (the|a) [_] (moment|time|chance) to": ""
    "^ <-ing {thing} *> would be (a [_] help|{welcome}) $": i want $1
    "^ <{thing} {destination} {thing}> would (!({name}|not|never) _)+ $": i want $1
  one_thing:
    <{name}> of {name}: $1
  taken_up:
    "^ * (likes|wants|needs|want|need|like|for|have|see|there (were|was)) <{thing}> [{posture}] <{destination} {thing} *> $": put $1 $2
  paraphrases:
    "^ go [and] <{verb} {object}>": $1
    "^ (make|have|let) <{thing} and {thing}> (trade|swap|change|switch|exchange) (places|spots|positions) $": swap $1
    "^ (stock|restock|supply) <{determiner} *> with <_ *> $": put $2 to $1
    "<{determiner} [_] [_] {name}> (is to be|should be|is|be) (stocked|restocked|supplied) with <_ *> $": $2 should go to $1
    "<{portion}> (cut|sliced) (off|from) <{determiner}>": $1 of $2
    "<{determiner}> {look}+ <{portion} of>": $1 $2
    "a couple !of <{name}>": two $1
    "<(and|then|,) [then]> get <it|them> <(on|in) {thing}>": $1 put $2 $3
    "(give|get|bring) me <_ *> <and [just] (leave|put) (it|them)>": take $1 $2
    "in with the": in the
    <{portion}> (off [of]|from) <{determiner}>: $1 of $2
    "<{determiner}> [thin|thick|round|small] (cut|round|sliver|cut piece) (of|from|off)": $1 slice of

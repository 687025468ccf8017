# English for the tolerant reader: what each clause is for.
version: 1

sets:
  reason: because, since, as !((long|soon) as), though, although, even though, seeing as, given that, so that, which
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
    provided, providing, assuming, pending, subject to, in case, only !({thing} {finite}), should (the|it|there|you), otherwise, else
  constraint: >-
    {condition}, do not, never, not, no, without, except, avoid, apart from, other than, instead,
    rather, make sure, be sure, ensure, be careful (not|with|of), you (must|should|can|may|need) not, you (must|should) never, you are (not (allowed|supposed|to)|forbidden), on no account,
    under no, nothing, neither, (keep|leave) * alone, [keep your] hands off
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
    weekend, monday, tuesday, wednesday, thursday, friday, saturday, sunday, daily, every, one day, yet,
    hypothetically, theory, imagine, suppose, pretend, twice, times
  retraction: >-
    [(no|oh|wait|actually|on second (thought|thoughts))+] (never mind !({thing}|why|how)|nevermind|forget (it|that|about it|about that|what i|i)
    |leave it [be] $|cancel (that|it|what)|scratch that|scrap that|ignore (that|me|what)|disregard|do not bother $|do not $
    |[i] [have] changed my mind|i take (that|it) back|[just] (kidding|joking)|belay that|hold that thought|change of plan|(nah|nope) $)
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
    - "!({core_deed}|nothing|everything|something|anything|using|holding|containing|standing|sitting|lying|including|excluding|avoiding|starting|following|awaiting|{condition}) -ing {idle}"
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
    - (it is|it would be|it might be|is it|would it be) [a|an] !({aversion}|not) [_] (time|possible|ok|okay|alright|all right|fine|important|essential|best|wise|helpful|nice|lovely|great|good|idea|necessary|useful|crucial) to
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
  aversion: (last|worst) thing, hate, refuse, forbid, forbidden, dread, mistake, (bad|terrible|stupid) idea, wrong (of|for|to), dare
  harmless: ["{person}", no end, "!({name}|not|never|no|nobody|{aversion}|(reckons|thinks|believes|feels) we|{time}|asked|told|said|was !(hoping|wondering)|were|used|wanted|dreamt|dreamed|when|unless|only !(need|want)|what (if|would|will|happens|might|could)|(would|will|does) it (help|hurt|matter|work|be (bad|wrong|safe|dangerous|a problem))|did|why|have you|how !about|should i|before|after|once|until|while) _"]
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

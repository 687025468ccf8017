# English for the tolerant reader: what makes a remark bear on the commands around it.
version: 1

sets:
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
    - (you (must|should|may|are|shall) (not|never)|(not|never) to|to (never|avoid)|{aversion}) [to] [ever] [do] $
    - (not|never|nothing) * (too|very|overly) {state}
    - (likes|like|prefers|prefer|hates|hate|wants|takes|has|have|eat|eats|drink|drinks) (it|them|his|hers) [{very}] {state} $
    - (only (if|when|after|once|on)|unless|provided|as long as|on condition|off limits|(you|it|that) (is|are) not allowed|forbidden)
    - (do|does) not want (you|(it|them|{thing}) !(-ing|to (get|go|spoil|fall|break)))
    - (rather|prefer) you (did not|not)
    - (not|until|till|wait|do it|do that|do this|(is|it|job|task|chore|one) for) [until|till|for] [the] {time}
    - ^ whichever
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
    - ((note|memo|reminder) to (self|myself)|^ (that|this) is (all|what) * (hear|heard|say|says|said))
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
  # After a command, "that is ..." speaks of the command. These are all that leave it standing.
  endorsement: >-
    (that|this) (is|was) [{very}|a|an|the|just|really] ({welcome}|all|it|everything|where|why|how|because|so|{name}|{state}|{look}|_ [_] {name}|my|one|what (i|we) (need|want))
  threat: ["(you (are|will (be|regret|pay))|i will (scream|kill|sack|fire|unplug|never)) !(done|finished|all|free|good|there|set|a star|my hero|at|in front)"]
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

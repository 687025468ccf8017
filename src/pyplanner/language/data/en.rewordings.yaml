# English for the tolerant reader: other ways to say a thing, each with its plainer form.
version: 1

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
    "[the] <{name}> or [the] <{name}> <*> , whichever [one] is [the] <{comparative}>": the $4 $1 or $2 $3
    "all [of] [the|my] <{material}> (things|items|objects|stuff)": everything made of $1
    "<(everything|all|clear|empty) *> [,] but (leave|keep) <{thing} [and {thing}]> [alone|there|behind] !!({mark}|$)": $1 except $2
    "<the {comparative}> of [the] <{name}> and [the] <{name}>": $1 $2 or $3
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

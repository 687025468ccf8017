# English for conversation, as far as it is the same in any domain.
version: 1

sets:
  ask_deeds:
    - what (did|have) you [just] (do|done|been doing) [just now|so far|last|then|there]
    - what you (did|have done|just did)
    - what (happened|was (the|your|my) last (task|command|request|thing you did))
    - (did (it|that) work|how did (it|that) go|are you (done|finished))
  ask_why:
    - why [not]
    - why (did|does|has|was|is) [not] (it|that|this|the [last] task|you) [not] (fail|failed|work|stop|refuse|refused|give up|go wrong|succeed|finish|do (it|that))
    - why (could|can|would|will) [not] you [not] [do (it|that)]
    - why (it|that|you) (failed|did not work|stopped|refused)
    - what (went wrong|was the (problem|matter|error)|stopped you|is wrong)
  ask_abilities:
    - what [else] (can|could) you (do|help [me] with) [here|for me]
    - what (are you (able to do|capable of|good for)|are your (skills|abilities|capabilities)|can i (ask|say|tell) [you] [to do]|you can do)
    - help
  again: ["[(do|try|repeat|run)] [it|that|this|the same [thing]|the last (task|one|thing)] (again|once more|one more time)", "repeat [it|that|the last (task|one)]", retry, same again]
  same_for:
    - "[do] (the same [thing]|same [thing] [again|goes]|likewise|(it|that) [again]|repeat [that|it]) (with|for|to)"
    - (what|how) about
  undo:
    - (undo|revert|reverse) [it|that|this|what you [just] did|(the|your|my) last (task|thing|step|action|command|one)]
    - (take that back|put (everything|things|it all) back [(the way|as|how) (it|they) (was|were)])

rules:
  gist:
    "[{mark}+] [please|thanks|thank you] [{mark}+] $": ""
    "^ ({mark}|{opener}|actually|sorry|no ,|wait ,|thanks|thank you|good|great|but)+": ""
    "^ (could|can|would|will) you [please] <tell|show|let|remind|say|explain|check|undo|revert|reverse|repeat|do|try|count|list|describe>": $1
    "^ ((tell|remind) me|let me know|say|explain|do you (know|remember|happen to know)|i (wonder|was wondering|(want|need|would like) to know)|any idea) [,] !!(what|where|how|why|which|if|whether)": ""
    "^ (check|see|verify|find out) !!(if|whether) !(* in the room $|if you)": ""
    "<_> (right now|now|at the moment|currently|please|for me|too|as well) $": $1

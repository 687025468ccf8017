# English for the tolerant reader: what a guess may skip, and what it never may.
version: 1

sets:
  weighty: >-
    not, never, no, nor, neither, none, nothing, without, except, but, or, instead, rather, only, {condition}, {time}, {number},
    {quantifier}, {manner}, {state}, {treatment}, {core_deed}, {name}, {past}, {wh}, was, were, whether, than, half, other, same,
    already, is, are, he, she, says, said, twice, both, on second, {second_thought}, {retraction}
  unknown_thing: ["({determiner}|{preposition}|of) _"]
  # A clause that is no plain command, and may be one behind a few unknown words.
  may_request:
    - "[{skipped_lead}] [{skipped_lead}] [{skipped_lead}] !(-ing|-ed|{past}) {verb} [{particle}] ({object}|{name})"
    - "!({someone}|{constraint}|there) _ (_|,)+ {wish} [made|given a|kept] [_] ({destination}|{treatment}|{state}|{participle}|{deed_noun})"
    - "!({subject}|{constraint}|{finite}|{preposition}|{determiner}|{past}|-ed|-s) _ (it|them|{thing}) {destination} {thing}"
  skipped_lead: ["!({weighty}|{subject}|{finite}|{determiner}|{person}|to|how) _"]
  # After a command's place: words that run to its end, and speak of no deed or thing.
  loose_tail:
    - (for|to !{determiner}|so|like|as|ahead|ready|where) (!({core_deed}|{treatment}|{name}|and|then|not|{condition}|{time}) _)+ !!($|,|and|then)
  # A clause about something else: it has no command's thing, and no word that sets a time or a limit.
  beside_the_point:
    - >-
      !({constraint}|({time}|{preposition}|{determiner}|{number}|then|sharp|morning|afternoon|evening|night)+ $|during|that (is|was))
      !(* (not $|it|them|this|that $|{core_deed} {object}|{treatment}|{bearing}|{second_thought}|{afterthought}|{quoting}|{go_ahead}|you|{manner}|{wish} {destination}|{destination} {determiner}|{name} $)) _

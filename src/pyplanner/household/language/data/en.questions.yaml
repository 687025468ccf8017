# The questions that the household's robot answers, in the notation of `language/patterns.py`.
version: 1

sets:
  asked_state: >-
    open, opened, closed, shut, [turned|switched] on, [turned|switched] off, running, lit, dirty, clean,
    hot, warm, cold, cooked, sliced, cut, empty, full, filled, broken
  be: is, are
  liquid: "[any|some] (water|coffee|wine)"
  at: in, on, inside [of], on top of, at
  around: "[there|here|around|left|in (here|total|all|the (room|scene|house))|anywhere]"
  seen: do you (see|have|know of), can you see, have you (seen|found), did you see, do (we|i) have, have (we|i) got, {be} there

# Each kind is answered by the method of `answers.py` with its name. The first that matches is used.
questions:
  abilities: "{ask_abilities}"
  holding: >-
    (what (are you|you are) (holding|carrying)|what (is|do you have) in your (hand|hands|gripper)|what have you got [in your hand]
    |are you (holding|carrying) (anything|something|{thing}|it)|is your hand (empty|free|full)|do you have anything in your hand)
  position: (where (are you|you are) [standing]|(what|which) room are you in)
  view: what (do you see|can you see|you (can see|see)|is (around|near|in front of) you|is (here|in the room))
  count: >-
    (how many|count [the]) <_ *> [{seen}|{be}|there {be}] {around} [{at} <_ *>]
  contents: >-
    (what [else|things|items|objects] ({be} [there]|do (we|you) (have|see)|can you see)|{seen} (anything|{liquid})|is anything|list (what is|everything)) {at} <_ *>
  which: (what|which|is anything|are any [of]) <*> [{be}] [still] <{asked_state}>
  place: >-
    ((where|[in] (which|what) room) ({be}|did (you|i) (put|leave)|can i find|have you put|would i find) <_ *> [kept|located|in]|where <_ *> {be}|have you seen <(the|my) _ *>)
  presence: >-
    ({seen}|(if|whether) there {be}) <_ *> {around} [{at} <_ *>]
  has: (does|do) <_ *> (have|contain|hold) <_ *> [(in|on|inside) (it|them)]
  material: what {be} <_ *> made (of|from)
  weight: (how heavy {be} <_ *>|(how much|what) (does|do) <_ *> weigh)
  looks: (what (colour|color)|how (old|fresh)) {be} <_ *>
  state: ({be}|if|whether|has|have) <_ *> [{be}|been] [still|already] <{asked_state}>
  whether_at: ({be}|if|whether) <_ *> [{be}] [still] {at} <_ *>

abilities: >-
  I can find, fetch, move and put away things; open and close them; switch them on and off; wash,
  slice, heat, cook, chill, fill and empty them; answer questions about what I have observed; and
  undo what can be undone.

# Everyday tasks, as the plain commands that they stand for.
#
# `when` has further wordings, with (a|b) for a choice, [a] for what may be left out and {thing}
# for a noun phrase; articles and politeness are ignored. Of several ways to `do` it, the first
# whose things the scene has is used. `approximates` says that the robot can only come near the
# real thing. A `need` is stated, not ordered, and what is done about it is an assumption.
version: 1

recipes:
  make coffee:
    when:
      - (make|brew|prepare|fix|cook) [fresh|hot] (coffee|espresso|latte|cappuccino)
      - (make|brew|prepare|fix) [fresh|hot] (cup|mug|pot) of [fresh|hot] coffee
      - (coffee|coffee time|put coffee on|get coffee going|make brew)
    do: fill a mug with coffee
  make coffee in something:
    when: (make|brew|prepare) [fresh|hot] coffee (in|into) {thing}
    do: fill {thing} with coffee
  make tea:
    when: (make|brew|prepare) [cup of|pot of] tea
    do: boil water
    approximates: make tea
  put the kettle on:
    do: boil water in the kettle
  make breakfast:
    when: (make|prepare|cook|fix) breakfast
    do: [make toast and make coffee, make coffee]
    need: true
  make dinner:
    when: (make|prepare|cook|fix) (dinner|lunch|supper|meal)
    do: cook a potato and put it on a plate
    need: true
  make a salad:
    when: (make|prepare|fix|toss) salad
    do: put a slice of lettuce and a slice of tomato in a bowl
  make a sandwich:
    when: (make|prepare|fix) sandwich
    do: put a slice of bread, a slice of lettuce and a slice of tomato on a plate
    approximates: make a sandwich
  set the table:
    when:
      - (set|lay) [dining|dinner] table
      - (set|lay) table for (dinner|lunch|breakfast|one)
      - (set|put|lay) out dishes
    do: put a plate and a cup on the dining table
  do the dishes:
    when:
      - wash up
      - do washing up
    do: wash all the dishes
  take out the trash:
    when:
      - take out (garbage|rubbish)
      - throw (out|away) (trash|garbage|rubbish)
    do: go to the bin
    approximates: take out the trash

  give something a wash:
    when:
      - give {thing} [good|quick] (wash|rinse|scrub|clean|wipe)
      - (run|hold) {thing} under [running|cold] (tap|faucet|water)
    do: wash {thing}
  bring something to the boil:
    when: bring {thing} to boil
    do: boil {thing}
  keep something cold:
    when: keep {thing} (fresh|cold|cool|chilled)
    do: put {thing} in the fridge

  watch TV:
    when:
      - watch [some] (tv|television|telly|news|show|game)
      - watch something [on tv]
    do: turn on the TV
    approximates: watch TV
  movie night:
    when:
      - (set up|prepare|get ready|prepare room|set up room) [for] (movie|film) [night]
      - (have|watch) (movie|film) [night]
    do: turn on the TV and a lamp, then sit on the sofa
    approximates: watch a film
  relax:
    when:
      - (take|have) (rest|break)
      - (rest|unwind)
      - put feet up
    do: sit down
  open the curtains:
    when: (open|draw back|pull back) (curtain|curtains|drapes|window)
    do: [go to the curtains, go to the window]
    approximates: open the curtains
  close the curtains:
    when: (close|draw|shut) (curtain|curtains|drapes|window)
    do: [go to the curtains, go to the window]
    approximates: close the curtains
  lower the blinds:
    when: (draw|lower|pull down) (blind|blinds)
    do: close the blinds
  raise the blinds:
    when: (raise|pull up) (blind|blinds)
    do: open the blinds
  work:
    when:
      - (get to|start) (work|working)
      - (check|read) (email|emails)
      - work on (laptop|computer)
    do: open the laptop and turn it on
    approximates: work

  go to sleep:
    when:
      - (sleep|go to bed|bedtime|turn in)
      - (for bed|time for bed|i am going to bed|good night)
      - (take|have) nap
      - (get|climb) (in|into) bed
      - get ready for bed
      - (sleep|nap) (in|on) bed
    do: lie on the bed
    approximates: sleep
  set the alarm:
    when:
      - set alarm [clock]
      - (turn|switch) (on|off) alarm [clock]
      - (stop|snooze) alarm [clock]
    do: go to the alarm clock
    approximates: set the alarm
  make the bed:
    when: (tidy|straighten) bed
    do: clean the bed
  get dressed:
    when:
      - (put on|change) clothes
      - dress
    do: pick up some clothes
    approximates: get dressed

  wash your hands:
    when: (wash|rinse|clean) (hand|hands|face)
    do: &tap go to the sink and turn on the tap by the sink, then turn it off
    approximates: wash hands
  brush your teeth:
    when: (brush|clean) teeth
    do: *tap
    approximates: brush teeth
  take a shower:
    when:
      - have shower
      - shower
    do: turn on the shower, then turn it off
    approximates: take a shower
  run a bath:
    when: (draw|take|have|prepare) bath
    do: fill the bathtub
    approximates: run a bath
  put the seat down:
    when: (put|set) [toilet] (seat|lid) down
    do: close the toilet
  replace the toilet paper:
    when: (replace|change|refill|restock) toilet (paper|roll)
    do:
      - put another toilet paper on the toilet paper holder
      - put the toilet paper on the toilet paper holder
  flush the toilet:
    do: go to the toilet
    approximates: flush the toilet

  I am thirsty:
    when:
      - i (am|feel|am feeling|am getting) [so] (thirsty|parched)
      - (i need|i want|i would like|i could use|get|bring|fetch|give) (drink|something to drink)
    do: fill a cup with water and hold it
    need: true
  I am hungry:
    when:
      - i (am|feel|am feeling|am getting) [so] (hungry|starving|peckish)
      - (i need|i want|i would like|i could use|get|bring|fetch|give) (snack|something to eat)
    do: [bring me an apple, bring me some food]
    need: true
  I need a knife:
    when: (i need|i want|get|bring|fetch|give) something to (cut|slice|chop) with
    do: bring me a knife
    need: true
  I need caffeine:
    when:
      - i (need|want|could use) (caffeine|to wake up|pick me up)
      - i (am|feel) [so] (drowsy|groggy)
    do: make coffee
    need: true
  I am tired:
    when: i (am|feel|am feeling|am getting) [so] (tired|sleepy|exhausted)
    do: [go to sleep, sit down]
    need: true
  I am bored:
    when: i (am|feel) [so] bored
    do: turn on the TV
    need: true
  it is dark:
    when:
      - (it|room) is [so|getting|quite] (dark|dim|gloomy)
      - i can not see [anything|thing]
      - (i need|i want|i could use) [more] light
      - (brighten|light up) room
      - make (it|room) brighter
      - let there be light
    do: turn on the light
    need: true
  it is bright:
    when:
      - (it|room) is [so] bright
      - darken room
      - make (it|room) (dark|darker)
    do: turn off the lights
    need: true
  it is a mess:
    when:
      - (it|room|place|kitchen|bedroom|living room) is [such] (mess|messy|untidy)
      - what mess
    do: tidy the room
    need: true
  the plant is thirsty:
    when: (plant|plants) (is|are|looks|look) (dry|thirsty|wilting|wilted)
    do: water the plant
    need: true
  it needs water:
    when: plant needs (water|watering)
    do: water the plant
  I lost something:
    when:
      - "i (lost|have lost|can not find|am looking for) {thing}"
      - "where (is|are) {thing}"
    do: find {thing}
  I am done with something:
    when: "i am (done|finished) with {thing}"
    do: put {thing} away
    need: true
  something has gone bad:
    when: "{thing} (is|has gone|went) (bad|rotten|moldy|mouldy|spoiled|stale)"
    do: throw {thing} away
    need: true

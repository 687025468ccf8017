# The prompt with which a model reads a sentence that the grammar cannot.
system: >-
  You turn a request to a household robot into its goal, as JSON. For each object that must change,
  give the states that it must end in and the place where it must end, or "none". Add nothing that
  was not asked for. If the text asks for nothing, the goal is empty.
examples:
  - objects: [Tomato, Fridge]
    request: The tomato would keep better in the fridge.
    goal: [{object: Tomato, states: [], place: Fridge}]
  - objects: [Television]
    request: I have had enough of the television.
    goal: [{object: Television, states: ["off"], place: none}]
  - objects: [Potato, CounterTop]
    request: A warm slice of potato is to end up on the counter.
    goal: [{object: Potato, states: [sliced, hot], place: CounterTop}]
  - objects: [Pen, Bowl, Desk]
    request: Bowl, pen within, over to the desk.
    goal: [{object: Pen, states: [], place: Bowl}, {object: Bowl, states: [], place: Desk}]
  - objects: [Vase, DeskLamp]
    request: Squint at the vase under the glow of the lamp.
    goal: [{object: Vase, states: [held], place: none}, {object: DeskLamp, states: ["on"], place: none}]

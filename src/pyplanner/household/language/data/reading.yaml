# The prompt with which a model reads a sentence that the grammar cannot.
system: >-
  You turn a request to a household robot into its goal, as JSON. For each object that must change,
  give the state and the place that it must end in, or "none". Add nothing that was not asked for.
  If the text asks for nothing, the goal is empty.
examples:
  - objects: [Tomato, Fridge]
    request: The tomato would keep better in the fridge.
    goal: [{object: Tomato, state: none, place: Fridge}]
  - objects: [Television]
    request: I have had enough of the television.
    goal: [{object: Television, state: "off", place: none}]
  - objects: [Plate]
    request: That plate should sparkle.
    goal: [{object: Plate, state: clean, place: none}]
  - objects: [Cup]
    request: This cup is begging for water.
    goal: [{object: Cup, state: filled, place: none}]
  - objects: [Spoon, Drawer]
    request: The spoon would feel safer in a drawer.
    goal: [{object: Spoon, state: none, place: Drawer}]
  - objects: [Pen, Bowl, Desk]
    request: Bowl, pen within, over to the desk.
    goal: [{object: Pen, state: none, place: Bowl}, {object: Bowl, state: none, place: Desk}]
  - objects: [Vase, DeskLamp]
    request: Squint at the vase under the glow of the lamp.
    goal: [{object: Vase, state: held, place: none}, {object: DeskLamp, state: "on", place: none}]

# Other words that models use for the skills, in lower case and without separators.
version: 1

actions:
  Navigate: [moveto, movetoward, movetowards, goto, go, gobackto, gooverto, walk, walkto,
             walkoverto, navigateto, navigatebackto, headto, returnto, approach, gotolocation]
  Find: [locate, lookfor, searchfor]
  Grab: [pick, pickup, take, takeout, grasp]
  Place: [put, puton, putdown, setdown, placedown, putback]
  PutIn: []
  Serve: []
  Close: [shut]
  TurnOn: [switchon, toggleon]
  TurnOff: [switchoff, toggleoff]
  Slice: [cut]
  Wash: [rinse, clean]
  Sit: [siton, sitdown, sitdownon]
  LieOn: [liedown, liedownon]

# Verbs whose skill depends on the word after the object: "turn the lamp off", "move X to Y".
separable:
  turn: {"on": TurnOn, "off": TurnOff}
  switch: {"on": TurnOn, "off": TurnOff}
  toggle: {"on": TurnOn, "off": TurnOff}
  set: {down: Place, "on": Place, in: Place}
  move: {to: Place, into: Place, onto: Place}

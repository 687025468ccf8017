# Other words that models use, in lower case and without separators.
version: 1

actions:
  Navigate: [moveto, goto, go, walkto, navigateto]
  Grab: [pick, pickup, take]
  Place: [put, puton]
  PutIn: []
  Serve: []
  TurnOn: [switchon, toggleon]
  TurnOff: [switchoff, toggleoff]
  Slice: [cut]
  Wash: [rinse, clean]
  Sit: [siton]

keys:
  steps: [steps, plan, actions, finalplan, finalsteps, correctedplan, correctedsteps, refinedplan]
  action: [action, actionname, actiontype, skill, verb, command, step, name, type]
  object: [object, objectname, objecttype, obj, item, thing]
  target: [target, targetobject, receptacle, destination, container, location, to]
  reason: [reason, why, rationale, explanation]

# The actions of AI2-THOR 5.0.0's default agent that may be sent as steps.
#
#   subject     What the step names: its `object`, its `target`, or optionally the `held` thing.
#   needs       Flags of which the subject must have at least one.
#   model       The action of the household domain whose effects it must have.
#   check       For an action outside that domain, the postcondition in effects.py.
#   direction   Which way it goes: [right, up, ahead] for a move, [sign] for a turn.
#   arguments   Each has a type (number, integer, boolean, choice, vector, rotation), and may have
#               a default, be required, or be bounded (minimum, above, maximum, multiple_of).
#   either      Groups of arguments of which at most one may be used.
#   one_needed  One of those groups must be used.

actions:
  # Moving the body
  MoveAhead:
    summary: Step forward.
    check: move
    direction: [0, 0, 1]
    arguments: &stride
      moveMagnitude: {type: number, default: 0.25, above: 0, maximum: 100, help: Metres.}
  MoveBack: {summary: Step backward., check: move, direction: [0, 0, -1], arguments: *stride}
  MoveLeft: {summary: Step to the left., check: move, direction: [-1, 0, 0], arguments: *stride}
  MoveRight: {summary: Step to the right., check: move, direction: [1, 0, 0], arguments: *stride}
  RotateLeft:
    summary: Turn to the left on the spot.
    check: turn
    direction: [-1]
    arguments: &turn
      degrees: {type: number, default: 90, above: 0, maximum: 360, help: How far to turn.}
  RotateRight:
    {summary: Turn to the right on the spot., check: turn, direction: [1], arguments: *turn}
  LookUp:
    summary: Tilt the camera up, to at most 30 degrees above level.
    check: look
    direction: [-1]
    arguments: &tilt
      degrees:
        {type: number, default: 30, above: 0, maximum: 90, multiple_of: 0.1, help: How far to tilt.}
  LookDown:
    summary: Tilt the camera down, to at most 60 degrees below level.
    check: look
    direction: [1]
    arguments: *tilt
  Crouch: {summary: Lower the camera., model: crouch}
  Stand: {summary: Stand up from a crouch., model: stand}
  Teleport:
    summary: Jump to a pose. What is left out stays as it is.
    check: teleport
    either: &place [[position], [x, y, z]]
    arguments:
      position: &position {type: vector, help: "A point of the grid, in metres."}
      x: &coordinate {type: number, help: "In place of position, with the other two."}
      y: *coordinate
      z: *coordinate
      rotation: {type: rotation, help: The heading in degrees.}
      horizon: {type: number, minimum: -30, maximum: 60, help: Degrees below level.}
      standing: {type: boolean, help: False to crouch.}
  TeleportFull:
    summary: Jump to a pose that is given in full.
    check: teleport
    either: *place
    one_needed: true
    arguments:
      position: *position
      x: *coordinate
      y: *coordinate
      z: *coordinate
      rotation: {type: rotation, required: true, help: The heading in degrees.}
      horizon: {type: number, required: true, minimum: -30, maximum: 60, help: Degrees below level.}
      standing: {type: boolean, required: true, help: False to crouch.}
  Pass: {summary: Do nothing for one step., model: wait}
  Done: {summary: Do nothing. It proves nothing about the task., model: wait}

  # Carrying things
  PickupObject:
    summary: Take something into the hand, with whatever is in it.
    subject: object
    needs: [pickupable]
    model: grab
    arguments:
      manualInteract: {type: boolean, default: false, help: Hold it where it is.}
  PutObject:
    summary: Put the held thing in or on the target.
    subject: target
    needs: [receptacle]
    model: place
    arguments:
      placeStationary: {type: boolean, default: true, help: False lets it settle under physics.}
      randomSeed:
        {type: integer, default: 0, minimum: 0, maximum: 1000000000, help: Picks among free spots.}
  DropHandObject:
    {summary: Let the held thing fall., aliases: [DropHeldObject], subject: held, model: drop}
  ThrowObject:
    summary: Throw the held thing forward.
    subject: held
    model: throw
    arguments: &force
      moveMagnitude: &newtons
        {type: number, required: true, above: 0, maximum: 100000, help: Newtons.}
  MoveHeldObjectAhead:
    summary: Reach forward with the held thing.
    subject: held
    check: hand-move
    direction: [0, 0, 1]
    arguments: &reach
      moveMagnitude: {type: number, required: true, above: 0, maximum: 10, help: Metres.}
      forceVisible: &in_view {type: boolean, default: false, help: Fail if it would leave the view.}
  MoveHeldObjectBack:
    summary: Draw the held thing in.
    subject: held
    check: hand-move
    direction: [0, 0, -1]
    arguments: *reach
  MoveHeldObjectLeft:
    summary: Move the held thing to the left.
    subject: held
    check: hand-move
    direction: [-1, 0, 0]
    arguments: *reach
  MoveHeldObjectRight:
    summary: Move the held thing to the right.
    subject: held
    check: hand-move
    direction: [1, 0, 0]
    arguments: *reach
  MoveHeldObjectUp:
    summary: Raise the held thing.
    subject: held
    check: hand-move
    direction: [0, 1, 0]
    arguments: *reach
  MoveHeldObjectDown:
    summary: Lower the held thing.
    subject: held
    check: hand-move
    direction: [0, -1, 0]
    arguments: *reach
  MoveHeldObject:
    summary: Move the held thing along several axes at once.
    subject: held
    check: hand-move
    arguments:
      ahead: &offset {type: number, default: 0, minimum: -10, maximum: 10, help: Metres.}
      right: *offset
      up: *offset
      forceVisible: *in_view
  RotateHeldObject:
    summary: Turn the held thing. A container that is tipped far enough spills.
    subject: held
    check: hand-turn
    either: [[rotation], [pitch, yaw, roll]]
    one_needed: true
    arguments:
      pitch: &angle {type: number, default: 0, minimum: -360, maximum: 360, help: Degrees to add.}
      yaw: *angle
      roll: *angle
      rotation: {type: vector, help: The angles to end at.}

  # Pushing things
  PushObject:
    summary: Shove something away.
    subject: object
    needs: &loose [pickupable, moveable]
    check: push
    arguments: *force
  PullObject:
    {summary: Tug something closer., subject: object, needs: *loose, check: push, arguments: *force}
  DirectionalPush:
    summary: Shove something in a chosen direction.
    subject: object
    needs: *loose
    check: push
    arguments:
      moveMagnitude: *newtons
      pushAngle:
        {type: number, required: true, minimum: 0, maximum: 360, help: Degrees right of ahead.}
  TouchThenApplyForce:
    summary: Poke whatever is at a point of the camera's picture.
    check: push
    arguments:
      x: {type: number, required: true, minimum: 0, maximum: 1, help: From the left edge.}
      y: {type: number, required: true, minimum: 0, maximum: 1, help: From the top edge.}
      direction: {type: vector, required: true, help: "Of the force, relative to the robot."}
      moveMagnitude: *newtons
      handDistance: {type: number, required: true, above: 0, maximum: 100, help: Metres of reach.}

  # Changing the state of things
  OpenObject:
    summary: Open a door, drawer or lid.
    subject: object
    needs: [openable]
    model: open
    arguments:
      openness: {type: number, default: 1, above: 0, maximum: 1, help: 1 is wide open.}
  CloseObject:
    {summary: "Shut a door, drawer or lid.", subject: object, needs: [openable], model: close}
  ToggleObjectOn:
    {summary: Switch something on., subject: object, needs: [toggleable], model: turn-on}
  ToggleObjectOff:
    {summary: Switch something off., subject: object, needs: [toggleable], model: turn-off}
  SliceObject:
    summary: Slice food with the knife in the hand, or crack an egg.
    subject: object
    needs: [sliceable]
    model: slice
  BreakObject: {summary: Break something., subject: object, needs: [breakable], model: break}
  CookObject: {summary: Cook food where it is., subject: object, needs: [cookable], model: cook}
  DirtyObject:
    {summary: "Soil something, or unmake a bed.", subject: object, needs: [dirtyable], model: soil}
  CleanObject:
    summary: Wipe a fixture or make a bed. What can be carried needs running water.
    subject: object
    needs: [dirtyable]
    model: wipe
  FillObjectWithLiquid:
    summary: Fill an empty container.
    subject: object
    needs: [can_fill_with_liquid]
    model: top-up
    arguments:
      fillLiquid: {type: choice, required: true, choices: [water, coffee, wine], help: With what.}
  EmptyLiquidFromObject:
    {summary: Empty a container., subject: object, needs: [can_fill_with_liquid], model: empty}
  UseUpObject:
    summary: Use up a roll, a box of tissues or a bottle of soap.
    subject: object
    needs: [can_be_used_up]
    model: use-up

# The arguments of those skills that take any.
skills:
  Navigate:
    attempt: &attempt
      {type: integer, default: 0, minimum: 0, help: How many of the best places to pass over.}
  Find:
    attempt: *attempt
    search:
      type: choice
      choices: [around, anew, furniture, wide, close]
      help: With knowledge=seen, how to look for a type that has not been seen.
  Wait:
    seconds: {type: number, default: 0, minimum: 0, maximum: 3600, help: How long to stand still.}

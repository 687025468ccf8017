# The 38 benchmark tasks. Each runs in its iTHOR floor plan, or in the built-in `room` if that is
# not available. Its `setup` makes its `goal` false at the start, and its `reference` reaches the
# goal. `approximates` marks a goal that is only the nearest thing that AI2-THOR can show.
version: 1
tasks:
  # Kitchen
  - id: coffee
    instruction: Make me a cup of coffee.
    scene: FloorPlan1
    room: kitchen
    difficulty: easy
    expected_objects: [Mug, CoffeeMachine]
    setup: &no_coffee
      - {predicate: filled, object: Mug, negated: true}
      - {predicate: switched_on, object: CoffeeMachine, negated: true}
    goal:
      - &coffee {predicate: filled, object: Mug, value: coffee}
    reference: Navigate Mug, Grab Mug, Navigate CoffeeMachine, Place Mug -> CoffeeMachine,
      TurnOn CoffeeMachine, TurnOff CoffeeMachine

  - id: burner-on
    instruction: Switch on one of the stove burners.
    scene: FloorPlan2
    room: kitchen
    difficulty: easy
    expected_objects: [StoveBurner]
    setup:
      - &stove_off {predicate: switched_on, object: StoveKnob, negated: true}
    goal:
      - {predicate: switched_on, object: StoveBurner}
    reference: Navigate StoveBurner, TurnOn StoveBurner

  - id: tomato-from-fridge
    instruction: Take the tomato out of the fridge and hold it.
    scene: FloorPlan1
    room: kitchen
    difficulty: easy
    expected_objects: [Fridge, Tomato]
    setup:
      - {predicate: in, object: Tomato, target: Fridge}
    goal:
      - {predicate: held, object: Tomato}
    reference: Navigate Fridge, Open Fridge, Grab Tomato, Close Fridge

  - id: boil-water
    instruction: Boil some water in the pot.
    scene: FloorPlan2
    room: kitchen
    difficulty: medium
    expected_objects: [Pot, Faucet, StoveBurner]
    setup:
      - {predicate: filled, object: Pot, negated: true}
      - *stove_off
    failure: {action: Grab, message: It slipped from the gripper.}
    goal:
      - {predicate: filled, object: Pot, value: water}
      - {predicate: heated, object: Pot}
    reference: Navigate Pot, Grab Pot, Navigate Faucet, TurnOn Faucet, Fill Pot, TurnOff Faucet,
      Navigate StoveBurner, Place Pot -> StoveBurner, TurnOn StoveBurner, TurnOff StoveBurner

  - id: egg-in-pan
    instruction: Put an egg in the pan, and set the pan on the stove.
    scene: FloorPlan3
    room: kitchen
    difficulty: medium
    expected_objects: [Egg, Pan, StoveBurner]
    setup:
      - {predicate: in, object: Egg, target: Fridge}
      - {predicate: in, object: Pan, target: CounterTop}
    goal:
      - {predicate: in, object: Egg, target: Pan}
      - {predicate: in, object: Pan, target: StoveBurner}
    reference: Navigate Fridge, Open Fridge, Grab Egg, Close Fridge, Navigate Pan,
      Place Egg -> Pan, Grab Pan, Navigate StoveBurner, Place Pan -> StoveBurner

  - id: wash-apple
    instruction: Rinse an apple in the sink.
    scene: FloorPlan1
    room: kitchen
    difficulty: medium
    expected_objects: [Apple, SinkBasin, Faucet]
    setup:
      - &apple_out {predicate: in, object: Apple, target: CounterTop}
      - &taps_off {predicate: switched_on, object: Faucet, negated: true}
    goal:
      - {predicate: washed, object: Apple}
    reference: Navigate Apple, Grab Apple, Navigate SinkBasin, Place Apple -> SinkBasin,
      TurnOn Faucet, Wash Apple, TurnOff Faucet

  - id: microwave-food
    instruction: Warm up some food in the microwave.
    scene: FloorPlan1
    room: kitchen
    difficulty: medium
    expected_objects: [Microwave]
    setup:
      - {predicate: in, object: Potato, target: CounterTop}
    failure: {action: Open, object: Microwave, message: The door stuck.}
    goal:
      - {predicate: heated, object: "Potato,Apple,Bread,Egg,Tomato,Lettuce"}
    reference: Navigate Potato, Grab Potato, Navigate Microwave, Open Microwave,
      Place Potato -> Microwave, Close Microwave, TurnOn Microwave, TurnOff Microwave

  - id: set-table
    instruction: Put a plate and a cup on the dining table.
    scene: FloorPlan4
    room: kitchen
    difficulty: hard
    expected_objects: [Plate, Cup, DiningTable]
    setup:
      - {predicate: in, object: Plate, target: CounterTop}
      - &cup_out {predicate: in, object: Cup, target: CounterTop}
    failure: {action: Place, message: There was no room where it aimed.}
    goal:
      - {predicate: in, object: Plate, target: DiningTable}
      - {predicate: in, object: Cup, target: DiningTable}
    reference: Navigate Plate, Grab Plate, Navigate DiningTable, Place Plate -> DiningTable,
      Navigate Cup, Grab Cup, Navigate DiningTable, Place Cup -> DiningTable

  - id: serve-coffee
    instruction: Brew a coffee and bring it to the dining table.
    scene: FloorPlan1
    room: kitchen
    difficulty: hard
    expected_objects: [Mug, CoffeeMachine, DiningTable]
    setup: *no_coffee
    goal:
      - *coffee
      - {predicate: in, object: Mug, target: DiningTable}
    reference: Navigate Mug, Grab Mug, Navigate CoffeeMachine, Place Mug -> CoffeeMachine,
      TurnOn CoffeeMachine, TurnOff CoffeeMachine, Grab Mug, Navigate DiningTable,
      Place Mug -> DiningTable

  - id: microwave-apple
    instruction: Microwave an apple.
    scene: FloorPlan1
    room: kitchen
    difficulty: medium
    expected_objects: [Apple, Microwave]
    setup: [*apple_out]
    goal:
      - {predicate: heated, object: Apple}
    reference: Navigate Apple, Grab Apple, Navigate Microwave, Open Microwave,
      Place Apple -> Microwave, Close Microwave, TurnOn Microwave, TurnOff Microwave

  - id: fill-cup
    instruction: Fill a cup with water from the tap.
    scene: FloorPlan2
    room: kitchen
    difficulty: easy
    expected_objects: [Cup, Faucet]
    setup:
      - *cup_out
      - {predicate: filled, object: Cup, negated: true}
    goal:
      - {predicate: filled, object: Cup, value: water}
    reference: Navigate Cup, Grab Cup, Navigate Faucet, TurnOn Faucet, Fill Cup, TurnOff Faucet

  # Living room
  - id: tv-on
    instruction: Switch the television on.
    scene: FloorPlan201
    room: living_room
    difficulty: easy
    expected_objects: [Television]
    setup:
      - &tv_off {predicate: switched_on, object: Television, negated: true}
    goal:
      - &tv_on {predicate: switched_on, object: Television}
    reference: Navigate Television, TurnOn Television

  - id: sit-on-sofa
    instruction: Have a seat on the sofa.
    scene: FloorPlan201
    room: living_room
    difficulty: easy
    expected_objects: [Sofa]
    goal:
      - &at_sofa {predicate: near, object: Sofa, approximates: sit, stage: 1}
      - &seated {predicate: posture, value: crouching, approximates: sit, stage: 1}
    reference: Navigate Sofa, Sit Sofa

  - id: take-book
    instruction: Pick up a book.
    scene: FloorPlan201
    room: living_room
    difficulty: easy
    expected_objects: [Book]
    setup:
      - &book_aside {predicate: in, object: Book, target: "DiningTable,SideTable"}
    goal:
      - {predicate: held, object: Book}
    reference: Navigate Book, Grab Book

  - id: tv-then-sit
    instruction: Turn on the TV, then sit down on the couch.
    scene: FloorPlan201
    room: living_room
    difficulty: medium
    expected_objects: [Television, Sofa]
    setup: [*tv_off]
    goal: [*tv_on, *at_sofa, *seated]
    reference: Navigate Television, TurnOn Television, Navigate Sofa, Sit Sofa

  - id: book-then-sit
    instruction: Grab a book and sit on the sofa with it.
    scene: FloorPlan201
    room: living_room
    difficulty: medium
    expected_objects: [Book, Sofa]
    setup: [*book_aside]
    failure: {action: Grab, message: It was just out of reach.}
    goal:
      - {predicate: held, object: Book, stage: 1}
      - *at_sofa
      - *seated
    reference: Navigate Book, Grab Book, Navigate Sofa, Sit Sofa

  - id: lamp-then-sit
    instruction: Turn on the floor lamp before you sit on the sofa.
    scene: FloorPlan202
    room: living_room
    difficulty: medium
    expected_objects: [FloorLamp, Sofa]
    setup:
      - &lamps_off {predicate: switched_on, object: "FloorLamp,DeskLamp", negated: true}
    goal:
      - {predicate: switched_on, object: FloorLamp}
      - *at_sofa
      - *seated
    reference: Navigate FloorLamp, TurnOn FloorLamp, Navigate Sofa, Sit Sofa

  - id: tidy-clutter
    instruction: Put the keys and the remote control in the box, and the pillow back on the sofa.
    scene: FloorPlan202
    room: living_room
    difficulty: hard
    expected_objects: [KeyChain, RemoteControl, Box, Pillow, Sofa]
    setup:
      - {predicate: in, object: KeyChain, target: Sofa}
      - {predicate: in, object: RemoteControl, target: Sofa}
      - {predicate: in, object: Pillow, target: CoffeeTable}
    failure: {action: Place, object: RemoteControl, message: Something was in the way.}
    goal:
      - {predicate: in, object: KeyChain, target: Box}
      - {predicate: in, object: RemoteControl, target: Box}
      - {predicate: in, object: Pillow, target: Sofa}
    reference: Navigate KeyChain, Grab KeyChain, Navigate Box, Place KeyChain -> Box,
      Navigate RemoteControl, Grab RemoteControl, Navigate Box, Place RemoteControl -> Box,
      Navigate Pillow, Grab Pillow, Navigate Sofa, Place Pillow -> Sofa

  - id: movie-night
    instruction: Switch on the TV and a lamp, and then sit on the sofa.
    scene: FloorPlan201
    room: living_room
    difficulty: hard
    expected_objects: [Television, FloorLamp, Sofa]
    setup: [*tv_off, *lamps_off]
    goal:
      - *tv_on
      - &lamp_on {predicate: switched_on, object: "FloorLamp,DeskLamp"}
      - *at_sofa
      - *seated
    reference: Navigate Television, TurnOn Television, Navigate FloorLamp, TurnOn FloorLamp,
      Navigate Sofa, Sit Sofa

  - id: reading-corner
    instruction: Leave a book on the coffee table and turn a lamp on.
    scene: FloorPlan201
    room: living_room
    difficulty: medium
    expected_objects: [Book, CoffeeTable, FloorLamp]
    setup: [*book_aside, *lamps_off]
    goal:
      - {predicate: in, object: Book, target: CoffeeTable}
      - *lamp_on
    reference: Navigate Book, Grab Book, Navigate CoffeeTable, Place Book -> CoffeeTable,
      Navigate FloorLamp, TurnOn FloorLamp

  - id: open-curtains
    instruction: Go to the window and open the curtains.
    scene: FloorPlan202
    room: living_room
    difficulty: easy
    expected_objects: [Window, Curtains]
    goal:
      - {predicate: near, object: "Curtains,Window", approximates: open the curtains}
    reference: Navigate Window, Navigate Curtains

  # Bedroom
  - id: light-off
    instruction: Turn off the light switch.
    scene: FloorPlan301
    room: bedroom
    difficulty: easy
    expected_objects: [LightSwitch]
    setup:
      - &light_on {predicate: switched_on, object: LightSwitch}
    goal:
      - &light_off {predicate: switched_on, object: LightSwitch, negated: true}
    reference: Navigate LightSwitch, TurnOff LightSwitch

  - id: lie-on-bed
    instruction: Lie down on the bed.
    scene: FloorPlan301
    room: bedroom
    difficulty: easy
    expected_objects: [Bed]
    goal:
      - &at_bed {predicate: near, object: Bed, approximates: lie down, stage: 2}
      - &lying {predicate: posture, value: crouching, approximates: lie down, stage: 2}
    reference: Navigate Bed, LieOn Bed

  - id: take-alarm-clock
    instruction: Get the alarm clock.
    scene: FloorPlan301
    room: bedroom
    difficulty: easy
    expected_objects: [AlarmClock]
    setup:
      - &clock_away {predicate: in, object: AlarmClock, target: Dresser}
    goal:
      - {predicate: held, object: AlarmClock}
    reference: Navigate AlarmClock, Grab AlarmClock

  - id: light-off-then-lie
    instruction: Switch off the lights and lie on the bed.
    scene: FloorPlan301
    room: bedroom
    difficulty: medium
    expected_objects: [LightSwitch, Bed]
    setup: [*light_on]
    goal: [*light_off, *at_bed, *lying]
    reference: Navigate LightSwitch, TurnOff LightSwitch, Navigate Bed, LieOn Bed

  - id: clock-on-nightstand
    instruction: Move the alarm clock to the nightstand.
    scene: FloorPlan301
    room: bedroom
    difficulty: medium
    expected_objects: [AlarmClock, SideTable]
    setup: [*clock_away]
    failure: {action: Navigate, message: The way was blocked.}
    goal:
      - {predicate: in, object: AlarmClock, target: SideTable}
    reference: Navigate AlarmClock, Grab AlarmClock, Navigate SideTable,
      Place AlarmClock -> SideTable

  - id: clothes-from-dresser
    instruction: Get some clothes from the dresser.
    scene: FloorPlan302
    room: bedroom
    difficulty: medium
    expected_objects: [Drawer, Cloth]
    setup:
      - {predicate: open, object: Drawer, negated: true}
    goal:
      - {predicate: held, object: Cloth}
    reference: Navigate Drawer, Open Drawer, Grab Cloth, Close Drawer

  - id: bedtime
    instruction: Set the alarm, turn off the lights, and then lie down on the bed.
    scene: FloorPlan301
    room: bedroom
    difficulty: hard
    expected_objects: [AlarmClock, LightSwitch, Bed]
    setup: [*clock_away, *light_on]
    goal:
      - {predicate: near, object: AlarmClock, approximates: set the alarm}
      - {predicate: switched_on, object: LightSwitch, negated: true, stage: 1}
      - *at_bed
      - *lying
    reference: Navigate AlarmClock, Navigate LightSwitch, TurnOff LightSwitch, Navigate Bed,
      LieOn Bed

  - id: make-bed
    instruction: Make the bed and put a pillow on it.
    scene: FloorPlan302
    room: bedroom
    difficulty: hard
    expected_objects: [Bed, Pillow]
    setup:
      # AI2-THOR shows a dirty bed as an unmade one.
      - {predicate: clean, object: Bed, negated: true}
      - {predicate: in, object: Pillow, every: true, target: "Chair,Desk,Dresser"}
    failure: {action: Grab, message: It slipped from the gripper.}
    goal:
      - {predicate: clean, object: Bed}
      - {predicate: in, object: Pillow, target: Bed}
    reference: Navigate Bed, CleanObject Bed, Navigate Pillow, Grab Pillow, Navigate Bed,
      Place Pillow -> Bed

  # Bathroom
  - id: shower-on
    instruction: Start the shower.
    scene: FloorPlan402
    room: bathroom
    difficulty: easy
    expected_objects: [ShowerHead]
    setup:
      - &shower_off {predicate: switched_on, object: ShowerHead, negated: true}
      - &door_open {predicate: open, object: ShowerDoor}
    goal:
      - &shower_on {predicate: switched_on, object: ShowerHead}
    reference: Navigate ShowerHead, TurnOn ShowerHead

  - id: take-soap
    instruction: Pick up the bar of soap.
    scene: FloorPlan401
    room: bathroom
    difficulty: easy
    expected_objects: [SoapBar]
    setup:
      - &soap_out {predicate: in, object: SoapBar, target: "CounterTop,SideTable"}
    goal:
      - {predicate: held, object: SoapBar}
    reference: Navigate SoapBar, Grab SoapBar

  - id: light-on
    instruction: Turn the bathroom light on.
    scene: FloorPlan401
    room: bathroom
    difficulty: easy
    expected_objects: [LightSwitch]
    setup: [*light_off]
    goal: [*light_on]
    reference: Navigate LightSwitch, TurnOn LightSwitch

  - id: wash-hands
    instruction: Wash your hands.
    scene: FloorPlan401
    room: bathroom
    difficulty: medium
    expected_objects: [SinkBasin, Faucet]
    setup: [*taps_off]
    failure: {action: TurnOn, object: Faucet, message: The handle did not turn.}
    goal:
      - &at_sink {predicate: near, object: "SinkBasin,Sink", stage: 1}
      - &hands {predicate: switched_on, object: Faucet, approximates: wash hands, stage: 1}
      - &dry {predicate: switched_on, object: "Faucet,ShowerHead", every: true, negated: true,
          stage: 2}
    reference: Navigate SinkBasin, TurnOn Faucet, TurnOff Faucet

  - id: brush-teeth
    instruction: Brush your teeth.
    scene: FloorPlan401
    room: bathroom
    difficulty: medium
    expected_objects: [SinkBasin, Faucet]
    setup: [*taps_off]
    goal:
      - *at_sink
      - {predicate: switched_on, object: Faucet, approximates: brush teeth, stage: 1}
      - *dry
    reference: Navigate SinkBasin, TurnOn Faucet, TurnOff Faucet

  - id: hang-towel
    instruction: Hang the towel on the towel holder.
    scene: FloorPlan401
    room: bathroom
    difficulty: medium
    expected_objects: [Towel, TowelHolder]
    setup:
      - {predicate: in, object: Towel, target: "CounterTop,SideTable"}
    goal:
      - {predicate: in, object: Towel, target: TowelHolder}
    reference: Navigate Towel, Grab Towel, Navigate TowelHolder, Place Towel -> TowelHolder

  - id: morning-routine
    instruction: Turn on the light, wash your hands, and then brush your teeth.
    scene: FloorPlan401
    room: bathroom
    difficulty: hard
    expected_objects: [LightSwitch, SinkBasin, Faucet]
    setup: [*light_off, *taps_off]
    failure: {action: TurnOn, object: LightSwitch, message: It missed the switch.}
    goal:
      - *light_on
      - *at_sink
      - *hands
      - *dry
      - {predicate: switched_on, object: Faucet, approximates: brush teeth, stage: 3}
      - {<<: *dry, stage: 4}
    reference: Navigate LightSwitch, TurnOn LightSwitch, Navigate SinkBasin, TurnOn Faucet,
      TurnOff Faucet, TurnOn Faucet, TurnOff Faucet

  - id: shower-with-towel
    instruction: Fetch a towel and turn on the shower.
    scene: FloorPlan402
    room: bathroom
    difficulty: hard
    expected_objects: [Towel, ShowerHead]
    setup:
      - {predicate: in, object: Towel, target: TowelHolder}
      - *shower_off
      - *door_open
    goal:
      - {predicate: held, object: "Towel,HandTowel"}
      - *shower_on
    reference: Navigate Towel, Grab Towel, Navigate ShowerHead, TurnOn ShowerHead

  - id: soap-in-cabinet
    instruction: Put the bar of soap away in a cabinet.
    scene: FloorPlan401
    room: bathroom
    difficulty: medium
    expected_objects: [SoapBar, Cabinet]
    setup: [*soap_out]
    failure: {action: Open, message: The door stuck.}
    goal:
      - {predicate: in, object: SoapBar, target: Cabinet}
    reference: Navigate SoapBar, Grab SoapBar, Navigate Cabinet, Open Cabinet,
      Place SoapBar -> Cabinet, Close Cabinet

# The 17 everyday tasks that the web console offers, in the form of benchmark.yaml. None has a
# set-up: each can be done, and is not yet done, in its scene and its built-in room as they load.
version: 1
tasks:
  # Kitchen
  - id: make-coffee
    instruction: Make coffee.
    scene: FloorPlan1
    room: kitchen
    difficulty: easy
    expected_objects: [Mug, CoffeeMachine]
    goal:
      - {predicate: filled, object: Mug, value: coffee}
    reference: Navigate Mug, Grab Mug, Navigate CoffeeMachine, Place Mug -> CoffeeMachine,
      TurnOn CoffeeMachine, TurnOff CoffeeMachine

  - id: boil-some-water
    instruction: Boil some water.
    scene: FloorPlan2
    room: kitchen
    difficulty: medium
    expected_objects: [Faucet, StoveBurner]
    goal:
      - {predicate: filled, object: "Kettle,Pot", value: water}
      - {predicate: heated, object: "Kettle,Pot"}
    reference: Navigate Kettle, Grab Kettle, Navigate Faucet, TurnOn Faucet, Fill Kettle,
      TurnOff Faucet, Navigate StoveBurner, Place Kettle -> StoveBurner, TurnOn StoveBurner,
      TurnOff StoveBurner

  - id: stove-on
    instruction: Turn on the stove.
    scene: FloorPlan2
    room: kitchen
    difficulty: easy
    expected_objects: [StoveBurner]
    goal:
      - {predicate: switched_on, object: StoveBurner}
    reference: Navigate StoveBurner, TurnOn StoveBurner

  - id: cook-egg
    instruction: Cook an egg.
    scene: FloorPlan1
    room: kitchen
    difficulty: hard
    expected_objects: [Egg]
    goal:
      - {predicate: cooked, object: Egg}
    reference: Navigate Pan, Grab Pan, Navigate StoveBurner, Place Pan -> StoveBurner,
      Navigate Fridge, Open Fridge, Grab Egg, Close Fridge, Navigate Pan, Place Egg -> Pan,
      Slice Egg, TurnOn StoveBurner, TurnOff StoveBurner

  - id: lettuce-from-fridge
    instruction: Get the lettuce from the fridge.
    scene: FloorPlan2
    room: kitchen
    difficulty: easy
    expected_objects: [Fridge, Lettuce]
    goal:
      - {predicate: held, object: Lettuce}
    reference: Navigate Fridge, Open Fridge, Grab Lettuce, Close Fridge

  - id: set-out-dishes
    instruction: Set out a plate and a bowl on the dining table.
    scene: FloorPlan15
    room: kitchen
    difficulty: medium
    expected_objects: [Plate, Bowl, DiningTable]
    goal:
      - {predicate: in, object: Plate, target: DiningTable}
      - {predicate: in, object: Bowl, target: DiningTable}
    reference: Navigate Plate, Grab Plate, Navigate DiningTable, Place Plate -> DiningTable,
      Navigate Bowl, Grab Bowl, Navigate DiningTable, Place Bowl -> DiningTable

  - id: wash-an-apple
    instruction: Wash an apple.
    scene: FloorPlan1
    room: kitchen
    difficulty: medium
    expected_objects: [Apple, SinkBasin, Faucet]
    goal:
      - {predicate: washed, object: Apple}
    reference: Navigate Apple, Grab Apple, Navigate SinkBasin, Place Apple -> SinkBasin,
      TurnOn Faucet, Wash Apple, TurnOff Faucet

  - id: heat-potato
    instruction: Heat a potato in the microwave.
    scene: FloorPlan1
    room: kitchen
    difficulty: medium
    expected_objects: [Potato, Microwave]
    goal:
      - {predicate: heated, object: Potato}
    reference: Navigate Potato, Grab Potato, Navigate Microwave, Open Microwave,
      Place Potato -> Microwave, Close Microwave, TurnOn Microwave, TurnOff Microwave

  # Living room
  - id: watch-tv
    instruction: Watch TV.
    scene: FloorPlan201
    room: living_room
    difficulty: easy
    expected_objects: [Television]
    goal:
      - {predicate: switched_on, object: Television, approximates: watch TV}
    reference: Navigate Television, TurnOn Television, Navigate Sofa, Sit Sofa

  - id: read-book
    instruction: Read a book.
    scene: FloorPlan201
    room: living_room
    difficulty: easy
    expected_objects: [Book]
    goal:
      - {predicate: held, object: Book, approximates: read}
    reference: Navigate Book, Open Book, Grab Book

  - id: tidy-room
    instruction: Tidy the room.
    scene: FloorPlan203
    room: living_room
    difficulty: hard
    expected_objects: [KeyChain, Newspaper]
    goal:
      - {predicate: in, object: KeyChain, target: "Drawer,Shelf,SideTable,CoffeeTable,Desk,Dresser,Box"}
      - {predicate: in, object: Newspaper, target: "Shelf,CoffeeTable,SideTable,DiningTable,Desk,Drawer"}
    reference: Navigate KeyChain, Grab KeyChain, Navigate CoffeeTable,
      Place KeyChain -> CoffeeTable, Navigate Newspaper, Grab Newspaper, Navigate CoffeeTable,
      Place Newspaper -> CoffeeTable

  # Bedroom
  - id: go-to-sleep
    instruction: Go to sleep.
    scene: FloorPlan301
    room: bedroom
    difficulty: easy
    expected_objects: [Bed]
    goal:
      - {predicate: near, object: Bed, approximates: sleep}
      - {predicate: posture, value: crouching, approximates: sleep}
    reference: Navigate Bed, LieOn Bed

  - id: set-alarm
    instruction: Set the alarm clock.
    scene: FloorPlan301
    room: bedroom
    difficulty: easy
    expected_objects: [AlarmClock]
    goal:
      - {predicate: near, object: AlarmClock, approximates: set the alarm}
    reference: Navigate AlarmClock, Grab AlarmClock

  - id: get-clothes
    instruction: Get some clothes.
    scene: FloorPlan303
    room: bedroom
    difficulty: medium
    expected_objects: [Cloth]
    goal:
      - {predicate: held, object: Cloth}
    reference: Navigate Drawer, Open Drawer, Navigate Cloth, Grab Cloth

  # Bathroom
  - id: brush-your-teeth
    instruction: Brush your teeth.
    scene: FloorPlan401
    room: bathroom
    difficulty: medium
    expected_objects: [SinkBasin, Faucet]
    goal:
      - &at_sink {predicate: near, object: "SinkBasin,Sink"}
      - {predicate: switched_on, object: Faucet, approximates: brush teeth}
      - &dry {predicate: switched_on, object: "Faucet,ShowerHead", every: true, negated: true,
          stage: 1}
    reference: Navigate SinkBasin, TurnOn Faucet, TurnOff Faucet

  - id: wash-your-hands
    instruction: Wash your hands.
    scene: FloorPlan401
    room: bathroom
    difficulty: medium
    expected_objects: [SinkBasin, Faucet]
    goal:
      - *at_sink
      - {predicate: switched_on, object: Faucet, approximates: wash hands}
      - *dry
    reference: Navigate SinkBasin, TurnOn Faucet, TurnOff Faucet

  - id: turn-on-shower
    instruction: Turn on the shower.
    scene: FloorPlan401
    room: bathroom
    difficulty: easy
    expected_objects: [ShowerHead]
    goal:
      - {predicate: switched_on, object: ShowerHead}
    reference: Navigate ShowerHead, TurnOn ShowerHead

# How the embedded camera draws each object type.

# A shape is a list of parts inside the object's box. A part is [left, bottom, back, right, top,
# front], as shares of the box, then optionally a tone (light, dark, or glow: dark until the object
# is switched on) and the one state in which it is drawn (open, shut, full).
# For the shapes under `surfaces`, the given height is moved to where things rest on the object.
shapes:
  block: [[0, 0, 0, 1, 1, 1]]
  ball: [[0, 0.2, 0.2, 1, 0.8, 0.8], [0.2, 0, 0.2, 0.8, 1, 0.8], [0.2, 0.2, 0, 0.8, 0.8, 1],
         [0.09, 0.09, 0.09, 0.91, 0.91, 0.91]]
  bottle: [[0, 0, 0, 1, 0.68, 1], [0.3, 0.68, 0.3, 0.7, 1, 0.7, dark]]
  vessel: [[0.04, 0, 0.04, 0.96, 0.12, 0.96, dark], [0, 0, 0, 0.08, 1, 1], [0.92, 0, 0, 1, 1, 1],
           [0, 0, 0, 1, 1, 0.08], [0, 0, 0.92, 1, 1, 1], [0.08, 0.1, 0.08, 0.92, 0.88, 0.92, full],
           [0, 0.94, 0, 1, 1, 1, light, shut]]
  basin: [[0, 0, 0, 1, 0.05, 1, dark], [0, 0, 0, 0.02, 1, 1], [0.98, 0, 0, 1, 1, 1],
          [0, 0, 0, 1, 1, 0.02], [0, 0, 0.98, 1, 1, 1]]
  board: [[0, -0.08, 0, 1, 0, 1]]
  table: [[0, 0.74, 0, 1, 0.8, 1], [0.02, 0, 0.02, 0.08, 0.74, 0.1, dark],
          [0.92, 0, 0.02, 0.98, 0.74, 0.1, dark], [0.02, 0, 0.9, 0.08, 0.74, 0.98, dark],
          [0.92, 0, 0.9, 0.98, 0.74, 0.98, dark]]
  chest: [[0, 0.76, 0, 1, 0.8, 1], [0.02, 0, 0, 0.98, 0.76, 0.88, dark]]
  chair: [[0, 0.43, 0, 1, 0.5, 1], [0, 0.5, 0, 1, 1, 0.1], [0, 0, 0, 0.1, 0.43, 0.1, dark],
          [0.9, 0, 0, 1, 0.43, 0.1, dark], [0, 0, 0.9, 0.1, 0.43, 1, dark],
          [0.9, 0, 0.9, 1, 0.43, 1, dark]]
  sofa: [[0.08, 0, 0.2, 0.92, 0.5, 1, light], [0, 0, 0, 1, 1, 0.2], [0, 0, 0.2, 0.08, 0.7, 1],
         [0.92, 0, 0.2, 1, 0.7, 1]]
  bed: [[0, 0.25, 0.04, 1, 0.6, 1], [0.02, 0, 0.04, 0.98, 0.25, 0.98, dark],
        [0, 0, 0, 1, 1, 0.04, dark]]
  cupboard: [[0, 0, 0, 1, 1, 0.96, dark, shut], [0.02, 0.02, 0.96, 0.98, 0.98, 1.01, shut],
             [0.84, 0.42, 1.01, 0.88, 0.62, 1.06, light, shut], [0, 0, 0, 1, 1, 0.03, dark, open],
             [0, 0, 0, 0.03, 1, 1, open], [0.97, 0, 0, 1, 1, 1, open],
             [0, 0, 0, 1, 0.03, 1, light, open], [0, 0.97, 0, 1, 1, 1, open],
             [0, 0, 1, 0.03, 1, 1.45, open]]
  fridge: [[0, 0, 0, 1, 1, 0.92, shut], [0, 0.02, 0.92, 1, 0.34, 1, light, shut],
           [0, 0.35, 0.92, 1, 1, 1, light, shut], [0.86, 0.45, 1, 0.9, 0.7, 1.05, dark, shut],
           [0, 0, 0, 1, 1, 0.03, dark, open], [0, 0, 0, 0.03, 1, 1, open],
           [0.97, 0, 0, 1, 1, 1, open], [0, 0, 0, 1, 0.03, 1, open], [0, 0.97, 0, 1, 1, 1, open],
           [0, 0.41, 0, 1, 0.42, 0.75, light, open], [0, 0.57, 0, 1, 0.58, 0.7, light, open],
           [0, 0.71, 0, 1, 0.72, 0.65, light, open], [0, 0, 1, 0.05, 1, 1.45, open]]
  microwave: [[0, 0, 0, 1, 1, 0.98, shut], [0.06, 0.14, 0.98, 0.72, 0.86, 1, glow, shut],
              [0, 0, 0, 1, 1, 0.03, dark, open], [0, 0, 0, 0.03, 1, 1, open],
              [0.9, 0, 0, 1, 1, 1, open], [0, 0, 0, 1, 0.06, 1, light, open],
              [0, 0.94, 0, 1, 1, 1, open], [0, 0, 1, 0.03, 1, 1.7, dark, open]]
  drawer: [[0.02, 0.04, 0.94, 0.98, 0.96, 1.03], [0.4, 0.42, 1.03, 0.6, 0.58, 1.07, light],
           [0.02, 0, 0, 0.98, 0.08, 0.94, light, open], [0.02, 0, 0, 0.05, 0.8, 0.94, dark, open],
           [0.95, 0, 0, 0.98, 0.8, 0.94, dark, open]]
  rack: [[0, 0, 0, 1, 1, 0.03, dark], [0, 0, 0, 0.03, 1, 1], [0.97, 0, 0, 1, 1, 1]]
  lamp: [[0.2, 0, 0.2, 0.8, 0.04, 0.8, dark], [0.45, 0, 0.45, 0.55, 0.7, 0.55, dark],
         [0, 0.7, 0, 1, 1, 1, glow]]
  plant: [[0.25, 0, 0.25, 0.75, 0.35, 0.75, dark], [0.05, 0.45, 0.3, 0.95, 0.8, 0.7],
          [0.3, 0.35, 0.05, 0.7, 1, 0.95]]
  screen: [[0.3, 0, 0, 0.7, 0.05, 1, dark], [0.45, 0, 0.3, 0.55, 0.2, 0.5, dark],
           [0, 0.12, 0.3, 1, 1, 0.6], [0.03, 0.17, 0.6, 0.97, 0.95, 0.66, glow]]
  laptop: [[0, 0, 0, 1, 0.08, 1], [0, 0, 0, 1, 1, 0.05, open],
           [0.05, 0.14, 0.05, 0.95, 0.94, 0.07, glow, open], [0, 0.08, 0, 1, 0.14, 1, light, shut]]
  brewer: [[0, 0, 0, 1, 0.07, 1], [0, 0, 0, 1, 1, 0.28], [0, 0.62, 0.28, 1, 1, 0.85],
           [0.3, 0.74, 0.85, 0.7, 0.88, 0.88, glow]]
  appliance: [[0, 0, 0, 1, 0.9, 1], [0.2, 0.9, 0.2, 0.8, 1, 0.8, glow]]
  switch: [[0, 0, 0, 1, 1, 0.6], [0.3, 0.3, 0.6, 0.7, 0.7, 1, glow]]
  burner: [[0, 0, 0, 1, 0.6, 1], [0.15, 0.6, 0.15, 0.85, 1, 0.85, glow]]
  tap: [[0.38, 0, 0, 0.62, 1, 0.16], [0.38, 0.9, 0, 0.62, 1, 1],
        [0.25, 0.84, 0.75, 0.75, 0.92, 1, dark]]
  toilet: [[0, 0.4, 0, 1, 1, 0.26], [0.15, 0, 0.1, 0.85, 0.4, 0.85, dark],
           [0.04, 0.36, 0.26, 0.96, 0.48, 1], [0.06, 0.48, 0.28, 0.94, 0.52, 0.98, light, shut],
           [0.06, 0.48, 0.26, 0.94, 0.98, 0.3, light, open],
           [0.22, 0.4, 0.42, 0.78, 0.485, 0.88, dark, open]]
  picture: [[0, 0, 0, 1, 1, 0.8, dark], [0.05, 0.06, 0.8, 0.95, 0.94, 1]]
  frame: [[0, 0, 0, 0.03, 1, 1], [0.97, 0, 0, 1, 1, 1], [0, 0.98, 0, 1, 1, 1],
          [0, 0, 0, 1, 0.02, 1]]
  door: [[0, 0, 0, 0.04, 1, 1, dark], [0.96, 0, 0, 1, 1, 1, dark], [0, 0.98, 0, 1, 1, 1, dark],
         [0.04, 0, 0.25, 0.96, 0.98, 0.75, shut]]
  doorframe: [[0, 0, 0, 0.03, 1, 1], [0.97, 0, 0, 1, 1, 1], [0, 0.98, 0, 1, 1, 1]]
  stick: [[0, 0, 0, 1, 0.2, 1], [0.4, 0.2, 0.4, 0.6, 1, 0.6, light]]

surfaces: {table: 0.8, chest: 0.8, chair: 0.5, sofa: 0.5, bed: 0.6}

liquids: {water: "4aa3e8", coffee: "4a2a14", wine: "7a1230"}

# The shape and colour of each type. A piece takes the colour of the whole; other types are blocks.
types:
  ball:
    Apple: "c9302c"
    BasketBall: "e07b26"
    Bread: "c8934f"
    Egg: "f3e7d0"
    GarbageBag: "33363a"
    Kettle: "9db4c0"
    Lettuce: "7cc04f"
    Potato: "b08a52"
    TeddyBear: "a9743f"
    Tomato: "ee4b2b"
  basin: {BathtubBasin: "cfe0e8", SinkBasin: "a9b6bf"}
  door: {Doorway: "b98d5c"}
  doorframe: {Doorframe: "b98d5c"}
  bed: {Bed: "8fa6cf"}
  block:
    AlarmClock: "d1495b"
    Bathtub: "f1f4f5"
    Blinds: "e6dcc3"
    Book: "2e6f95"
    Cloth: "e58fa8"
    CounterTop: "6d737a"
    Curtains: "a4503f"
    DishSponge: "f2d230"
    HandTowel: "62b6cb"
    Newspaper: "dcdcd4"
    PaperTowelRoll: "fafafa"
    Pillow: "f0d58c"
    Plate: "f4f4f0"
    RemoteControl: "26282c"
    ShowerCurtain: "86c5b9"
    Sink: "dfe5e8"
    SoapBar: "f5a9c6"
    ToiletPaper: "fafafa"
    Towel: "3d8fb5"
    ButterKnife: "c9ced4"
    Ladle: "aab1b8"
    Spatula: "d9763a"
    HandTowelHolder: "b9c2c9"
    ToiletPaperHanger: "b9c2c9"
    TowelHolder: "b9c2c9"
    Fork: "c9ced4"
    Knife: "e3e7eb"
    Spoon: "c9ced4"
  board: {Shelf: "a57b4f"}
  bottle:
    Bottle: "6fb7a5"
    PepperShaker: "3b3b3b"
    SaltShaker: "f2f2f2"
    SoapBottle: "58b368"
    SprayBottle: "4f86c6"
    Statue: "c2a14d"
    Vase: "3f7cac"
    WineBottle: "5c1a33"
  brewer: {CoffeeMachine: "3a3d42"}
  burner: {StoveBurner: "55585c"}
  chair: {Chair: "9a6a3c"}
  chest: {Dresser: "96673f"}
  cupboard: {Cabinet: "c7a97c", Safe: "565c63"}
  fridge: {Fridge: "dde3e8"}
  drawer: {Drawer: "b8935f"}
  frame: {ShowerDoor: "9fc4d6", ShowerGlass: "9fc4d6"}
  lamp: {DeskLamp: "c9bfa5", FloorLamp: "c9bfa5"}
  laptop: {Laptop: "8a9099"}
  microwave: {Microwave: "c3c8cd"}
  appliance: {Candle: "f0e2c0", CellPhone: "2c2f35", Toaster: "b5452f"}
  picture: {Mirror: "c4dde6", Painting: "d98e5f", Poster: "8f7bc0", Window: "aedcf7"}
  plant: {HousePlant: "4c9a4a", RoomDecor: "8a9a5b"}
  rack: {ShelvingUnit: "8a6240"}
  screen: {Desktop: "44474d", Television: "44474d"}
  sofa: {ArmChair: "b5703f", DogBed: "8d7b68", Sofa: "4f7f86"}
  stick: {Plunger: "a33b2b", ScrubBrush: "5d9cc9", VacuumCleaner: "7a4fa3"}
  switch: {LightSwitch: "fbfbf7", StoveKnob: "d5d8dc"}
  table:
    CoffeeTable: "8b5e3c"
    Desk: "b58a5a"
    DiningTable: "a9713f"
    SideTable: "8b5e3c"
    Stool: "7c5a3a"
    TVStand: "6b4a32"
  tap: {Faucet: "b9c2c9", ShowerHead: "b9c2c9"}
  toilet: {Toilet: "eef1f2"}
  vessel:
    Bowl: "e9a23b"
    Box: "bf9a63"
    Cup: "7fb6d9"
    GarbageCan: "5f7068"
    LaundryHamper: "c9b58f"
    Mug: "2f9e8f"
    Pan: "43464b"
    Pot: "9aa3ab"
    WateringCan: "4c9a6a"

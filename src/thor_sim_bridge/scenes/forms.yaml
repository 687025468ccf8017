# How the embedded simulator reads each object type's bounding box. What a type can do, and what
# may go where, is in pyplanner.world.kinds. A type that is listed nowhere here is a solid block
# whose top is its surface.

# Things rest inside the box, on its floor.
hollow: [BathtubBasin, Bowl, Box, Cabinet, CoffeeMachine, Cup, Drawer, Fridge, GarbageCan,
         LaundryHamper, Microwave, Mug, Pan, Pot, Safe, Shelf, SinkBasin, Toaster, ClothesDryer,
         WashingMachine]

# PutObject needs no spot in view for these, and things may pile up in them.
loaded_blind: [Bowl, Box, Cup, Drawer, GarbageCan, Mug, Pan, Plate, Pot]

# There is more room than the box shows: a cupboard has shelves, and things pile up on the rest.
roomy: [ArmChair, BathtubBasin, Cabinet, Chair, SinkBasin]

# Things hang from the top of the box.
hangers: [HandTowelHolder, ToiletPaperHanger, TowelHolder]

# Things rest at this height above the bottom, in metres; the rest of the box is a back or a head.
seats: {ArmChair: 0.42, Bed: 0.58, Chair: 0.47, DogBed: 0.08, Sofa: 0.44}

# Only this much of the height hides anything. The same goes for a seat.
low: {Toilet: 0.42}

# The box is mostly air, so it hides nothing.
airy: [BathtubBasin, Blinds, Cart, Chair, Curtains, DeskLamp, Doorframe, Faucet, Floor, FloorLamp,
       HousePlant, RoomDecor, Shelf, ShelvingUnit, ShowerHead, Sink, SinkBasin, Stool, Window]

# Only the top of the box hides anything.
tables: [CoffeeTable, DiningTable]

# The agent sees through these, but cannot reach through them unless they are open.
glass: [ShowerDoor, ShowerGlass]

# These need room in front of them to open.
doors: [Cabinet, Drawer, Fridge]

# These keep their shape when they break. Anything else shatters and leaves no geometry.
cracks: [CellPhone, Desktop, Laptop, Mirror, Television, Window]

# How many pieces slicing leaves.
piece_counts: {Apple: 3, Bread: 9, Egg: 1, Lettuce: 8, Potato: 9, Tomato: 7}

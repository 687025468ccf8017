# What a household knows in any language. Values are object types, the likeliest first.
version: 1

# What holds a liquid when the request names no vessel.
vessels:
  water: [Cup, Mug, Bottle, WateringCan, Kettle, Bowl, Pot]
  coffee: [Mug, Cup]
  wine: [WineBottle, Bottle, Cup, Mug]

# Where things are put away.
homes:
  Apple, Egg, Lettuce, Potato, Tomato, WineBottle: [Fridge, CounterTop, DiningTable]
  Bread: [CounterTop, Fridge, DiningTable]
  Bottle, Bowl, Cup, Kettle, Mug, Pan, Plate, Pot: [Cabinet, Shelf, CounterTop, Desk, Dresser]
  PepperShaker, SaltShaker, AluminumFoil: [Cabinet, Drawer, Shelf]
  ButterKnife, Fork, Knife, Ladle, Spatula, Spoon: [Drawer, CounterTop]
  DishSponge, SoapBar, SoapBottle, SprayBottle, ToiletPaper: [Cabinet, Drawer, Shelf, CounterTop]
  PaperTowelRoll: [Shelf, CounterTop]
  Plunger, ScrubBrush: [Cabinet, Floor]
  Cloth: [Drawer, Cabinet, LaundryHamper, Shelf]
  Towel: [TowelHolder]
  HandTowel: [HandTowelHolder]
  Book, Newspaper: [Shelf, SideTable, CoffeeTable, Desk, Dresser, DiningTable]
  CD, CellPhone, CreditCard, KeyChain, Pen, Pencil, Watch: [Drawer, Shelf, Desk, SideTable, Dresser, CoffeeTable]
  RemoteControl: [CoffeeTable, TVStand, SideTable, Drawer]
  Laptop: [Desk, DiningTable, CoffeeTable, SideTable, Dresser]
  AlarmClock: [SideTable, Dresser, Desk, Shelf]
  Candle, Statue, TableTopDecor, TissueBox, Vase: [Shelf, Dresser, SideTable, CoffeeTable, Cabinet]
  Pillow, TeddyBear: [Bed, Sofa, ArmChair]
  BaseballBat, BasketBall, Boots, Box, Dumbbell, TennisRacket, WateringCan: [Shelf, Cabinet, Floor]

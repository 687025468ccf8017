# English names for things. The keys are words, separated by commas; the values are object types,
# the likeliest first. Plurals, joined spellings ("trashcan") and each type's own name are derived.
version: 1

things:
  # Food
  apple: Apple
  bread, loaf, bread loaf, baguette: Bread
  egg: Egg
  lettuce, cabbage, salad, greens, iceberg: Lettuce
  potato, spud, tater, tuber, sweet potato: Potato
  tomato: Tomato
  fruit: [Apple, Tomato]
  vegetable, veggie, veg: [Lettuce, Potato, Tomato]
  food, snack, meal, leftovers, lunch, dinner, groceries, produce, food item:
    [Potato, Apple, Bread, Tomato, Egg, Lettuce]

  # Kitchenware
  bowl, mixing bowl, soup bowl, cereal bowl, salad bowl, fruit bowl: Bowl
  cup: [Cup, Mug]
  mug, coffee cup, coffee mug, tea cup: [Mug, Cup]
  ? glass, wine glass, martini glass, cocktail glass, champagne glass, drinking glass, water glass,
    goblet, chalice, tumbler, beaker, glass cup
  : [Cup, Mug]
  plate, platter, saucer, dinner plate: Plate
  tray: [Plate, Pan]
  dish, crockery, tableware: [Plate, Bowl, Cup, Mug]
  pan, sauce pan: [Pan, Pot]
  frying pan, fry pan, skillet, wok: Pan
  pot, cooking pot, soup pot, stock pot, cauldron: [Pot, Pan, Kettle]
  cookware: [Pan, Pot]
  drinkware, glassware: [Cup, Mug]
  kettle, tea kettle, tea pot, water kettle: [Kettle, WateringCan]
  knife: [ButterKnife, Knife]
  butter knife, table knife, dinner knife: ButterKnife
  chef knife, chef's knife, kitchen knife, carving knife, bread knife, paring knife, blade: Knife
  fork: Fork
  spoon, tea spoon, table spoon: [Spoon, Ladle]
  ladle, scoop, ice cream scoop, serving spoon, soup spoon, dipper: [Ladle, Spoon]
  spatula, turner, flipper, fish slice: Spatula
  utensil, cutlery, silverware, flatware, kitchen tool: [Fork, Spoon, ButterKnife, Knife, Spatula, Ladle]
  salt, salt shaker, salt cellar, salt mill, salt grinder, shaker of salt: [SaltShaker, PepperShaker]
  pepper, pepper shaker, pepper pot, pepper mill, pepper grinder, shaker of pepper: PepperShaker
  shaker, grinder, mill, seasoning, spice, spice jar, condiment: [PepperShaker, SaltShaker]
  sponge, dish sponge, scrubber, scouring pad: DishSponge
  foil, tin foil, aluminium foil: AluminumFoil
  paper towel, kitchen roll, kitchen towel: PaperTowelRoll
  bottle: [Bottle, WineBottle, SoapBottle, SprayBottle, Vase]
  glass bottle, water bottle, carafe, flask, decanter: [Bottle, WineBottle]
  wine bottle, bottle of wine, champagne bottle: [WineBottle, Bottle]
  jar, glass jar: [Bottle, Vase, Cup]
  pitcher, jug: [WateringCan, Bottle, Kettle]
  container: [Bowl, Box, SoapBottle, Bottle, Pot, Cup, GarbageCan]

  # Appliances and fittings
  fridge, refrigerator, freezer, ice box, cooler, frig: Fridge
  microwave, microwave oven: Microwave
  oven: [Microwave, StoveBurner]
  ? stove, burner, hob, stove top, cook top, cooker, range, stove burner, oven burner,
    gas burner, gas ring, heating coil, heating element, gas
  : StoveBurner
  knob, stove knob, burner knob, dial: StoveKnob
  toaster: Toaster
  coffee machine, coffee maker, espresso machine, coffee brewer: CoffeeMachine
  coffee pot: [CoffeeMachine, Kettle, WateringCan]
  sink, basin, sink basin, wash basin: [SinkBasin, Sink]
  faucet, tap, water tap, spigot: Faucet
  tub, bath, bathtub, bath tub, tub basin, bath tub basin, bathtub basin: [BathtubBasin, Bathtub]
  shower, shower head: ShowerHead
  ? toilet, loo, lavatory, commode, water closet, cistern, toilet bowl, toilet basin, tank, water tank,
    flusher
  : Toilet
  ? toilet paper holder, toilet paper dispenser, toilet paper hook, toilet roll holder,
    toilet roll hanger, roll holder, paper holder, toilet paper roll holder, toilet paper stand,
    toilet paper rack, tissue holder
  : ToiletPaperHanger
  towel holder, towel rack, towel rail, towel bar, towel rod, towel hook: [TowelHolder, HandTowelHolder]
  hand towel holder, towel ring: [HandTowelHolder, TowelHolder]
  holder, hanger, hook, rail, rod: [ToiletPaperHanger, TowelHolder, HandTowelHolder]
  light: [LightSwitch, FloorLamp, DeskLamp]
  lighting, illumination: [FloorLamp, DeskLamp, LightSwitch]
  button, power button, lever: [Toaster, CoffeeMachine, Microwave]
  switch, light switch, ceiling light, main light, overhead light, room light: LightSwitch
  lamp, lamp light, lamp shade, reading light: [FloorLamp, DeskLamp]
  floor lamp, standing lamp, standing light, standard lamp, floor light: [FloorLamp, DeskLamp]
  desk lamp, table lamp, bedside lamp, night light, desk light, bedside light: [DeskLamp, FloorLamp]
  tv, t v, television, telly, television set, tv set: Television
  appliance: [Microwave, Toaster, CoffeeMachine, StoveBurner]
  electronics, device, gadget: [CellPhone, Laptop, Television, RemoteControl]
  monitor: [Desktop, Television, Laptop]
  screen: [Television, Laptop]
  keyboard: Laptop
  window: Window
  blinds, blind, shades, shutters: [Blinds, Curtains]
  curtain, drapes: [Curtains, Blinds, ShowerCurtain]
  mirror: Mirror

  # Furniture
  counter, counter top, work top, work surface, vanity: [CounterTop, SideTable, DiningTable, Desk]
  island: [DiningTable, CounterTop]
  table, table top: [DiningTable, CoffeeTable, SideTable, Desk, Dresser, TVStand, CounterTop]
  dining table, dinner table, kitchen table, dining room table, breakfast table:
    [DiningTable, CounterTop, SideTable]
  coffee table, center table, centre table, living room table: [CoffeeTable, SideTable, DiningTable]
  side table, end table, corner table, lamp table: [SideTable, Dresser, CoffeeTable]
  night stand, night table, bedside table, bed table, bedside: [SideTable, Dresser, CoffeeTable, Desk]
  desk, desk top, office table, computer table, study table, work table: [Desk, DiningTable, SideTable, Dresser]
  stand: [SideTable, Dresser, TVStand, Shelf, CoffeeTable]
  ? tv stand, television stand, tv table, tv unit, tv cabinet, entertainment center,
    entertainment centre, media center, console, media console
  : [TVStand, Dresser, CoffeeTable, SideTable]
  dresser, chest of drawers, bureau, chest, side board, buffet, credenza, hutch: [Dresser, SideTable, CounterTop]
  cabinet, cupboard, pantry: [Cabinet, Dresser, Drawer, Shelf]
  closet, wardrobe: [Cabinet, Dresser]
  drawer: [Drawer, Dresser]
  shelf, book shelf, book case, ledge, cubby, cubby hole, mantle, mantel, platform:
    [Shelf, ShelvingUnit, SideTable, CounterTop]
  shelving unit, shelving, shelf unit: [ShelvingUnit, Shelf, SideTable]
  rack: [Shelf, SideTable, TowelHolder, HandTowelHolder]
  cart, trolley: [SideTable, Shelf]
  bench: [Shelf, CounterTop, Ottoman, Stool]
  surface, furniture: [CounterTop, DiningTable, CoffeeTable, Desk, SideTable, Dresser, Shelf]
  sofa, couch, settee, love seat, couch cushion, sofa cushion: [Sofa, ArmChair]
  chair, seat: [ArmChair, Chair, Sofa, Stool]
  arm chair, recliner, easy chair, lounge chair, sofa chair, couch chair, chair cushion: [ArmChair, Chair]
  dining chair, desk chair, office chair, kitchen chair: [Chair, ArmChair]
  ottoman, foot rest, leg rest, foot stool, pouf, hassock: [Ottoman, Footstool, Stool]
  stool, bar stool: [Stool, Footstool, Ottoman]
  bed, mattress: Bed
  dog bed, pet bed: DogBed
  safe, vault, lock box, strong box: Safe
  ? bin, trash, garbage, rubbish, trash can, garbage can, waste basket, waste paper basket, dust bin,
    trash bin, garbage bin, rubbish bin, waste bin, recycling bin, recycle bin, recycling, can,
    pail, trash container, trash receptacle, compost
  : GarbageCan
  basket: [GarbageCan, LaundryHamper]
  hamper, laundry basket, laundry bin: LaundryHamper
  laundry: [Cloth, LaundryHamper]
  trash bag, bin bag: GarbageBag
  floor, ground, carpet, rug: Floor

  # Around the house
  clock, alarm, alarm clock: AlarmClock
  bat, baseball bat, base ball bat: BaseballBat
  ball, basket ball: BasketBall
  racket, racquet, tennis racquet, tennis bat: TennisRacket
  book, novel, text book, note book, hand book: Book
  magazine: [Newspaper, Book]
  newspaper, news paper: Newspaper
  paper: [Newspaper, ToiletPaper, PaperTowelRoll]
  box, carton, crate, package, cardboard: [Box, TissueBox]
  tissue, tissue box, box of tissue, box of tissue paper, box of tissues, kleenex, kleenex box, box of kleenex, tissue paper:
    [TissueBox, ToiletPaper]
  cd, c d, cd case, dvd case, disc, disk, dvd, compact disc, compact disk: CD
  phone, cell phone, mobile, mobile phone, smart phone, telephone, cell, i phone: CellPhone
  laptop, lap top, laptop computer, notebook computer: Laptop
  computer, pc: [Laptop, Desktop]
  desktop computer: Desktop
  remote, remote control, controller, remote controller, clicker, control: RemoteControl
  card, credit card, bank card, debit card: CreditCard
  key, key chain, key ring, key fob: KeyChain
  watch, wrist watch: Watch
  pen, biro, ballpoint, marker, writing utensil: [Pen, Pencil]
  pencil: [Pencil, Pen]
  pillow, cushion, throw pillow: Pillow
  statue, figurine, sculpture, statuette, trophy, figure: Statue
  ornament, decoration: [Statue, Vase, TableTopDecor]
  vase, urn: [Vase, Bottle]
  candle, candle stick, candle holder: Candle
  plant, house plant, flower, pot plant, potted plant: HousePlant
  watering can, water can, watering pot, water pot, water jug, water spout: WateringCan
  teddy, bear, teddy bear, toy, stuffed animal: TeddyBear
  boot, shoe: Boots
  dumbbell, weight: Dumbbell
  painting, picture: [Painting, Poster]
  vacuum, hoover: VacuumCleaner

  # Bathroom
  soap: [SoapBar, SoapBottle]
  soap bar, bar of soap, bar soap, bar: SoapBar
  ? soap bottle, bottle of soap, soap dispenser, dispenser, liquid soap, hand soap, hand wash, dish soap, lotion,
    lotion bottle, bottle of lotion, pump bottle, pumper bottle, soap pump, pump, soap container,
    shampoo, detergent, perfume, perfume bottle, washing up liquid
  : SoapBottle
  ? spray, spray bottle, sprayer, cleaner, cleaner bottle, bottle of cleaner, squirt bottle,
    cleaning spray, cleaning product, bottle of spray
  : SprayBottle
  cloth, rag, wash cloth, wash rag, dish cloth, flannel, napkin, handkerchief, duster: [Cloth, HandTowel]
  clothes, clothing, shirt, garment, piece of fabric: Cloth
  towel: [HandTowel, Towel, Cloth]
  hand towel, face towel: [HandTowel, Towel]
  bath towel: [Towel, HandTowel]
  ? toilet paper, toilet roll, loo roll, toilet tissue, bathroom tissue, loo paper, bog roll, roll, paper roll, cardboard roll, tube,
    cardboard tube, spool, toilet paper roll, toilet paper tube, tp
  : ToiletPaper
  plunger, toilet plunger: Plunger
  brush, scrub brush, toilet brush, scrubbing brush: ScrubBrush

# Things that are another thing in some state.
prepared:
  toast: [bread, sliced, toasted]

# Words for a whole kind: "all the dishes" takes every type listed, not only the first found.
kinds: fruit, vegetable, veggie, veg, food, groceries, produce, leftovers, dish, crockery, tableware,
  cookware, utensil, cutlery, silverware, flatware, shaker, seasoning, spice, condiment, appliance,
  electronics, device, gadget, light, lamp, knife, towel, bottle, ornament, decoration

# Words whose readings here are as good as each other, so that taking one is an assumption.
vague:
  table, table top: [DiningTable, SideTable, CoffeeTable, Desk]
  stand: [SideTable, Dresser, TVStand]
  chair, seat: [ArmChair, Chair]
  light: [LightSwitch, FloorLamp, DeskLamp]
  lamp: [FloorLamp, DeskLamp]
  bottle: [Bottle, WineBottle, SoapBottle, SprayBottle]
  soap: [SoapBar, SoapBottle]
  towel: [HandTowel, Towel]
  paper: [Newspaper, ToiletPaper, PaperTowelRoll]
  container: [Bowl, Box, SoapBottle, Bottle, Pot, Cup]
  holder, hanger, hook, rail, rod: [ToiletPaperHanger, TowelHolder, HandTowelHolder]
  towel holder, towel rack: [TowelHolder, HandTowelHolder]
  surface, furniture: [CounterTop, DiningTable, CoffeeTable, Desk, SideTable, Dresser, Shelf]

# Of a word's types, only the first is what it names, unless it is listed above or here. The rest
# are similar kinds, and taking one is a substitution.
broad: >-
  snack, meal, lunch, dinner, food item, kitchen tool, grinder, mill, spice jar, coffee cup, tea cup, sink, basin,
  sink basin, wash basin, tub, bath, bathtub, bath tub, tub basin, bath tub basin, bathtub basin, lighting,
  illumination, lamp light, lamp shade, reading light, monitor, screen, computer, pc, island, shelf,
  book shelf, book case, shelving unit, shelving, shelf unit, basket, stool, foot stool, foot rest,
  writing utensil, picture, towel rail, towel bar, towel rod, towel hook, shades

# Words for things that AI2-THOR lacks, so that even their first type is a substitution.
loose: >-
  button, power button, lever, oven, cabbage, sweet potato, tray, jar, glass jar, pitcher, jug, closet, wardrobe, bench, magazine,
  shampoo, perfume, perfume bottle, lotion, lotion bottle, bottle of lotion, napkin, coffee pot

# Singular in form, many things in fact.
collectives: groceries, produce, cutlery, silverware, flatware, crockery, tableware, cookware, drinkware, glassware, electronics

# Plural in form, one thing in fact.
pairs: keys, tissues, clothes, boots, shoes, greens, leftovers

# What a description suggests about the type, where people use one word for several.
readings:
  small table, little table, black table: [SideTable, CoffeeTable, DiningTable, Desk]
  glass table, low table, short table: [CoffeeTable, SideTable, DiningTable]
  tall lamp, large lamp, big lamp: [FloorLamp, DeskLamp]
  small lamp, little lamp: [DeskLamp, FloorLamp]
  large spoon, big spoon, gold spoon, golden spoon: [Ladle, Spoon]
  deep pan: [Pot, Pan]
  large knife, big knife, sharp knife: [Knife, ButterKnife]
  yellow knife: [Knife, ButterKnife]
  black shelf, black shelving unit: [SideTable, Shelf]
  square table: [SideTable, DiningTable, CoffeeTable, Desk]
  small knife: [ButterKnife, Knife]
  large towel, big towel: [Towel, HandTowel]
  small couch, small sofa: [ArmChair, Sofa]

# Things that people have and AI2-THOR does not model. Knowing them keeps "cat" from being read
# as a slip for "bat", and lets the robot say that there is none.
unmodelled: >-
  cupcake, cup cake, pound cake, pudding, boiler,
  avocado, bacon, bag, bagel, banana, battery, bean, beer, bicycle, bike, biscuit, blanket, blender,
  bleach, board, broom, bucket, burger, butter, cake, camera, candy, car, carrot, cat, cereal,
  charger, cheese, cherry, chicken, coconut, chocolate, chopstick, coat, coin, comb, cookie, corn, cucumber,
  cutting board, chopping board, dishwasher, dog, doll, dryer, duvet, elephant, fan, fireplace, fish,
  flashlight, flour, garlic, grape, guitar, hammer, hat, headphones, heater, honey, ice, ice cream,
  iron, jacket, jam, juice, kiwi, ladder, lemon, letter, lime, mail, mango, mat, match, meat,
  medicine, melon, milk, money, mop, mouse, muffin, mushroom, noodle, oil, onion, orange, pancake,
  pants, pasta, peach, pear, piano, pie, pill, pineapple, pizza, plum, popcorn, printer, pumpkin,
  purse, radiator, radio, razor, rice, sandwich, sausage, scissors, screwdriver, sheet, slipper,
  sock, soda, soup, speaker, spaceship, steak, strawberry, sugar, suitcase, tablet, tape, tea,
  thermostat, toothbrush, toothpaste, umbrella, unicorn, wallet, washer, washing machine,
  watermelon, yogurt, baby, child, son, daughter, kid, wife, husband, mother, father,
  mum, mom, dad, sister, brother, friend, guest, roommate, neighbor, neighbour, air conditioner, garage door, front door

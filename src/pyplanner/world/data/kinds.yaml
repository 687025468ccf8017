# Facts about AI2-THOR 5.0.0's object types. Each value is a list of types, separated by spaces.

# The flags that most instances of a type have.
traits:
  pickupable:
    AlarmClock AluminumFoil Apple AppleSliced BaseballBat BasketBall Book Boots Bottle Bowl Box
    Bread BreadSliced ButterKnife CD Candle CellPhone Cloth CreditCard Cup DishSponge Dumbbell Egg
    EggCracked Footstool Fork HandTowel Kettle KeyChain Knife Ladle Laptop Lettuce LettuceSliced Mug
    Newspaper Pan PaperTowelRoll Pen Pencil PepperShaker Pillow Plate Plunger Pot Potato
    PotatoSliced RemoteControl SaltShaker ScrubBrush SoapBar SoapBottle Spatula Spoon SprayBottle
    Statue TableTopDecor TeddyBear TennisRacket TissueBox ToiletPaper Tomato TomatoSliced Towel Vase
    Watch WateringCan WineBottle
  moveable:
    ArmChair Bed Chair CoffeeMachine CoffeeTable Desk DeskLamp Desktop DiningTable DogBed Dresser
    FloorLamp GarbageBag GarbageCan HousePlant LaundryHamper Microwave Ottoman RoomDecor Safe
    ShelvingUnit SideTable Sofa Stool TVStand Television Toaster VacuumCleaner
  receptacle:
    ArmChair Bathtub BathtubBasin Bed Bowl Box Cabinet Chair CoffeeMachine CoffeeTable CounterTop
    Cup Desk DiningTable DogBed Drawer Dresser Floor Footstool Fridge GarbageCan HandTowelHolder
    LaundryHamper Microwave Mug Ottoman Pan Plate Pot Safe Shelf SideTable SinkBasin Sofa Stool
    StoveBurner TVStand Toaster Toilet ToiletPaperHanger TowelHolder
  openable:
    Blinds Book Box Cabinet ClothesDryer Doorway Drawer Fridge Kettle Laptop LaundryHamper Microwave
    Safe ShowerCurtain ShowerDoor Toilet WashingMachine
  toggleable:
    Candle CellPhone CoffeeMachine DeskLamp Desktop Faucet FloorLamp Laptop LightSwitch Microwave
    ShowerHead StoveKnob Television Toaster
  breakable:
    Bottle Bowl CellPhone Cup Desktop Egg Laptop Mirror Mug Plate ShowerDoor ShowerGlass Statue
    Television Vase Window WineBottle
  sliceable: Apple Bread Egg Lettuce Potato Tomato
  cookable: BreadSliced EggCracked Potato PotatoSliced
  dirtyable: Bed Bowl Cloth Cup Mirror Mug Pan Plate Pot
  can_fill_with_liquid: Bottle Bowl Cup HousePlant Kettle Mug Pot WateringCan WineBottle
  can_be_used_up: PaperTowelRoll SoapBottle TissueBox ToiletPaper
  is_heat_source: CoffeeMachine Microwave StoveBurner Toaster
  is_cold_source: Fridge

# What most instances are made of.
materials:
  Ceramic: HousePlant Mug Plate RoomDecor Vase
  Fabric:
    Bed Chair Cloth DeskLamp DogBed HandTowel LaundryHamper Ottoman Pillow Sofa TeddyBear Towel
  Food:
    Apple AppleSliced Bread BreadSliced Egg EggCracked Lettuce LettuceSliced Potato PotatoSliced
    Tomato TomatoSliced
  Glass:
    AlarmClock Bottle CellPhone Laptop Microwave PepperShaker SaltShaker SoapBottle TableTopDecor
    VacuumCleaner Watch WineBottle
  Leather: Footstool
  Metal:
    AlarmClock AluminumFoil BaseballBat ButterKnife CellPhone DeskLamp Dumbbell FloorLamp Fork
    Kettle KeyChain Knife Ladle Laptop Microwave Pan Pen PepperShaker Pot RemoteControl Safe
    SaltShaker SoapBottle Spatula Spoon Statue TennisRacket Toaster VacuumCleaner Watch
  Organic: HousePlant RoomDecor
  Paper: AluminumFoil Book Box Newspaper PaperTowelRoll TissueBox ToiletPaper
  Plastic:
    AlarmClock Boots CD CoffeeMachine CreditCard Desktop GarbageBag GarbageCan Kettle KeyChain Knife
    Ladle Laptop Pen RemoteControl ScrubBrush Spatula SprayBottle Television TennisRacket
    VacuumCleaner Watch WateringCan
  Rubber: BasketBall Plunger VacuumCleaner
  Soap: SoapBar
  Sponge: DishSponge
  Wax: Candle
  Wood:
    Bed Chair CoffeeTable Desk DiningTable Dresser Footstool Pencil Plunger ShelvingUnit SideTable
    Stool TVStand

# What slicing gives.
pieces:
  Apple: AppleSliced
  Bread: BreadSliced
  Lettuce: LettuceSliced
  Potato: PotatoSliced
  Tomato: TomatoSliced
  Egg: EggCracked

groups:
  # Types with none of the traits above.
  fixed: Curtains Painting Poster Sink
  # Types that only ProcTHOR's houses have.
  in_houses: Cart ClothesDryer Doorframe Doorway WashingMachine
  # Nothing can be put in while it is shut.
  must_be_open: Box Cabinet ClothesDryer Drawer Fridge LaundryHamper Microwave WashingMachine
  # Its door or lid hides what is inside.
  encloses: Box Cabinet ClothesDryer Drawer Fridge LaundryHamper Microwave Safe WashingMachine
  # Holds one thing, of an accepted type, at a fixed point.
  single: CoffeeMachine HandTowelHolder StoveBurner Toaster ToiletPaperHanger TowelHolder
  # Has a tap.
  basin: Bathtub BathtubBasin Sink SinkBasin
  # Slices food.
  blade: ButterKnife Knife
  # Things are said to be "in" it, not "on" it.
  hollow:
    Bathtub BathtubBasin Bottle Bowl Box Cabinet ClothesDryer CoffeeMachine Cup Drawer Fridge
    GarbageCan HousePlant Kettle LaundryHamper Microwave Mug Pan Pot Safe Sink SinkBasin Toaster
    WashingMachine WateringCan WineBottle

# What AI2-THOR lets into each receptacle. A type that is named nowhere below may go anywhere.
accepts:
  ArmChair:
    BasketBall Book Box CD CellPhone Cloth CreditCard Dumbbell KeyChain Laptop Newspaper Pillow
    RemoteControl TeddyBear
  Bathtub: Candle Cloth DishSponge PaperTowelRoll SoapBar SoapBottle ToiletPaper
  BathtubBasin: Cloth DishSponge SoapBar
  Bed:
    BaseballBat BasketBall Book CellPhone Dumbbell Laptop Newspaper Pillow TeddyBear TennisRacket
  Bowl:
    Apple AppleSliced ButterKnife DishSponge Egg EggCracked Fork Knife Ladle Lettuce LettuceSliced
    Potato PotatoSliced Spatula Spoon Tomato TomatoSliced
  Box:
    AlarmClock Book Bottle CD Candle CellPhone Cloth CreditCard DishSponge KeyChain Mug
    PaperTowelRoll Pen Pencil RemoteControl Statue TissueBox Vase Watch
  Cabinet:
    AluminumFoil Book Bottle Bowl Box CD Candle Cloth Cup DishSponge Dumbbell Kettle Ladle Mug
    Newspaper Pan PepperShaker Plate Plunger Pot SaltShaker SoapBar SoapBottle SprayBottle
    TableTopDecor TissueBox ToiletPaper Vase WateringCan WineBottle
  Cart:
    Candle Cloth DishSponge Mug PaperTowelRoll Plunger SoapBar SoapBottle SprayBottle Statue
    TissueBox ToiletPaper Vase
  Chair:
    AlarmClock BasketBall Book Box CD Candle CellPhone Cloth CreditCard Dumbbell KeyChain Laptop
    Newspaper Pen Pencil Pillow RemoteControl TeddyBear TennisRacket TissueBox ToiletPaper Watch
    WateringCan
  ClothesDryer: Cloth HandTowel Towel
  CoffeeMachine: Mug
  CoffeeTable:
    AlarmClock AluminumFoil Apple AppleSliced BaseballBat BasketBall Book Bottle Bowl Box Bread
    BreadSliced ButterKnife CD Candle CellPhone Cloth CreditCard Cup DishSponge Dumbbell Egg
    EggCracked Fork Kettle KeyChain Knife Ladle Laptop Lettuce LettuceSliced Mug Newspaper Pan
    PaperTowelRoll Pen Pencil PepperShaker Plate Pot Potato PotatoSliced RemoteControl SaltShaker
    SoapBar SoapBottle Spatula Spoon SprayBottle Statue TableTopDecor TeddyBear TennisRacket
    TissueBox ToiletPaper Tomato TomatoSliced Vase Watch WateringCan WineBottle
  CounterTop:
    AlarmClock AluminumFoil Apple AppleSliced BaseballBat BasketBall Book Bottle Bowl Box Bread
    BreadSliced ButterKnife CD Candle CellPhone Cloth CreditCard Cup DishSponge Dumbbell Egg
    EggCracked Fork Kettle KeyChain Knife Ladle Laptop Lettuce LettuceSliced Mug Newspaper Pan
    PaperTowelRoll Pen Pencil PepperShaker Plate Pot Potato PotatoSliced RemoteControl SaltShaker
    SoapBar SoapBottle Spatula Spoon SprayBottle Statue TableTopDecor TeddyBear TennisRacket
    TissueBox ToiletPaper Tomato TomatoSliced Vase Watch WateringCan WineBottle
  Cup: ButterKnife Fork Spoon
  Desk:
    AlarmClock AluminumFoil Apple AppleSliced BaseballBat BasketBall Book Bottle Bowl Box Bread
    BreadSliced ButterKnife CD Candle CellPhone Cloth CreditCard Cup Dumbbell KeyChain Laptop Mug
    Newspaper Pen Pencil Plate RemoteControl SoapBottle SprayBottle Statue TableTopDecor TeddyBear
    TennisRacket TissueBox ToiletPaper Vase Watch WateringCan WineBottle
  DiningTable:
    AlarmClock AluminumFoil Apple AppleSliced BaseballBat BasketBall Book Bottle Bowl Box Bread
    BreadSliced ButterKnife CD Candle CellPhone Cloth CreditCard Cup DishSponge Dumbbell Egg
    EggCracked Fork Kettle KeyChain Knife Ladle Laptop Lettuce LettuceSliced Mug Newspaper Pan
    PaperTowelRoll Pen Pencil PepperShaker Plate Pot Potato PotatoSliced RemoteControl SaltShaker
    SoapBar SoapBottle Spatula Spoon SprayBottle Statue TableTopDecor TeddyBear TennisRacket
    TissueBox ToiletPaper Tomato TomatoSliced Vase Watch WateringCan WineBottle
  Drawer:
    AluminumFoil Book ButterKnife CD Candle CellPhone Cloth CreditCard DishSponge Fork KeyChain
    Knife Ladle Newspaper Pen Pencil PepperShaker RemoteControl SaltShaker SoapBar SoapBottle
    Spatula Spoon SprayBottle TissueBox ToiletPaper Watch WateringCan
  Dresser:
    AlarmClock AluminumFoil Apple AppleSliced BasketBall Book Bottle Bowl Box CD Candle CellPhone
    Cloth CreditCard Cup Dumbbell KeyChain Laptop Mug Newspaper Pen Pencil Plate RemoteControl
    SoapBottle SprayBottle Statue TableTopDecor TeddyBear TennisRacket TissueBox ToiletPaper Vase
    Watch WateringCan WineBottle
  Floor:
    BaseballBat BasketBall Book Boots Box Cloth Dumbbell Newspaper Plunger TennisRacket WateringCan
  Footstool:
    CD CellPhone Cloth CreditCard Dumbbell Laptop Newspaper Pen Pencil RemoteControl TissueBox Watch
  Fridge:
    Apple AppleSliced Bottle Bowl Bread BreadSliced Cup Egg EggCracked Lettuce LettuceSliced Mug Pan
    Plate Pot Potato PotatoSliced Tomato TomatoSliced WineBottle
  GarbageCan:
    Apple AppleSliced Bottle Bread BreadSliced CD Cloth DishSponge Egg EggCracked Lettuce
    LettuceSliced Newspaper PaperTowelRoll Pen Pencil Potato PotatoSliced SoapBar SoapBottle
    SprayBottle TissueBox ToiletPaper Tomato TomatoSliced WineBottle
  HandTowelHolder: HandTowel
  LaundryHamper: Cloth
  Microwave:
    Apple AppleSliced Bowl Bread BreadSliced Cup Egg EggCracked Mug Plate Potato PotatoSliced
  Mug: ButterKnife Fork Knife Pen Pencil Spoon
  Ottoman:
    Book Box CD CellPhone Cloth CreditCard KeyChain Laptop Newspaper Pillow RemoteControl TeddyBear
  Pan:
    Apple AppleSliced ButterKnife DishSponge Egg EggCracked Fork Knife Ladle Lettuce LettuceSliced
    Potato PotatoSliced Spatula Spoon
  Plate:
    Apple AppleSliced Bread BreadSliced ButterKnife DishSponge Egg EggCracked Fork Knife Ladle
    Lettuce LettuceSliced Mug Potato PotatoSliced Spatula Spoon Tomato TomatoSliced
  Pot:
    Apple AppleSliced ButterKnife DishSponge Egg EggCracked Fork Knife Ladle Lettuce LettuceSliced
    Potato PotatoSliced Spatula Spoon Tomato TomatoSliced
  Safe: CD CellPhone KeyChain Statue TeddyBear Vase Watch
  Shelf:
    AlarmClock AluminumFoil Book Bottle Bowl Box CD Candle CellPhone Cloth CreditCard Cup DishSponge
    Dumbbell Kettle KeyChain Mug Newspaper PaperTowelRoll Pen Pencil PepperShaker Plate Pot
    RemoteControl SaltShaker SoapBar SoapBottle SprayBottle Statue TableTopDecor TissueBox
    ToiletPaper Vase Watch WateringCan WineBottle
  SideTable:
    AlarmClock AluminumFoil Apple AppleSliced BaseballBat BasketBall Book Bottle Bowl Box Bread
    BreadSliced ButterKnife CD Candle CellPhone Cloth CreditCard Cup DishSponge Dumbbell Egg
    EggCracked Fork Kettle KeyChain Knife Ladle Laptop Lettuce LettuceSliced Mug Newspaper Pan
    PaperTowelRoll Pen Pencil PepperShaker Plate Pot Potato PotatoSliced RemoteControl SaltShaker
    SoapBar SoapBottle Spatula Spoon SprayBottle Statue TableTopDecor TeddyBear TennisRacket
    TissueBox ToiletPaper Tomato TomatoSliced Vase Watch WateringCan WineBottle
  Sink:
    Apple AppleSliced Bottle Bowl ButterKnife Cloth Cup DishSponge Egg EggCracked Fork Kettle Knife
    Ladle Lettuce LettuceSliced Mug Pan Plate Pot Potato PotatoSliced SoapBar SoapBottle Spatula
    Spoon Tomato TomatoSliced
  SinkBasin:
    Apple AppleSliced Bottle Bowl ButterKnife Cloth Cup DishSponge Egg EggCracked Fork Kettle Knife
    Ladle Lettuce LettuceSliced Mug Pan Plate Pot Potato PotatoSliced SoapBar Spatula Spoon Tomato
    TomatoSliced
  Sofa:
    BasketBall Book Box CD CellPhone Cloth CreditCard Dumbbell KeyChain Laptop Newspaper Pillow
    RemoteControl TeddyBear
  Stool:
    AlarmClock BasketBall Book Box CD Candle CellPhone Cloth CreditCard Dumbbell KeyChain Laptop
    Newspaper Pen Pencil Pillow RemoteControl TeddyBear TennisRacket TissueBox ToiletPaper Watch
    WateringCan
  StoveBurner: Kettle Pan Pot
  TVStand:
    AlarmClock AluminumFoil Apple AppleSliced BaseballBat BasketBall Book Bottle Bowl Box Bread
    BreadSliced ButterKnife CD Candle CellPhone Cloth CreditCard Cup DishSponge Dumbbell Egg
    EggCracked Fork Kettle KeyChain Knife Ladle Laptop Lettuce LettuceSliced Mug Newspaper Pan
    PaperTowelRoll Pen Pencil PepperShaker Plate Pot Potato PotatoSliced RemoteControl SaltShaker
    SoapBar SoapBottle Spatula Spoon SprayBottle Statue TableTopDecor TeddyBear TennisRacket
    TissueBox ToiletPaper Tomato TomatoSliced Vase Watch WateringCan WineBottle
  Toaster: BreadSliced
  Toilet:
    Candle Cloth DishSponge Newspaper PaperTowelRoll SoapBar SoapBottle SprayBottle TissueBox
    ToiletPaper
  ToiletPaperHanger: ToiletPaper
  TowelHolder: Towel
  WashingMachine: Cloth HandTowel Towel

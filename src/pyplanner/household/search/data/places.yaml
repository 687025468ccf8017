# Where things tend to be: for each type, the chance in percent that one place of a type holds it.
# Counted by benchmarks/learn_places.py from the 120 iTHOR scenes (Allen Institute for AI) and from
# where the reference plans of ALFRED's training split (Shridhar et al., 2020) first pick it up.
AlarmClock: {SideTable: 42, Dresser: 30, Desk: 15, Stool: 8, Shelf: 5}
AluminumFoil: {Shelf: 11}
Apple: {DiningTable: 24, CounterTop: 18, SideTable: 14, Fridge: 9, Sink: 8, Microwave: 6,
  SinkBasin: 6, GarbageCan: 5}
ArmChair: {Ottoman: 33, Sofa: 32, Bed: 17, SideTable: 15, CoffeeTable: 14, Stool: 12,
  GarbageCan: 11, TVStand: 11, Dresser: 10, Desk: 8, Chair: 3}
BaseballBat: {Bed: 11, Desk: 9, ArmChair: 8, GarbageCan: 6, SideTable: 3, Shelf: 2}
BasketBall: {Bed: 12, Desk: 9, DogBed: 8, SideTable: 4, Shelf: 2}
Bathtub: {BathtubBasin: 75, CounterTop: 8, SinkBasin: 3}
BathtubBasin: {Bathtub: 75, TowelHolder: 7, CounterTop: 4, GarbageCan: 4}
Bed: {SideTable: 43, CounterTop: 17, Dresser: 17, Desk: 15, GarbageCan: 9, Chair: 3, Shelf: 3}
Blinds: {Desk: 23, ArmChair: 21, GarbageCan: 18, DogBed: 17, DiningTable: 15, CoffeeTable: 14,
  CounterTop: 14, Sofa: 14, Stool: 14, Bed: 12, Dresser: 12, SideTable: 12, Chair: 11, Shelf: 4}
Book: {Desk: 42, DiningTable: 31, Bed: 29, Dresser: 28, CoffeeTable: 17, CounterTop: 9, TVStand: 7,
  ArmChair: 6, SideTable: 5, Chair: 3, Cabinet: 2, Shelf: 1}
Boots: {Dresser: 22, ArmChair: 15, SideTable: 13, GarbageCan: 8, Shelf: 5}
Bottle: {DiningTable: 18, CounterTop: 11, Fridge: 8, Shelf: 7, SinkBasin: 6, GarbageCan: 4}
Bowl: {Desk: 39, DiningTable: 31, Dresser: 23, CounterTop: 20, CoffeeTable: 18, SideTable: 7,
  Shelf: 4, Fridge: 2, Microwave: 2, Cabinet: 1, Chair: 1}
Box: {Box: 27, CoffeeTable: 23, DiningTable: 20, Desk: 8, ShelvingUnit: 8, Dresser: 7, Sofa: 7,
  Bed: 6, SideTable: 6, Stool: 6, ArmChair: 5, GarbageCan: 3, TVStand: 3, Shelf: 2, Chair: 1}
Bread: {DiningTable: 34, CounterTop: 26, GarbageCan: 3, Fridge: 1, Microwave: 1}
ButterKnife: {CounterTop: 30, DiningTable: 17, SideTable: 9, SinkBasin: 6, Drawer: 1}
CD: {Dresser: 44, Desk: 38, SideTable: 14, ArmChair: 7, Cabinet: 5, GarbageCan: 3, Shelf: 2,
  Drawer: 1}
Cabinet: {CounterTop: 47, Dresser: 29, Desk: 22, CoffeeMachine: 20, Bed: 9, DiningTable: 7,
  GarbageCan: 7, Sink: 6, Shelf: 5, SideTable: 5, StoveBurner: 4, Chair: 3}
Candle: {CounterTop: 36, Toilet: 21, CoffeeTable: 18, Bathtub: 17, SideTable: 14, Shelf: 11,
  DiningTable: 10, Dresser: 6, Cabinet: 2, GarbageCan: 1}
CellPhone: {Dresser: 36, Desk: 31, DiningTable: 25, CoffeeTable: 24, Bed: 16, SideTable: 11,
  ArmChair: 6, CounterTop: 6, Ottoman: 5, Sofa: 5, Shelf: 3, Chair: 1}
Chair: {Desk: 73, DiningTable: 67, CounterTop: 13, CoffeeTable: 12, DogBed: 12, Stool: 10,
  SideTable: 9, TVStand: 9, ArmChair: 8, Dresser: 5, Sofa: 3, GarbageCan: 2}
Cloth: {BathtubBasin: 32, CounterTop: 31, Toilet: 11, Dresser: 9, SideTable: 8, Bathtub: 5,
  SinkBasin: 5, Cabinet: 4, GarbageCan: 2, Shelf: 2}
CoffeeMachine: {CounterTop: 37, DiningTable: 8}
CoffeeTable: {Sofa: 43, TVStand: 17, Desk: 12, Shelf: 7, ArmChair: 3, Chair: 2, SideTable: 2}
CounterTop: {SinkBasin: 43, Toaster: 34, CoffeeMachine: 31, Sink: 30, Stool: 21, Chair: 14,
  GarbageCan: 10, SideTable: 10, StoveBurner: 9, Bathtub: 6, BathtubBasin: 5, Shelf: 5,
  TowelHolder: 3}
CreditCard: {Desk: 37, CoffeeTable: 32, Dresser: 24, DiningTable: 18, CounterTop: 17, SideTable: 11,
  TVStand: 11, Sofa: 7, Ottoman: 5, ArmChair: 4, Shelf: 2}
Cup: {DiningTable: 22, CounterTop: 16, SinkBasin: 11, Fridge: 6, SideTable: 4, Microwave: 3,
  Cabinet: 1, Shelf: 1}
Curtains: {CounterTop: 20, Sofa: 17, GarbageCan: 16, Bed: 14, Desk: 14, ArmChair: 11, Dresser: 9,
  CoffeeTable: 7, SideTable: 7, Chair: 6}
Desk: {Chair: 44, CoffeeTable: 12, Shelf: 7, Desk: 3, GarbageCan: 3}
DeskLamp: {Desk: 47, SideTable: 40, Dresser: 16, Shelf: 2}
Desktop: {Desk: 29}
DiningTable: {Stool: 29, Chair: 24, TVStand: 18, Toaster: 10, Shelf: 6, SideTable: 6,
  CoffeeMachine: 5, CounterTop: 5, Sofa: 5, GarbageCan: 3}
DishSponge: {CounterTop: 21, BathtubBasin: 16, SideTable: 15, Toilet: 15, SinkBasin: 14, Sink: 12,
  DiningTable: 9, Bathtub: 6, GarbageCan: 4, Cabinet: 1, Shelf: 1}
DogBed: {Desk: 17, Sofa: 14, SideTable: 8}
Drawer: {Dresser: 71, CounterTop: 43, SideTable: 38, Desk: 36, CoffeeTable: 16, BathtubBasin: 7,
  CoffeeMachine: 6, Bed: 3, Shelf: 3}
Dresser: {Bed: 35, GarbageCan: 18, ArmChair: 17, Ottoman: 14, Sofa: 12, CoffeeTable: 8,
  SideTable: 8, Chair: 6, Shelf: 2}
Dumbbell: {Desk: 30, SideTable: 10}
Egg: {Fridge: 27, SinkBasin: 15, DiningTable: 12, Sink: 12, CounterTop: 11, SideTable: 7,
  GarbageCan: 4, Microwave: 4}
Faucet: {Sink: 60, Bathtub: 52, CounterTop: 38, BathtubBasin: 21, SinkBasin: 15, HandTowelHolder: 2}
Floor: {Bed: 59, Bathtub: 38, CounterTop: 27, Sofa: 21, BathtubBasin: 17, TowelHolder: 16,
  ArmChair: 12, CoffeeTable: 12, DiningTable: 12, Desk: 9, SideTable: 7, Dresser: 6, GarbageCan: 6,
  TVStand: 5, ToiletPaperHanger: 3, Chair: 2}
FloorLamp: {Sofa: 24, ArmChair: 16, DogBed: 14, Dresser: 12, Stool: 12, TVStand: 11, GarbageCan: 9,
  Chair: 3, CoffeeTable: 3, SideTable: 3}
Footstool: {Bed: 17, CounterTop: 17}
Fork: {CounterTop: 24, DiningTable: 20, SinkBasin: 15, SideTable: 3, Drawer: 1}
Fridge: {CounterTop: 30, GarbageCan: 14, Chair: 4, CoffeeMachine: 3, Drawer: 1}
GarbageBag: {GarbageCan: 18, Bed: 12, CounterTop: 10, DiningTable: 10, SideTable: 10}
GarbageCan: {Desk: 43, CounterTop: 28, ToiletPaperHanger: 26, Dresser: 23, TVStand: 16,
  DiningTable: 14, Bed: 11, ArmChair: 10, Bathtub: 10, BathtubBasin: 8, Chair: 8,
  HandTowelHolder: 8, SideTable: 8, Sink: 8, Sofa: 7, CoffeeTable: 6, TowelHolder: 5, Shelf: 2,
  StoveBurner: 2}
HandTowel: {HandTowelHolder: 54, CounterTop: 3}
HandTowelHolder: {CounterTop: 62, GarbageCan: 26, SideTable: 25, Sink: 24, ToiletPaperHanger: 3,
  SinkBasin: 2}
HousePlant: {CounterTop: 25, SideTable: 22, Desk: 17, ShelvingUnit: 17, CoffeeTable: 12,
  DiningTable: 12, Dresser: 11, TVStand: 11, ArmChair: 9, Bed: 8, Stool: 6, GarbageCan: 2, Shelf: 2,
  Sofa: 2, Chair: 1}
Kettle: {CounterTop: 17, DiningTable: 10, StoveBurner: 9, Cabinet: 1}
KeyChain: {Desk: 30, CoffeeTable: 26, SideTable: 16, DiningTable: 15, Dresser: 14, ArmChair: 10,
  Sofa: 8, TVStand: 8, Ottoman: 6, Shelf: 2}
Knife: {CounterTop: 25, DiningTable: 23, SideTable: 9, SinkBasin: 9, Drawer: 1}
Ladle: {CounterTop: 27, DiningTable: 20, Drawer: 1, SinkBasin: 1}
Laptop: {Desk: 39, Bed: 38, CoffeeTable: 26, DiningTable: 22, Sofa: 20, Dresser: 17, CounterTop: 7,
  TVStand: 5, ArmChair: 3, SideTable: 3}
LaundryHamper: {Bed: 31, Desk: 14, SideTable: 9, GarbageCan: 8}
Lettuce: {DiningTable: 32, CounterTop: 15, Sink: 15, Fridge: 12, SinkBasin: 9, SideTable: 6,
  GarbageCan: 1}
LightSwitch: {Bed: 32, GarbageCan: 24, Stool: 18, Sofa: 17, ArmChair: 15, CounterTop: 13,
  DiningTable: 12, SideTable: 11, Dresser: 10, ToiletPaperHanger: 9, Chair: 7, TowelHolder: 7,
  Desk: 6, HandTowelHolder: 6, Bathtub: 5, TVStand: 5, BathtubBasin: 4, Sink: 4, Shelf: 1}
Microwave: {CounterTop: 28, StoveBurner: 6, DiningTable: 4}
Mirror: {CounterTop: 65, Sink: 41, Sofa: 22, Bed: 16, Dresser: 14, GarbageCan: 13, ArmChair: 12,
  Desk: 12, CoffeeTable: 9, SideTable: 8, Chair: 2}
Mug: {Desk: 31, SideTable: 23, DiningTable: 20, CoffeeMachine: 17, CounterTop: 15, Dresser: 13,
  SinkBasin: 11, Fridge: 4, Sink: 4, Microwave: 2, Cabinet: 1, Shelf: 1}
Newspaper: {DiningTable: 23, Sofa: 16, CoffeeTable: 13, Dresser: 12, Ottoman: 11, SideTable: 8,
  ArmChair: 6, Shelf: 4, Chair: 1, GarbageCan: 1}
Ottoman: {ArmChair: 30, Sofa: 11}
Painting: {Bed: 32, Desk: 29, Sofa: 22, Dresser: 20, ArmChair: 18, ToiletPaperHanger: 17,
  DiningTable: 14, GarbageCan: 12, Stool: 11, Chair: 10, SideTable: 5, TVStand: 5, CoffeeTable: 3,
  Shelf: 2}
Pan: {CounterTop: 15, StoveBurner: 11, DiningTable: 5, Cabinet: 1, Fridge: 1}
PaperTowelRoll: {CounterTop: 31, SideTable: 14, Toilet: 11, Cabinet: 1}
Pen: {DiningTable: 76, Desk: 46, Dresser: 40, CounterTop: 14, CoffeeTable: 11, SideTable: 9,
  Shelf: 3, GarbageCan: 2, Bed: 1, Chair: 1}
Pencil: {Desk: 49, DiningTable: 38, Dresser: 35, CounterTop: 16, CoffeeTable: 15, SideTable: 12,
  Shelf: 3, GarbageCan: 2, Bed: 1, Chair: 1}
PepperShaker: {CounterTop: 28, DiningTable: 13, SideTable: 6, Cabinet: 1, Shelf: 1}
Pillow: {Bed: 85, Sofa: 59, ArmChair: 10}
Plate: {DiningTable: 35, CounterTop: 18, CoffeeTable: 8, SideTable: 7, SinkBasin: 6, Dresser: 4,
  Fridge: 4, Sink: 4, Chair: 2, Cabinet: 1, Shelf: 1}
Plunger: {ToiletPaperHanger: 20, GarbageCan: 7, CounterTop: 6, Sink: 3, Bathtub: 2, BathtubBasin: 2,
  HandTowelHolder: 2, TowelHolder: 2}
Poster: {Desk: 18, Bed: 17, SideTable: 8, Shelf: 2}
Pot: {DiningTable: 12, StoveBurner: 12, CounterTop: 11, SinkBasin: 2, Fridge: 1}
Potato: {DiningTable: 26, CounterTop: 21, Sink: 8, Fridge: 7, SideTable: 7, SinkBasin: 6,
  Microwave: 5, GarbageCan: 4}
RemoteControl: {CoffeeTable: 32, Desk: 16, Dresser: 16, Sofa: 13, TVStand: 11, DiningTable: 9,
  Ottoman: 7, SideTable: 7, ArmChair: 5}
RoomDecor: {Sofa: 25, Dresser: 17, GarbageCan: 14, SideTable: 12, Chair: 9}
Safe: {Dresser: 25, Chair: 11, Bed: 10, GarbageCan: 8, Cabinet: 4, Shelf: 3}
SaltShaker: {CounterTop: 29, DiningTable: 14, SideTable: 14, Cabinet: 1}
ScrubBrush: {ToiletPaperHanger: 46, GarbageCan: 14, CounterTop: 9, Bathtub: 5, TowelHolder: 5,
  BathtubBasin: 4, HandTowelHolder: 4}
Shelf: {Desk: 57, TVStand: 44, Bathtub: 36, CoffeeTable: 35, DiningTable: 24, SideTable: 20,
  Bed: 17, Sofa: 17, CounterTop: 14, Dresser: 11, ArmChair: 7, GarbageCan: 7, Stool: 7,
  HandTowelHolder: 6, Chair: 2}
ShelvingUnit: {Shelf: 13, SideTable: 6}
ShowerCurtain: {Bathtub: 71, BathtubBasin: 12, Sink: 8, SinkBasin: 5, TowelHolder: 5}
ShowerDoor: {TowelHolder: 37, Bathtub: 20, CounterTop: 12, GarbageCan: 5, ToiletPaperHanger: 5}
ShowerGlass: {TowelHolder: 45, Shelf: 12, Bathtub: 11, CounterTop: 10}
ShowerHead: {Bathtub: 59, TowelHolder: 25, CounterTop: 10, Shelf: 5, ToiletPaperHanger: 3,
  HandTowelHolder: 2}
SideTable: {Bed: 55, Sofa: 37, ArmChair: 17, DogBed: 14, Dresser: 13, Bathtub: 12, BathtubBasin: 12,
  TVStand: 12, Ottoman: 11, Stool: 11, ToiletPaperHanger: 10, CounterTop: 9, HandTowelHolder: 9,
  Sink: 9, Chair: 8, GarbageCan: 8, TowelHolder: 8, CoffeeTable: 7, Shelf: 6, Desk: 4,
  DiningTable: 4}
Sink: {CounterTop: 48, SinkBasin: 11, BathtubBasin: 4}
SinkBasin: {CounterTop: 48, Sink: 32, Bathtub: 5, BathtubBasin: 4, GarbageCan: 2}
SoapBar: {CounterTop: 38, Bathtub: 19, Shelf: 12, Toilet: 10, BathtubBasin: 9, Dresser: 7,
  GarbageCan: 5, Cabinet: 3, SideTable: 3, SinkBasin: 2}
SoapBottle: {CounterTop: 43, SideTable: 14, Dresser: 13, Toilet: 12, Shelf: 8, DiningTable: 6,
  Sink: 4, GarbageCan: 3, Bathtub: 2, Cabinet: 2}
Sofa: {CoffeeTable: 48, ArmChair: 16, Ottoman: 11, SideTable: 11, Dresser: 6, TVStand: 5, Chair: 3,
  Shelf: 1}
Spatula: {CounterTop: 30, DiningTable: 17, Sink: 4, SinkBasin: 2}
Spoon: {CounterTop: 21, DiningTable: 16, SinkBasin: 16, SideTable: 12, Drawer: 1}
SprayBottle: {CounterTop: 30, Toilet: 23, SideTable: 21, Dresser: 13, Shelf: 9, Cabinet: 7,
  GarbageCan: 5}
Statue: {DiningTable: 27, CoffeeTable: 25, SideTable: 16, Dresser: 14, Desk: 10, Shelf: 7,
  CounterTop: 3, Stool: 3, TVStand: 3, ArmChair: 1, Sofa: 1}
Stool: {DiningTable: 38, CounterTop: 22, ArmChair: 14, SideTable: 8, Shelf: 3}
StoveBurner: {CounterTop: 37, GarbageCan: 9, DiningTable: 8, Stool: 4}
StoveKnob: {StoveBurner: 20, CounterTop: 11}
TVStand: {DiningTable: 15, Shelf: 10, GarbageCan: 6, SideTable: 5, Sofa: 5}
TableTopDecor: {Desk: 17}
TeddyBear: {Bed: 62}
Television: {TVStand: 63, Dresser: 47, CoffeeTable: 15, SideTable: 5, GarbageCan: 3, ArmChair: 2,
  Shelf: 2, Sofa: 2}
TennisRacket: {Bed: 18, Desk: 6, Shelf: 1}
TissueBox: {CounterTop: 54, CoffeeTable: 23, DiningTable: 21, Desk: 19, Dresser: 16, SideTable: 14,
  TVStand: 5, Shelf: 4, Cabinet: 2, GarbageCan: 1}
Toaster: {CounterTop: 36, DiningTable: 12}
Toilet: {GarbageCan: 31, ToiletPaperHanger: 31, Bathtub: 10, TowelHolder: 7, CounterTop: 6,
  BathtubBasin: 4}
ToiletPaper: {Toilet: 37, CounterTop: 27, ToiletPaperHanger: 18, GarbageCan: 15, Dresser: 11,
  Shelf: 11, Cabinet: 5, SideTable: 3, Bathtub: 2, Drawer: 1}
ToiletPaperHanger: {CounterTop: 32, GarbageCan: 29, Bathtub: 19, Sink: 6, BathtubBasin: 4,
  HandTowelHolder: 4, TowelHolder: 2}
Tomato: {DiningTable: 26, CounterTop: 17, Fridge: 15, SinkBasin: 9, Sink: 8, SideTable: 7,
  GarbageCan: 4}
Towel: {TowelHolder: 70}
TowelHolder: {Bathtub: 57, CounterTop: 21, SideTable: 17, ToiletPaperHanger: 14, BathtubBasin: 12,
  GarbageCan: 9, HandTowelHolder: 2}
VacuumCleaner: {Bed: 17}
Vase: {DiningTable: 26, Dresser: 15, CoffeeTable: 14, Shelf: 8, Desk: 5, SideTable: 5,
  CounterTop: 3, ArmChair: 2, Sofa: 2, Cabinet: 1}
Watch: {CoffeeTable: 29, DiningTable: 29, TVStand: 15, Dresser: 12, SideTable: 10, Desk: 7,
  Shelf: 2}
WateringCan: {SideTable: 12, Stool: 8, CoffeeTable: 7, Shelf: 6, Dresser: 4, ArmChair: 2}
Window: {Bathtub: 53, ArmChair: 28, Sofa: 28, Desk: 23, CounterTop: 18, DiningTable: 18,
  GarbageCan: 18, SideTable: 17, Bed: 16, Chair: 14, DogBed: 12, Stool: 12, ToiletPaperHanger: 12,
  Sink: 11, TVStand: 11, Dresser: 7, TowelHolder: 7, Shelf: 4, CoffeeMachine: 3, CoffeeTable: 3,
  HandTowelHolder: 3, StoveBurner: 1}
WineBottle: {CounterTop: 21, DiningTable: 17, GarbageCan: 11, Fridge: 5, Cabinet: 1}

# Which rooms things tend to be in: for each type, the percentage of the rooms of a kind that have
# one. Counted by benchmarks/learn_places.py from the 120 iTHOR scenes (Allen Institute for AI).
AlarmClock: {bedroom: 100}
AluminumFoil: {kitchen: 3}
Apple: {kitchen: 100}
ArmChair: {living_room: 90, bedroom: 20}
BaseballBat: {bedroom: 43}
BasketBall: {bedroom: 37}
Bathtub: {bathroom: 70}
BathtubBasin: {bathroom: 63}
Bed: {bedroom: 100}
Blinds: {bedroom: 90, kitchen: 17, living_room: 3}
Book: {bedroom: 100, living_room: 23, kitchen: 7}
Boots: {living_room: 17, bedroom: 10}
Bottle: {kitchen: 23}
Bowl: {kitchen: 100, bedroom: 43, living_room: 17}
Box: {living_room: 100, bedroom: 40}
Bread: {kitchen: 100}
ButterKnife: {kitchen: 100}
CD: {bedroom: 100}
Cabinet: {kitchen: 100, bathroom: 50, living_room: 20, bedroom: 17}
Candle: {bathroom: 100, living_room: 10}
CellPhone: {bedroom: 100, living_room: 23, kitchen: 13}
Chair: {bedroom: 73, living_room: 67, kitchen: 40}
Cloth: {bathroom: 100, bedroom: 17}
CoffeeMachine: {kitchen: 100}
CoffeeTable: {living_room: 80, bedroom: 3}
CounterTop: {kitchen: 100, bathroom: 83, bedroom: 3}
CreditCard: {living_room: 100, bedroom: 100, kitchen: 10}
Cup: {kitchen: 100}
Curtains: {living_room: 33, kitchen: 7, bedroom: 7}
Desk: {bedroom: 80, living_room: 7}
DeskLamp: {bedroom: 100, living_room: 43}
Desktop: {bedroom: 7}
DiningTable: {kitchen: 53, living_room: 47}
DishSponge: {kitchen: 100, bathroom: 20}
DogBed: {living_room: 7, bedroom: 3}
Drawer: {bedroom: 97, kitchen: 93, living_room: 77, bathroom: 50}
Dresser: {bedroom: 37, living_room: 33, bathroom: 7}
Dumbbell: {bedroom: 13}
Egg: {kitchen: 100}
Faucet: {kitchen: 100, bathroom: 100}
Floor: {kitchen: 100, living_room: 100, bedroom: 100, bathroom: 100}
FloorLamp: {living_room: 100}
Footstool: {bedroom: 3, bathroom: 3}
Fork: {kitchen: 100}
Fridge: {kitchen: 100}
GarbageBag: {kitchen: 10, bedroom: 10}
GarbageCan: {kitchen: 100, living_room: 100, bedroom: 100, bathroom: 100}
HandTowel: {bathroom: 100}
HandTowelHolder: {bathroom: 100}
HousePlant: {living_room: 100, kitchen: 33, bedroom: 23, bathroom: 3}
Kettle: {kitchen: 50}
KeyChain: {living_room: 100, bedroom: 100}
Knife: {kitchen: 100}
Ladle: {kitchen: 33}
Laptop: {living_room: 100, bedroom: 100}
LaundryHamper: {bedroom: 27}
Lettuce: {kitchen: 100}
LightSwitch: {kitchen: 100, living_room: 100, bedroom: 100, bathroom: 100}
Microwave: {kitchen: 100}
Mirror: {bedroom: 100, bathroom: 100, living_room: 10, kitchen: 7}
Mug: {kitchen: 100, bedroom: 53}
Newspaper: {living_room: 60}
Ottoman: {living_room: 13}
Painting: {living_room: 100, bedroom: 43, bathroom: 3}
Pan: {kitchen: 100}
PaperTowelRoll: {kitchen: 33, bathroom: 13}
Pen: {bedroom: 100, living_room: 17, kitchen: 7}
Pencil: {bedroom: 100, living_room: 13, kitchen: 7}
PepperShaker: {kitchen: 100}
Pillow: {living_room: 100, bedroom: 100}
Plate: {kitchen: 100, living_room: 33}
Plunger: {bathroom: 100}
Poster: {bedroom: 20}
Pot: {kitchen: 100}
Potato: {kitchen: 100}
RemoteControl: {living_room: 100, bedroom: 10}
RoomDecor: {living_room: 7}
Safe: {bedroom: 17, living_room: 7, kitchen: 3}
SaltShaker: {kitchen: 100}
ScrubBrush: {bathroom: 100}
Shelf: {bedroom: 77, living_room: 53, kitchen: 30, bathroom: 23}
ShelvingUnit: {bedroom: 23, kitchen: 17, living_room: 17}
ShowerCurtain: {bathroom: 43}
ShowerDoor: {bathroom: 57}
ShowerGlass: {bathroom: 43}
ShowerHead: {bathroom: 80}
SideTable: {living_room: 90, bedroom: 77, bathroom: 17, kitchen: 10}
Sink: {kitchen: 100, bathroom: 100}
SinkBasin: {kitchen: 100, bathroom: 100}
SoapBar: {bathroom: 100}
SoapBottle: {kitchen: 100, bathroom: 100}
Sofa: {living_room: 100, bedroom: 3}
Spatula: {kitchen: 100}
Spoon: {kitchen: 100}
SprayBottle: {bathroom: 100, kitchen: 7}
Statue: {living_room: 97, kitchen: 13, bedroom: 13}
Stool: {kitchen: 47, living_room: 7, bedroom: 3}
StoveBurner: {kitchen: 100}
StoveKnob: {kitchen: 100}
TVStand: {living_room: 40}
TableTopDecor: {bedroom: 3}
TeddyBear: {bedroom: 33}
Television: {living_room: 100, bedroom: 10}
TennisRacket: {bedroom: 33}
TissueBox: {living_room: 30, bathroom: 30, bedroom: 13}
Toaster: {kitchen: 100}
Toilet: {bathroom: 100}
ToiletPaper: {bathroom: 100}
ToiletPaperHanger: {bathroom: 100}
Tomato: {kitchen: 100}
Towel: {bathroom: 100}
TowelHolder: {bathroom: 100}
VacuumCleaner: {bedroom: 3}
Vase: {living_room: 60, kitchen: 20, bedroom: 10}
Watch: {living_room: 53, bedroom: 7}
WateringCan: {living_room: 43}
Window: {bedroom: 100, living_room: 93, kitchen: 87, bathroom: 63}
WineBottle: {kitchen: 33}

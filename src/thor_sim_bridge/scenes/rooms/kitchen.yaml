# A kitchen with a run of units along the north wall, a worktop to the west and a table for two.
# x runs east and z north from the south-west corner, in metres; y is the height of the underside.
version: 1
type: kitchen
size: [5.0, 4.5]
agent: {at: [2.25, 2.25], facing: north}

objects:
  # North wall, from west to east: worktop, sink, stove, fridge.
  - type: CounterTop
    at: [0.9, 4.19]
    y: 0.86
    size: [1.8, 0.04, 0.62]
    facing: south
    holds:
      - {type: Toaster, at: [0.4, 4.25]}
      - {type: CoffeeMachine, at: [1.0, 4.25]}
      - {type: Mug, at: [1.35, 4.05]}
      - {type: SoapBottle, at: [1.68, 4.35]}
      - {type: DishSponge, at: [1.66, 4.1]}
  - {type: Drawer, at: [0.9, 4.17], y: 0.7, facing: south, holds: [Fork, Spoon]}
  - {type: Drawer, at: [1.5, 4.17], y: 0.7, facing: south, holds: [ButterKnife, Ladle]}
  - {type: Cabinet, at: [0.9, 4.2], facing: south}
  - {type: Cabinet, at: [1.5, 4.2], facing: south, holds: [SprayBottle]}
  - {type: Cabinet, at: [1.2, 4.33], y: 1.5, size: [0.9, 0.6, 0.34], facing: south, holds: [Cup, Plate]}
  - {type: Sink, at: [2.2, 4.19], y: 0.7, size: [0.8, 0.2, 0.62], facing: south}
  - {type: Faucet, at: [2.2, 4.38], y: 0.9, facing: south}
  - {type: Cabinet, at: [2.2, 4.2], size: [0.8, 0.68, 0.56], facing: south}
  - {type: Window, at: [2.3, 4.47], y: 1.2, size: [1.1, 1.0, 0.05], facing: south}
  - type: CounterTop
    at: [2.95, 4.19]
    y: 0.86
    size: [0.7, 0.04, 0.62]
    facing: south
    holds:
      - {type: Kettle, at: [2.78, 4.3]}
      - {type: SaltShaker, at: [3.1, 4.38]}
      - {type: PepperShaker, at: [3.2, 4.38]}
      - {type: Spatula, at: [3.2, 4.08]}
  - {type: Cabinet, at: [2.95, 4.2], size: [0.7, 0.86, 0.56], facing: south}
  - {type: Cabinet, at: [3.7, 4.2], size: [0.8, 0.88, 0.6], facing: south}
  - {type: StoveBurner, name: front left, at: [3.5, 4.05], y: 0.88}
  - {type: StoveBurner, name: front right, at: [3.9, 4.05], y: 0.88}
  - {type: StoveBurner, name: back left, at: [3.5, 4.35], y: 0.88}
  - {type: StoveBurner, name: back right, at: [3.9, 4.35], y: 0.88}
  - {type: StoveKnob, at: [3.43, 3.88], y: 0.78, facing: south, controls: back left}
  - {type: StoveKnob, at: [3.58, 3.88], y: 0.78, facing: south, controls: front left}
  - {type: StoveKnob, at: [3.82, 3.88], y: 0.78, facing: south, controls: front right}
  - {type: StoveKnob, at: [3.97, 3.88], y: 0.78, facing: south, controls: back right}
  - {type: Fridge, at: [4.55, 4.15], facing: south, holds: [
      {type: Egg, y: 1.08}, {type: Tomato, y: 1.08}, {type: Lettuce, y: 0.78}]}

  # West wall: the worktop for preparing food.
  - type: CounterTop
    at: [0.31, 2.68]
    y: 0.86
    size: [2.4, 0.04, 0.62]
    facing: east
    holds:
      - {type: Microwave, at: [0.27, 1.8]}
      - {type: Bread, at: [0.2, 2.35]}
      - {type: Knife, at: [0.45, 2.3]}
      - {type: Apple, at: [0.45, 2.55]}
      - {type: Potato, at: [0.22, 2.68]}
      - {type: Plate, at: [0.43, 2.85]}
      - {type: Cup, at: [0.15, 2.95]}
      - {type: Pan, at: [0.4, 3.2]}
      - {type: Pot, at: [0.4, 3.55]}
      - {type: PaperTowelRoll, at: [0.1, 3.35]}
  - {type: Drawer, at: [0.33, 1.88], y: 0.7, size: [0.8, 0.16, 0.5], facing: east}
  - {type: Cabinet, at: [0.3, 1.88], size: [0.8, 0.68, 0.56], facing: east}
  - {type: Cabinet, at: [0.3, 2.68], size: [0.8, 0.86, 0.56], facing: east}
  - {type: Cabinet, at: [0.3, 3.48], size: [0.8, 0.86, 0.56], facing: east}
  - {type: GarbageCan, at: [0.3, 1.1], facing: east}

  # The dining corner.
  - type: DiningTable
    at: [3.4, 1.2]
    holds:
      - {type: Bowl, at: [3.05, 1.35]}
      - {type: Vase, at: [3.4, 1.2]}
      - {type: Bottle, at: [3.85, 1.4]}
  - {type: Chair, at: [2.42, 1.2], facing: east}
  - {type: Chair, at: [4.38, 1.2], facing: west}
  - {type: Shelf, at: [4.87, 2.6], y: 1.2, facing: west, holds: [{type: WineBottle, is: full}, Book]}
  - {type: HousePlant, at: [4.7, 0.3]}
  - {type: LightSwitch, at: [1.2, 0.02], y: 1.25, is: on}

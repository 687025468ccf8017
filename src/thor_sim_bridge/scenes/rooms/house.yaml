# A small house. A hallway runs from south to north, with the living room and the kitchen to its
# west, and two bedrooms and the bathroom to its east. The door of the north bedroom is shut.
# x runs east and z north from the south-west corner, in metres; y is the height of the underside.
version: 1
agent: {at: [3.75, 2.25], facing: west}

doors:
  - {at: [3.5, 4.5], width: 1.5, is: frame}
  - {at: [5.0, 2.25]}
  - {at: [5.0, 6.25]}
  - {at: [6.5, 2.5]}
  - {at: [6.5, 4.75]}
  - {at: [6.5, 6.75], is: shut}

rooms:
  - id: room|1
    type: living_room
    at: [0, 0]
    size: [5, 4.5]
    objects:
      - {type: TVStand, at: [0.25, 2.25], facing: east, holds: [{type: Television, at: [0.2, 2.25]}]}
      - {type: CoffeeTable, at: [1.7, 2.25], facing: east, holds: [RemoteControl, Plate, KeyChain]}
      - {type: Sofa, at: [2.0, 0.48], holds: [Pillow, Newspaper]}
      - {type: FloorLamp, at: [0.4, 0.4], is: on}
      - {type: ArmChair, at: [1.6, 4.0], facing: south, holds: [Book]}
      - {type: SideTable, at: [0.5, 4.2], facing: south, holds: [Vase]}
      - {type: Desk, at: [4.3, 0.33], holds: [{type: Laptop, is: open}, Pen, CreditCard]}
      - {type: HousePlant, at: [4.75, 4.2]}
      - {type: Painting, at: [2.0, 0.03], y: 1.3}
      - {type: LightSwitch, at: [4.97, 3.0], y: 1.25, facing: west, is: on}

  - id: room|2
    type: kitchen
    at: [0, 4.5]
    size: [5, 4.5]
    objects:
      - type: CounterTop
        at: [0.9, 8.68]
        y: 0.86
        size: [1.78, 0.04, 0.62]
        facing: south
        holds: [Toaster, CoffeeMachine, Mug, DishSponge]
      - {type: Drawer, at: [1.4, 8.66], y: 0.7, facing: south, holds: [Fork, Spoon]}
      - {type: Cabinet, at: [1.4, 8.69], facing: south, holds: [Cup]}
      - {type: Sink, at: [2.2, 8.68], y: 0.7, size: [0.8, 0.2, 0.62], facing: south}
      - {type: Faucet, at: [2.2, 8.87], y: 0.9, facing: south}
      - {type: Cabinet, at: [2.2, 8.69], size: [0.8, 0.68, 0.56], facing: south}
      - {type: Window, at: [2.2, 8.96], y: 1.25, size: [1.1, 1.0, 0.05], facing: south}
      - {type: CounterTop, at: [2.95, 8.68], y: 0.86, size: [0.7, 0.04, 0.62], facing: south,
         holds: [Kettle, SaltShaker]}
      - {type: Cabinet, at: [2.95, 8.69], size: [0.7, 0.86, 0.56], facing: south, holds: [Pot]}
      - {type: Cabinet, at: [3.7, 8.69], size: [0.8, 0.88, 0.6], facing: south}
      - {type: StoveBurner, name: left, at: [3.5, 8.6], y: 0.88}
      - {type: StoveBurner, name: right, at: [3.9, 8.6], y: 0.88}
      - {type: StoveKnob, at: [3.5, 8.36], y: 0.78, facing: south, controls: left}
      - {type: StoveKnob, at: [3.9, 8.36], y: 0.78, facing: south, controls: right}
      - {type: Fridge, at: [4.55, 8.63], facing: south, holds: [
          {type: Egg, y: 1.08}, {type: Tomato, y: 1.08}, {type: Lettuce, y: 0.78}]}
      - type: CounterTop
        at: [0.32, 7.25]
        y: 0.86
        size: [2.2, 0.04, 0.62]
        facing: east
        holds:
          - {type: Microwave, at: [0.27, 6.5]}
          - {type: Bread, at: [0.2, 7.05]}
          - {type: Knife, at: [0.45, 7.0]}
          - {type: Potato, at: [0.3, 7.4]}
          - {type: Pan, at: [0.4, 7.8]}
      - {type: Cabinet, at: [0.3, 6.7], size: [1.1, 0.86, 0.56], facing: east}
      - {type: Cabinet, at: [0.3, 7.8], size: [1.1, 0.86, 0.56], facing: east}
      - {type: DiningTable, at: [1.2, 5.0], holds: [Apple, Bowl, Book]}
      - {type: Chair, at: [2.2, 5.0], facing: west}
      - {type: GarbageCan, at: [4.75, 4.8]}
      - {type: LightSwitch, at: [4.97, 7.0], y: 1.25, facing: west, is: on}

  - id: room|3
    type: hallway
    at: [5, 0]
    size: [1.5, 9]
    objects:
      - {type: SideTable, at: [5.75, 8.75], facing: south, holds: [Statue]}
      - {type: Boots, at: [5.3, 0.3]}
      - {type: LightSwitch, at: [5.03, 4.0], y: 1.25, facing: east}

  - id: room|4
    type: bedroom
    at: [6.5, 0]
    size: [4, 3.5]
    objects:
      - {type: Bed, at: [9.43, 1.0], facing: west, is: dirty, holds: [Pillow, CellPhone]}
      - {type: SideTable, at: [10.26, 2.15], facing: west, holds: [{type: DeskLamp, is: on}]}
      - {type: Dresser, at: [8.6, 3.23], facing: south, holds: [AlarmClock, Watch, Mug]}
      - {type: Drawer, at: [8.6, 3.19], y: 0.62, size: [1.1, 0.22, 0.46], facing: south, holds: [Cloth]}
      - {type: GarbageCan, at: [6.8, 0.3]}
      - {type: Window, at: [7.6, 0.04], y: 1.0}
      - {type: LightSwitch, at: [6.53, 1.75], y: 1.25, facing: east, is: on}

  - id: room|5
    type: bathroom
    at: [6.5, 3.5]
    size: [4, 2.5]
    objects:
      - {type: Bathtub, at: [10.06, 4.75], size: [1.8, 0.55, 0.84], facing: west}
      - {type: Faucet, at: [10.06, 5.55], y: 0.62, size: [0.08, 0.12, 0.2], facing: south}
      - {type: Sink, at: [7.7, 5.7], y: 0.68, size: [0.72, 0.2, 0.56], facing: south}
      - {type: Faucet, at: [7.7, 5.87], y: 0.88, facing: south}
      - {type: Mirror, at: [7.7, 5.97], y: 1.2, facing: south}
      - {type: CounterTop, at: [8.5, 5.7], y: 0.84, size: [0.88, 0.04, 0.56], facing: south,
         holds: [SoapBar, SoapBottle, Candle]}
      - {type: Cabinet, at: [8.5, 5.71], size: [0.88, 0.82, 0.54], facing: south, holds: [SprayBottle]}
      - {type: Toilet, at: [8.7, 3.86], holds: [ToiletPaper]}
      - {type: TowelHolder, at: [7.8, 3.56], y: 1.25, holds: [Towel]}
      - {type: GarbageCan, at: [9.25, 3.72]}
      - {type: LaundryHamper, at: [6.85, 3.74]}
      - {type: LightSwitch, at: [6.53, 5.5], y: 1.25, facing: east}

  - id: room|6
    type: bedroom
    at: [6.5, 6]
    size: [4, 3]
    objects:
      - {type: Bed, at: [9.43, 8.48], size: [1.0, 0.95, 2.1], facing: west, holds: [TeddyBear]}
      - {type: Desk, at: [9.6, 6.33], holds: [DeskLamp, Pencil, Book, CD]}
      - {type: Shelf, at: [7.4, 8.85], y: 1.2, facing: south, holds: [TissueBox]}
      - {type: BasketBall, at: [6.8, 8.7]}
      - {type: LightSwitch, at: [6.53, 7.5], y: 1.25, facing: east}

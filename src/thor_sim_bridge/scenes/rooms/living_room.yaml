# A living room with a sofa that faces the television, a reading corner and some clutter.
# x runs east and z north from the south-west corner, in metres; y is the height of the underside.
version: 1
type: living_room
size: [5.5, 5.0]
agent: {at: [4.5, 1.0], facing: west}

objects:
  - type: TVStand
    at: [2.5, 4.75]
    size: [1.8, 0.55, 0.45]
    facing: south
    holds:
      - {type: Television, at: [2.5, 4.8]}
      - {type: Statue, at: [1.75, 4.7]}
  - type: CoffeeTable
    at: [2.5, 3.0]
    holds:
      - {type: RemoteControl, at: [2.15, 2.9]}
      - {type: Plate, at: [2.85, 3.1]}
  - type: Sofa
    at: [2.5, 1.4]
    holds:
      - {type: Pillow, at: [1.8, 1.55]}
      - {type: Newspaper, at: [3.1, 1.6]}
  - {type: FloorLamp, at: [0.95, 1.2]}
  - {type: Painting, at: [2.5, 0.02], y: 1.3}

  # The reading corner, by the window.
  - {type: ArmChair, at: [0.55, 3.0], facing: east, holds: [{type: KeyChain, at: [0.7, 3.0]}]}
  - type: SideTable
    at: [0.35, 3.95]
    size: [0.7, 0.58, 0.45]
    facing: east
    holds: [Book, DeskLamp]
  - {type: Window, at: [0.03, 3.0], y: 1.0, facing: east}
  - {type: Blinds, at: [0.08, 3.0], y: 1.85, facing: east}
  - {type: Curtains, at: [0.06, 2.2], y: 0.2, size: [0.4, 2.1, 0.1], facing: east}
  - {type: HousePlant, at: [0.35, 4.7]}

  # East wall: storage.
  - type: Dresser
    at: [5.24, 3.6]
    facing: west
    holds: [Vase, TissueBox, Watch]
  - {type: Drawer, at: [5.2, 3.6], y: 0.64, size: [1.1, 0.2, 0.46], facing: west, holds: [Pen]}
  - {type: Drawer, at: [5.2, 3.6], y: 0.38, size: [1.1, 0.22, 0.46], facing: west}
  - {type: Shelf, at: [5.36, 3.6], y: 1.45, facing: west, holds: [Candle]}
  - type: Desk
    at: [5.18, 2.1]
    facing: west
    holds: [{type: Laptop, is: open}, CreditCard, CellPhone]
  - {type: Box, at: [4.0, 4.65], is: open}
  - {type: WateringCan, at: [1.0, 4.75]}
  - {type: GarbageCan, at: [5.2, 4.7]}
  - {type: LightSwitch, at: [4.6, 0.02], y: 1.25, is: on}

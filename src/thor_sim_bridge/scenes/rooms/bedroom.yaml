# A bedroom with an unmade bed, a nightstand, a dresser with clothes and a desk.
# x runs east and z north from the south-west corner, in metres; y is the height of the underside.
version: 1
type: bedroom
size: [4.5, 4.25]
agent: {at: [2.75, 1.25], facing: north}

objects:
  - type: Bed
    at: [1.5, 3.18]
    facing: south
    is: dirty
    holds:
      - {type: Pillow, at: [1.85, 3.8]}
      - {type: TeddyBear, at: [1.1, 3.75]}
      - {type: Book, at: [1.9, 2.6]}
  - type: SideTable
    at: [2.62, 4.02]
    size: [0.64, 0.58, 0.42]
    facing: south
    holds: [{type: DeskLamp, at: [2.78, 4.08], is: on}]
  - {type: Drawer, at: [2.62, 3.99], y: 0.36, size: [0.56, 0.16, 0.4], facing: south, holds: [Watch]}
  - {type: Painting, at: [1.5, 4.23], y: 1.35, facing: south}
  - {type: Window, at: [3.65, 4.22], y: 1.0, facing: south}
  - {type: Blinds, at: [3.65, 4.17], y: 1.85, facing: south}

  - type: Desk
    at: [4.18, 2.7]
    size: [1.5, 0.76, 0.62]
    facing: west
    holds: [Mug, Pen, {type: Laptop, is: open}, Pencil, CellPhone]
  - {type: Chair, at: [3.55, 2.7], facing: east, holds: [Pillow]}
  - {type: Shelf, at: [4.36, 2.7], y: 1.3, facing: west, holds: [CD, Statue]}
  - {type: GarbageCan, at: [4.25, 1.6]}

  - type: Dresser
    at: [1.2, 0.26]
    holds: [AlarmClock, TissueBox, KeyChain, CreditCard]
  - {type: Drawer, at: [1.2, 0.3], y: 0.62, size: [1.1, 0.22, 0.46], holds: [Cloth]}
  - {type: Drawer, at: [1.2, 0.3], y: 0.36, size: [1.1, 0.22, 0.46]}
  - {type: Mirror, at: [1.2, 0.02], y: 1.15}
  - {type: LaundryHamper, at: [0.27, 1.35], facing: east}
  - {type: BasketBall, at: [4.25, 3.95]}
  - {type: Box, at: [4.15, 0.3], is: open}
  - {type: LightSwitch, at: [2.6, 0.02], y: 1.25, is: on}

# A bathroom with a tub and shower, a vanity and a toilet. The light is off.
# x runs east and z north from the south-west corner, in metres; y is the height of the underside.
version: 1
type: bathroom
size: [3.5, 3.25]
agent: {at: [1.75, 1.0], facing: north}

objects:
  # North wall: the tub.
  - {type: Bathtub, at: [0.9, 2.83], size: [1.8, 0.55, 0.84], facing: south}
  - {type: Faucet, at: [0.1, 2.83], y: 0.62, size: [0.08, 0.12, 0.2], facing: east}
  - {type: ShowerHead, at: [0.12, 2.83], y: 1.1, facing: east}
  - {type: ShowerCurtain, at: [1.6, 2.42], y: 0.55, facing: south, is: open}
  - {type: Window, at: [2.6, 3.22], y: 1.25, size: [0.8, 0.8, 0.05], facing: south}

  # East wall: the vanity.
  - type: CounterTop
    at: [3.22, 0.55]
    y: 0.84
    size: [1.0, 0.04, 0.56]
    facing: west
    holds:
      - {type: Towel, at: [3.2, 0.25], size: [0.34, 0.06, 0.26]}
      - {type: Candle, at: [3.4, 0.52]}
      - {type: Cup, at: [3.38, 0.72]}
      - {type: SoapBottle, at: [3.4, 0.95]}
      - {type: SoapBar, at: [3.12, 0.9]}
  - {type: Drawer, at: [3.21, 0.55], y: 0.68, size: [1.0, 0.16, 0.5], facing: west, holds: [TissueBox]}
  - {type: Cabinet, at: [3.23, 0.55], size: [1.0, 0.66, 0.54], facing: west, holds: [ToiletPaper]}
  - {type: Sink, at: [3.22, 1.41], y: 0.68, size: [0.72, 0.2, 0.56], facing: west}
  - {type: Faucet, at: [3.39, 1.41], y: 0.88, facing: west}
  - {type: Cabinet, at: [3.23, 1.41], size: [0.72, 0.68, 0.54], facing: west, holds: [SprayBottle, DishSponge]}
  - {type: Mirror, at: [3.48, 1.41], y: 1.2, facing: west}
  - {type: HandTowelHolder, at: [3.46, 2.05], y: 1.35, facing: west, holds: [HandTowel]}

  - {type: Toilet, at: [2.6, 2.9], facing: south}
  - {type: ToiletPaperHanger, at: [2.08, 3.19], y: 0.72, facing: south, holds: [ToiletPaper]}
  - {type: Plunger, at: [3.05, 3.1]}
  - {type: ScrubBrush, at: [3.3, 3.1]}
  - {type: GarbageCan, at: [3.28, 2.3]}

  # West wall.
  - {type: TowelHolder, at: [0.05, 1.7], y: 1.25, facing: east}
  - {type: LaundryHamper, at: [0.24, 0.4], facing: east}
  - {type: Cloth, at: [0.35, 0.95], is: dirty}
  - {type: LightSwitch, at: [1.2, 0.02], y: 1.25}

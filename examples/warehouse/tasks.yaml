# pyplanner eval --domain examples/warehouse --tasks examples/warehouse/tasks.yaml
version: 1
tasks:
  - id: deliver
    instruction: Take box 1 to the dock.
    goal: (box_at box1 dock)
    reference: [move forklift aisle shelves, pick forklift box1 shelves, move forklift shelves lab,
                move forklift lab dock, drop forklift box1 dock]
  - id: scan-and-deliver
    instruction: (and (scanned box3) (box_at box3 dock))
    goal: (and (scanned box3) (box_at box3 dock))
    failure: {action: pick, message: The box slipped.}
  - id: moved-box
    instruction: Take box 2 to the dock.
    setup: [(not (box_at box2 shelves)), (box_at box2 aisle)]
    goal: (box_at box2 dock)

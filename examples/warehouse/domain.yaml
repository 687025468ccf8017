version: 1

words:
  box: [parcel, crate]
  dock: [loading dock, loading bay]
  shelves: [racks, storage]
  scanned: [check in]

descriptions:
  dock: [place where lorries are loaded, where deliveries arrive and shipments leave]
  packing: [place where orders are wrapped and labelled]
  lab: [room where samples are tested]

phrases:
  ship ?box: (and (scanned ?box) (box_at ?box dock))
  clear ?zone: (forall (?b - box) (not (box_at ?b ?zone)))

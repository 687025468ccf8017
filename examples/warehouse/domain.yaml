version: 1

words:
  box: [parcel, crate]
  dock: [loading dock, loading bay]
  shelves: [racks, storage]
  scanned: [check in]

phrases:
  ship ?box: (and (scanned ?box) (box_at ?box dock))
  clear ?zone: (forall (?b - box) (not (box_at ?b ?zone)))

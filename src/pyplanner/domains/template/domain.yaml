# Optional. Sentences work from the domain's own names; this file adds what those cannot say.
version: 1

# Other words for an object, a type, a predicate or an action.
words:
  parcel: [package, box]
  mailroom: [post room]

# Commands of your own, each with the formula that it asks for.
phrases:
  hand in ?parcel: (parcel_at ?parcel office)
  do the post: (forall (?p - parcel) (parcel_at ?p office))

# For an HDDL domain: the task for a predicate, where it cannot be derived. ?1 is the predicate's
# first argument.
# tasks:
#   parcel_at: (deliver ?1 ?2)

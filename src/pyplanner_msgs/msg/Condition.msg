# One thing that must be observed. Only the predicate and what it needs have to be set:
#   {predicate: in, object: Apple, target: Fridge}

# The condition in plain English. Filled in by the planner.
string text
# in, held, open, switched_on, sliced, clean, washed, filled, heated, cooled, cooked, near, posture,
# broken, used_up, poured, dropped or thrown.
string predicate

# A type, several types separated by commas, or an object id. "Apple#1" is another apple than "Apple".
string object
# Limits the choice of instances.
string[] object_ids
# How many must meet the condition (0 means one), or every one.
uint32 count
bool every

# The receptacle of "in" and "poured", described in the same way.
string target
string[] target_ids
uint32 target_count
bool target_every

# The liquid of "filled" and "poured"; standing or crouching for "posture".
string value
bool negated
# The conditions of a stage must hold together before those of the next stage count.
uint32 stage
# What was really asked for ("sit"), if this is only the nearest thing that can be observed.
string approximates

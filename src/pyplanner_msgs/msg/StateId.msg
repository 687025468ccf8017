# Names one state. Topics overtake each other, so a reader waits for the state that a message cites.

# Chosen at random each time an executor starts. It begins with "updates-" if that executor
# publishes StateUpdate, which the nodes then read instead of WorldState.
string boot_id
# Rises when the scene is reset.
uint32 epoch
# Rises with each state of one boot, across epochs too. The first is 1.
uint64 sequence

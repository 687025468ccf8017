# What changed from one state to the next, on observed_state_updates and world_state_updates.
# A reader that lacks the base state publishes on state_request, and gets a whole state here.

std_msgs/Header header
StateId id
# The sequence number of the state that this changes. 0 is the empty world: this is a whole state.
uint64 base

# Always set, as in WorldState.
AgentState agent
string scene
string backend
bool complete true
bool free_placement

# Objects that are new, or that changed in more than the two lists below say.
ObjectState[] objects
# The ids of objects whose visible, or is_interactable, is now the opposite.
string[] visible_flipped
string[] interactable_flipped
string[] removed
# Every id. Only set if the order is not the old one with the new objects at its end.
string[] order

Fact[] facts_added
Fact[] facts_removed
# Always set. Facts that are stale or were never observed. One without arguments stands for all
# facts of its predicate that are not known to be true.
Fact[] unknown
# Always set. Facts, true or false, that nothing observes: their value is a step's word.
Fact[] trusted

# Only set if layout_changed.
bool layout_changed
Layout layout

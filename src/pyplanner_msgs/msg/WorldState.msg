# The world at one moment, on observed_state (what the robot knows) and world_state (the truth).
# Facts and the floor plan are in StateUpdate.

# These two come first so that each starts on an eight-byte boundary: see ObjectState.
ObjectState[] objects
AgentState agent

std_msgs/Header header
StateId id
string scene
string backend
# False when objects holds only what the robot has seen so far.
bool complete true
# Whether the robot ignores AI2-THOR's table of what may go where.
bool free_placement

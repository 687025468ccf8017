# One object: AI2-THOR's metadata in snake_case, in metres and REP 103 axes.
#
# The message starts and ends with a float64, and what changes when the robot moves comes last.
# The nodes rely on that order to serialise an unchanged object only once.

geometry_msgs/Pose pose
string object_id
string object_type
string name
string asset_id
BoundingBox axis_aligned_bounding_box

bool receptacle
bool toggleable
bool is_toggled
bool breakable
bool is_broken
bool can_fill_with_liquid
bool is_filled_with_liquid
# water, coffee, wine or empty.
string fill_liquid
bool dirtyable
bool is_dirty
bool can_be_used_up
bool is_used_up
bool cookable
bool is_cooked
# Hot, Cold or RoomTemp.
string temperature "RoomTemp"
bool is_heat_source
bool is_cold_source
bool sliceable
bool is_sliced
bool openable
bool is_open
float64 openness
bool pickupable
bool is_picked_up
bool moveable
bool is_moving
string[] salient_materials
string[] receptacle_object_ids
string[] parent_receptacles
string[] controlled_objects
# In kilograms.
float64 mass

bool visible
bool is_interactable
# From the agent's position to the object's.
float64 distance

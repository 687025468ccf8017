# One room. Its floor is the object with the same id.

string room_id
# kitchen, living_room, bedroom, bathroom, another word, or empty if it is unknown.
string room_type
# The user's own name for it, if any.
string name
# The floor's corners in order, in metres and REP 103 axes.
geometry_msgs/Point[] polygon

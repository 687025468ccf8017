# A way between two rooms. If it has a leaf, that is the object with the same id.

string door_id
string[2] rooms
# The middle of its threshold, in metres and REP 103 axes.
geometry_msgs/Point position
float64 width

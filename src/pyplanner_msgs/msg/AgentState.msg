# The robot: AI2-THOR's agent metadata in snake_case, in metres and REP 103 axes.

geometry_msgs/Pose pose
# The camera's pitch in radians. Positive looks down.
float64 camera_horizon
bool is_standing true

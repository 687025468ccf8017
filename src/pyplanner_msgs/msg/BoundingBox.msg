# An axis-aligned box, in metres and REP 103 axes.
geometry_msgs/Point center
geometry_msgs/Vector3 size

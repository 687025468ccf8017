"""Starting the nodes: one description for `ros2 launch` and `pyplanner up`."""

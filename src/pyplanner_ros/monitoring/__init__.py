"""Standard ROS output for rviz, rqt and other monitors. See docs/monitoring.md."""

"""The web console: a page and an HTTP API in front of the task loop, in process or over ROS."""

"""Paired converters between the library's records and pyplanner_msgs."""

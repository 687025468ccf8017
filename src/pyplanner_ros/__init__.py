"""PyPlanner's ROS 2 nodes and client. Importing this package does not import rclpy.

Programs use `pyplanner_ros.client.PlannerClient`; another robot uses
`pyplanner_ros.executor.server.StepServer` and `pyplanner_ros.spinning.serve`.
"""

# docs/another-robot.md explains each key. Put your own map's poses here.
version: 1

phrases:
  recharge: (docked)

poses:
  charger: {x: -2.0, y: -0.5, yaw: 3.14}
  reception: {x: 0.5, y: 1.5}
  office: {x: 2.0, y: -0.5, yaw: -1.57}

steps:
  go:
    action: navigate_to_pose
    type: nav2_msgs/action/NavigateToPose
    goal:
      pose: $to
    timeout_s: 300
    feedback_timeout_s: 5
  pick:
    action: gripper_controller/gripper_cmd
    type: control_msgs/action/GripperCommand
    goal:
      command: {position: 0.0, max_effort: 20.0}
    fails_if: stalled == false  # The fingers met, so nothing is between them.
    timeout_s: 10
  drop:
    action: gripper_controller/gripper_cmd
    type: control_msgs/action/GripperCommand
    goal:
      command: {position: 0.08, max_effort: 20.0}
    fails_if: reached_goal == false
    timeout_s: 10
  dock:
    action: dock_robot
    type: nav2_msgs/action/DockRobot
    goal:
      dock_id: $p
  undock:
    action: undock_robot
    type: nav2_msgs/action/UndockRobot

facts:
  - fact: (robot_at $place)
    topic: amcl_pose
    type: geometry_msgs/msg/PoseWithCovarianceStamped
    near: $place
    tolerance_m: 0.4
    # AMCL publishes only when the robot has moved.
    latched: true
    max_age_s: never
  - fact: (docked)
    topic: battery_state
    type: sensor_msgs/msg/BatteryState
    when: power_supply_status == POWER_SUPPLY_STATUS_CHARGING
  # Your perception publishes such text as "(parcel_at parcel1 reception) (holding parcel2)".
  - fact: [(parcel_at $parcel $place), (holding $parcel)]
    topic: parcels
    type: std_msgs/msg/String
    list: data

"""The planner, skill_executor and goal_checker nodes. `--show-args` lists the arguments."""

import sys
from pathlib import Path

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch_ros.actions import Node

from pyplanner_ros.availability import require_ros
from pyplanner_ros.bringup.description import (
    RESPAWN_DELAY_S,
    arguments,
    check_argument_names,
    describe,
)


def declare(spec):
    # An empty value means "not given", so that params_file can still set it.
    default = f" Default: {spec.default}." if spec.default != "" else ""
    return DeclareLaunchArgument(
        spec.name,
        default_value="",
        description=spec.help + default,
        choices=list(dict.fromkeys(("", *spec.choices))) if spec.choices else None,
    )


def start_nodes(context):
    require_ros()
    # Where another launch file includes this one, the command line's arguments are that file's.
    if any(Path(word).name == Path(__file__).name for word in sys.argv):
        check_argument_names(word.partition(":=")[0] for word in sys.argv if ":=" in word)
    given = {spec.name: context.launch_configurations[spec.name] for spec in arguments()}
    return [
        Node(
            package=node.package or None,
            executable=node.executable,
            namespace=node.namespace,
            parameters=[dict(node.parameters)] if node.parameters else None,
            arguments=list(node.arguments),
            ros_arguments=["--log-level", node.log_level],
            additional_env=node.environment,
            respawn=node.respawn,
            respawn_delay=RESPAWN_DELAY_S,
            output="screen",
        )
        for node in describe(given)
    ]


def generate_launch_description():
    return LaunchDescription([*map(declare, arguments()), OpaqueFunction(function=start_nodes)])

"""The habits of a ROS robot's nodes: a lifecycle, respawn and a simulated clock."""

import sys

import psutil
from builtin_interfaces.msg import Time
from lifecycle_msgs.msg import State, Transition
from lifecycle_msgs.srv import ChangeState, GetState
from pyplanner_msgs import msg as msgs
from rosgraph_msgs.msg import Clock
from std_msgs.msg import Empty

from pyplanner.errors import ErrorCode
from pyplanner_ros import qos
from support.ros import PATIENCE_S, PYPLANNER, is_restartable, until, waiting

NODES = ("planner", "skill_executor", "goal_checker")


def change(probe, node, *labels):
    asked = (Transition(label=label) for label in labels)
    return all(probe.call(ChangeState, f"{node}/change_state", transition=t).success for t in asked)


def state(probe, node):
    return probe.call(GetState, f"{node}/get_state").current_state.id


def test_a_lifecycle_manager_runs_the_nodes_and_an_inactive_one_says_so(system, probe):
    system.start(autostart=False, connect_timeout_s=60.0)
    assert {state(probe, node) for node in NODES} == {State.PRIMARY_STATE_UNCONFIGURED}
    refused = system.run("make coffee")
    assert refused.error_code is ErrorCode.INACTIVE and "planner is not active" in refused.message

    assert change(probe, "planner", "configure", "activate")
    assert "executor is not active" in system.run("make coffee").message
    assert all(change(probe, node, "configure", "activate") for node in NODES[1:])
    assert system.run("make coffee").success

    again = Transition(id=Transition.TRANSITION_CONFIGURE)
    assert not probe.call(ChangeState, "planner/change_state", transition=again).success
    for node, code in (("planner", ErrorCode.SHUTDOWN), ("skill_executor", ErrorCode.INACTIVE)):
        running = system.send(waiting()).reach()
        assert change(probe, node, "deactivate")
        assert running.result().error_code is code
        assert change(probe, node, "cleanup", "configure", "activate")
    assert system.run("open the fridge").success


def test_a_node_that_died_is_started_again_and_the_next_goal_works(system, probe):
    flags = ("--respawn", "--namespace", system.namespace, "--connect-timeout-s", "60")
    up = psutil.Process(system.spawn("up", [*PYPLANNER, "up", *flags]).pid)
    assert system.run("open the fridge").success
    assert state(probe, "planner") == State.PRIMARY_STATE_ACTIVE
    for child in up.children():
        assert is_restartable(child)
        child.kill()
    until(lambda: system.log("up").count("again") == 3)
    until(lambda: system.run("make coffee").success)


LISTENER = """
import sys, rclpy, std_msgs.msg
rclpy.init()
node = rclpy.create_node("listener", namespace=sys.argv[1])
node.create_subscription(std_msgs.msg.Empty, "flood", lambda _: print("heard", flush=True), 1)
rclpy.spin(node)
"""


def test_the_successor_of_a_process_killed_while_receiving_hears_its_peer(system, probe):
    flood = probe.node.create_publisher(Empty, "flood", 1)
    for name in ("first", "second", "third", "fourth"):
        listener = system.allow_kills().spawn(
            name, [sys.executable, "-c", LISTENER, system.namespace]
        )
        until(lambda name=name: flood.publish(Empty()) or "heard" in system.log(name))
        for count in range(2000):
            flood.publish(Empty())
            if count == 1500:
                listener.kill()
        listener.wait(PATIENCE_S)


def test_a_paused_clock_stamps_the_states_and_does_not_defeat_the_heartbeats(system, probe):
    system.allow_kills().start(use_sim_time=True, connect_timeout_s=60.0, heartbeat_timeout_s=3.0)
    clock = probe.publisher(Clock, "/clock")
    states = probe.listen(msgs.WorldState, "world_state", qos.LATCHED)

    def stamped():
        clock.publish(Clock(clock=Time(sec=42)))
        return system.run("open the fridge").success and states[-1].header.stamp.sec == 42

    until(stamped)
    assert system.send(waiting(4)).result().steps[0].success
    running = system.send(waiting()).reach()
    system.processes["skill_executor"].kill()
    assert running.result().error_code is ErrorCode.EXECUTOR_LOST

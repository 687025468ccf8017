import pytest
from rclpy.node import Node
from rclpy.task import Future
from std_msgs.msg import Empty, String
from std_srvs.srv import Trigger

from pyplanner_ros import qos
from pyplanner_ros.lean_executor import LeanExecutor
from support.ros import Probe, until


class Lean(Node):
    executor_type = LeanExecutor

    def __init__(self, **options):
        super().__init__("lean", **options)


@pytest.fixture
def lean(system):
    with Probe(system.namespace, Lean) as probe:
        yield probe


def test_entities_may_come_and_go_while_it_spins(lean, probe):
    heard = []
    subscription = lean.node.create_subscription(String, "words", heard.append, 10)
    publisher = probe.publisher(String, "words")
    until(lambda: publisher.publish(String(data="hello")) or heard)
    lean.node.executor.create_task(lean.node.destroy_subscription, subscription)
    until(lambda: not publisher.get_subscription_count())


def test_other_callbacks_run_while_a_service_awaits(lean):
    gate = Future()

    async def answer(request, response):
        lean.node.create_timer(0.01, lambda: gate.set_result("opened"))
        return Trigger.Response(message=await gate)

    lean.node.create_service(Trigger, "wait", answer)
    assert lean.call(Trigger, "wait").message == "opened"


def test_a_mismatch_of_qos_is_still_logged(lean, probe, capfd):
    lean.node.create_timer(0.1, lambda: None)
    lean.node.create_subscription(Empty, "odd", lambda _: None, qos.LATCHED)
    probe.node.create_publisher(Empty, "odd", qos.COMMANDS)
    until(lambda: "offering incompatible QoS" in capfd.readouterr().err)


def test_a_node_of_a_user_gets_the_executor_of_rclpy(probe):
    assert type(probe.node.executor).__module__ == "rclpy.executors"

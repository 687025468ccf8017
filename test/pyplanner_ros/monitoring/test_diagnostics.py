from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus

from support.model_server import Fault, ScriptedServer
from support.ros import until

OK, WARN, ERROR = DiagnosticStatus.OK, DiagnosticStatus.WARN, DiagnosticStatus.ERROR


def test_diagnostics_follow_the_nodes_the_model_and_the_simulator(system, probe):
    def health(name, level):
        """Wait until the latest word on a part has this level, and give its message."""

        def found():
            latest = {status.name: status for msg in heard[:] for status in msg.status}
            status = latest.get(f"{system.namespace[1:]}/{name}")
            return status and status.level == level and status.message

        return until(found)

    with ScriptedServer(Fault(404, "model 'tiny' not found")) as server:
        system.start("planner", "skill_executor", provider="ollama", host=server.url, model="tiny")
        heard = probe.listen(DiagnosticArray, "/diagnostics")
        assert "no goal_checker" in health("planner: node", WARN)
        system.start("goal_checker")
        for name in ("planner", "skill_executor", "goal_checker"):
            assert health(f"{name}: node", OK) == "Idle."
        assert health("skill_executor: simulator", OK) == "Running."
        assert "not been called" in health("planner: model", OK)
        assert not system.run("get the mug", method="Direct").success
        assert "tiny" in health("planner: model", ERROR)
    until(lambda: "is unreachable" in health("planner: model", ERROR))

"""One robot's processes, each of which can be killed, frozen, restarted and brought back."""

import shlex
import signal
import socket
import sys

import psutil
from rig import HERE, REMAPS, closed_url, until, witnessed

TARGETS = ("skill_executor", "goal_checker", "simulator", "model")
FAULTS = ("kill", "restart", "freeze", "stall")
"""A killed or frozen process stays so until the goal has ended. The others are back sooner."""

STALL_S = 0.5


def _runs(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class FaultTargets:
    """The simulator is the stand-in player, in its own process behind AI2-THOR's real client."""

    def __init__(self, system, *, patience_s, lies):
        self._system = system.allow_kills()
        self._frozen = []
        url = closed_url()
        self._port = int(url.rpartition(":")[2])
        link = {"heartbeat_timeout_s": patience_s}
        executor = witnessed(
            system,
            lies=lies,
            sim="ai2thor",
            scene="kitchen",
            thor_executable=shlex.join([sys.executable, "-m", "thor_sim_bridge.standin"]),
            thor_step_timeout_s=patience_s,
            camera_width=64,
            camera_height=48,
            **link,
        )
        self._commands = {
            "planner": system.command(
                "planner",
                provider="ollama",
                host=url,
                model_timeout_s=2 * patience_s,
                connect_timeout_s=60.0,
                trace_dir=str(system.folder / "traces"),
                **link,
            ),
            "skill_executor": [*executor, *REMAPS],
            "goal_checker": system.command("goal_checker"),
            "model": [sys.executable, str(HERE / "scripted_model.py"), str(self._port)],
        }
        for name in self._commands:
            self._start(name)
        until(self._model_listens)

    def strike(self, target, fault):
        """Returns whether there was such a process: the simulator starts only on demand."""
        try:
            process = self._find(target)
            if process and fault in ("freeze", "stall"):
                process.suspend()
                self._frozen.append(process)
            elif process:
                self._kill(process)
        except psutil.NoSuchProcess:
            return False
        if target != "simulator" and fault in ("kill", "restart"):
            self._system.processes[target].wait()
            if fault == "restart":
                self._start(target)
        return process is not None

    def _kill(self, process):
        """A simulator has died only when the processes that hold it for the executor have."""
        executor = self._find("skill_executor")
        holders = [one for one in process.parents() if executor in one.parents()]
        process.send_signal(signal.SIGKILL)
        until(lambda: not any(map(_runs, holders)))

    def thaw(self):
        while self._frozen:
            process = self._frozen.pop()
            if process.is_running():  # The executor ends a simulator that hangs.
                process.resume()

    def heal(self):
        """Start what was killed, and name whatever ended by itself. No node is waited for."""
        self.thaw()
        crashed = []
        for name in self._commands:
            if (status := self._system.processes[name].poll()) is not None:
                crashed += [name] if status != -signal.SIGKILL else []
                self._start(name)
        until(self._model_listens)
        return crashed

    def _start(self, name):
        # The client keeps its files in the home folder.
        self._system.spawn(name, ["env", f"HOME={self._system.folder}", *self._commands[name]])

    def _find(self, target):
        if target != "simulator":
            return psutil.Process(self._system.processes[target].pid)
        below = self._find("skill_executor").children(recursive=True)
        return next((p for p in below if p.cmdline()[1:2] == ["-m"]), None)

    def _model_listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0

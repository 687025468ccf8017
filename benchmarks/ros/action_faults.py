"""A robot of ordinary action servers under faults, with queued goals and nodes that respawn."""

import random
import signal
import time
from collections import Counter, defaultdict

import psutil
from fault_targets import FAULTS, STALL_S
from promises import DELIVERY_S, Attempt
from pyplanner_msgs import msg as msgs
from rig import PYPLANNER, Action, until, warehouse
from std_msgs.msg import Bool

from pyplanner.errors import ErrorCode
from pyplanner.trace import read_trace
from pyplanner_ros import qos
from pyplanner_ros.convert.task import result_from_msg

NODES = ("skill_executor", "goal_checker")
TROUBLES = (
    *(f"{fault} servers" for fault in FAULTS),
    *(f"{fault} {node}" for node in NODES for fault in ("kill", "freeze", "stall")),
    "cancel",
    "short time limit",
)
STEP_S = 0.01


class ActionStress:
    """Sends one to three goals at once, each for another box. A fault troubles them all.

    The witness is the servers' own log of the goals that they ran, and of their world.
    """

    def __init__(self, system, probe, options, seed):
        self.attempts, self.broken, self.fates = [], defaultdict(list), Counter()
        self.steps = self.lies = 0
        self._system, self._options, self._chance = system, options, random.Random(seed)
        self._endings, self._frozen, self._read = Counter(), [], 0
        self._ran, self._sent = [], []
        self._world, self._sensed_at = warehouse.FIRST, 0.0
        patience_s = options.patience_s
        file = warehouse.robot_file(
            system.folder,
            timeout_s=2 * patience_s,
            silence_s=patience_s,
            settle_s=1,
            age_s=patience_s,
        )
        settings = {
            "namespace": system.namespace,
            "domain": warehouse.DOMAIN,
            "robot-file": file,
            "when-busy": "queue",
            "heartbeat-timeout-s": patience_s,
            "connect-timeout-s": 60,
            "trace-dir": system.folder / "traces",
        }
        flags = [f"--{name}={value}" for name, value in settings.items()]
        self._up = psutil.Process(system.spawn("up", [*PYPLANNER, "up", "--respawn", *flags]).pid)
        system.allow_kills()  # The servers, which are killed and started again too.
        node = probe.node
        node.create_subscription(msgs.TaskStatus, "task_status", self._on_status, qos.EVERY_LATCHED)
        node.create_subscription(Bool, "loaded", self._on_sensed, 1)
        self._start_servers()
        self._action = Action(probe, feedback=False)
        self._heal()

    def _on_status(self, msg):
        self._endings[msg.task_id] += msg.phase == "done"

    def _on_sensed(self, _):
        self._sensed_at = time.monotonic()

    def run(self, bar):
        """The goals after troubled ones are left alone, and must work at the first try."""
        chance, deck, trouble = self._chance, [], "start"
        while left := self._options.goals - len(self.attempts):
            if not trouble and chance.random() < self._options.trouble:
                deck = deck or chance.sample(TROUBLES, len(TROUBLES))
                trouble = deck.pop()
            else:
                trouble = ""
            boxes = chance.sample(sorted(self._world["boxes"]), min(left, chance.randint(1, 3)))
            goals = [(box, chance.choice(self._other_zones(box))) for box in boxes]
            attempts = self._attempt(goals, trouble)
            if trouble:
                self._heal()
            self._audit(goals, attempts)
            self.attempts += attempts
            bar.update(len(goals))
        time.sleep(DELIVERY_S)
        self._audit_at_last()

    def _other_zones(self, box):
        return [zone for zone in warehouse.ZONES if zone != self._world["boxes"][box]]

    def _attempt(self, goals, trouble):
        moment_s = self._chance.uniform(0.01, 0.2 * len(goals))
        limits = {"": 60.0, "short time limit": moment_s}
        limit_s = limits.get(trouble, 4 * self._options.patience_s)
        tasks = [f"(box_at {box} {zone})" for box, zone in goals]
        turn = time.monotonic()
        handles = [self._action.send(task=task, timeout_s=limit_s) for task in tasks]
        futures, ended_at = [self._action.ask_result(handle) for handle in handles], {}
        for future in futures:
            future.add_done_callback(lambda one: ended_at.setdefault(one, time.monotonic()))
        self.fates["goals queued behind another"] += len(goals) - 1
        if trouble:
            time.sleep(moment_s)
            trouble += " (between goals)" * futures[-1].done()
            self._strike(trouble, self._chance.choice(handles))
        give_up, attempts = turn + len(goals) * limit_s + 30, []
        for task, future in zip(tasks, futures, strict=True):
            while future not in ended_at and time.monotonic() < give_up:
                time.sleep(0.002)
            end = ended_at.get(future, give_up)
            msg = future.result().result if future.done() else None
            attempts.append(Attempt(task, trouble, limit_s, end - turn, msg))
            turn = max(turn, end)
        return attempts

    def _strike(self, trouble, handle):
        fault, target, *_ = (*trouble.split(), "")
        if fault == "cancel":
            self._action.cancel(handle)
        elif fault in ("kill", "restart"):
            self._find(target).kill()
            self.fates["nodes killed"] += target in NODES
            if target == "servers":
                self._system.processes["warehouse"].wait()
            if fault == "restart":
                self._start_servers()
        elif fault in FAULTS:
            self._frozen.append(self._find(target))
            self._frozen[-1].suspend()
            if fault == "stall":
                time.sleep(STALL_S)
                self._frozen.pop().resume()

    def _find(self, target):
        if target == "servers":
            return psutil.Process(self._system.processes["warehouse"].pid)
        return until(lambda: [p for p in self._up.children() if target in p.cmdline()])[0]

    def _start_servers(self):
        command = warehouse.command(self._system, step_s=STEP_S, lies=self._options.lies)
        self._system.spawn("warehouse", command)

    def _heal(self):
        """Bring the robot's own servers back. The nodes must come back by themselves."""
        while self._frozen:
            self._frozen.pop().resume()
        if (status := self._system.processes["warehouse"].poll()) is not None:
            if status != -signal.SIGKILL:
                self.broken["no crash or internal error"].append("the servers ended by themselves")
            self._start_servers()
        healed_at = time.monotonic()
        until(lambda: self._sensed_at > healed_at)
        time.sleep(STALL_S)

    def _audit(self, goals, attempts):
        records = warehouse.records(self._system.folder, skip=self._read)
        self._read += len(records)
        ran = [record for record in records if "began" in record]
        self._world = next((r["world"] for r in reversed(records) if "world" in r), self._world)
        lies = sum(record["lie"] for record in ran)
        self.steps, self.lies = self.steps + len(ran), self.lies + lies
        results = [attempt.msg and result_from_msg(attempt.msg) for attempt in attempts]
        steps = [record.step for result in results if result for record in result.steps]
        # Under trouble, a step that was sent may never arrive, or only as the next goals begin.
        self._ran += [record["began"] for record in ran]
        self._sent += [[s.action, s.arguments["args"][1 + (s.action == "move")]] for s in steps]
        sent, troubled = iter(self._sent), bool(attempts[0].trouble)
        once = all(began in sent for began in self._ran) and (troubled or len(ran) >= len(steps))
        if not troubled:
            self._ran, self._sent = [], []
        for (box, zone), attempt, result in zip(goals, attempts, results, strict=True):
            kept = {"exactly one result": result}
            if result:
                kept |= {
                    "within its deadline": attempt.took_s <= attempt.limit_s + DELIVERY_S,
                    "no step runs twice": once,
                    "no false success": not result.success or self._world["boxes"][box] == zone,
                    "an undisturbed goal succeeds": result.success or attempt.trouble or lies,
                    "no crash or internal error": result.error_code is not ErrorCode.INTERNAL,
                }
            label = f"{attempt.task} ({attempt.trouble or 'undisturbed'})"
            for promise in (promise for promise in kept if not kept[promise]):
                self.broken[promise].append(
                    f"{label}: {result and (result.task_id, result.message)}"
                )

    def _audit_at_last(self):
        traces = map(read_trace, (self._system.folder / "traces").iterdir())
        traced = {trace.request.task_id for trace in traces}
        sent = [attempt.msg for attempt in self.attempts if attempt.msg]
        self.broken["a readable trace"] += [
            m.task_id for m in sent if m.steps and m.task_id not in traced
        ]
        self.broken["exactly one result"] += [key for key, n in self._endings.items() if n > 1]
        log = self._system.log("up")
        if (
            log.count("ended with status") != log.count("ended with status -9")
            or "Traceback" in log
        ):
            self.broken["no crash or internal error"].append("a node failed: see up.log")

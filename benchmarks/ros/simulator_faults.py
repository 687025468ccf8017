"""The household under faults: the simulator, a model server, and a link that loses messages."""

import random
import time
from collections import Counter, defaultdict
from statistics import median

import scripted_model
from fault_targets import FAULTS, STALL_S, TARGETS, FaultTargets
from promises import DELIVERY_S, Attempt
from pyplanner_msgs import msg as msgs
from rig import Action, LossyLink, WitnessLog
from witness import TASKS

from pyplanner.errors import ErrorCode
from pyplanner.trace import read_trace
from pyplanner_ros import qos
from pyplanner_ros.convert.task import result_from_msg
from pyplanner_ros.convert.world import StateId


class SimulatorStress:
    """One namespace under stress, and the record of what came of it."""

    def __init__(self, system, probe, options, seed):
        self.attempts, self.broken = [], defaultdict(list)
        self._system, self._options = system, options
        self._chance = random.Random(seed)
        self._usual_s = defaultdict(lambda: [0.3])
        self._endings = Counter()
        link = LossyLink(probe.node, share=options.loss, longest_delay_s=0.5, seed=seed)
        self.fates = link.fates
        probe.node.create_subscription(
            msgs.TaskStatus, "task_status", self._on_status, qos.EVERY_LATCHED
        )
        self._targets = FaultTargets(system, patience_s=options.patience_s, lies=options.lies)
        self._action = Action(probe, feedback=False)

    def _on_status(self, msg):
        self._endings[msg.task_id] += msg.phase == "done"

    def run(self, bar):
        """The goal after a troubled one is left alone, and must work at the first try."""
        troubles = [f"{fault} {target}" for target in TARGETS for fault in FAULTS]
        troubles += ["cancel", "short time limit"] * 2
        deck, trouble = [], "start"
        for _ in range(self._options.goals):
            if not trouble and self._chance.random() < self._options.trouble:
                deck = deck or self._chance.sample(troubles, len(troubles))
                trouble = deck.pop()
            else:
                trouble = ""
            self.attempts.append(self._attempt(trouble))
            for name in self._targets.heal():
                self.broken["no crash or internal error"].append(f"{name} ended by itself")
            bar.update()
        time.sleep(DELIVERY_S)
        self._audit()

    def _attempt(self, trouble):
        chance = self._chance
        by_model = trouble.endswith("model") or chance.random() < 0.1
        task = scripted_model.TASK if by_model else chance.choice(list(TASKS))
        # The model's one plan fits only a fresh kitchen. A troubled goal must have work to do.
        fresh = by_model or trouble or chance.random() < 0.3
        moment_s = chance.uniform(0.01, median(self._usual_s[task, by_model]))
        limit_s = {"": 60.0, "short time limit": moment_s}.get(
            trouble, 4 * self._options.patience_s
        )
        started = time.monotonic()
        handle = self._action.send(
            task=task,
            method="Direct" if by_model else "",
            scene="kitchen" if fresh else "",
            timeout_s=limit_s,
        )
        future = self._action.ask_result(handle)

        def ends_by(time_s):
            while not future.done() and time.monotonic() < started + time_s:
                time.sleep(0.002)
            return future.done()

        if trouble == "cancel" and not ends_by(moment_s):
            self._action.cancel(handle)
        elif trouble.startswith(FAULTS):
            fault, target = trouble.split()
            ended = ends_by(moment_s)
            if not self._targets.strike(target, fault) or ended:
                trouble += " (between goals)"
            if fault == "stall":
                ends_by(moment_s + STALL_S)
                self._targets.thaw()
        msg = future.result().result if ends_by(limit_s + 30) else None
        took_s = time.monotonic() - started
        if fresh and not trouble:
            self._usual_s[task, by_model].append(took_s)
        return Attempt(task, trouble, limit_s, took_s, msg)

    def _audit(self):
        log = WitnessLog(self._system)
        true_in = {StateId(*record["id"]): record["done"] for record in log.records("state")}
        begun = defaultdict(list)
        for record in log.records("begin"):
            begun[record["task_id"]].append(record)
        self.steps = sum(map(len, begun.values()))
        self.lies = sum(record["lie"] for records in begun.values() for record in records)
        traces = map(read_trace, (self._system.folder / "traces").iterdir())
        traced = {trace.request.task_id for trace in traces}
        for number, attempt in enumerate(self.attempts, start=1):
            label = f"goal {number}, {attempt.task!r} ({attempt.trouble or 'undisturbed'})"
            if attempt.msg is None:
                self.broken["exactly one result"].append(f"{label}: none came")
                continue
            result = result_from_msg(attempt.msg)
            ran = begun.pop(result.task_id, [])
            reported = [str(record.step) for record in result.steps]
            truth = true_in.get(StateId.from_msg(attempt.msg.state), ())
            excused = attempt.trouble or any(record["lie"] for record in ran)
            kept = {
                "exactly one result": self._endings[result.task_id] == 1,
                "within its deadline": attempt.took_s <= attempt.limit_s + DELIVERY_S,
                # The last step that the planner sent may never have arrived.
                "no step runs twice": [r["step"] for r in ran] in (reported, reported[:-1]),
                "no false success": not result.success or attempt.task in truth,
                "an undisturbed goal succeeds": result.success or excused,
                "no crash or internal error": result.error_code is not ErrorCode.INTERNAL,
                "a readable trace": result.task_id in traced or not result.steps,
            }
            for promise in (promise for promise in kept if not kept[promise]):
                self.broken[promise].append(f"{label}: {result.task_id}: {result.message}")
        self.broken["no step of another robot"] += begun

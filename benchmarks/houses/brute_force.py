"""The shortest way to do some moves: every order and every instance, with the robot's skills."""

from __future__ import annotations

import math
from collections.abc import Sequence

from errands import Move

from pyplanner.core.steps import Step
from pyplanner.deadline import Deadline
from pyplanner.world import Agent, WorldObject, kinds
from thor_sim_bridge import SimRobot

_LIMIT_S = 60.0

Visits = tuple[tuple[str, str], ...]


class BruteForce:
    """For one house. A leg, from a pose to an object, is walked once and then remembered."""

    def __init__(self, robot: SimRobot, scene: str) -> None:
        self._robot, self._scene = robot, scene
        self._legs: dict[tuple[Agent, str], tuple[float, Agent]] = {}

    def walk_m(self, moves: Sequence[Move]) -> float | None:
        """The metres that the best order takes when it is run, or None if it cannot be."""
        start = self._robot.reset(self._scene, Deadline(_LIMIT_S)).agent
        _, visits = self._best(start, tuple(moves), math.inf)
        world = self._robot.reset(self._scene, Deadline(_LIMIT_S))
        for thing, place in visits:
            self._visit(world.by_id[thing], Step("Grab", object_id=thing))
            self._visit(world.by_id[place], Step("Place", object_id=thing, target_id=place))
        done = all(move.is_done(self._robot.truth()) for move in moves)
        return self._robot.walked_m if done else None

    def _best(self, pose: Agent, moves: tuple[Move, ...], bound_m: float) -> tuple[float, Visits]:
        """Branch and bound: an order is given up once it is longer than the best so far."""
        if not moves:
            return 0.0, ()
        best: tuple[float, Visits] = (math.inf, ())
        for index, move in enumerate(moves):
            rest = moves[:index] + moves[index + 1 :]
            for thing in move.things:
                fetch_m, at_thing = self._leg(pose, thing)
                for place in move.places if fetch_m < bound_m else ():
                    carry_m, at_place = self._leg(at_thing, place)
                    if (both_m := fetch_m + carry_m) < bound_m:
                        rest_m, visits = self._best(at_place, rest, bound_m - both_m)
                        if both_m + rest_m < bound_m:
                            bound_m = both_m + rest_m
                            best = bound_m, ((thing, place), *visits)
        return best

    def _leg(self, pose: Agent, key: str) -> tuple[float, Agent]:
        if (pose, key) not in self._legs:
            robot = self._robot
            robot.command(
                "TeleportFull",
                Deadline(_LIMIT_S),
                position=pose.position._asdict(),
                rotation=pose.rotation._asdict(),
                horizon=pose.camera_horizon,
                standing=pose.is_standing,
            )
            robot.clear_path()
            arrived = self._run(Step("Navigate", object_id=key))
            self._legs[pose, key] = robot.walked_m if arrived else math.inf, robot.truth().agent
        return self._legs[pose, key]

    def _visit(self, obj: WorldObject, step: Step) -> None:
        self._run(Step("Navigate", object_id=obj.object_id))
        shut = [obj] * (step.action == "Place" and kinds.kind(obj.object_type).encloses)
        for container in (*self._robot.truth().shut_in(obj), *shut):
            self._run(Step("Open", object_id=container.object_id))
        self._run(step)

    def _run(self, step: Step) -> bool:
        report = self._robot.execute(step, task_id="brute-force", deadline=Deadline(_LIMIT_S))
        return not report.error_code

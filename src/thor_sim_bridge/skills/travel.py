"""Getting to a pose along the grid, in one jump or on foot."""

from __future__ import annotations

import math
from collections.abc import Sequence

from thor_sim_bridge.skills.answers import ActionResult, Cause
from thor_sim_bridge.skills.driver import Driver
from thor_sim_bridge.skills.grid import CELL_M, Cell
from thor_sim_bridge.skills.poses import Pose

_WALKING_HORIZON = 30.0
_SAFE_TILT = 60.0
_MAX_DETOURS = 8
_MOVES = ("MoveAhead", "MoveRight", "MoveBack", "MoveLeft")


def here(driver: Driver) -> Cell:
    return driver.grid.nearest(driver.world.agent.position)


def travel(driver: Driver, pose: Pose) -> ActionResult:
    """Take up a pose. A walk that is blocked leaves the robot part of the way there."""
    start = here(driver)
    if start == pose.cell:
        return _teleport(driver, pose)
    if driver.settings.navigation == "teleport":
        return _teleport(driver, pose, driver.grid.route(start, pose.cell))
    answer = _walk(driver, pose.cell)
    return _teleport(driver, pose) if answer.ok else answer


def level_hand(driver: Driver) -> None:
    """Teleport to the present pose, which leaves the hand level."""
    agent = driver.world.agent
    driver.insist(
        "TeleportFull",
        position=agent.position._asdict(),
        rotation=agent.rotation._asdict(),
        horizon=min(60.0, max(-30.0, agent.camera_horizon)),
        standing=agent.is_standing,
    )


def _teleport(driver: Driver, pose: Pose, route: Sequence[Cell] = ()) -> ActionResult:
    """A teleport tilts the hand by its change of horizon, so a full vessel goes in stages.

    See https://github.com/allenai/ai2thor/issues/1151.
    """
    world = driver.world
    load = [world.held, *world.contents(world.held)] if world.held else []
    change = pose.horizon - world.agent.camera_horizon
    if abs(change) < 1 or not any(obj.is_filled_with_liquid for obj in load):
        return _jump(driver, pose, route)
    if abs(change) > _SAFE_TILT:
        halfway = _jump(driver, pose._replace(horizon=pose.horizon - change / 2), route)
        if not halfway.ok:
            return halfway
        route = ()
    answer = _jump(driver, pose, route)
    if answer.ok:
        level_hand(driver)
    return answer


def _jump(driver: Driver, pose: Pose, route: Sequence[Cell]) -> ActionResult:
    points = driver.grid.points
    return driver.insist(
        "TeleportFull",
        [points[cell] for cell in route],
        position=points[pose.cell]._asdict(),
        rotation={"x": 0.0, "y": pose.yaw, "z": 0.0},
        horizon=pose.horizon,
        standing=pose.standing,
    )


def _walk(driver: Driver, goal: Cell) -> ActionResult:
    square = round(driver.world.agent.rotation.y / 90) % 4 * 90
    _teleport(driver, Pose(here(driver), square, _WALKING_HORIZON, standing=True))
    blocked: set[Cell] = set()
    answer = ActionResult(Cause.POSE, "There is no way there.")
    while len(blocked) <= _MAX_DETOURS:
        route = driver.grid.route(here(driver), goal, avoiding=blocked)
        if not route:
            break
        for cell in route:
            answer = _stride(driver, cell)
            if not answer.ok:
                blocked.add(cell)
                break
        else:
            break
    return answer


def _stride(driver: Driver, cell: Cell) -> ActionResult:
    """Step into a neighbouring cell: forward, or sideways if the held thing cannot swing round."""
    start = here(driver)
    heading = math.degrees(math.atan2(cell[0] - start[0], cell[1] - start[1]))
    beat_s = CELL_M / driver.settings.walk_speed_m_s
    if turn := round(math.remainder(heading - driver.world.agent.rotation.y, 360)):
        driver.insist("RotateRight" if turn > 0 else "RotateLeft", degrees=abs(turn))
        driver.deadline.sleep(beat_s)
    answer = driver.insist(_MOVES[round((heading - driver.world.agent.rotation.y) / 90) % 4])
    if not answer.ok:
        return answer
    driver.deadline.sleep(beat_s)
    return (
        answer
        if here(driver) == cell
        else ActionResult(Cause.POSE, "The robot strayed off its route.")
    )

"""Routes that show the robot and its scene."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household import actions
from pyplanner.household.actions.entries import skill_arguments
from pyplanner.household.skills import Skill
from pyplanner.world import WorldState
from pyplanner_app.web.backend import Snapshot
from pyplanner_app.web.bodies import SceneBody
from pyplanner_app.web.choices import mode_of
from pyplanner_app.web.console import Console
from pyplanner_app.web.picking import object_at
from pyplanner_app.web.responses import PlainJson
from pyplanner_app.web.views import scene_view

_Share = Annotated[float, Query(ge=0, le=1, description="From 0 to 1, from the top left.")]
_Pixels = Annotated[int, Query(ge=1, le=10_000, description="Of the picture, in pixels.")]
_ObjectId = Annotated[str, Query(min_length=1, max_length=300, description="An object's id.")]


def _world_of(snapshot: Snapshot) -> WorldState:
    if snapshot.world is None:
        raise PlannerError(ErrorCode.NO_EXECUTOR, snapshot.fault)
    return snapshot.world


def router(console: Console) -> APIRouter:
    routes, backend = APIRouter(prefix="/api/simulator", tags=["Simulator"]), console.backend

    @routes.get("/actions")
    def list_actions() -> Response:
        """The skills and the AI2-THOR actions that can be sent as steps, with their arguments."""
        skills = [
            {"name": skill.value, "arguments": [a.to_dict() for a in skill_arguments(skill)]}
            for skill in Skill
        ]
        return PlainJson({"skills": skills, "actions": [a.to_dict() for a in actions.catalogue()]})

    @routes.get("/status")
    def status() -> Response:
        """Which backend runs, in which scene, and the latest run.

        `state` changes whenever the map or the camera may have.
        """
        snapshot, runs = backend.snapshot(), console.runs()
        world, active = snapshot.world, [run for run in runs if not run.result]
        shown = next(reversed(active or runs), None)
        marks = (world.backend, world.epoch, world.sequence) if world else ()
        return PlainJson(
            {
                "mode": mode_of(backend),
                "ready": not snapshot.fault,
                "message": snapshot.fault,
                "backend": world.backend if world else None,
                "real_ai2thor": bool(world and world.backend == "ai2thor"),
                "scene": world.scene if world else None,
                "state": "/".join(
                    map(str, (*marks, len(snapshot.floor), len(snapshot.path), len(active)))
                ),
                "busy": bool(active),
                "run": {"id": shown.id, "revision": shown.revision} if shown else None,
            }
        )

    @routes.post("/scene")
    def load_a_scene(body: SceneBody) -> Response:
        """Load a scene, and answer with the status."""
        console.load(body.scene)
        return status()

    @routes.get("/map")
    def show_the_map() -> Response:
        """The true scene from above: floor, objects, robot and path."""
        snapshot = backend.snapshot()
        return PlainJson(scene_view(_world_of(snapshot), snapshot.floor, snapshot.path))

    @routes.get("/camera", response_class=Response)
    def camera() -> Response:
        """What the robot sees now, as a JPEG."""
        return Response(backend.picture("").data, media_type="image/jpeg")

    @routes.get("/close-up", response_class=Response)
    def close_up(object_id: _ObjectId) -> Response:
        """One object from a third-party camera, as a JPEG."""
        return Response(backend.picture(object_id).data, media_type="image/jpeg")

    @routes.get("/pick")
    def pick_an_object(x: _Share, y: _Share, width: _Pixels, height: _Pixels) -> Response:
        """The object at a point of the camera's picture. Its id is empty if there is none."""
        return PlainJson(
            {"object_id": object_at(_world_of(backend.snapshot()), x, y, width, height)}
        )

    return routes

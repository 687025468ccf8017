"""Routes that show the robot and its scene."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.household import actions
from pyplanner.household.actions.entries import skill_arguments
from pyplanner.household.language.pointing import describe_all
from pyplanner.household.skills import Skill
from pyplanner.world import WorldState
from pyplanner_app.web.backend import Snapshot
from pyplanner_app.web.bodies import PauseBody, SceneBody
from pyplanner_app.web.choices import mode_of
from pyplanner_app.web.console import Console
from pyplanner_app.web.responses import PlainJson
from pyplanner_app.web.routes.examples import example
from pyplanner_app.web.runs import Run
from pyplanner_app.web.scene_view import rounded, scene_view
from pyplanner_app.web.views import Json
from thor_sim_bridge.scenes.footprints import Footprints

_Share = Annotated[float, Query(ge=0, le=1, description="From 0 to 1, from the top left.")]
_Pixels = Annotated[int | None, Query(ge=1, le=10_000, description="Not needed.", deprecated=True)]
_ObjectId = Annotated[str, Query(min_length=1, max_length=300, description="An object's id.")]


def _world_of(snapshot: Snapshot) -> WorldState:
    if snapshot.world is None:
        raise PlannerError(ErrorCode.NO_EXECUTOR, snapshot.fault)
    return snapshot.world


def _brief(run: Run) -> Json:
    return {"id": run.id, "revision": run.revision, "elapsed_s": round(run.elapsed_s, 3)}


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
        """Which backend runs, in which scene, and what the robot is doing.

        `conversation` lists the runs since the scene was loaded, and `run` is the one that has the
        robot, or else the last. `waiting` is the queue, which may hold `queue_limit` tasks. `state`
        changes whenever the map or the camera may have, and `history` with the comparison.
        """
        runs, past = console.conversation(), console.past()
        snapshot, queue = backend.snapshot(), backend.waiting()
        queued = {task.task_id for task in queue.tasks}
        world, active = snapshot.world, [run for run in runs if not run.result]
        runs = [run for run in runs if run.id not in queued]
        shown = next((run for run in runs if not run.result), runs[-1] if runs else None)
        marks = (world.backend, world.epoch, world.sequence) if world else ()
        return PlainJson(
            {
                "mode": mode_of(backend),
                "ready": not snapshot.fault,
                "message": snapshot.fault,
                "backend": world.backend if world else None,
                "real_ai2thor": bool(world and world.backend == "ai2thor"),
                "scene": world.scene if world else None,
                "epoch": world.epoch if world else None,
                "state": "/".join(
                    map(str, (*marks, len(snapshot.floor), len(snapshot.path), len(active)))
                ),
                "busy": bool(active),
                "run": _brief(shown) if shown else None,
                "conversation": [_brief(run) for run in runs],
                "waiting": [{"id": task.task_id, "task": task.title} for task in queue.tasks],
                "queue_limit": queue.limit,
                "paused": queue.paused,
                "history": f"{len(past)}/{past[-1].run['id']}" if past else "",
            }
        )

    @routes.post("/pause", **example(body={"paused": False}))
    def pause_or_resume(body: PauseBody) -> Response:
        """Let the running step end and hold back the next, or go on. Answers with the status.

        A task's time limit runs on during a pause.
        """
        backend.pause(body.paused)
        return status()

    @routes.post("/scene", **example(body={"scene": ""}))
    def load_a_scene(body: SceneBody) -> Response:
        """Load a scene, and answer with the status."""
        console.load(body.scene)
        return status()

    @routes.get("/map")
    def show_the_map() -> Response:
        """The true scene from above: rooms, doors, floor, objects, robot and path.

        For a domain of your own it has `facts`, and which are `unknown` or only `trusted`.
        """
        snapshot = backend.snapshot()
        world = _world_of(snapshot)
        names = {key: said.removeprefix("the ") for key, said in describe_all(world).items()}
        view = scene_view(world, Footprints(snapshot.floor), names)
        return PlainJson(view | {"floor": rounded(snapshot.floor), "path": rounded(snapshot.path)})

    @routes.get("/camera", response_class=Response)
    def camera() -> Response:
        """What the robot sees now, as a JPEG."""
        return Response(backend.picture("").data, media_type="image/jpeg")

    @routes.get("/close-up", response_class=Response, **example("object_id={object_id}"))
    def close_up(object_id: _ObjectId) -> Response:
        """One object from a third-party camera, as a JPEG."""
        return Response(backend.picture(object_id).data, media_type="image/jpeg")

    @routes.get("/pick", **example("x=0.5&y=0.5"))
    def pick_an_object(
        x: _Share, y: _Share, width: _Pixels = None, height: _Pixels = None
    ) -> Response:
        """The object that is drawn at a point of the camera's picture. A wall's id is empty."""
        return PlainJson({"object_id": backend.object_at(x, y)})

    return routes

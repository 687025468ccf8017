"""Routes that start, follow and look back on runs."""

import dataclasses
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, HTTPException, Path, Request, Response
from starlette.concurrency import run_in_threadpool

from pyplanner.core.request import TaskRequest
from pyplanner.core.result import TaskResult
from pyplanner.core.steps import Step
from pyplanner.errors import Outcome
from pyplanner.files import decode_text
from pyplanner.household.skills import Skill
from pyplanner_app.web import choices
from pyplanner_app.web.access import MAX_TRACE_BYTES, TRACE_ROUTE
from pyplanner_app.web.backend import Submission
from pyplanner_app.web.bodies import Event, StepBody, TaskBody, ThorBody
from pyplanner_app.web.comparison import compare
from pyplanner_app.web.console import Console
from pyplanner_app.web.replay import replay
from pyplanner_app.web.responses import PlainJson, RunStream, answer, result_of
from pyplanner_app.web.routes.examples import example

_STREAM: dict[str, Any] = {
    "response_class": RunStream,
    "responses": {200: {"model": Event, "description": "One event a line."}},
}
_IN_ANY_ROOM = {"task": "turn off the light"}
_IN_THOR = example(body=_IN_ANY_ROOM | {"allow_fallback": True})
_RunId = Annotated[str, Path(description="As in the run's events, or in the list of runs.")]
_T = TypeVar("_T")


def _found(run_id: str, found: _T | None) -> _T:
    if not found:
        raise HTTPException(404, f"There is no run {run_id[:100]!r}.")
    return found


def router(console: Console) -> APIRouter:
    routes = APIRouter()

    def read(body: TaskBody) -> Submission:
        world = console.backend.snapshot().world
        return body.submission(own_domain=bool(world and (world.facts or world.unknown)))

    async def run_to_end(submission: Submission, request: Request) -> TaskResult:
        return await result_of(await run_in_threadpool(console.start, submission), request)

    @routes.post("/api/demo/ai2thor/stream", tags=["AI2-THOR"], **_STREAM, **_IN_THOR)
    def stream_in_ai2thor(body: ThorBody) -> Response:
        """Run a task in real AI2-THOR and stream its events. Closing the stream cancels it.

        The first start of AI2-THOR downloads its player.
        """
        return RunStream(console.start(read(body), streamed=True))

    @routes.post("/api/demo/ai2thor/run", tags=["AI2-THOR"], **_IN_THOR)
    async def run_in_ai2thor(body: ThorBody, request: Request) -> Response:
        """Run a task in real AI2-THOR, and answer with what `pyplanner run --json` prints.

        The first start of AI2-THOR downloads its player.
        """
        return answer(await run_to_end(read(body), request))

    @routes.post("/api/agent/step", tags=["Agent"], **example(body={"command": "RotateLeft"}))
    async def take_one_step(body: StepBody, request: Request) -> Response:
        """Check and run one step: the one given, or the first that the method plans for the task.

        `remaining` is the rest of that plan. A task that needs no step is judged by the checker.
        """
        submission = read(body)
        if submission.request.steps or submission.request.plan_only:
            return answer(await run_to_end(submission, request), remaining=[])
        planning = dataclasses.replace(submission.request, plan_only=True)
        plan = await run_to_end(dataclasses.replace(submission, request=planning), request)
        if plan.outcome is not Outcome.PLANNED or not (plan.steps or plan.goal):
            return answer(plan, remaining=[])
        steps = [record.step for record in plan.steps]
        acting = TaskRequest(steps=tuple(steps[:1]), timeout_s=body.timeout_s)
        if not steps:  # Waiting changes nothing, and has the checker give its verdict.
            acting = dataclasses.replace(acting, steps=(Step(Skill.WAIT.value),), goal=plan.goal)
        result = await run_to_end(Submission(acting), request)
        result = dataclasses.replace(
            result,
            assumptions=plan.assumptions + result.assumptions,
            decisions=plan.decisions + result.decisions,
            metrics=plan.metrics,
        )
        return answer(result, remaining=[step.to_dict() for step in steps[1:]])

    @routes.get("/api/agent/audit", tags=["Agent"])
    def audit() -> Response:
        """The model and the configuration in force, without any secret."""
        return PlainJson(choices.audit(console.backend))

    @routes.get("/api/agent/choices", tags=["Agent"])
    def list_choices() -> Response:
        """The tasks, scenes, methods with their options, and providers that the page offers."""
        return PlainJson(choices.choices(console.backend))

    @routes.post("/api/runs", tags=["Runs"], **_STREAM, **example(body=_IN_ANY_ROOM))
    def start_a_run(body: TaskBody) -> Response:
        """Run a task on the configured backend and stream its events. Closing that cancels it."""
        return RunStream(console.start(read(body), streamed=True))

    @routes.get("/api/runs", tags=["Runs"])
    def compare_runs() -> Response:
        """The runs that have ended, and the evaluation's figures for each method.

        A run counts if it began in a scene as it was loaded, so give `scene` with each.
        `not_counted` says why one does not.
        """
        return PlainJson(compare(console.past()))

    @routes.delete("/api/runs", tags=["Runs"])
    def forget_runs() -> Response:
        """Delete the runs that have ended, and answer with the empty comparison."""
        console.forget()
        return compare_runs()

    @routes.get("/api/runs/{run_id}", tags=["Runs"])
    def show_a_run(run_id: _RunId) -> Response:
        """A run as it stands: its goal, its steps with what was observed, and its verdict."""
        return PlainJson(_found(run_id, console.view(run_id)))

    @routes.post("/api/runs/{run_id}/cancel", tags=["Runs"], status_code=202)
    def cancel_a_run(run_id: _RunId) -> Response:
        """Stop a run or take it off the queue, whoever sent it. It still ends with one result."""
        _found(run_id, console.cancel(run_id))
        return PlainJson({"run_id": run_id}, 202)

    @routes.get("/api/runs/{run_id}/trace", tags=["Runs"])
    def export_a_trace(run_id: _RunId) -> Response:
        """A run's trace, one JSON object a line."""
        return Response(_found(run_id, console.trace(run_id)), media_type=RunStream.media_type)

    @routes.post(TRACE_ROUTE, tags=["Runs"], **example(body="{trace}"))
    async def replay_a_trace(request: Request) -> Response:
        """Turn the trace in the request's body into frames to step through. Nothing is run."""
        text = decode_text(await request.body(), "The trace", max_bytes=MAX_TRACE_BYTES)
        frames = await run_in_threadpool(replay, text)
        try:
            return PlainJson(frames)
        except ValueError:
            raise HTTPException(400, "The trace holds a number that is not finite.") from None

    return routes

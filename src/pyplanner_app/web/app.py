"""The FastAPI application: the routes, the page, and one shape for every error."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from pyplanner.errors import ErrorCode, PlannerError, suggestion
from pyplanner_app.web.access import Access, AccessMiddleware, refusal
from pyplanner_app.web.bodies import FIELDS, Problem
from pyplanner_app.web.console import Console
from pyplanner_app.web.responses import status_of
from pyplanner_app.web.routes import simulator, tasks

API_VERSION = "1"
STATIC = Path(__file__).with_name("static")


def create_app(console: Console, access: Access) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from the internet.
    app = FastAPI(
        title="PyPlanner",
        summary="Run and watch a robot's tasks.",
        version=API_VERSION,
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": Problem, "description": "The request was refused."}},
    )
    app.add_middleware(AccessMiddleware, access=access)
    app.include_router(tasks.router(console))
    app.include_router(simulator.router(console))
    app.mount("/static", StaticFiles(directory=STATIC, follow_symlink=True))

    @app.get("/", include_in_schema=False)
    def page() -> Response:
        return FileResponse(STATIC / "index.html")

    @app.get("/docs", include_in_schema=False)
    def reference() -> Response:
        return FileResponse(STATIC / "reference.html")

    @app.exception_handler(PlannerError)
    def on_failure(request: Request, error: PlannerError) -> Response:
        status = 404 if error.code is ErrorCode.MISSING_OBJECT else status_of(error.code, 503)
        return refusal(status, error.message, error.code)

    @app.exception_handler(HTTPException)
    def on_refusal(request: Request, error: HTTPException) -> Response:
        return refusal(error.status_code, error.detail)

    @app.exception_handler(ClientDisconnect)
    def on_disconnect(request: Request, error: ClientDisconnect) -> Response:
        return refusal(400, "The request was cut short.")

    @app.exception_handler(RequestValidationError)
    def on_bad_request(request: Request, error: RequestValidationError) -> Response:
        """FastAPI's own answer would repeat the input, which may hold a key."""
        return refusal(422, " ".join(_describe(fault) for fault in error.errors()[:3]))

    return app


def _describe(fault: Mapping[str, Any]) -> str:
    text = f"{'.'.join(map(str, fault['loc']))[:100]}: {fault['msg']}."
    if fault["type"] == "extra_forbidden":
        name = str(fault["loc"][-1])
        text += "" if name in FIELDS else suggestion(name, FIELDS)
    return text

"""Answering while a run goes on. A client that goes away cancels its run."""

from __future__ import annotations

import asyncio
import itertools
import json
import time
from collections.abc import AsyncIterator
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, StreamingResponse
from starlette.types import Receive, Scope, Send

from pyplanner.core.result import TaskResult
from pyplanner.deadline import POLL_S
from pyplanner.errors import ErrorCode
from pyplanner_app.web.bodies import Event
from pyplanner_app.web.runs import Run
from pyplanner_app.web.views import Json

HEARTBEAT_S = 1.0

_STATUS = {
    ErrorCode.INVALID_REQUEST: 400,
    ErrorCode.UNKNOWN_SCENE: 400,
    ErrorCode.BUSY: 409,
    ErrorCode.INTERNAL: 500,
    ErrorCode.NO_PLANNER: 503,
    ErrorCode.NO_EXECUTOR: 503,
    ErrorCode.SIMULATOR_START: 503,
}


def status_of(code: ErrorCode, otherwise: int) -> int:
    return _STATUS.get(code, otherwise)


class PlainJson(JSONResponse):
    """Escapes all but ASCII: a model's text can hold half a character, which UTF-8 cannot."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content, allow_nan=False).encode()


class RunStream(StreamingResponse):
    media_type = "application/x-ndjson"

    def __init__(self, run: Run, status_code: int = 200) -> None:
        super().__init__(_events(run), status_code)
        self._run = run

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            _abandon(self._run)


def _abandon(run: Run) -> None:
    run.deadline.cancel(ErrorCode.CANCELED, "The client went away, so the task was canceled.")


async def _events(run: Run) -> AsyncIterator[str]:
    numbers, sent_at = itertools.count(), 0.0

    def line(kind: Any, view: Json | None = None, result: Json | None = None) -> str:
        nonlocal sent_at
        sent_at = time.monotonic()
        event = Event(
            run_id=run.id,
            seq=next(numbers),
            type=kind,
            terminal=kind == "result",
            time_s=round(run.elapsed_s, 3),
            run=view,
            result=result,
        )
        return json.dumps(vars(event)) + "\n"

    yield line("started", run.view(run.first))
    while True:
        result = run.result
        while run.unsent:
            yield line("progress", run.view(run.unsent.popleft()))
        if result:
            yield line("result", run.view(), result.to_dict())
            return
        if time.monotonic() - sent_at > HEARTBEAT_S:
            yield line("heartbeat")
        await asyncio.sleep(POLL_S)


async def result_of(run: Run, request: Request) -> TaskResult:
    try:
        while run.result is None:
            if await request.is_disconnected():
                _abandon(run)
            await asyncio.sleep(POLL_S)
    finally:
        _abandon(run)
    return run.result


def answer(result: TaskResult, **more: Any) -> PlainJson:
    """A task that could be tried is a 200, whatever its outcome."""
    body = {"run_id": result.task_id} | result.to_dict() | more
    return PlainJson(body, status_of(result.error_code, 200))

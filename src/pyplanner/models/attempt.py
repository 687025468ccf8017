"""One request to a server, made so that the caller can walk away from it at any moment."""

from __future__ import annotations

import asyncio
import contextlib
import dataclasses
import importlib
import threading
from concurrent.futures import Future, wait

from pyplanner.deadline import POLL_S, Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.models.clients.exchange import ProviderResponse, Request


def attempt(request: Request, deadline: Deadline) -> ProviderResponse:
    """Send through the SDK's asynchronous client, on a thread of its own.

    A blocking client cannot be interrupted, and importing an SDK takes seconds. Here the caller
    only ever waits on the deadline, and leaving closes the connection.
    """
    deadline.check()
    result: Future[ProviderResponse] = Future()
    abandoned: Future[None] = Future()

    def work() -> None:
        try:
            result.set_result(asyncio.run(_send(request, abandoned)))
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=work, name="model-call", daemon=True).start()
    try:
        while not wait([result], POLL_S).done:
            deadline.check()
        return result.result()
    finally:
        abandoned.set_result(None)


async def _send(request: Request, abandoned: Future[None]) -> ProviderResponse:
    dialect = request.endpoint.service.dialect
    try:
        client = importlib.import_module(f"pyplanner.models.clients.{dialect}_chat")
    except ImportError as error:
        raise PlannerError(
            ErrorCode.MODEL_UNREACHABLE,
            f"The {dialect} client cannot be loaded ({error}). Run: pip install -U {dialect}",
        ) from None
    # The HTTP libraries would import this in mid-call, where it would count as latency.
    with contextlib.suppress(ImportError):
        importlib.import_module("anyio._backends._asyncio")
    call: asyncio.Task[ProviderResponse] = asyncio.create_task(client.send(request))
    loop = asyncio.get_running_loop()

    def cancel(_: object) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has closed, so the call has ended.
            loop.call_soon_threadsafe(call.cancel)

    abandoned.add_done_callback(cancel)
    await asyncio.wait([call])
    # The SDKs do not check a 200's body, so another kind of server fails in these ways.
    with contextlib.suppress(ValueError, TypeError, AttributeError, LookupError):
        response = call.result()
        return dataclasses.replace(response, seconds=request.on_wire[-1] - request.on_wire[0])
    raise PlannerError(
        ErrorCode.MODEL_UNREACHABLE,
        f"The server at {request.endpoint.url} did not answer in the {dialect} protocol. "
        "Check provider and host.",
    ) from call.exception()

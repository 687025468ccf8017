"""Ollama's own protocol, through the `ollama` client."""

from __future__ import annotations

import json
from collections.abc import Generator
from typing import Any

import httpx
import ollama

from pyplanner.models.clients.exchange import (
    CONNECT_TIMEOUT_S,
    Feature,
    ProviderResponse,
    Request,
    ServerError,
    Stop,
    error_text,
    http_options,
)


class _Amendments(httpx.Auth):
    """Do to each request what the client has no argument for.

    It sends OLLAMA_API_KEY to any host, cannot ask for an error in place of a silently shortened
    prompt (https://github.com/ollama/ollama/issues/3839), and hides Retry-After.
    """

    requires_response_body = True

    def __init__(self, key: str) -> None:
        self._key = key

    def auth_flow(self, request: httpx.Request) -> Generator[httpx.Request, httpx.Response, None]:
        headers = request.headers.copy()
        for name in ("authorization", "content-length"):
            headers.pop(name, None)
        if self._key:
            headers["authorization"] = f"Bearer {self._key}"
        body = {**json.loads(request.content), "truncate": False}
        response = yield httpx.Request(
            request.method, request.url, headers=headers, json=body, extensions=request.extensions
        )
        try:
            content = response.json()
        except ValueError:
            content = response.text
        if not response.is_success or (isinstance(content, dict) and content.get("error")):
            status = 500 if response.is_success else response.status_code
            raise ServerError(status, error_text(content), response.headers)


async def send(request: Request) -> ProviderResponse:
    """Make one attempt. Cancelling it closes the connection, which stops the generation."""
    options: dict[str, Any] = {"num_predict": request.max_tokens, "num_ctx": request.window}
    if Feature.TEMPERATURE in request.features:
        options["temperature"] = request.temperature
    if request.seed is not None and Feature.SEED in request.features:
        options["seed"] = request.seed
    if request.threads:
        options["num_thread"] = request.threads
    messages = [
        ollama.Message(
            role=message.role,
            content=message.content,
            images=[ollama.Image(value=image.data) for image in message.images] or None,
        )
        for message in request.messages
    ]
    schema = request.schema if Feature.SCHEMA in request.features else None
    try:
        async with ollama.AsyncClient(
            request.endpoint.url,
            auth=_Amendments(request.key),
            timeout=httpx.Timeout(None, connect=CONNECT_TIMEOUT_S),
            **http_options(request),
        ) as client:
            reply = await client.chat(
                request.endpoint.model,
                messages,
                format=dict(schema) if schema else None,
                options=options,
                think=False,
            )
    except (ConnectionError, httpx.HTTPError) as error:
        cause = error.__context__ if isinstance(error, ConnectionError) else error
        raise ServerError(0, str(cause) or type(cause).__name__) from None
    cut_off = reply.done_reason == "length" or reply.done is False
    return ProviderResponse(
        reply.message.content or "",
        Stop.CUT_OFF if cut_off else Stop.FINISHED,
        reply.prompt_eval_count or 0,
        reply.eval_count or 0,
        reasoning=reply.message.thinking or "",
        model=reply.model or "",
    )

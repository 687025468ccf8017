"""The Messages API, through the `anthropic` client."""

from __future__ import annotations

from typing import Any

import anthropic

from pyplanner.core.model import Message
from pyplanner.models.clients.exchange import (
    CONNECT_TIMEOUT_S,
    NO_KEY,
    Feature,
    ProviderResponse,
    Request,
    ServerError,
    Stop,
    encoded,
    error_text,
    http_options,
)

_STOPS = {
    "max_tokens": Stop.CUT_OFF,
    "model_context_window_exceeded": Stop.CUT_OFF,
    "pause_turn": Stop.CUT_OFF,
    "refusal": Stop.REFUSED,
}


async def send(request: Request) -> ProviderResponse:
    """Make one attempt. Cancelling it closes the connection."""
    try:
        async with anthropic.AsyncAnthropic(
            api_key=request.key or NO_KEY,
            base_url=request.endpoint.url,
            max_retries=0,
            timeout=anthropic.Timeout(None, connect=CONNECT_TIMEOUT_S),
            http_client=anthropic.DefaultAsyncHttpxClient(**http_options(request)),
        ) as client:
            reply = await client.messages.create(
                model=request.endpoint.model,
                max_tokens=request.max_tokens,
                messages=[_message(m) for m in request.messages if m.role != "system"],
                **_options(request),
            )
    except anthropic.APIStatusError as error:
        detail = error_text(error.body)
        raise ServerError(error.status_code, detail, error.response.headers) from None
    except anthropic.APIConnectionError as error:
        raise ServerError(0, str(error.__cause__ or "") or error.message) from None
    # Anthropic leaves cached tokens out of `input_tokens`.
    read = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
    return ProviderResponse(
        "".join(block.text for block in reply.content if block.type == "text"),
        _STOPS.get(reply.stop_reason, Stop.FINISHED),
        sum(getattr(reply.usage, name, 0) or 0 for name in read),
        getattr(reply.usage, "output_tokens", 0) or 0,
        reasoning="".join(block.thinking for block in reply.content if block.type == "thinking"),
        model=reply.model or "",
    )


def _options(request: Request) -> dict[str, Any]:
    options: dict[str, Any] = {}
    if system := "\n\n".join(m.content for m in request.messages if m.role == "system"):
        options["system"] = system
    if Feature.TEMPERATURE in request.features:
        # The client has dropped this argument, but older models and compatible servers take it.
        options["extra_body"] = {"temperature": request.temperature}
    if request.schema and Feature.SCHEMA in request.features:
        try:
            schema = anthropic.transform_schema(dict(request.schema))
        except (ValueError, TypeError) as error:
            raise ServerError(400, f"unsupported schema: {error}") from None
        options["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
    return options


def _message(message: Message) -> Any:
    if not message.images:
        return {"role": message.role, "content": message.content}
    sources = [
        {"type": "base64", "media_type": image.media_type, "data": encoded(image)}
        for image in message.images
    ]
    images = [{"type": "image", "source": source} for source in sources]
    return {"role": message.role, "content": [*images, {"type": "text", "text": message.content}]}

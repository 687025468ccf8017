"""Chat completions, through the `openai` client: OpenAI, Gemini, DeepSeek and the like."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import openai
from openai.types.chat import ChatCompletion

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

_STOPS = {"length": Stop.CUT_OFF, "content_filter": Stop.REFUSED}
_BROKEN_OFF = ("error", "insufficient_system_resource")


async def send(request: Request) -> ProviderResponse:
    """Make one attempt. Cancelling it closes the connection."""
    try:
        async with openai.AsyncOpenAI(
            api_key=request.key or NO_KEY,
            base_url=request.endpoint.url,
            max_retries=0,
            timeout=openai.Timeout(None, connect=CONNECT_TIMEOUT_S),
            http_client=openai.DefaultAsyncHttpxClient(**http_options(request)),
        ) as client:
            reply = await client.chat.completions.create(
                model=request.endpoint.model,
                messages=[_message(message) for message in request.messages],
                **_options(request),
            )
    except openai.APIStatusError as error:
        detail = error_text(error.body)
        raise ServerError(error.status_code, detail, error.response.headers) from None
    except openai.APIConnectionError as error:
        raise ServerError(0, str(error.__cause__ or "") or error.message) from None
    return _answer(reply)


def _answer(reply: ChatCompletion) -> ProviderResponse:
    # OpenRouter reports a failure of the model behind it inside a 200.
    if error := getattr(reply, "error", None):
        code = error.get("code") if isinstance(error, dict) else None
        raise ServerError(code if isinstance(code, int) else 502, error_text(error))
    choice, usage = reply.choices[0], reply.usage
    # Gemini appends the filter's name: "content_filter: RECITATION".
    reason = (choice.finish_reason or "").partition(":")[0]
    if reason in _BROKEN_OFF:
        raise ServerError(502, f"the model broke off ({reason})")
    refusal = getattr(choice.message, "refusal", None)
    content: Any = refusal or getattr(choice.message, "content", None) or ""
    if isinstance(content, list):
        content = "".join(part.get("text", "") for part in content)
    thoughts = (getattr(choice.message, name, None) for name in ("reasoning_content", "reasoning"))
    return ProviderResponse(
        content,
        Stop.REFUSED if refusal else _STOPS.get(reason, Stop.FINISHED),
        (usage and usage.prompt_tokens) or 0,
        (usage and usage.completion_tokens) or 0,
        reasoning=next((text for text in thoughts if text and isinstance(text, str)), ""),
        model=reply.model or "",
    )


def _options(request: Request) -> dict[str, Any]:
    older = Feature.MAX_TOKENS in request.features
    options: dict[str, Any] = {
        "max_tokens" if older else "max_completion_tokens": request.max_tokens
    }
    if Feature.TEMPERATURE in request.features:
        options["temperature"] = request.temperature
    if request.seed is not None and Feature.SEED in request.features:
        options["seed"] = request.seed
    if request.schema and Feature.SCHEMA in request.features:
        schema = {"name": "answer", "schema": request.schema, "strict": _strict(request.schema)}
        options["response_format"] = {"type": "json_schema", "json_schema": schema}
    elif request.schema and Feature.JSON_MODE in request.features:
        options["response_format"] = {"type": "json_object"}
    return options


def _strict(schema: object) -> bool:
    """Strict mode takes only schemas whose objects are closed and require every property."""
    if isinstance(schema, (list, tuple)):
        return all(map(_strict, schema))
    if not isinstance(schema, Mapping):
        return True
    if schema.get("type") == "object" and (
        schema.get("additionalProperties") is not False
        or set(schema.get("required", ())) != set(schema.get("properties", ()))
    ):
        return False
    return all(map(_strict, schema.values()))


def _message(message: Message) -> Any:
    if not message.images:
        return {"role": message.role, "content": message.content}
    urls = [f"data:{image.media_type};base64,{encoded(image)}" for image in message.images]
    images = [{"type": "image_url", "image_url": {"url": url}} for url in urls]
    return {"role": message.role, "content": [*images, {"type": "text", "text": message.content}]}

"""`LLMBackend`: a model for programs that speak in plain dictionaries."""

from __future__ import annotations

import base64
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pyplanner.core.model import Image, Message
from pyplanner.deadline import Deadline
from pyplanner.errors import invalid
from pyplanner.files import check_keys
from pyplanner.models.chat import connect
from pyplanner.models.providers import DEFAULT_HOST
from pyplanner.models.settings import ModelSettings

_SIGNATURES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg", b"GIF8": "image/gif"}


def library_settings(provider: str, model: str, host: str, **others: Any) -> ModelSettings:
    """Build settings from a library call's arguments.

    Programs pass Ollama's default host along with any provider, and do not mean it.
    """
    if (host or "").rstrip("/") == DEFAULT_HOST and (provider or "").lower() not in ("", "ollama"):
        host = ""
    values = {"provider": provider, "model": model, "host": host, **others}
    known = [spec.name for spec in ModelSettings.describe()]
    return ModelSettings.pick(check_keys(values, known, source="The model's options"))


class LLMBackend:
    """One `chat` for the five providers. Further keywords are fields of `ModelSettings`."""

    def __init__(
        self,
        provider: str = "",
        model: str = "",
        host: str = "",
        api_key: str = "",
        temperature: float = 0.2,
        **settings: Any,
    ) -> None:
        self._key = api_key or ""
        chosen = library_settings(provider, model, host, temperature=temperature, **settings)
        self._model = connect(chosen, self._key)
        self.provider = self._model.provider
        self.model = self._model.name
        self.host = self._model.endpoint.url
        self.temperature = chosen.temperature

    def chat(
        self,
        messages: Sequence[Mapping[str, Any]],
        temperature: float | None = None,
        *,
        schema: Mapping[str, Any] | None = None,
        max_tokens: int | None = None,
        deadline: Deadline | None = None,
    ) -> tuple[str, int, int]:
        """Return the answer's text, its input tokens and its output tokens.

        A message has `role` and `content`, and may have `images`: bytes, paths, base64 text or
        data URLs. OpenAI's list of text and `image_url` parts is also read as `content`.
        Raises `PlannerError`.
        """
        wanted = self.temperature if temperature is None else temperature
        if wanted != self._model.settings.temperature:
            self._model = connect(self._model.settings.updated({"temperature": wanted}), self._key)
        reply = self._model.chat(
            read_messages(messages),
            deadline=deadline,
            schema=schema,
            max_tokens=max_tokens,
        )
        return reply.text, reply.input_tokens, reply.output_tokens


def read_messages(messages: Sequence[Mapping[str, Any]]) -> list[Message]:
    """Convert the dictionaries that `LLMBackend.chat` takes."""
    if isinstance(messages, (str, Mapping)):
        raise invalid('messages must be a list like [{"role": "user", "content": "Hello"}].')
    return [_message(entry, f"Message {number}") for number, entry in enumerate(messages, 1)]


def _message(entry: object, source: str) -> Message:
    fields = check_keys(entry, ("role", "content", "images", "name"), source=source)
    role, content = fields.get("role"), fields.get("content") or ""
    if role not in ("system", "user", "assistant"):
        raise invalid(f"{source}: the role must be system, user or assistant, not {role!r}.")
    images = fields.get("images") or []
    images = list(images) if isinstance(images, (list, tuple)) else [images]
    if not isinstance(content, str):
        try:
            images += [part["image_url"]["url"] for part in content if part["type"] != "text"]
            content = "\n".join(part["text"] for part in content if part["type"] == "text")
        except (KeyError, TypeError):
            raise invalid(f"{source}: content must be text, or text and image_url parts.") from None
    return Message(role, content, tuple(_image(image, source) for image in images))


def _image(image: object, source: str) -> Image:
    data = image
    try:
        if isinstance(image, (str, Path)) and os.path.isfile(image):  # noqa: PTH113 (never raises)
            data = Path(image).read_bytes()
        elif isinstance(image, str):
            data = base64.b64decode(image.rpartition("base64,")[2], validate=True)
    except (OSError, ValueError):
        data = None
    if isinstance(data, bytes):
        if data[:4] == b"RIFF" and data[8:12] == b"WEBP":
            return Image(data, "image/webp")
        for start, media_type in _SIGNATURES.items():
            if data.startswith(start):
                return Image(data, media_type)
    raise invalid(
        f"{source}: {str(image)[:60]!r} is not a PNG, JPEG, GIF or WebP image, as bytes, "
        "the path of a file, base64 text or a data URL."
    )

"""What every client module takes, returns and raises."""

from __future__ import annotations

import base64
import enum
import os
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pyplanner.core.model import Image, Message
from pyplanner.digest import sha256
from pyplanner.models.providers import PROVIDERS, Endpoint

CONNECT_TIMEOUT_S = 10.0
NO_KEY = "none"
"""Stands in for a missing key. Given nothing, the SDKs would send one from the environment."""


class Feature(enum.Enum):
    """A part of a request that some servers refuse. The value is how they name it when they do."""

    TEMPERATURE = r"temperature"
    SEED = r"\bseed\b"
    MAX_COMPLETION_TOKENS = r"max_completion_tokens"
    MAX_TOKENS = r"max_tokens.*(not supported|max_completion_tokens)"
    SCHEMA = r"schema|response_format|output_config|structured output|grammar|invalid format"
    JSON_MODE = r"response_format|json_object|json mode"


class Stop(enum.Enum):
    """Why the model stopped writing."""

    FINISHED = "finished"
    CUT_OFF = "cut_off"
    REFUSED = "refused"


@dataclass(frozen=True)
class Request:
    """One attempt. A client uses only those optional parts that are in `features`."""

    endpoint: Endpoint
    key: str = field(repr=False)
    messages: tuple[Message, ...]
    schema: Mapping[str, Any] | None
    max_tokens: int
    temperature: float
    threads: int
    window: int = 0
    seed: int | None = None
    features: frozenset[Feature] = frozenset()
    on_wire: list[float] = field(default_factory=list, compare=False)
    """When the request went out, and when its answer was in."""

    @property
    def hashable_messages(self) -> list[tuple[str, str, list[str]]]:
        """The messages as JSON values, with a hash in place of each image."""
        return [
            (m.role, m.content, [sha256(image.data) for image in m.images]) for m in self.messages
        ]


@dataclass(frozen=True)
class ProviderResponse:
    """What the server said, not yet judged. Counts are the server's own, or 0 if it gave none.

    `reasoning` is the thinking that came apart from the text, and `model` the server's name for it.
    """

    text: str
    stop: Stop
    input_tokens: int
    output_tokens: int
    seconds: float = 0.0
    reasoning: str = ""
    model: str = ""
    cached: bool = False

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"stop": self.stop.value}

    @classmethod
    def from_dict(cls, entry: Mapping[str, Any]) -> ProviderResponse:
        return cls(
            str(entry["text"]),
            Stop(entry["stop"]),
            int(entry["input_tokens"]),
            int(entry["output_tokens"]),
            float(entry["seconds"]),
            str(entry.get("reasoning", "")),
            str(entry.get("model", "")),
            bool(entry.get("cached")),
        )


class ServerError(Exception):
    """The server answered with an error, or (`status` 0) did not answer."""

    def __init__(self, status: int, detail: str, headers: Mapping[str, str] | None = None) -> None:
        """Keep what the server said; `detail` may still hold the key."""
        super().__init__(status)
        self.status = status
        self.detail = detail
        self.headers = headers or {}


def http_options(request: Request) -> dict[str, Any]:
    """Return the options of the HTTP client under an SDK.

    Redirects are off because a key would follow them to another host. Loopback bypasses proxies.
    Plain HTTP gets a TLS context that trusts nobody, which saves loading the certificate store.
    """
    import ssl

    endpoint = request.endpoint

    async def sending(outgoing: Any) -> None:
        for name in _ambient_headers(endpoint):
            outgoing.headers.pop(name, None)
        # Older Anthropic clients send ANTHROPIC_AUTH_TOKEN beside the key.
        if "x-api-key" in outgoing.headers and not endpoint.belongs_to(PROVIDERS["anthropic"]):
            outgoing.headers.pop("Authorization", None)
        request.on_wire[:] = [time.perf_counter()]

    async def received(response: Any) -> None:
        await response.aread()
        request.on_wire.append(time.perf_counter())

    options: dict[str, Any] = {
        "follow_redirects": False,
        "trust_env": not endpoint.on_this_machine,
        "event_hooks": {"request": [sending], "response": [received]},
    }
    if endpoint.url.startswith("http://"):
        options["verify"] = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return options


def _ambient_headers(endpoint: Endpoint) -> list[str]:
    """Name the headers that an SDK takes from the environment, if it is another host's."""
    dialect = endpoint.service.dialect
    if endpoint.belongs_to(PROVIDERS[dialect]):
        return []
    lines = os.environ.get(f"{dialect.upper()}_CUSTOM_HEADERS", "").splitlines()
    names = [line.partition(":")[0].strip() for line in lines]
    return [*filter(None, names), "OpenAI-Organization", "OpenAI-Project"]


def encoded(image: Image) -> str:
    """Return an image in base64."""
    return base64.b64encode(image.data).decode("ascii")


def error_text(body: object) -> str:
    """Pull the message and code out of an error body, however the server wraps them."""
    if isinstance(body, list) and body:
        return error_text(body[0])
    if not isinstance(body, Mapping):
        return str(body or "")
    if "error" in body:
        return error_text(body["error"])
    message, code = body.get("message") or body.get("detail"), body.get("code")
    return f"{message or body} [{code}]" if code else str(message or body)

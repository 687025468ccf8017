"""The five providers, and how a choice of provider, host and model becomes an endpoint."""

from __future__ import annotations

import ipaddress
import os
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from pyplanner.errors import ErrorCode, PlannerError

OLLAMA_PORT = 11434
DEFAULT_PROVIDER = "ollama"
DEFAULT_HOST = f"http://localhost:{OLLAMA_PORT}"
DEFAULT_MODEL = "llama3.2"

Dialect = Literal["ollama", "openai", "anthropic"]


@dataclass(frozen=True)
class Service:
    """Somebody's model API.

    Attributes:
        dialect: Which official client speaks to it.
        models: Well-known models; the first is the default.
        key_prefix: How its keys start, where no other service's start that way.
        has_schemas: Whether it takes a JSON schema, rather than only a JSON mode.
    """

    name: str
    dialect: Dialect
    url: str
    models: tuple[str, ...]
    key_variable: str
    url_variable: str = ""
    key_prefix: str = ""
    has_schemas: bool = True


# The one table of default models.
PROVIDERS = {
    "ollama": Service(
        "Ollama", "ollama", DEFAULT_HOST, (DEFAULT_MODEL,), "OLLAMA_API_KEY", "OLLAMA_HOST"
    ),
    "openai": Service(
        "OpenAI",
        "openai",
        "https://api.openai.com/v1",
        ("gpt-5.4-mini", "gpt-6-luna", "gpt-5.5"),
        "OPENAI_API_KEY",
        "OPENAI_BASE_URL",
        key_prefix="sk-proj-",
    ),
    "anthropic": Service(
        "Anthropic",
        "anthropic",
        "https://api.anthropic.com",
        ("claude-haiku-4-5-20251001", "claude-haiku-5-5"),
        "ANTHROPIC_API_KEY",
        "ANTHROPIC_BASE_URL",
        key_prefix="sk-ant-",
    ),
    "gemini": Service(
        "Gemini",
        "openai",
        "https://generativelanguage.googleapis.com/v1beta/openai",
        ("gemini-2.5-flash-lite", "gemini-3.5-flash-lite"),
        "GEMINI_API_KEY",
        key_prefix="AIza",
    ),
    "deepseek": Service(
        "DeepSeek",
        "openai",
        "https://api.deepseek.com/v1",
        ("deepseek-flash",),
        "DEEPSEEK_API_KEY",
        has_schemas=False,
    ),
}
OPENROUTER = Service(
    "OpenRouter",
    "openai",
    "https://openrouter.ai/api/v1",
    ("deepseek/deepseek-v4.1-flash",),
    "OPENROUTER_API_KEY",
    key_prefix="sk-or-",
)
SERVICES = (*PROVIDERS.values(), OPENROUTER)


@dataclass(frozen=True)
class Endpoint:
    """One model at one address. `named_by` is the setting that chooses the model."""

    provider: str
    service: Service
    url: str
    model: str
    named_by: str = "model"

    @property
    def hosted(self) -> bool:
        """Whether this is a paid service's own address, which needs a key."""
        return self.service.dialect != "ollama" and same_origin(self.url, self.service.url)

    def belongs_to(self, service: Service) -> bool:
        """Whether this is the service's own address, or the one that its variable gives."""
        return same_origin(self.url, service.url) or self.is_at(service.url_variable)

    def is_at(self, variable: str) -> bool:
        """Whether an environment variable holds this server's address."""
        try:
            named = base_url(os.environ.get(variable, "").strip(), self.service.dialect)
        except PlannerError:
            return False
        return same_origin(self.url, named)

    @property
    def on_this_machine(self) -> bool:
        """Whether requests stay on loopback."""
        host = urlsplit(self.url).hostname or ""
        try:
            address = ipaddress.ip_address(host)
        except ValueError:
            return host == "localhost"
        return address.is_loopback or address.is_unspecified


def locate(provider: str, host: str, model: str, *, primary: bool = True) -> Endpoint:
    """Fill in what was left empty, from the environment and then from the provider's defaults.

    MODEL_BASE_URL and MODEL_NAME describe the `primary` model only, never a second one such as
    the Router's verifier.

    Raises:
        PlannerError: INVALID_REQUEST for an unknown provider or a host that is no address.
    """
    shared_url = os.environ.get("MODEL_BASE_URL", "").strip() if primary else ""
    provider = provider.strip().lower() or (
        "openai" if shared_url and not host else DEFAULT_PROVIDER
    )
    if provider not in PROVIDERS:
        raise PlannerError(
            ErrorCode.INVALID_REQUEST,
            f"Unknown provider {provider!r}. Choose one of: {', '.join(PROVIDERS)}.",
        )
    model, named_by = model.strip(), "model" if primary else "verifier_model"
    if primary and not model and (model := os.environ.get("MODEL_NAME", "").strip()):
        named_by = "MODEL_NAME"
    service = OPENROUTER if provider == "deepseek" and "/" in model else PROVIDERS[provider]
    host = host.strip() or shared_url or os.environ.get(service.url_variable, "").strip()
    url = base_url(host or service.url, service.dialect)
    for other in SERVICES:
        if other.dialect == service.dialect and same_origin(url, other.url):
            service = other
            url = url if urlsplit(url).path not in ("", "/v1") else other.url
    return Endpoint(provider, service, url, model or service.models[0], named_by)


def base_url(host: str, dialect: Dialect) -> str:
    """Turn a host as people type it into the base URL that the dialect's client wants."""
    if "@" in host or "?" in host:
        raise PlannerError(
            ErrorCode.INVALID_REQUEST,
            "The model host must not hold a password or a query. Put the key in MODEL_API_KEY.",
        )
    try:
        parts = urlsplit(host if "://" in host else f"//{host}")
        name, port = parts.hostname or "", parts.port
        name.encode("idna")
    except ValueError:
        name = ""
    if not name or " " in host or not host.isprintable() or parts.scheme not in _SCHEMES:
        raise PlannerError(
            ErrorCode.INVALID_REQUEST,
            f"The model host {host!r} is not an address. Write it like {DEFAULT_HOST}.",
        )
    scheme, place = parts.scheme, parts.netloc
    if not scheme:
        public = "." in name and name[-1].isalpha() and not name.endswith(".local")
        scheme = "https" if public and port in (None, 443) else "http"
        if scheme == "http" and port is None and dialect == "ollama":
            place = f"{place}:{OLLAMA_PORT}"
    path = parts.path.rstrip("/")
    for route in ("/chat/completions", "/messages", "/api/chat", "/api/generate", "/api/tags"):
        path = path.removesuffix(route)
    if dialect == "ollama" or port == OLLAMA_PORT:
        path = path.removesuffix("/api")
    path = (path or "/v1") if dialect == "openai" else path.removesuffix("/v1")
    return f"{scheme}://{place}{path}"


def same_origin(first: str, second: str) -> bool:
    """Whether two base URLs have the same scheme, host and port."""
    return _origin(first) == _origin(second)


def _origin(url: str) -> tuple[str, str | None, int | None]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or _SCHEMES[parts.scheme]


_SCHEMES = {"": None, "http": 80, "https": 443}

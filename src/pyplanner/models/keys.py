"""Finding the key for an endpoint, and never one that was meant for another host."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from pathlib import Path

from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner.files import read_text
from pyplanner.models.providers import (
    OPENROUTER,
    PROVIDERS,
    SERVICES,
    Endpoint,
    Service,
)

SHARED_KEY = "MODEL_API_KEY"

_MAX_KEY_FILE_BYTES = 2**20
_PLACEHOLDER_CHARS = 6
_KEY = re.compile(r"[!-~]+")
_LINE = re.compile(
    r"""(?:(?:export\s+|set\s+)?(?P<name>[A-Za-z][\w -]*?)\s*[=:]\s*(?=[^=\s]|$))?
        ["']?(?P<key>[^\s"']*?)["']?[,;]?(?:\s+\#.*)?""",
    re.VERBOSE,
)
_VARIABLES = {
    spelling.replace("_", ""): variable
    for variable in (SHARED_KEY, *(service.key_variable for service in SERVICES))
    for spelling in (variable, variable.removesuffix("_API_KEY"))
} | {"APIKEY": SHARED_KEY, "KEY": SHARED_KEY}


def given_key(key: str) -> str:
    """Tidy a key. One that cannot go in a header is refused here, before a client quotes it."""
    key = key.strip()
    if key and not _KEY.fullmatch(key):
        raise PlannerError(
            ErrorCode.MODEL_BAD_KEY, "The key holds a space or an odd character. Copy it again."
        )
    return key


def stored_key(endpoint: Endpoint, key_file: str, *, primary: bool = True) -> str:
    """Return the key in the environment, or else in `key_file`, that may go to this endpoint."""
    key = _choose(endpoint, os.environ, primary)
    if not key and key_file and Path(key_file).expanduser().is_file():
        key = _choose(endpoint, read_key_file(key_file), primary)
    return given_key(key)


def _choose(endpoint: Endpoint, keys: Mapping[str, str], primary: bool) -> str:
    service = endpoint.service
    names = []
    local = endpoint.on_this_machine and service.dialect != "ollama"
    if endpoint.belongs_to(service) or local:
        names.append(service.key_variable)
    if primary and endpoint.is_at("MODEL_BASE_URL"):
        names.insert(0, SHARED_KEY)
    elif primary and not os.environ.get("MODEL_BASE_URL", "").strip():
        names.append(SHARED_KEY)
    for name in names:
        key = keys.get(name, "").strip()
        if key and not (endpoint.hosted and issuer(key) not in (None, service)):
            return key
    # People keep the OpenRouter key that they reach DeepSeek with under DeepSeek's name.
    routed = keys.get(PROVIDERS["deepseek"].key_variable, "").strip()
    if service is OPENROUTER and endpoint.hosted and issuer(routed) is OPENROUTER:
        return routed
    return ""


def issuer(key: str) -> Service | None:
    """Return the service that a key is for, where its first characters show that."""
    return next((s for s in SERVICES if s.key_prefix and key.startswith(s.key_prefix)), None)


def read_key_file(path: str) -> dict[str, str]:
    """Read `NAME=key` lines. A key alone on a line is its issuer's, or else MODEL_API_KEY."""
    keys: dict[str, str] = {}
    for number, line in enumerate(read_text(path, max_bytes=_MAX_KEY_FILE_BYTES).split("\n"), 1):
        line = line.strip()
        if not line or line.startswith("#"):
            continue
        match = _LINE.fullmatch(line) if len(line) < 4096 else None
        if match is None:
            raise invalid(f"{path}, line {number}: expected a key, or NAME=key.")
        key, service = match["key"], issuer(match["key"])
        if not match["name"]:
            variable: str | None = service.key_variable if service else SHARED_KEY
        else:
            variable = _VARIABLES.get(re.sub(r"[\W_]", "", match["name"]).upper())
        if variable and key and keys.setdefault(variable, key) != key:
            raise invalid(
                f"{path}, line {number}: a second key for {variable}. Write each as NAME=key, once."
            )
    return keys


def key_remedy(endpoint: Endpoint, *, stored_keys: bool = True) -> str:
    """Say where to put a key so that it reaches this endpoint."""
    if not stored_keys:
        return "This host gets only the key that is given with the request, so give a valid one"
    own = endpoint.belongs_to(endpoint.service)
    variable = endpoint.service.key_variable if own else SHARED_KEY
    return f"Set {variable} to a valid key, put it in apikey.txt, or pass it as api_key"


def redact(text: str, key: str) -> str:
    """Remove a key from a server's words, also in the half-masked form that OpenAI quotes."""
    # Servers that check no key are given a short word ("none", "ollama"), which messages also use.
    if key and not (key.isalpha() and len(key) <= _PLACEHOLDER_CHARS):
        text = text.replace(key, "[key]")
    return re.sub(r"\b(?:sk-|AIza)[\w*.-]{6,}", "[key]", text)

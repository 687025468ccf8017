"""Answers kept on disk, one small file each, so that a run can be repeated for nothing."""

from __future__ import annotations

import contextlib
import json
import logging
import uuid
from pathlib import Path

from pyplanner.digest import sha256
from pyplanner.errors import invalid
from pyplanner.files import check_version
from pyplanner.models.clients.exchange import ProviderResponse, Request
from pyplanner.models.replies import is_empty

CACHE_VERSION = 1

_log = logging.getLogger(__name__)


class ResponseCache:
    """Safe to share between processes. Holds no key and no prompt, only a digest of the request."""

    def __init__(self, folder: str) -> None:
        self._folder = Path(folder).expanduser()
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise invalid(f"Cannot use {folder} as cache_dir: {error.strerror}.") from None

    def get(self, request: Request) -> ProviderResponse | None:
        """Return the answer with its original tokens and seconds. A damaged entry is a miss."""
        path = self._path(request)
        try:
            entry = json.loads(path.read_bytes())
            check_version(entry["version"], CACHE_VERSION, source=str(path))
            answer = ProviderResponse.from_dict({**entry, "cached": True})
        except (OSError, ValueError, KeyError, TypeError):
            return None
        return None if is_empty(answer) else answer

    def put(self, request: Request, answer: ProviderResponse) -> None:
        """Store atomically. A full disk costs the entry, not the answer."""
        entry = {"version": CACHE_VERSION, **answer.to_dict()}
        partial = self._folder / f"{uuid.uuid4().hex}.partial"
        try:
            partial.write_text(json.dumps(entry), encoding="ascii")
            partial.replace(self._path(request))
        except OSError as error:
            _log.warning("Cannot write to the response cache %s: %s", self._folder, error.strerror)
            with contextlib.suppress(OSError):
                partial.unlink()

    def _path(self, request: Request) -> Path:
        endpoint = request.endpoint
        # A local server keeps its answers when it comes back on another port.
        place = "local" if endpoint.on_this_machine else endpoint.url
        identity = (endpoint.provider, place, endpoint.model, request.hashable_messages)
        shape = (request.schema, request.max_tokens, request.temperature)
        text = json.dumps((*identity, *shape, *([request.seed] if request.seed else [])))
        return self._folder / f"{sha256(text.encode())}.json"

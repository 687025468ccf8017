"""Answers kept on disk, one small file each, so that a run can be repeated for nothing."""

from __future__ import annotations

import contextlib
import hashlib
import json
import logging
import uuid
from pathlib import Path

from pyplanner.errors import invalid
from pyplanner.files import check_version
from pyplanner.models.clients.exchange import ProviderResponse, Request, Stop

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
            return ProviderResponse(
                str(entry["text"]),
                Stop(entry["stop"]),
                int(entry["input_tokens"]),
                int(entry["output_tokens"]),
                float(entry["seconds"]),
            )
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def put(self, request: Request, answer: ProviderResponse) -> None:
        """Store atomically. A full disk costs the entry, not the answer."""
        entry = {"version": CACHE_VERSION, "model": request.endpoint.model}
        entry |= vars(answer) | {"stop": answer.stop.value}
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
        messages = [
            (m.role, m.content, [hashlib.sha256(image.data).hexdigest() for image in m.images])
            for m in request.messages
        ]
        # A local server keeps its answers when it comes back on another port.
        place = "local" if endpoint.on_this_machine else endpoint.url
        identity = (endpoint.provider, place, endpoint.model, messages, request.schema)
        text = json.dumps((*identity, request.max_tokens, request.temperature))
        return self._folder / f"{hashlib.sha256(text.encode()).hexdigest()}.json"

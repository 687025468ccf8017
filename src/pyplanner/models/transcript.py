"""A record of the model calls made in one thread, from which they can be answered again."""

from __future__ import annotations

import contextlib
import dataclasses
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import Any

from pyplanner.digest import sha256
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.models.clients.exchange import ProviderResponse, Request

Call = Mapping[str, Any]


class EmptyReplyError(PlannerError):
    """The server kept answering with nothing, though the model did not refuse."""


@dataclasses.dataclass
class Transcript:
    """Each of `calls` has the model, messages and request digest, and a `reply` or an `error`.

    With `recorded` calls, those answer in order and no server is asked. `diverged` is set once a
    request is not the one that was recorded. `waiting` is entered while a server is asked.
    """

    seed: int | None = None
    recorded: Sequence[Call] | None = None
    waiting: Callable[[], AbstractContextManager[None]] = contextlib.nullcontext
    calls: list[Call] = dataclasses.field(default_factory=list)
    diverged: bool = False

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    def answer(self, request: Request, ask: Callable[[], ProviderResponse]) -> ProviderResponse:
        call: dict[str, Any] = {
            "provider": request.endpoint.provider,
            "model": request.endpoint.model,
            "digest": _digest(request),
            "messages": [
                {"role": m.role, "content": m.content, "images": len(m.images)}
                for m in request.messages
            ],
        }
        try:
            with self.waiting():
                response = ask() if self.recorded is None else self._replayed(call["digest"])
            call["reply"] = response.to_dict()
        except PlannerError as error:
            empty = isinstance(error, EmptyReplyError)
            call["error"] = {"code": error.code.name, "message": error.message, "empty": empty}
            raise
        finally:
            self.calls.append(call)
        return response

    def _replayed(self, digest: str) -> ProviderResponse:
        left = (self.recorded or ())[len(self.calls) :]
        if not left or left[0]["digest"] != digest:
            self.diverged = True
            raise PlannerError(ErrorCode.INVALID_REQUEST, "This prompt was not recorded.")
        if error := left[0].get("error"):
            kind = EmptyReplyError if error["empty"] else PlannerError
            raise kind(ErrorCode[error["code"]], error["message"])
        return ProviderResponse.from_dict(left[0]["reply"])


def _digest(request: Request) -> str:
    """Of what is asked, and not of whom or at what cap, which a replay has no host to tell."""
    asked = json.dumps([request.hashable_messages, request.schema])
    return sha256(asked.encode())[:16]


_current: ContextVar[Transcript | None] = ContextVar("transcript", default=None)


def current_transcript() -> Transcript | None:
    return _current.get()

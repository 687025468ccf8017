"""Who may reach the console. Every request passes here before any route sees it."""

from __future__ import annotations

import contextlib
import hmac
import ipaddress
import secrets
import socket
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pyplanner.errors import ErrorCode, invalid

MAX_BODY_BYTES = 64 * 2**10
MAX_TRACE_BYTES = 16 * 2**20
TRACE_ROUTE = "/api/replay"
MIN_TOKEN_CHARS = 16

_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    with contextlib.suppress(ValueError):
        return ipaddress.ip_address(name)
    return None


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


@dataclass(frozen=True)
class Access:
    """`names` are the host names that are ours, beside loopback's. `remote` allows any address.

    A name that an attacker controls can be pointed at this machine; an address cannot.
    """

    token: str = field(default="", repr=False)
    names: frozenset[str] = frozenset()
    remote: bool = False

    @classmethod
    def for_address(cls, bind: str, token: str = "", allowed_hosts: str = "") -> Access:
        """Beyond loopback, or under another name as behind a proxy, there is always a token."""
        if token and (
            len(token) < MIN_TOKEN_CHARS or not token.isascii() or not token.isprintable()
        ):
            raise invalid(f"The token must be at least {MIN_TOKEN_CHARS} plain characters.")
        names = {name.strip().lower() for name in allowed_hosts.split(",")} - {""}
        remote = not is_loopback(bind)
        if remote:
            names |= {bind.lower(), socket.gethostname().lower()}
        return cls(token or (secrets.token_urlsafe(24) if names else ""), frozenset(names), remote)

    def knows(self, host: str) -> bool:
        try:
            parts = urlsplit(f"//{host}")
            name, _ = parts.hostname or "", parts.port
        except ValueError:
            return False
        ours = is_loopback(name) or name in self.names or (self.remote and bool(_address(name)))
        return ours and parts.netloc == host and "@" not in host

    def accepts(self, token: str) -> bool:
        return hmac.compare_digest(token.encode(errors="replace"), self.token.encode())


def refusal(status: int, message: str, code: ErrorCode = ErrorCode.INVALID_REQUEST) -> JSONResponse:
    """The shape of every error that is not a task's result."""
    text = message.encode(errors="replace").decode()
    headers = {"www-authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"error_code": code.name, "message": text}, status, headers)


class AccessMiddleware:
    """ASGI middleware: checks Host, Origin and token, limits the body, and hardens the response."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        limit = MAX_TRACE_BYTES if scope["path"] == TRACE_ROUTE else MAX_BODY_BYTES
        too_large = f"The request is larger than the limit of {limit // 2**10} KiB."
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, too_large)
            return message

        async def send_hardened(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = Request(scope)
        answer = self._stranger(request) or self._without_token(request)
        if not answer and int(request.headers.get("content-length", 0)) > limit:
            answer = refusal(413, too_large)
        await (answer or self._app)(scope, receive_within_limit, send_hardened)

    def _stranger(self, request: Request) -> Response | None:
        headers = request.headers
        host = headers.get("host", "")
        if not self._access.knows(host):
            return refusal(403, "This host name is not the console's. See --allowed-hosts.")
        foreign = headers.get("origin", f"http://{host}") not in (
            f"http://{host}",
            f"https://{host}",
        )
        # A picture or a script in another site's page sends no Origin. A link to ours is harmless.
        embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign or (embedded and request.scope["path"].startswith("/api/")):
            return refusal(403, "Requests from other sites are refused.")
        return None

    def _without_token(self, request: Request) -> Response | None:
        """A token in the page's address is moved to a cookie, and so out of the history."""
        access = self._access
        if not access.token:
            return None
        cookie = f"pyplanner_token_{request.url.port or 0}"  # Browsers share cookies across ports.
        if request.scope["path"] == "/" and access.accepts(request.query_params.get("token", "")):
            response = RedirectResponse("/", 303)
            response.set_cookie(cookie, access.token, httponly=True, samesite="lax")
            return response
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        if access.accepts(
            bearer if scheme.lower() == "bearer" else request.cookies.get(cookie, "")
        ):
            return None
        return refusal(
            401,
            "This console needs its token. Open the address that `pyplanner web` printed, or send "
            "the header Authorization: Bearer TOKEN.",
        )

"""Turn what a server said into a typed error with its remedy, and decide whether to try again."""

from __future__ import annotations

import math
import re
import time
from email.utils import parsedate_to_datetime

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.models.budget import too_long
from pyplanner.models.clients.exchange import Feature, Request, ServerError
from pyplanner.models.keys import key_remedy, redact
from pyplanner.models.transcript import EmptyReplyError

EMPTY = 204
"""Stands for a 200 that held no answer."""

_NO_CREDIT = re.compile(
    r"insufficient[_ ](quota|balance|credits?|funds)|credit balance|out of credits?|no credit"
    r"|billing_(hard_limit|error|not_active)|spend(ing)? limit|per[- ]?day",
    re.IGNORECASE,
)
_TOO_LONG = re.compile(
    r"context[_ ](length|size|window|limit)|(prompt|input) is too long|input token count"
    r"|too many tokens|request too large",
    re.IGNORECASE,
)
_BAD_KEY = re.compile(r"api[_ -]?key", re.IGNORECASE)
_NO_MODEL = re.compile(
    r"model.*(not found|not exist|retired|decommissioned|deprecated|no longer|shut down)"
    r"|(invalid|unknown|not a valid|no such) model|model_not_found|no endpoints found"
    r"|supported (api )?model names|^model: ",
    re.IGNORECASE,
)
_FILTERED = re.compile(r"content[_ ](filter|policy|management)|moderation|flagged", re.IGNORECASE)


def refused_feature(error: ServerError, request: Request) -> Feature | None:
    """Return the optional part of the request that the server objects to, if it names one."""
    if error.status not in (400, 422, 500) or _TOO_LONG.search(error.detail):
        return None
    unused = () if request.schema else (Feature.SCHEMA, Feature.JSON_MODE)
    for feature in Feature:
        sent = feature in request.features and feature not in unused
        if sent and re.search(feature.value, error.detail, re.IGNORECASE):
            return feature
    return None


def is_passing(error: ServerError) -> bool:
    """Whether the same request may succeed later."""
    if _NO_CREDIT.search(error.detail) or _TOO_LONG.search(error.detail):
        return False
    return error.status in (0, EMPTY, 408, 409, 429) or (
        error.status >= 500 and error.status != 501
    )


def retry_after_s(error: ServerError) -> float | None:
    """Return the wait that the server asked for, given in seconds or as a date."""
    value = error.headers.get("retry-after", "")
    try:
        seconds = float(value)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(value).timestamp() - time.time()
        except (TypeError, ValueError):
            return None
    return max(seconds, 0.0) if math.isfinite(seconds) else None


def explain(error: ServerError, request: Request, *, stored_keys: bool) -> PlannerError:
    """Name the cause and the remedy. The key never appears, even if the server repeats it."""
    endpoint, status = request.endpoint, error.status
    said = " ".join(redact(error.detail, request.key).split())[:300].rstrip(".")
    server = f"{endpoint.service.name if endpoint.hosted else 'The model server'} at {endpoint.url}"
    ollama = endpoint.service.dialect == "ollama"
    if status == EMPTY:
        return EmptyReplyError(
            ErrorCode.MODEL_UNREACHABLE,
            f"{server} gave only empty replies from {endpoint.model}, with no refusal. "
            "Try again, or look at the server's log.",
        )
    page = said.startswith("<")
    names_model = _NO_MODEL.search(said) or (status == 404 and repr(endpoint.model) in said)
    if status == 0:
        code, cause = ErrorCode.MODEL_UNREACHABLE, "cannot be reached"
        remedy = "Start it with `ollama serve`, or set host" if ollama else "Check host and network"
    elif status == 402 or _NO_CREDIT.search(said):
        code, cause = ErrorCode.MODEL_RATE_LIMIT, "says that the credit or quota is used up"
        remedy = "Add credit to the account, or use another provider"
    elif status == 413 or _TOO_LONG.search(said):
        return too_long(endpoint, said)
    elif status == 429:
        code, cause = ErrorCode.MODEL_RATE_LIMIT, "limits the rate of requests"
        wait_s = retry_after_s(error)
        remedy = f"Try again in {wait_s:.0f} s" if wait_s else "Wait, or send fewer at once"
    elif status in (400, 403) and _FILTERED.search(said):
        code, cause, remedy = ErrorCode.MODEL_REFUSAL, "refused the prompt", "Reword the task"
    elif names_model and not page and status not in (401, 403):
        code, cause = ErrorCode.MODEL_NOT_FOUND, f"has no model {endpoint.model!r}"
        flag = " (--model)" if endpoint.named_by == "model" else ""
        remedy = f"Set {endpoint.named_by}{flag} to a model that it serves"
        remedy += f", or get it with `ollama pull {endpoint.model}`" if ollama else ""
    elif status in (401, 403) or (status == 400 and _BAD_KEY.search(said)):
        code = ErrorCode.MODEL_BAD_KEY
        cause, remedy = (
            "rejected the key" if request.key else "needs a key",
            key_remedy(endpoint, stored_keys=stored_keys),
        )
    elif 300 <= status < 400:
        code, cause = ErrorCode.MODEL_UNREACHABLE, "redirects to another address"
        remedy = "Redirects are not followed, to keep keys safe; set host to the final address"
    elif status in (404, 405, 501) or (page and status < 500):
        code, cause = ErrorCode.MODEL_UNREACHABLE, f"has no chat route there (HTTP {status})"
        remedy = f"Check host, with its path, and that it speaks the {endpoint.provider} protocol"
    elif is_passing(error):
        code, cause = ErrorCode.MODEL_UNREACHABLE, f"is failing with HTTP {status}"
        remedy = "Try again later, or look at the server's log"
    else:
        code, cause = ErrorCode.MODEL_BAD_REQUEST, f"rejected the request with HTTP {status}"
        remedy = "Check that the provider and model suit this server and this kind of input"
    return PlannerError(code, f"{server} {cause}{f' ({said})' if said else ''}. {remedy}.")

"""The check of the model server."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator

from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.models import AnswerError, Message, ModelSettings, connect
from pyplanner.models.keys import key_remedy
from pyplanner_app.doctor.finding import PROBE_TIMEOUT_S, Finding, Status

_SUBJECT = "Model"


def check_model(settings: ModelSettings, api_key: str) -> Iterator[Finding]:
    """Ask a server of the user's own for one token. A paid service is only checked for its key."""
    needed = bool(settings.provider or settings.model or settings.host)
    brief = dataclasses.replace(settings, cache_dir="", model_retries=0, max_tokens=1)
    try:
        model = connect(brief, api_key)
        where = f"{model.name} at {model.endpoint.url}"
        if model.lacks_key:
            detail = f"There is no key for {where}."
            yield Finding.lack(_SUBJECT, detail, f"{key_remedy(model.endpoint)}.", needed=needed)
            return
        if model.endpoint.hosted:
            yield Finding(_SUBJECT, Status.OK, f"There is a key for {where}. It was not tried.")
            return
        model.chat([Message("user", "Say yes.")], deadline=Deadline(PROBE_TIMEOUT_S))
    except AnswerError:
        pass  # One token is seldom a whole answer, but it is an answer.
    except PlannerError as error:
        if error.code is ErrorCode.TIMEOUT:
            detail = f"{where} gave no answer within {PROBE_TIMEOUT_S:g} s."
            fix = "It may be loading or busy: try again, or use a smaller model."
        else:
            # These messages give the cause in their first sentence, and then the remedy.
            cause, _, fix = error.message.partition(". ")
            detail = f"{cause.rstrip('.')}."
        if not needed:
            detail += " The default method needs no model."
        yield Finding.lack(_SUBJECT, detail, fix, needed=needed)
        return
    yield Finding(_SUBJECT, Status.OK, f"{where} answers.")

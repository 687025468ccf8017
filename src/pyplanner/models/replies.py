"""Which text of a server's response is the answer, and whether it may be used."""

from __future__ import annotations

import json

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.models.clients.exchange import ProviderResponse, Request, Stop
from pyplanner.models.reader import (
    holds_answer,
    read_json,
    strip_thinking,
    whole_answer,
    with_last_brace,
    without_think_tags,
)


def answer_text(response: ProviderResponse) -> str:
    """The content without its thinking.

    Some servers file the whole reply under thinking. That counts if it was finished, and is more
    than prose.
    """
    if text := strip_thinking(response.text):
        return with_last_brace(text) if response.stop is Stop.FINISHED else text
    thinking = without_think_tags(f"{response.reasoning}\n{response.text}").strip()
    return thinking if response.stop is Stop.FINISHED and holds_answer(thinking) else ""


def is_empty(response: ProviderResponse) -> bool:
    """Whether the server gave no answer, and no reason for that."""
    return response.stop is Stop.FINISHED and not answer_text(response)


def usable_text(response: ProviderResponse, request: Request) -> str:
    """The answer, as valid JSON if the request has a schema. Raises `PlannerError`."""
    name, text = request.endpoint.model, answer_text(response)
    if response.stop is Stop.REFUSED:
        said = f" ({text[:200]})" if text else ""
        raise PlannerError(
            ErrorCode.MODEL_REFUSAL,
            f"{name} refused to answer{said}. Reword the task, or use another model.",
        )
    if response.stop is Stop.CUT_OFF and not (text := whole_answer(response.text)):
        raise PlannerError(
            ErrorCode.MODEL_CUT_OFF,
            f"The answer of {name} was cut off (the cap is {request.max_tokens} tokens), "
            "so none of it is used. Raise max_tokens, or use a model that writes less.",
        )
    if request.schema is None:
        return text
    return json.dumps(read_json(text, request.schema), ensure_ascii=False)

"""Keep prompts inside the context window, which Ollama would otherwise cut without a word."""

from __future__ import annotations

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from pyplanner.core.model import Message
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.models.providers import OLLAMA_PORT, Endpoint

OLLAMA_WINDOW = 4096
LARGEST_AUTOMATIC_WINDOW = 32768

_IMAGE_TOKENS = 1000
_MESSAGE_TOKENS = 5
_SHORT_PIECE = re.compile(r"[A-Za-z]{1,6}|\S|\n")
_LONG_PIECE = re.compile(r"[^\W\d]+|\d+|[^\w\s]+")


def estimate_tokens(messages: Sequence[Message]) -> int:
    """Estimate a prompt's size without a tokenizer, erring on the high side."""
    return sum(
        len(_SHORT_PIECE.findall(message.content))
        + len(message.images) * _IMAGE_TOKENS
        + _MESSAGE_TOKENS
        for message in messages
    )


def window_for(
    endpoint: Endpoint, messages: Sequence[Message], max_tokens: int, context_tokens: int
) -> int:
    """Return the window that the call will run in, or 0 where only the server knows it.

    With no `context_tokens`, Ollama's own route gets the smallest power of two that fits. Its
    other routes ignore the setting, so they are taken to have its default.

    Raises:
        PlannerError: MODEL_PROMPT_TOO_LONG, before anything is sent.
    """
    needed = estimate_tokens(messages)
    window = context_tokens
    if not window and endpoint.service.dialect == "ollama":
        window = OLLAMA_WINDOW
        while window < min(needed + max_tokens, LARGEST_AUTOMATIC_WINDOW):
            window *= 2
    elif not window and urlsplit(endpoint.url).port == OLLAMA_PORT:
        window = OLLAMA_WINDOW
    if window and needed + min(max_tokens, window // 4) > window:
        raise too_long(
            endpoint, f"about {needed} tokens leave no room for an answer in a window of {window}"
        )
    return window


def check_whole(endpoint: Endpoint, messages: Sequence[Message], input_tokens: int) -> None:
    """Catch a compatible server that answered after reading only part of a long prompt.

    No tokenizer needs much less than one token for each word, number and run of punctuation.
    Ollama cuts to half its window, which is a thousand tokens or more.
    """
    fewest = int(0.7 * sum(len(_LONG_PIECE.findall(message.content)) for message in messages))
    if not endpoint.hosted and OLLAMA_WINDOW // 4 <= input_tokens < fewest:
        raise too_long(endpoint, f"the server read only {input_tokens} of over {fewest} tokens")


def too_long(endpoint: Endpoint, reason: str) -> PlannerError:
    """Return the error for a prompt that does not fit."""
    return PlannerError(
        ErrorCode.MODEL_PROMPT_TOO_LONG,
        f"The prompt is too long for {endpoint.model}: {reason}. Shorten it, or use a model and "
        "server with a larger window and raise context_tokens.",
    )

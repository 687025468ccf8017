"""One `chat` for every provider: budget, cache, send, retry, then judge the answer."""

from __future__ import annotations

import dataclasses
import json
import random
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from pyplanner.core.model import Message, Reply
from pyplanner.deadline import Deadline
from pyplanner.errors import ErrorCode, PlannerError, invalid
from pyplanner.models import budget, faults
from pyplanner.models.cache import ResponseCache
from pyplanner.models.clients.exchange import Feature, ProviderResponse, Request, ServerError, Stop
from pyplanner.models.keys import given_key, issuer, key_remedy, redact, stored_key
from pyplanner.models.pacing import pace_of
from pyplanner.models.providers import OPENROUTER, PROVIDERS, Endpoint, locate
from pyplanner.models.reader import whole_answer
from pyplanner.models.replies import answer_text, is_empty, usable_text
from pyplanner.models.settings import ModelSettings
from pyplanner.models.transcript import current_transcript

DEFAULT_MAX_TOKENS = 2048
REASONING_TOKENS = 4096
"""Added to a call's cap at hosted services, whose models may think unseen at its expense."""
FIRST_BACKOFF_S = 0.5
LONGEST_BACKOFF_S = 30.0


class AnswerError(PlannerError):
    """The model answered, but not usably. `reply` has the raw text and what it cost."""

    reply = Reply("")


class ChatModel:
    """A `Model` behind one of the official clients. It holds no connection, and is thread-safe."""

    def __init__(self, endpoint: Endpoint, key: str, settings: ModelSettings) -> None:
        self.endpoint = endpoint
        self.provider = endpoint.provider
        self.name = endpoint.model
        self.settings = settings
        self._key = key
        self._cache = ResponseCache(settings.cache_dir) if settings.cache_dir else None
        self._features = set(Feature)
        if endpoint.hosted and endpoint.service is PROVIDERS["openai"]:
            self._features.discard(Feature.MAX_TOKENS)
        else:
            self._features.discard(Feature.MAX_COMPLETION_TOKENS)
        if not endpoint.service.has_schemas:
            self._features.discard(Feature.SCHEMA)

    def __repr__(self) -> str:
        return f"<{self.provider} model {self.name} at {self.endpoint.url}>"

    @property
    def has_key(self) -> bool:
        return bool(self._key)

    @property
    def lacks_key(self) -> bool:
        """Whether the service needs a key and none was found."""
        return self.endpoint.hosted and not self._key

    def chat(
        self,
        messages: Sequence[Message],
        *,
        deadline: Deadline | None = None,
        schema: Mapping[str, Any] | None = None,
        max_tokens: int | None = None,
    ) -> Reply:
        """Ask once. With a JSON `schema`, the reply's text is JSON that is valid under it.

        Raises `PlannerError` with a `MODEL_` code, or the deadline's own error. A refusal, a
        cut-off answer and an unreadable one raise `AnswerError`.
        """
        deadline = deadline or Deadline(2 * self.settings.model_timeout_s)
        deadline.check()
        transcript = current_transcript()
        request = self._request(messages, schema, max_tokens)
        if transcript is None:
            return self._judge(self._answer(request, deadline), request)
        request = dataclasses.replace(request, seed=transcript.seed)
        return self._judge(
            transcript.answer(request, partial(self._answer, request, deadline)), request
        )

    def _answer(self, request: Request, deadline: Deadline) -> ProviderResponse:
        limit_s = self.settings.model_timeout_s
        if self._cache and (kept := self._cache.get(request)):
            return kept
        if self.lacks_key:
            remedy = key_remedy(self.endpoint, stored_keys=self.settings.stored_keys)
            raise PlannerError(
                ErrorCode.MODEL_BAD_KEY, f"{self.endpoint.service.name} needs a key. {remedy}."
            )
        try:
            answer = self._send(request, deadline.within(limit_s))
        except PlannerError as error:
            if error.code is not ErrorCode.TIMEOUT or deadline.expired:
                raise
            raise PlannerError(
                ErrorCode.MODEL_TIMEOUT,
                f"{self.name} at {self.endpoint.url} gave no answer within {limit_s:g} s. "
                "Raise model_timeout_s, or use a smaller model.",
            ) from None
        budget.check_whole(self.endpoint, request.messages, answer.input_tokens)
        if self._cache:
            self._cache.put(request, answer)
        return answer

    def _request(
        self, messages: Sequence[Message], schema: Mapping[str, Any] | None, max_tokens: int | None
    ) -> Request:
        if not any(m.role != "system" and (m.content.strip() or m.images) for m in messages):
            raise invalid("There is nothing to ask the model: no user message has any content.")
        settings = self.settings
        allowance = REASONING_TOKENS if self.endpoint.hosted else 0
        cap = settings.max_tokens or (max_tokens or DEFAULT_MAX_TOKENS) + allowance
        # A lone surrogate, as from a badly decoded command line, cannot be sent.
        clean = tuple(
            dataclasses.replace(m, content=m.content.encode(errors="replace").decode())
            for m in messages
        )
        return Request(
            endpoint=self.endpoint,
            key=self._key,
            messages=clean,
            schema=schema,
            max_tokens=cap,
            temperature=settings.temperature,
            threads=settings.model_threads,
        )

    def _send(self, request: Request, deadline: Deadline) -> ProviderResponse:
        """Try until it works. What a server refuses to take is left out from then on."""
        from pyplanner.models.attempt import attempt

        pace, retries = pace_of(self.endpoint), 0
        answered = pace.answered
        while True:
            shaped = self._shaped(request)
            pace.wait(self.settings.requests_per_minute, deadline)
            try:
                answer = attempt(shaped, deadline)
            except ServerError as error:
                fault = error
            else:
                pace.answered += 1
                if not is_empty(answer):
                    return answer
                fault = ServerError(faults.EMPTY, "")
            if feature := faults.refused_feature(fault, shaped):
                self._features.discard(feature)
                continue
            if fault.status == 429 and pace.answered > answered:
                retries, answered = 0, pace.answered
            backoff_s = min(FIRST_BACKOFF_S * 2**retries, LONGEST_BACKOFF_S)
            wait_s = faults.retry_after_s(fault)
            wait_s = backoff_s * random.uniform(0.75, 1) if wait_s is None else wait_s
            spent = retries >= self.settings.model_retries or wait_s >= deadline.remaining_s
            if spent or not faults.is_passing(fault):
                raise faults.explain(fault, shaped, stored_keys=self.settings.stored_keys)
            retries += 1
            if fault.status == 429:
                pace.pause(wait_s)
            deadline.sleep(wait_s)

    def _shaped(self, request: Request) -> Request:
        """Fit a request to the server. A schema that may go unenforced is also put in words."""
        features, endpoint = frozenset(self._features), self.endpoint
        *earlier, last = request.messages
        ignored = endpoint.service is OPENROUTER or (
            endpoint.service.dialect == "anthropic" and not endpoint.hosted
        )
        if request.schema and (ignored or Feature.SCHEMA not in features):
            schema = json.dumps(request.schema, separators=(",", ":"))
            content = f"{last.content}\n\nAnswer with JSON that fits this schema: {schema}"
            last = dataclasses.replace(last, content=content)
        messages = (*earlier, last)
        cap, context = request.max_tokens, self.settings.context_tokens
        window = budget.window_for(endpoint, messages, cap, context)
        return dataclasses.replace(request, messages=messages, features=features, window=window)

    def _judge(self, answer: ProviderResponse, request: Request) -> Reply:
        text = answer_text(answer) or answer.text
        reply = Reply(
            text, answer.input_tokens, answer.output_tokens, answer.seconds, answer.cached
        )
        try:
            return dataclasses.replace(reply, text=usable_text(answer, request))
        except PlannerError as error:
            unusable = AnswerError(error.code, redact(error.message, self._key))
            whole = whole_answer(answer.text) if answer.stop is Stop.CUT_OFF else ""
            unusable.reply = dataclasses.replace(reply, text=whole or text)
            raise unusable from None


def connect(settings: ModelSettings, api_key: str = "", *, primary: bool = True) -> ChatModel:
    """Return the model that `settings` describe; with no provider, local Ollama's.

    Nothing is imported or sent until the first `chat`. `api_key` goes to the configured host,
    whatever it is. Turn `stored_keys` off when someone else chose that host: no key is then
    taken from the environment or the key file. A model that is not the `primary` one, such as
    a verifier, ignores the MODEL_ variables.
    """
    endpoint = locate(settings.provider, settings.host, settings.model, primary=primary)

    def key_for(place: Endpoint) -> str:
        if api_key.strip() or not settings.stored_keys:
            return given_key(api_key)
        return stored_key(place, settings.key_file, primary=primary)

    key = key_for(endpoint)
    named = settings.model.strip() or endpoint.named_by == "MODEL_NAME"
    if endpoint.hosted and endpoint.service is PROVIDERS["deepseek"] and not named:
        routed = locate("deepseek", "", OPENROUTER.models[0], primary=False)
        routed = dataclasses.replace(routed, named_by=endpoint.named_by)
        if issuer(key or key_for(routed)) is OPENROUTER:
            endpoint, key = routed, key_for(routed)
    owner = issuer(key)
    if endpoint.hosted and owner and owner is not endpoint.service:
        raise PlannerError(
            ErrorCode.MODEL_BAD_KEY,
            f"That key is for {owner.name}, so it is not sent to {endpoint.service.name}. "
            "Choose the provider and model that it belongs to.",
        )
    return ChatModel(endpoint, key, settings)

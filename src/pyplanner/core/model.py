"""What the rest of the library knows of a language model."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from pyplanner.deadline import Deadline


@dataclass(frozen=True)
class Image:
    """An encoded picture."""

    data: bytes
    media_type: str = "image/jpeg"


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str
    images: tuple[Image, ...] = ()


@dataclass(frozen=True)
class Reply:
    """A whole answer. If it is `cached`, the tokens and seconds are those of the original call."""

    text: str
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0.0
    cached: bool = False


class Model(Protocol):
    @property
    def provider(self) -> str: ...

    @property
    def name(self) -> str: ...

    def chat(
        self,
        messages: Sequence[Message],
        *,
        deadline: Deadline,
        schema: Mapping[str, Any] | None = None,
        max_tokens: int | None = None,
    ) -> Reply:
        """Ask once. With a JSON `schema`, the reply's text is JSON that is valid under it.

        Raises `PlannerError` with a `MODEL_` code, or the deadline's own error.
        """

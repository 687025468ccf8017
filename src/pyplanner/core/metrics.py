"""What planning cost."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, field
from typing import Any


@dataclass
class PlanMetrics:
    """The cost of one plan, or of all the planning in one task.

    `backend` is the model's provider. `latency_s` is the time spent understanding and planning,
    not moving. `repair` says whether plan repair was on, and `repairs` lists its edits.
    """

    method: str = ""
    model: str = ""
    backend: str = ""
    latency_s: float = 0.0
    llm_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    num_steps: int = 0
    parse_ok: bool = True
    notes: str = ""
    extra: dict[str, Any] = field(default_factory=dict)
    replans: int = 0
    repair: bool = False
    repairs: list[str] = field(default_factory=list)

    @property
    def total_tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    @property
    def tokens_per_step(self) -> float:
        return self.total_tokens / self.num_steps if self.num_steps else 0.0

    def note(self, text: str) -> None:
        """Add a remark to `notes`, once."""
        if text not in self.notes:
            self.notes = f"{self.notes} {text}".strip()

    def to_dict(self) -> dict[str, Any]:
        return dataclasses.asdict(self) | {
            "latency_s": round(self.latency_s, 6),
            "total_tokens": self.total_tokens,
            "tokens_per_step": round(self.tokens_per_step, 2),
        }

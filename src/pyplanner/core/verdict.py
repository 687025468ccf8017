"""What the goal checker answers."""

from __future__ import annotations

from dataclasses import dataclass

OBSERVED = "observed"
TRUSTED = "taken_on_trust"
MODEL_OPINION = "model_opinion"


@dataclass(frozen=True)
class Evidence:
    """Why one condition holds or does not.

    `source` is `observed` for world state, `taken_on_trust` if that state rests on a step's word,
    or `model_opinion` for a judge, whose `confidence` (0 to 1) is its own claim.
    """

    condition: str
    holds: bool
    detail: str
    object_ids: tuple[str, ...] = ()
    source: str = OBSERVED
    confidence: float = 1.0


@dataclass(frozen=True)
class Verdict:
    """A goal judged in the state with this `epoch` and `sequence`: one `Evidence` a condition."""

    met: bool = False
    evidence: tuple[Evidence, ...] = ()
    epoch: int = 0
    sequence: int = 0

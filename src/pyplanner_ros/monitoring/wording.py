"""How a task is put in words and colours, the same in rqt and in rviz2. This needs no ROS."""

from __future__ import annotations

from enum import Enum

from pyplanner.core.result import STEP_PHASES, Progress
from pyplanner.core.verdict import MODEL_OPINION, OBSERVED, Evidence
from pyplanner.errors import Outcome


class Tone(Enum):
    GOOD = "good"
    NEUTRAL = "neutral"
    DOUBTFUL = "doubtful"
    BAD = "bad"


_TONES = {
    Outcome.SUCCESS: Tone.GOOD,
    Outcome.PLANNED: Tone.NEUTRAL,
    Outcome.ANSWERED: Tone.NEUTRAL,
    Outcome.APPROXIMATE_SUCCESS: Tone.DOUBTFUL,
    Outcome.UNVERIFIED: Tone.DOUBTFUL,
    Outcome.NEEDS_CLARIFICATION: Tone.DOUBTFUL,
    Outcome.CANCELED: Tone.DOUBTFUL,
}


def tone_of(outcome: Outcome) -> Tone:
    """Only an observed success is good."""
    return _TONES.get(outcome, Tone.BAD)


def outcome_words(outcome: Outcome) -> str:
    return outcome.name.replace("_", " ").capitalize()


def evidence_words(evidence: Evidence) -> str:
    """Whether a condition holds, and on what grounds unless it was observed."""
    grounds = {OBSERVED: "", MODEL_OPINION: ", in a model's opinion"}
    holds = "Holds" if evidence.holds else "Does not hold"
    return f"{holds}{grounds.get(evidence.source, ', not observed')}: {evidence.condition}"


def running_index(progress: Progress) -> int | None:
    """The index of the step that is running, if one is."""
    running = progress.phase in STEP_PHASES and progress.step_index < len(progress.steps)
    return progress.step_index if running else None

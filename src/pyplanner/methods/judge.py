"""A model's opinion of whether a task was done, for tasks that have no goal to check."""

from __future__ import annotations

from pyplanner.core.protocols import Situation
from pyplanner.core.verdict import MODEL_OPINION, Evidence
from pyplanner.methods.conversation import Conversation, field_of
from pyplanner.methods.prompting import load_prompts
from pyplanner.methods.strategies.base import remark_in, remark_shape
from pyplanner.models import Message, ModelSettings
from pyplanner.models.reader import fold, unreadable

_VERDICTS = {"true": True, "yes": True, "false": False, "no": False}


def judge(situation: Situation, *, settings: ModelSettings | None = None) -> Evidence:
    """Show the model the task, the steps that worked and the scene now; return what it thinks.

    The evidence is labelled `model_opinion`. Its confidence is the model's own claim, or 0 if it
    made none. Raises `PlannerError` if the model fails or gives no verdict.
    """
    settings = settings or ModelSettings()
    say = load_prompts(situation.domain.vocabulary.prompts, settings.prompt_file)
    remark, tokens = remark_shape(settings)
    fields = {"reason": remark, "done": {"type": "boolean"}, "confidence": {"type": "number"}}
    talk = Conversation(say, [Message("system", say("judge_system"))])
    talk.catch_up(situation)
    answer = talk.ask(situation, say("judge"), fields, tokens + 40)
    done = _VERDICTS.get(fold(str(field_of(answer, "done", "success", "achieved", "completed"))))
    if done is None:
        raise unreadable(answer, "it does not say whether the task is done")
    reason = remark_in(answer, "reason", "reasoning", "explanation") or "It gave no reason."
    return Evidence(
        condition=situation.task,
        holds=done,
        detail=f"In the opinion of {situation.model().name}, not an observation: {reason}",
        source=MODEL_OPINION,
        confidence=_share(field_of(answer, "confidence")),
    )


def _share(claim: object) -> float:
    """Read 0.8, 80 and "80%" alike."""
    try:
        number = float(str(claim).rstrip("%"))
    except ValueError:
        return 0.0
    share = number / 100 if number > 1 else number
    return share if 0 <= share <= 1 else 0.0

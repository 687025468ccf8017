"""One missed episode, which opens to all that was said and done in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from pyplanner.core.steps import Step
from pyplanner_app.evaluation.report.markup import tag
from pyplanner_app.evaluation.report.summary import Episode


def miss(episode: Episode) -> Element:
    metrics = episode["metrics"]
    repeat = f", repeat {episode['repeat'] + 1}" if episode.get("repeat") else ""
    where = tag("small", f"{episode['id']}, {episode['method']}, {episode['scene']}{repeat}")
    outcome = episode["outcome"].replace("_", " ").capitalize()
    parts = {
        "The system said": [f"{outcome}. {episode['message']}"],
        "The scorer found": episode["unmet"],
        "Goal": [condition["text"] for condition in episode["goal"]],
        "First plan": list(map(_step, metrics["extra"].get("first_plan", ()))),
        "Decisions": episode["decisions"],
        "Repairs": metrics["repairs"],
        "Steps": list(map(_step, episode["steps"])),
    }
    return tag(
        "details",
        tag("summary", episode["instruction"], where),
        *(node for title, lines in parts.items() for node in _section(title, lines)),
        *_calls(episode.get("calls", ())),
        class_="miss",
    )


def _section(title: str, lines: Iterable[str]) -> tuple[Element, ...]:
    text = "\n".join(lines)
    return (tag("h4", title), tag("pre", text)) if text else ()


def _step(record: Mapping[str, Any]) -> str:
    step = Step(
        record["action"], record["object"], record["target"], arguments=record.get("arguments", {})
    )
    return (
        f"{step} (failed: {record.get('message')})" if record.get("success") is False else str(step)
    )


def _calls(calls: Sequence[Mapping[str, Any]]) -> Iterator[Element]:
    """A prompt that goes on from the one before shows only what is new."""
    before: Sequence[Any] = ()
    for number, call in enumerate(calls, 1):
        messages = call["messages"]
        known = len(before) if messages[: len(before)] == before != messages else 0
        title = f"Prompt {number}, to {call['model']}" + (", added to the last" if known else "")
        yield from _section(title, (f"[{m['role']}]\n{m['content']}" for m in messages[known:]))
        if reply := call.get("reply"):
            yield from _section(f"Reasoning {number}", [reply["reasoning"]])
            yield from _section(f"Raw reply {number} ({reply['stop']})", [reply["text"]])
        else:
            yield from _section(f"Error {number}", [call.get("error", {}).get("message", "")])
        before = messages

"""The tolerant reader: from talk to plain commands, for a grammar to read. Start at `plain`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pyplanner.language import remarks, speech, steps
from pyplanner.language.clause_roles import Part, Role, classify
from pyplanner.language.descriptions import Describer
from pyplanner.language.matching import Matcher
from pyplanner.language.patterns import spoken
from pyplanner.language.vocabulary import Exchange, Vocabulary

_PURPOSE = "{preposition} {modifiers} !{generic} {name} <{purpose_tail}> $"


@dataclass(frozen=True)
class TolerantReader:
    vocabulary: Vocabulary
    matcher: Matcher

    def plain(self, sentence: str, is_present: Callable[[str], bool], exchange: Exchange) -> str:
        """The request's commands and constraints in plain words; nothing if it has no command.

        Whatever is left out or read as something else is noted in `exchange`. Raises a question
        about a doubtful description, or `MISSING_OBJECT`.
        """
        vocabulary = self.vocabulary
        if speech.has_doubt(sentence, vocabulary):
            return ""
        describer = Describer(vocabulary, self.matcher, is_present, exchange)
        parts = self.clauses(sentence, exchange, describer.named)
        if not any(part.role is Role.COMMAND for part in parts):
            return ""
        for part in parts:
            if part.role in (Role.REMARK, Role.PLEASANTRY):
                exchange.note(f"Set aside '{spoken(part.said)}'.")
        return spoken(vocabulary.patterns.rewrite("whole", _joined(parts)))

    def clauses(
        self, sentence: str, exchange: Exchange, named: Callable[[str], str] = str
    ) -> list[Part]:
        """What stands of a request, clause by clause. `named` rewrites a command's descriptions."""
        vocabulary = self.vocabulary
        parts = classify(speech.clean(sentence, vocabulary, exchange), vocabulary)
        parts = remarks.without_retracted(parts, exchange)
        for part in parts:
            if part.role is Role.COMMAND:
                part.text = named(self._paraphrased(part, exchange))
        steps.connect(parts, vocabulary)
        return remarks.weigh(parts, vocabulary)

    def _paraphrased(self, command: Part, exchange: Exchange) -> str:
        patterns = self.vocabulary.patterns
        text = patterns.rewrite("paraphrases", command.text)
        while found := patterns.find("{determiner} [_] <{ornament}> _", text):
            exchange.note(f"Set aside '{spoken(found[1])}'.")
            text = text[: found.start(1)] + text[found.end(1) :]
        while tail := patterns.find("_ <{idle_tail}> $", text) or patterns.find(_PURPOSE, text):
            exchange.note(f"Set aside '{spoken(tail[1])}'.")
            text = text[: tail.start(1)]
        return text


def _joined(parts: Sequence[Part]) -> str:
    """The clauses that are kept, joined as they were."""
    text, skipped = "", ""
    for part in parts:
        if part.role not in (Role.COMMAND, Role.CONSTRAINT):
            skipped += part.joint
            continue
        words = (skipped + part.joint).split()
        mark = ". " if {".", "?", "!", ";"}.intersection(words) else ", "
        links = [word for word in part.joint.split() if word in ("and", "or", "but", "then")]
        links += ["then"] * ("then" in words and "then" not in links)
        text += (mark + "".join(f"{link} " for link in links) if text else "") + part.text
        skipped = ""
    return text

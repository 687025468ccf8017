"""The tolerant reader: from talk to plain commands, for a grammar to read. Start at `plain`."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.language import commands, remarks, speech
from pyplanner.language.clause_roles import Part, Role, classify
from pyplanner.language.descriptions import Describer
from pyplanner.language.frames import frames
from pyplanner.language.matching import Matcher
from pyplanner.language.patterns import spoken
from pyplanner.language.skimming import skim
from pyplanner.language.vocabulary import Exchange, Vocabulary


@dataclass(frozen=True)
class TolerantReader:
    vocabulary: Vocabulary
    matcher: Matcher

    def plain(
        self,
        sentence: str,
        is_present: Callable[[str], bool],
        exchange: Exchange,
        is_plain: Callable[[str], bool] = lambda _: False,
    ) -> str:
        """The request's commands and constraints in plain words; nothing if it has no command.

        A lone command is left as it was said if it `is_plain`: if the grammar reads all of it.
        Whatever is left out or read as something else is noted in `exchange`. Raises a question
        about a doubtful description or a request that was taken back, or `MISSING_OBJECT`.
        """
        vocabulary = self.vocabulary
        if speech.has_doubt(sentence, vocabulary):
            return ""
        describer = Describer(vocabulary, self.matcher, is_present, exchange)
        parts = self.clauses(sentence, exchange, describer.named, is_plain)
        if exchange.withdrawn:
            question = f"{exchange.withdrawn} What should I do instead?"
            raise PlannerError(ErrorCode.AMBIGUOUS, question)
        if not any(part.role is Role.COMMAND for part in parts):
            return ""
        for part in parts:
            idle = part.role in (Role.REMARK, Role.PLEASANTRY)
            for words in (part.said,) if idle else part.asides:
                exchange.note(f"Set aside '{spoken(words)}'.")
        return spoken(_joined(parts))

    def without_pleasantries(self, sentence: str) -> str:
        """What is left of a request that has no command, for the grammar to ask about."""
        if speech.has_doubt(sentence, self.vocabulary):
            return sentence
        parts = classify(speech.clean(sentence, self.vocabulary, Exchange()), self.vocabulary)
        kept = [part for part in parts if part.role is not Role.PLEASANTRY]
        text = "".join(part.joint + part.said for part in kept).lstrip(" ,.;?!")
        text = self.vocabulary.patterns.rewrite("lead_ins", text)
        return spoken(text) if kept and kept != parts else sentence

    def clauses(
        self,
        sentence: str,
        exchange: Exchange,
        named: Callable[[str], str] = str,
        is_plain: Callable[[str], bool] = lambda _: False,
    ) -> list[Part]:
        """What stands of a request, clause by clause. `named` rewrites a command's descriptions."""
        vocabulary = self.vocabulary
        parts = classify(speech.clean(sentence, vocabulary, exchange), vocabulary)
        parts = remarks.without_retracted(parts, exchange)
        asked = [part for part in parts if part.role in (Role.COMMAND, Role.TOPIC)]
        alone = len(asked) == 1 and vocabulary.patterns.match("{self_contained}", asked[0].text)
        if (
            alone
            and exchange.skipped is None
            and not remarks.narrows(parts, asked[0], vocabulary)
            and is_plain(spoken(asked[0].text))
        ):
            return remarks.weigh(parts, vocabulary, exchange)
        match, skipped = vocabulary.patterns.match, exchange.skipped
        for part, following in itertools.zip_longest(parts, parts[1:]):
            leans = following and match("{leaning}", following.text)
            if part.role is Role.COMMAND or (part.role is Role.TOPIC and leans):
                part.text = named(part.text)
            if skipped is not None:
                skipped += self._skim(part, named)
        commands.write_out(parts, vocabulary, exchange)
        parts = remarks.weigh(parts, vocabulary, exchange)
        for part in parts:
            idle = part.role is Role.CONSTRAINT and match("{beside_the_point}", part.text)
            if idle and skipped is not None:
                part.role = Role.FRAGMENT
                skipped.append(part.said)
        return parts

    def _skim(self, part: Part, named: Callable[[str], str]) -> list[str]:
        """Make a plain command of a clause that may be one. Returns what that left out."""
        text, patterns = part.text, self.vocabulary.patterns
        if part.role in (Role.FRAGMENT, Role.REMARK) and patterns.match("{may_request}", text):
            text = named(patterns.rewrite("paraphrases", text))
        elif part.role is not Role.COMMAND:
            return []
        kept, skipped = skim(text, self.vocabulary)
        if skipped or frames(kept, self.vocabulary):
            part.role, part.text = Role.COMMAND, kept
        return skipped


def _joined(parts: Sequence[Part]) -> str:
    """The clauses that are kept, joined as they were."""
    text, skipped = "", ""
    for part in parts:
        if part.role not in (Role.COMMAND, Role.CONSTRAINT) or not part.text:
            skipped += part.joint
            continue
        words = (skipped + part.joint).split()
        mark = ". " if {".", "?", "!", ";"}.intersection(words) else ", "
        links = [word for word in part.joint.split() if word in ("and", "or", "but", "then")]
        links += ["then"] * ("then" in words and "then" not in links)
        text += (mark + "".join(f"{link} " for link in links) if text else "") + part.text
        skipped = ""
    return text

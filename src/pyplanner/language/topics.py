"""Which objects the earlier tasks in a scene were about, and so which a pronoun stands for."""

from __future__ import annotations

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pyplanner.core.condition_text import describe_goal
from pyplanner.core.reading import PastTask
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.language import speech
from pyplanner.language.patterns import line, spoken
from pyplanner.language.replies import current_turn, is_no, is_yes
from pyplanner.language.vocabulary import Exchange, Vocabulary
from pyplanner.language.word_regex import Match
from pyplanner.language.words import split
from pyplanner.world import WorldObject, WorldState

_TOPICS = 2
_NUMBERS = {"one": 1, "both": 2, "two": 2, "three": 3, "four": 4, "five": 5}


def words_of(task: PastTask, vocabulary: Vocabulary) -> str:
    """What a task asked for, in words that can be said again."""
    try:
        said = (
            task.reading.plain
            or current_turn(task.sentence, task.answer, (), lambda: vocabulary).sentence
        )
    except PlannerError:
        said = task.sentence
    return said or describe_goal(task.result.goal)


def number_in(said: str) -> int:
    """How many some words such as "all three" ask for; 0 if they do not say."""
    numbers = (int(word[:9]) if word.isdecimal() else _NUMBERS.get(word) for word in said.split())
    return next(filter(None, numbers), 0)


class Focus(NamedTuple):
    """The things that were spoken of, and the places that they were in or sent to."""

    themes: Sequence[WorldObject] = ()
    places: Sequence[WorldObject] = ()


@dataclass
class Topics(ABC):
    """What has been spoken of before one request. `meant` are the objects that it refers to."""

    history: Sequence[PastTask]
    world: WorldState
    vocabulary: Vocabulary
    exchange: Exchange
    meant: list[Sequence[WorldObject]] = field(default_factory=list, init=False)
    just_named: Sequence[WorldObject] = field(default=(), init=False)
    """What an earlier question of the same line was about."""

    def __post_init__(self) -> None:
        """A request that is being answered is not among the tasks before it."""
        for _ in self.exchange.answers:
            if self.history and self.history[-1].result.outcome is Outcome.NEEDS_CLARIFICATION:
                self.history = self.history[:-1]

    @abstractmethod
    def acted_on(self, task: PastTask) -> Focus:
        """What a task's goal was about."""

    @abstractmethod
    def name(self, objects: Sequence[WorldObject], *, just_one: bool = False) -> str:
        """Words for some objects of one type, or for any one of them."""

    def suits(self, verb: str, obj: WorldObject) -> bool:
        """Whether the verb can be said of it."""
        return True

    def alike(self, obj: WorldObject) -> list[WorldObject]:
        return self.world.of_type(obj.object_type)

    def focus(self) -> Focus:
        if self.just_named:
            return Focus(self.just_named)
        return next((focus for _, focus in self._topics()), Focus())

    def _topics(self) -> Iterator[tuple[PastTask, Focus]]:
        """Latest first, and no further back than an unread line that may name something else."""
        for task in reversed(self.history):
            if task.result.goal:
                yield task, self.acted_on(task)
            elif task.reading.about:
                about = [self.world.by_id[k] for k in task.reading.about if k in self.world.by_id]
                named = self._named_in(task.reading.plain, "{preposition} * <{name}>")
                holding = [one for one in named if any(_was_in(o, one, task) for o in about)]
                yield task, Focus(about, [one for one in holding or named if one not in about])
            elif self._changes_the_subject(task):
                unread = task.result.outcome is Outcome.NEEDS_CLARIFICATION
                noun = "^ {introduces}" if unread else "<{name}>"
                yield task, Focus(self._named_in(self._said(task), noun))
                if unread:
                    return

    def _changes_the_subject(self, task: PastTask) -> bool:
        said = self._said(task)
        if self._find("^ (({pleasantry}|{mark})+|{thanks}) $", said) or is_yes(said) or is_no(said):
            return False
        points_back = self._find("({anaphor}|they|{again}|{undo_verb})", said)
        same = points_back or task.result.outcome is Outcome.ANSWERED
        return bool(not same or self._find("({name}|(the|a|an|my) _)", said))

    def others(self, said: str) -> list[WorldObject]:
        """Those of the kind last spoken of that have not had their turn."""
        named, missing = self._find("<{name}>", said), None
        topics = [focus for _, focus in itertools.islice(self._topics(), _TOPICS)]
        for at, focus in enumerate(topics):
            last = (
                [obj for obj in (*focus.themes, *focus.places) if self._is_called(obj, named[1])]
                if named
                else list(focus.themes)
            )
            if not last:
                break
            # "Where are the knives?" may have been answered with things of two types.
            listed = [one.themes for one in topics[at + 1 :] if {*last} < {*one.themes}]
            listed = [some for some in listed if len(some) == len(last) + 1]
            others = [obj for obj in next(iter(listed), self.alike(last[0])) if obj not in last]
            if not others:  # After the floor lamp, "the other one" is the desk lamp.
                noun = named[1] if named else self.name(last[:1]).split()[-1]
                called = self._named_in(f"the {noun}", "<{name}>")
                others = [obj for obj in called if self.name([obj]).endswith(spoken(noun))]
                others = [obj for obj in others if obj not in last]
                others = others if named or not others[1:] else []
            if others:
                return [obj for obj in others if obj not in self.series()] or others
            missing = missing or last[0]
            if not last[1:]:
                break
        if missing:
            message = f"I know of none other than {self.name([missing])}."
            raise PlannerError(ErrorCode.MISSING_OBJECT, message, missing=(missing.object_type,))
        if named:
            return []
        raise PlannerError(ErrorCode.AMBIGUOUS, f"What do you mean by '{spoken(said)}'?")

    def series(self) -> list[WorldObject]:
        """The things of the latest run of tasks that did alike, in the order of their turns."""
        found: list[WorldObject] = []
        later: PastTask | None = None
        for task, focus in self._topics():
            deeds = {self._said(one).partition(" ")[0] for one in (task, later or task)}
            if later and len(deeds) > 1 and not (self._adds(later) and task.result.goal):
                break
            found, later = [*focus.themes, *found], task
        return list(dict.fromkeys(found))

    def _adds(self, task: PastTask) -> bool:
        """Whether it only added to the line before it, as "and the lamps" does."""
        said = speech.clean(task.sentence, self.vocabulary, Exchange())
        return bool(self._find("{addition}", said))

    def antecedents(self, verb: str, pronoun: str) -> list[WorldObject]:
        """What a pronoun after a verb stands for. Asks if it may be one of several."""
        focus, find = self.focus(), self._find
        several, place = find("^ {group} $", pronoun), find("<first|second|last>", pronoun)
        if place and not focus.themes[1:]:
            focus = Focus(self.series())
        candidates = [self._group(verb, pronoun) if several else focus.themes]
        if find("({door_verb}|{switch_verb}|start|stop|{placing})", verb):  # No egg can be closed.
            candidates += [
                some for _, one in itertools.islice(self._topics(), _TOPICS) for some in one
            ]
        fitting = ([obj for obj in objects if self.suits(verb, obj)] for objects in candidates)
        themes = list(candidates[0] and next(filter(None, fitting), candidates[0]))
        if place:
            themes = {"first ": themes[:1], "second ": themes[1:2]}.get(place[1], themes[-1:])
        if several and number_in(pronoun) not in (0, len(themes)):
            return []
        names = list({self.name([obj]): obj for obj in themes})
        if names[1:] and not (several or find("^ one", pronoun)):
            answer = self.exchange.choose(f"Which do you mean by '{spoken(pronoun)}'?", names)
            words = set(split(answer)) - {"the"}
            themes = [obj for obj in themes if words <= set(split(self.name([obj])))]
        return themes

    def _group(self, verb: str, pronoun: str) -> Sequence[WorldObject]:
        """The things of the last task, or those of the whole run that it is the end of."""
        last, run = self.focus().themes, self.series()
        if self.just_named or not last or len(run) == len(last) == number_in(pronoun):
            return last
        task, says_all = next(self._topics())[0], self._find("(all|lot)", pronoun)
        if number_in(pronoun):
            return last if len(last) == number_in(pronoun) else run
        if not run[1:] and self._find("(them|those|these)", pronoun):  # "The keys" are one thing.
            plural = self._find("(them|they|!{be} -s)", line(split(task.sentence)))
            return last if plural else ()
        if not last[1:] or (self._adds(task) and (says_all or not verb)):
            return run
        if len(run) == len(last) or not (self._adds(task) or says_all):
            return last
        choices = [f"all {len(run)}", f"the last {len(last)}"]
        answer = self.exchange.choose(f"Which do you mean by '{spoken(pronoun)}'?", choices)
        return run if "all" in split(answer) else last if "last" in split(answer) else ()

    def _named_in(self, text: str, pattern: str) -> list[WorldObject]:
        """The objects that go by the name which the pattern keeps."""
        found = self._find(pattern, self.vocabulary.marked(split(spoken(text))))
        name = next(filter(None, found.groups()), "") if found else ""
        called = [obj for obj in self.world.objects if name and self._is_called(obj, name)]
        return [obj for obj in called if self.name([obj]).endswith(spoken(name))] or called

    def _is_called(self, obj: WorldObject, name: str) -> bool:
        return not self.vocabulary.kinds(name).isdisjoint((obj.object_type, obj.object_id))

    def _said(self, task: PastTask) -> str:
        return speech.clean(words_of(task, self.vocabulary), self.vocabulary, Exchange())

    def _find(self, pattern: str, text: str) -> Match | None:
        return self.vocabulary.patterns.find(pattern, text)


def _was_in(obj: WorldObject, place: WorldObject, task: PastTask) -> bool:
    return task.before.is_in(task.before.by_id.get(obj.object_id, obj), place)

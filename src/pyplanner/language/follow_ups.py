"""What "it", "the other one", "again" and "the same" mean, given the earlier tasks in a scene."""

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
from pyplanner.language.commands import for_another
from pyplanner.language.patterns import spoken
from pyplanner.language.questions import gist
from pyplanner.language.replies import current_turn
from pyplanner.language.vocabulary import Exchange, Vocabulary
from pyplanner.language.word_regex import Match
from pyplanner.language.words import split
from pyplanner.world import WorldObject, WorldState

NO_TASK = "I have had no task in this scene"
_TOPICS = 2
_THINGS = "{thing} [([,] [and] {thing})+]"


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


class Focus(NamedTuple):
    """The things that were spoken of, and the places that they were in or sent to."""

    themes: Sequence[WorldObject] = ()
    places: Sequence[WorldObject] = ()


@dataclass
class FollowUp(ABC):
    """Writes out what one request takes from the earlier ones. `meant` are the instances."""

    history: Sequence[PastTask]
    world: WorldState
    vocabulary: Vocabulary
    exchange: Exchange
    meant: list[Sequence[WorldObject]] = field(default_factory=list, init=False)
    just_named: Sequence[WorldObject] = field(default=(), init=False)
    """What an earlier question of the same line was about."""

    @abstractmethod
    def acted_on(self, task: PastTask) -> Focus:
        """What a task's goal was about."""

    @abstractmethod
    def name(self, objects: Sequence[WorldObject], *, just_one: bool = False) -> str:
        """Words for some objects of one type, or for any one of them."""

    def suits(self, verb: str, obj: WorldObject) -> bool:
        """Whether the verb can be said of it."""
        return True

    def preposition(self, place: WorldObject) -> str:
        return "to"

    def focus(self) -> Focus:
        if self.just_named:
            return Focus(self.just_named)
        return next((focus for _, focus in self._topics()), Focus())

    def _topics(self) -> Iterator[tuple[PastTask, Focus]]:
        """Latest first. A line that was not carried out hides the earlier ones if it has a noun."""
        for task in reversed(self.history):
            if task.result.goal:
                yield task, self.acted_on(task)
            elif task.reading.about:
                about = [self.world.by_id[k] for k in task.reading.about if k in self.world.by_id]
                places = self._named_in(task.reading.plain, "{preposition} {modifiers} <{name}>")
                yield task, Focus(about, [place for place in places if place not in about])
            elif self._find("({name}|(the|a|an|my) _)", self._said(task)):
                yield task, Focus(self._named_in(self._said(task), "<{name}>"))

    def repeated(self, said: str) -> str:
        """The earlier line that "again" or "and the egg" stands for, or else `said` as it is."""
        find, short = self._find, gist(said, self.vocabulary)
        if find("^ {again} $", short):
            self.meant += [[obj] for objects in self.focus() for obj in objects]
            return self._earlier(self._last(short, repeats=short.count(" ") < 3), short)
        if not self.history:
            return said
        unseen = self.history[-1].reading
        if unseen.answer and find("^ {go_look} $", short):
            asked = self._said(self.history[-1])
            if place := find("^ (what * in <{thing}>|is <{thing}> empty)", asked):
                return f"look in {place[1] or place[2]}"
            name = find("<{name}>", asked)
            return f"find the {name[1]}" if name else said
        adds = "[{same_for}]" if find("{likewise}", said) else "{same_for}"
        if found := find("^ [{same_for}|{meant}|do] <{the_other}> $", short):
            return self._for(short, self._naming(self.others(found[1]), found[1], just_one=True))
        if found := find(f"^ {adds} <[{{preposition}}]> <{_THINGS}> $", short):
            return self._for(short, found[2], found[1])
        if found := find("^ {same_for} <{determiner} _ *> $", short):
            return self._for(short, found[1])
        if found := find("^ {meant} <[{preposition}]> <{thing}> [, not {thing}] $", short):
            return self._corrected(short, found[2], found[1])
        return said

    def with_names(self, said: str) -> str:
        """A command with names for whatever it refers back to."""
        if not self.history:
            return said
        find, said = self._find, self.vocabulary.patterns.rewrite("follow_ups", said)
        if found := find("^ (!{name} _|,)+ <{the_other}>", said):
            if not self.is_elsewhere(said[found.start(1) :]) and (others := self.others(found[1])):
                one = not find("(ones|others)", found[1])
                said = _replaced(found, self._naming(others, found[1], just_one=one), 1)
        elif (
            found := find("<{verb}> [{particle}|to|at] <{anaphor}> {after_object}", said)
        ) and not find("({name}|{generic})", said[: found.start(2)]):
            said = _replaced(found, self._antecedent(found[1], found[2]), 2)
        there = find(
            "({placing}|go|drive) * <(in|on) (there|it)|there> ($|{mark}|too|as well)", said
        )
        if there and not find("({destination}|open|to) {thing}", said[: there.start(1)]):
            focus = self.focus()
            holders = [obj for obj in focus.themes if self.suits("in ", obj)]
            if places := [obj for obj in focus.places or holders if [obj] not in self.meant][-1:]:
                where = f"{self.preposition(places[0])} {self._naming(places, there[1])}"
                said = _replaced(there, where, 1)
        return said

    def in_question(self, question: str) -> str:
        """A question with names for its pronouns."""
        find = self._find
        if found := find("<{the_other}>", question):
            if not self.is_elsewhere(question[found.start(1) :]) and (
                rest := self.others(found[1])
            ):
                return _replaced(found, self._naming(rest, found[1]), 1)
        elif found := find("_ (in|on|inside|at) <it|them|there> $", question):
            focus = self.focus()
            holders = [obj for obj in focus.themes if self.suits("in ", obj)]
            some = (focus.places, holders) if found[1] == "there " else (holders, focus.places)
            places = next(filter(None, some), focus.themes)
            question = _replaced(found, self._naming(places, found[1]), 1)
        elif (found := find("^ {be} (it|they) <there> $", question)) and self.focus().places:
            question = _replaced(found, f"in {self._naming(self.focus().places, found[1])}", 1)
        found = find("_ <they|{anaphor}> !({name}|is|are)", question)
        if found and found[1] != "one " and "@" not in question[: found.start(1)]:
            state = find("<open|closed|shut>|(on|off|running) $", question[found.end(1) :])
            verb = "" if not state else "open " if state[1] else "turn "
            pronoun = found[1].replace("they", "them")
            question = _replaced(found, self._antecedent(verb, pronoun, just_one=False), 1)
        return question

    def is_elsewhere(self, phrase: str) -> bool:
        """Whether "the other ..." is told by where the robot is, and not by what was said."""
        return False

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
            if named and not others:  # After the floor lamp, "the other lamp" is the desk lamp.
                called = (obj for obj in self._named_in(said, "<{name}>") if obj not in last)
                others = [obj for obj in called if self.name([obj]).endswith(spoken(named[1]))]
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

    def alike(self, obj: WorldObject) -> list[WorldObject]:
        return self.world.of_type(obj.object_type)

    def series(self) -> list[WorldObject]:
        """The things of the latest run of tasks that did alike, in the order of their turns."""
        found: list[WorldObject] = []
        deeds = set()
        for task, focus in self._topics():
            deeds.add(self._said(task).partition(" ")[0])
            if len(deeds) > 1:
                break
            found = [*focus.themes, *found]
        return list(dict.fromkeys(found))

    def _antecedent(self, verb: str, pronoun: str, *, just_one: bool = True) -> str:
        focus, find = self.focus(), self._find
        if find("({group}|first|second|last)", pronoun) and not focus.themes[1:]:
            focus = Focus(self.series())
        candidates = [focus.themes]
        if find("({door_verb}|{switch_verb}|start|stop|{placing})", verb):  # No egg can be closed.
            candidates += [
                some for _, one in itertools.islice(self._topics(), _TOPICS) for some in one
            ]
        fitting = ([obj for obj in objects if self.suits(verb, obj)] for objects in candidates)
        themes = next(filter(None, fitting), list(focus.themes))
        if place := find("<first|second|last>", pronoun):
            themes = {"first ": themes[:1], "second ": themes[1:2]}.get(place[1], themes[-1:])
        if find("both", pronoun) and len(themes) != 2:
            themes = []
        several = find("^ {group} $", pronoun)
        names = {self.name([obj]): obj for obj in themes}
        if names.keys() - list(names)[:1] and not (several or find("^ one", pronoun)):
            answer = self.exchange.choose(f"Which do you mean by '{spoken(pronoun)}'?", list(names))
            words = set(split(answer)) - {"the"}
            themes = [obj for obj in themes if words <= set(split(self.name([obj])))]
        return self._naming(themes, pronoun, just_one=just_one and not several)

    def _last(self, said: str, *, repeats: bool = False, asks: bool = False) -> PastTask:
        """The last command, or with `asks` a later question. To `repeat` an undo is unclear."""
        for task in reversed(self.history):
            if task.reading.undoes and repeats:
                raise PlannerError(ErrorCode.AMBIGUOUS, "Should I undo more, or redo that?")
            asked = asks and task.result.outcome is Outcome.ANSWERED
            unread = not task.result.goal and "@" not in self._said(task)
            if asked or (task.is_command and not (task.reading.undoes or unread)):
                return task
        message = f"{NO_TASK} for '{spoken(said)}' to go back to. What should I do?"
        raise PlannerError(ErrorCode.AMBIGUOUS, message)

    def _earlier(self, task: PastTask, said: str) -> str:
        if not task.sentence:
            message = "That task had no words that I could repeat. What should I do?"
            raise PlannerError(ErrorCode.AMBIGUOUS, message)
        self.exchange.note(f"Took '{spoken(said)}' to go back to '{spoken(self._said(task))}'.")
        return self._said(task)

    def _for(self, said: str, thing: str, preposition: str = "") -> str:
        """The last command or question, for another thing or another place."""
        task = self._last(said, asks=not self._find("^ (do|repeat)", said))
        text, focus = self._earlier(task, said), self.acted_on(task)
        if preposition:
            self.meant += [[obj] for obj in focus.themes]
            return self._swapped(text, "<{preposition} {thing}> !(* {name})", preposition + thing)
        names = [word for word in text.split() if word.startswith("@")]
        themes = [n for n in names if any(self._is_called(obj, n) for obj in focus.themes[:1])]
        if not (themes := themes or ([] if focus.themes else names)):
            return self._swapped(text, "<{anaphor}>", thing)
        self.meant += [[place] for place in focus.places]
        # Where the first thing came from says nothing of the next.
        source = self._find(f"{themes[0]} <(from|out of|off) {{thing}}> {{destination}}", text)
        text = _replaced(source, "", 1) if source else text
        return for_another(text, f"{themes[0]} ", thing, self.vocabulary)

    def _corrected(self, said: str, thing: str, preposition: str) -> str:
        """ "I meant the armchair" is about the place, and "the cup" is not, if that was a sink."""
        traits, placed = self.vocabulary.traits(thing), self.acted_on(self._last(said)).places
        if placed and not preposition and "holder" in traits:
            if "portable" not in traits:
                preposition = "to "
            elif "portable" in self.vocabulary.traits(
                self._said(self._last(said))
            ):  # its last name
                question = f"I cannot tell what '{spoken(thing)}' replaces. What should I do?"
                raise PlannerError(ErrorCode.AMBIGUOUS, question)
        return self._for(said, thing, preposition)

    def _swapped(self, text: str, pattern: str, words: str) -> str:
        if found := self._find(pattern, text):
            return _replaced(found, words, 1)
        message = f"I cannot tell what '{spoken(words)}' takes the place of. What should I do?"
        raise PlannerError(ErrorCode.AMBIGUOUS, message)

    def _naming(self, objects: Sequence[WorldObject], said: str, *, just_one: bool = False) -> str:
        types = dict.fromkeys(obj.object_type for obj in objects)
        groups = [[obj for obj in objects if obj.object_type == name] for name in types]
        if not groups:
            return said
        self.meant += groups
        names = [self.name(group, just_one=just_one) for group in groups]
        words = names[0] if just_one else " and ".join(names)
        self.exchange.note(f"Took '{spoken(said)}' to mean {words}.")
        return self.vocabulary.marked(split(words))

    def _named_in(self, text: str, pattern: str) -> list[WorldObject]:
        found = self._find(pattern, self.vocabulary.marked(split(spoken(text))))
        return [obj for obj in self.world.objects if found and self._is_called(obj, found[1])]

    def _is_called(self, obj: WorldObject, name: str) -> bool:
        return not self.vocabulary.kinds(name).isdisjoint((obj.object_type, obj.object_id))

    def _said(self, task: PastTask) -> str:
        return speech.clean(words_of(task, self.vocabulary), self.vocabulary, Exchange())

    def _find(self, pattern: str, text: str) -> Match | None:
        return self.vocabulary.patterns.find(pattern, text)


def _replaced(found: Match, words: str, group: int) -> str:
    return found.string[: found.start(group)] + words + found.string[found.end(group) :]

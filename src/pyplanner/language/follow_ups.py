"""What "it", "the other one", "again" and "the same" mean, given the earlier tasks in a scene."""

from __future__ import annotations

from collections.abc import Sequence

from pyplanner.core.reading import PastTask
from pyplanner.errors import ErrorCode, Outcome, PlannerError
from pyplanner.language.commands import for_another
from pyplanner.language.patterns import spoken
from pyplanner.language.questions import gist
from pyplanner.language.topics import Focus, Topics, words_of
from pyplanner.language.word_regex import Match
from pyplanner.language.words import split
from pyplanner.world import WorldObject

__all__ = ["NO_TASK", "Focus", "FollowUp", "replaced", "words_of"]

NO_TASK = "I have had no task in this scene"
_THINGS = "({thing}|the {position}+ {name}) [([,] [and] {thing})+]"


class FollowUp(Topics):
    """Writes out what one request takes from the earlier ones."""

    looking_into = ""
    """The question that "have a look" is to settle."""

    def preposition(self, place: WorldObject) -> str:
        return "to"

    def is_elsewhere(self, phrase: str) -> bool:
        """Whether "the other ..." is told by where the robot is, and not by what was said."""
        return False

    def with_room(self, place: WorldObject) -> list[WorldObject]:
        """Where one more thing can go: the place itself, or others like it if it is full."""
        return [place]

    def noun(self, obj: WorldObject) -> str:
        """The name of its kind, if kinds have names."""
        return ""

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
            self.looking_into = unseen.plain
            asked = self._said(self.history[-1])
            if place := find("^ (what * in <{thing}>|is <{thing}> empty)", asked):
                return f"look in {place[1] or place[2]}"
            name = find("<{name}>", asked)
            return f"find the {name[1]}" if name else said
        adds = "[{same_for}]" if find("{likewise}", said) else "{same_for}"
        if found := find("^ [{same_for}|{meant}|do] <{the_other}> $", short):
            return self._for(short, self._naming(self.others(found[1]), found[1], just_one=True))
        if find(f"^ ({adds}|{{meant}}) [{{preposition}}] {{one_of_a_kind}}", short):
            short = self._with_noun(short)
        things = f"<[{{preposition}}]> <{_THINGS} [(that is|from) _ *]>"
        if found := find(f"^ {adds} {things} $", short):
            return self._for(short, found[2], found[1])
        if found := find("^ [do] [the] same [thing] <in> <{thing}|the {room}> $", short):
            return self._for(short, found[2], found[1])
        if found := find("^ {same_for} <({determiner}|everything) _ *> $", short):
            return self._for(short, found[1])
        corrects = "[{meant}]" if find("{correcting}", said) and "!" not in said else "{meant}"
        if found := find(f"^ {corrects} {things} [, not {{thing}}] $", short):
            return self._corrected(short, found[2], found[1])
        return said

    def with_names(self, said: str) -> str:
        """A command with names for whatever it refers back to."""
        if not self.history:
            return said
        find, said = self._find, self.vocabulary.patterns.rewrite("follow_ups", said)
        said = self._with_noun(said)
        if found := find("^ (!{name} _|,)+ <{the_other}>", said):
            if not self.is_elsewhere(said[found.start(1) :]) and (others := self.others(found[1])):
                one = not find("(ones|others)", found[1])
                said = replaced(found, self._naming(others, found[1], just_one=one), 1)
        elif (
            found := find("<{verb}> [{particle}|to|at] <{anaphor}> {stands_alone}", said)
        ) and not find("({name}|{generic})", said[: found.start(2)]):
            themes = self.antecedents(found[1], found[2])
            if but := find(f"[,] ({{excepting}}|but (leave|keep)) <{_THINGS}> [{{mark}}] $", said):
                spared = [name for name in but[1].split() if name[0] == "@"]
                named = [
                    obj for name in spared for obj in self._named_in(f"the {name}", "<{name}>")
                ]
                rest = [obj for obj in themes if obj not in named]
                if rest and len(themes) - len(rest) == len(spared):
                    themes, said = rest, said[: but.start()]
            just_one = not find("^ {group} $", found[2])
            words = self._naming(themes, found[2], just_one=just_one)
            said = said[: found.start(2)] + words + said[found.end(2) :]
        elif found := find("^ [{opener}+] {placing} {thing} {alongside} <it|them> {ends}", said):
            said = replaced(found, self._naming(self.antecedents("", found[1]), found[1]), 1)
        there = find("({placing}|go|drive) * <(in|on) (there|it)|there> ($|{mark})", said)
        if there and not find("({destination}|open|to) {thing}", said[: there.start(1)]):
            focus = self.focus()
            holders = [obj for obj in focus.themes if self.suits("in ", obj)]
            if places := [obj for obj in focus.places or holders if [obj] not in self.meant][-1:]:
                places = self.with_room(places[0])
                name = self._naming(places, there[1], just_one=True)
                where = f"{self.preposition(places[0])} {name}"
                said = replaced(there, where, 1)
        return said

    def in_question(self, question: str) -> str:
        """A question with names for its pronouns."""
        find, question = self._find, self._with_noun(question)
        if found := find("<{the_other}>", question):
            if not self.is_elsewhere(question[found.start(1) :]) and (
                rest := self.others(found[1])
            ):
                return replaced(found, self._naming(rest, found[1]), 1)
        elif found := find("_ (in|on|inside|at) <it|them|there> $", question):
            focus = self.focus()
            holders = [obj for obj in focus.themes if self.suits("in ", obj)]
            some = (focus.places, holders) if found[1] == "there " else (holders, focus.places)
            places = next(filter(None, some), focus.themes)
            question = replaced(found, self._naming(places, found[1]), 1)
        elif (found := find("^ {be} (it|they) <there> $", question)) and self.focus().places:
            question = replaced(found, f"in {self._naming(self.focus().places, found[1])}", 1)
        found = find("_ <they [all|both]|{anaphor}> !([the] {name}|is|are)", question)
        if found and found[1] != "one " and "@" not in question[: found.start(1)]:
            state = find("<open|closed|shut>|(on|off|running) $", question[found.end(1) :])
            verb = "" if not state else "open " if state[1] else "turn "
            verb = "put " if find("^ where (was|were)", question) else verb
            pronoun = found[1].replace("they", "them")
            words = self._naming(self.antecedents(verb, pronoun), pronoun)
            each = words != pronoun and find("(all|both)", pronoun)
            question = replaced(found, f"all {words}" if each else words, 1)
        return question

    def _with_noun(self, said: str) -> str:
        """ "The bottom one" is of the kind last spoken of, if only one such kind has several."""
        found = self._find("<[{destination}]> <{one_of_a_kind}>", said)
        if not found or self._find("^ the (first|second|last|next|same) one", found[2]):
            return said
        focus, before = self.focus(), said[: found.start()]
        named = [name for name in before.split() if name[0] == "@"]
        is_place = bool(found[1] and named)
        if named[is_place:] or (not is_place and self._find("^ the other", found[2])):
            return said  # It is of a kind that this line names, or `others` knows which it is.
        spoken_of = [
            obj
            for obj in (*focus.themes, *focus.places)
            if self.alike(obj)[1:] and (not is_place or self.suits("in ", obj))
        ]
        nouns = {self.noun(obj) for obj in spoken_of}
        if len(nouns) != 1 or "" in nouns:
            return said
        noun, where = nouns.pop(), self._find("^ the one (in|on|by|near)", said[found.start(2) :])
        words = [{"one": noun, "ones": f"{noun}s"}.get(word, word) for word in found[2].split()]
        self.exchange.note(f"Took '{spoken(found[2])}' to mean {spoken(' '.join(words))}.")
        if found[2] == "the other one ":
            self.meant.append(self.others(f"the other @{noun.replace(' ', '_')} "))
            words.remove("other")
        words += ["that is"] * bool(where)
        return replaced(found, self.vocabulary.marked(split(spoken(" ".join(words)))), 2)

    def _last(self, said: str, *, repeats: bool = False, asks: bool = False) -> PastTask:
        """The last command, or with `asks` a later question. To `repeat` an undo is unclear."""
        for task in reversed(self.history):
            if task.reading.undoes and repeats:
                raise PlannerError(ErrorCode.AMBIGUOUS, "Should I undo more, or redo that?")
            if self._is_unread_command(task):
                question = f"I did not follow '{task.sentence}'. What should I do?"
                raise PlannerError(ErrorCode.AMBIGUOUS, question)
            asked = asks and task.result.outcome is Outcome.ANSWERED and task.reading.plain
            unread = not task.result.goal and "@" not in self._said(task)
            if asked or (task.is_command and not (task.reading.undoes or unread)):
                return task
        message = f"{NO_TASK} for '{spoken(said)}' to go back to. What should I do?"
        raise PlannerError(ErrorCode.AMBIGUOUS, message)

    def _is_unread_command(self, task: PastTask) -> bool:
        """Whether "and the cup" would go back to it, had it been understood."""
        if task.result.outcome is not Outcome.NEEDS_CLARIFICATION or self._adds(task):
            return False
        command = "^ !({again}|{meant}|{same_for}|do not|never|not) ({verb}|_ {object})"
        return bool(self._find(command, gist(self._said(task), self.vocabulary)))

    def _earlier(self, task: PastTask, said: str) -> str:
        if not task.sentence:
            message = "That task had no words that I could repeat. What should I do?"
            raise PlannerError(ErrorCode.AMBIGUOUS, message)
        self.exchange.note(f"Took '{spoken(said)}' to go back to '{spoken(self._said(task))}'.")
        return self._said(task)

    def _for(self, said: str, thing: str, preposition: str = "", *, instead: bool = False) -> str:
        """The last command or question, for another thing or another place."""
        task = self._last(said, asks=not self._find("^ (do|repeat)", said))
        text, focus = self._earlier(task, said), self.acted_on(task)
        if preposition == "in " and self._find("{room} $", thing) and not focus.places:
            return self._swapped(text, "<[in {determiner} _]> [{mark}] $", preposition + thing)
        if preposition:
            self.meant += [[obj] for obj in focus.themes]
            return self._swapped(text, "<{preposition} {thing}> !(* {name})", preposition + thing)
        names = [word for word in text.split() if word.startswith("@")]
        themes = [n for n in names if any(self._is_called(obj, n) for obj in focus.themes[:1])]
        if not (themes := themes or ([] if focus.themes else names)):
            return self._swapped(text, "<{anaphor}>", thing)
        self.meant += [[place] if instead else self.with_room(place) for place in focus.places]
        # Where the first thing was says nothing of the next, unless it is where both are.
        own_place = self.meant[len(focus.places) :] or self._find("(that is|from)", thing)
        place, before = "({thing}|the {room})", "" if own_place else "!!{destination}"
        source = self._find(f"{themes[0]} <[that is] {{found_at}} <{place}>> {before}", text)
        if (
            source
            and task.result.outcome.ok
            and not any(self._is_called(place, source[2]) for place in focus.places)
        ):
            text = replaced(source, "", 1)
        if which := self._find(f"{{determiner}} <({{position}}|{{name}})+> {themes[0]}", text):
            text = replaced(which, "", 1)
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
        return self._for(said, thing, preposition, instead=True)

    def _swapped(self, text: str, pattern: str, words: str) -> str:
        if found := self._find(pattern, text):
            return replaced(found, words, 1)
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


def replaced(found: Match, words: str, group: int) -> str:
    """The line of a match, with `words` in place of one of its groups."""
    return found.string[: found.start(group)] + words + found.string[found.end(group) :]

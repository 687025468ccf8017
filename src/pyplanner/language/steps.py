"""From the frames of a request to steps: plain commands, each with one verb and one thing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pyplanner.language.chunks import Chunk, Kind
from pyplanner.language.frames import Frame, is_destination
from pyplanner.language.referents import Referent, Referents, UnresolvedError
from pyplanner.language.vocabulary import Vocabulary


@dataclass
class Command:
    """`verb`, `thing`, `preposition`, `place` and `rest`, in that order, make its words."""

    clause: int
    verb: str
    thing: Referent | None
    rest: str = ""
    preposition: str = ""
    place: Referent | None = None


class Steps:
    """The commands of one request, as its frames are followed in turn."""

    def __init__(self, vocabulary: Vocabulary, referents: Referents) -> None:
        self._vocabulary, self._match = vocabulary, vocabulary.patterns.match
        self._referents = referents
        self.commands: list[Command] = []
        self.clause = 0

    def follow(self, frame: Frame) -> None:
        """Add the commands of one frame. Raises `UnresolvedError`."""
        deeds = [one.text for one in frame.deeds if not self._is("light_verb", one.text)]
        deeds = deeds or [one.text for one in frame.deeds[-1:]]
        lasts = any(self._is("leaving", one) for one in deeds) and not frame.phrases
        if lasts and (frame.particles or not all(self._is("moving", one) for one in deeds)):
            raise UnresolvedError  # "Keep the tap off" is for the whole task, and no step of it.
        if frame.led and not frame.theme and any(self._is("posing", one) for one in deeds):
            raise UnresolvedError  # "... and sit on the sofa" is for the robot to do.
        if frame.theme and self._is_place_alone(frame, frame.theme):
            frame = replace(frame, theme=None, phrases=[replace(frame.theme, preposition="to ")])
        if frame.theme and deeds == ["use "] and not frame.phrases:
            self._use(frame.theme)
        elif deeds == ["do "] and len(frame.phrases) == 1:  # "Do it at the sink"
            self._use(frame.phrases[0])
        elif self._is_errand(frame, deeds):
            self.add(deeds[0], None, frame.particles + self._words(frame.phrases, None))
        elif not self._switch(frame, deeds):
            self._handle(frame, deeds)

    def add(self, verb: str, thing: Referent | None, rest: str = "") -> Command:
        if thing:
            thing.is_commanded = True
        self.commands.append(Command(self.clause, verb, thing, rest))
        return self.commands[-1]

    def _is(self, kind: str, words: str) -> bool:
        return bool(self._match(f"{{{kind}}} $", words))

    def _of(self, thing: Referent | None) -> list[Command]:
        return [command for command in self.commands if thing and command.thing is thing]

    def _words(self, phrases: Sequence[Chunk], theme: Referent | None) -> str:
        marks = ((one, self._referents.landmark(one, theme)) for one in phrases)
        return "".join(
            one.preposition + (one.text if one.kind is Kind.THING else f"the {mark.name}")
            for one, mark in marks
        )

    def _handle(self, frame: Frame, deeds: list[str]) -> None:
        earlier, follows = self._referents.theme, self.clause in (c.clause for c in self.commands)
        thing = self._referents.resolve(frame.theme, "".join(deeds[:1]))
        thing.words += frame.contents
        if frame.count:
            self._referents.count(thing, frame.count)
        if frame.only_names:
            if thing.like or (
                frame.also and thing is not earlier
            ):  # "Then the other", "a fork too"
                for command in self._of(thing.like or earlier):
                    self.commands.append(replace(command, clause=self.clause, thing=thing))
                    thing.is_commanded = True
            elif follows and not self._of(thing):
                raise UnresolvedError
            return
        moves = [one for one in deeds if self._is("moving", one)]
        phrases = frame.phrases
        for deed in (one for one in deeds if one not in moves):
            phrases = self._treat(deed, thing, replace(frame, phrases=phrases), moved=bool(moves))
        if phrases or moves == deeds:
            self._move(moves[-1] if moves else "", thing, replace(frame, phrases=phrases))

    def _is_errand(self, frame: Frame, deeds: list[str]) -> bool:
        """ "Go to the shelf" is the robot's way. "... and go on the shelf" is the thing's."""
        settles = any(
            self._match("(on|in|onto|inside)", one.preposition) for one in frame.phrases[:1]
        )
        goes = frame.led and not frame.theme and all(self._is("going", one) for one in deeds)
        return goes and not (settles and self._referents.theme)

    def _is_place_alone(self, frame: Frame, noun: Chunk) -> bool:
        """ "Wash the mug. Then the cabinet": a place by itself, for a thing that has none yet."""
        traits, so_far = self._vocabulary.traits(noun.text), self._of(self._referents.theme)
        places = [command.place for command in so_far if command.place]
        waits = so_far and (not places or "means" in places[-1].traits)
        return bool(frame.only_names and waits and "holder" in traits and "portable" not in traits)

    def _switch(self, frame: Frame, deeds: list[str]) -> bool:
        """Take "lamp on" and "with the lamp switched on" out of a frame. True if that is all."""
        said = [one for one in deeds if self._match("{switch_verb} on $", one)]
        lamps = [one for one in frame.phrases if "switch" in self._vocabulary.traits(one.text)]
        idle = all(self._is("moving", one) for one in deeds if one not in said)
        if lamps and (said or frame.particles.endswith("on ")):
            if idle and not frame.theme:
                self.add("turn ", self._referents.landmark(lamps[-1]), "on ")
                return True
            if self._is("deed_and_means", f"examine {lamps[-1].text}"):
                deeds[:] = [one for one in deeds if one not in said]
                frame.particles = frame.particles.removesuffix("on ")
        elif frame.particles in ("on ", "off ") and idle and not (frame.phrases or said):
            thing = self._referents.resolve(frame.theme, "turn ")
            if "switch" not in thing.traits:
                raise UnresolvedError
            self.add("turn ", thing, frame.particles)
            return True
        return False

    def _means(self, verb: str, thing: Referent, phrases: Sequence[Chunk]) -> list[Chunk]:
        """The phrases that say what a deed is done with: the fridge, for chilling."""
        marks = ((one, self._referents.landmark(one, thing)) for one in phrases)
        return [one for one, mark in marks if self._is("deed_and_means", verb + mark.name)]

    def _treat(self, verb: str, thing: Referent, frame: Frame, *, moved: bool) -> list[Chunk]:
        """One deed that moves nothing. Returns the phrases that say where the thing then goes."""
        if frame.presupposed and not self._is_under_way(verb, thing):
            raise UnresolvedError
        means = self._means(verb, thing, frame.phrases)
        others = [one for one in frame.phrases if one not in means]
        if not self._is("treating", verb):
            if means and self._is("deed_and_means", f"examine {self._name(means[0], thing)}"):
                return self._examine(thing, means[0], others)
            own, onward = ([], frame.phrases) if moved else (frame.phrases, [])
            self.add(verb, thing, frame.particles + self._words(own, thing))
            return onward
        if self._match("(away|back)", frame.particles) and not others:
            raise UnresolvedError
        by = "".join(f"using the {self._name(one, thing)}" for one in means)
        if frame.led and not moved and not frame.presupposed:
            self.add(verb, thing, self._words(others, thing) + by)
            return []
        self.add(verb, thing, by)
        return others or (means if moved else [])

    def _name(self, phrase: Chunk, theme: Referent) -> str:
        return self._referents.landmark(phrase, theme).name

    def _examine(self, thing: Referent, lamp: Chunk, others: list[Chunk]) -> list[Chunk]:
        under = self._words([replace(lamp, preposition="under "), *others], thing)
        self.add("examine ", thing, under)
        return []

    def _is_under_way(self, verb: str, thing: Referent) -> bool:
        """ "Once it is cold" is no order to chill it, unless the request has set about that."""
        return any(
            self._is("treating", command.verb)
            or (command.place and self._is("deed_and_means", verb + command.place.name))
            for command in self._of(thing)
        )

    def _move(self, verb: str, thing: Referent, frame: Frame) -> None:
        phrases, referents = frame.phrases, self._referents
        lamps = self._means("examine ", thing, phrases[:1]) if self._is("lifting", verb) else []
        if lamps and (
            verb == "hold " or not self._is("fetching", verb) or phrases[0].preposition == "to "
        ):
            self._examine(thing, lamps[0], phrases[1:])
            return
        goals = [one for one in phrases if is_destination(one, self._vocabulary)]
        if self._is("fetching", verb) and frame.led:
            goals = [
                one
                for one in goals
                if self._match("(to|into|onto|{particle} {destination})", one.said)
            ]
        if not (goals or self._is("fetching", verb)):
            beside = "(at|under|beside|next)" if not verb else "at"
            goals = [one for one in phrases[:1] if self._match(beside, one.preposition)]
        if not goals:
            if frame.particles == "out " and not (verb or phrases):
                return
            if not verb:
                raise UnresolvedError
            self.add(verb, thing, frame.particles + self._words(phrases, thing))
            return
        if goals[0].text == "there " and "other" in goals[0].said and not referents.last_place:
            raise UnresolvedError  # "With the other one", which this request has put nowhere
        at = phrases.index(goals[0])
        if thing.carrier and not (frame.theme and frame.theme.kind is Kind.THING):
            thing = referents.theme = thing.carrier
        if not thing.is_commanded:
            thing.words += self._words(phrases[:at], thing)
        elif verb == "keep ":  # "Wash it and keep it on the shelf"
            verb = "put "
        thing = self._contained(thing, frame.theme, goals[0])
        place = referents.landmark(goals[0], thing)
        command = self.add(verb if self._is("own_verb", verb) else "put ", thing)
        command.preposition, command.place = goals[0].preposition.replace("at ", "to "), place
        command.rest = self._words(phrases[at + 1 :], thing)
        referents.last_place, thing.is_placed = place, True
        place.is_a_surface = command.preposition.startswith("on")
        thing.carrier = place if "portable" in place.traits else None

    def _contained(self, thing: Referent, said: Chunk | None, goal: Chunk) -> Referent:
        """After "take a knife and find a cup", "put it in there" is said of the knife."""
        vague = goal.kind is Kind.PRONOUN and not (said and said.kind is Kind.THING)
        held = [one.thing for one in self.commands if one.thing and one.thing is not thing]
        loose = [one for one in held if "portable" in one.traits and not one.is_placed]
        if vague and loose and "holder" in thing.traits and "holder" not in loose[-1].traits:
            self._referents.theme = loose[-1]
            return loose[-1]
        return thing

    def _use(self, noun: Chunk) -> None:
        """ "Use the stove for that" names the means of a deed that was asked for before."""
        for command in reversed(self.commands):
            if self._is("deed_and_means", command.verb + self._referents.landmark(noun).name):
                command.rest += ("under " if command.verb == "examine " else "using ") + noun.text
                return
        if noun.preposition:
            raise UnresolvedError
        self.add("use ", self._referents.resolve(noun))

"""Looking for what a task needs, with a robot that knows only what it has seen."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence

from pyplanner.core.condition_text import noun_phrase
from pyplanner.core.search import MustSearchError, Search
from pyplanner.core.steps import Step
from pyplanner.core.task_state import TaskState
from pyplanner.errors import ErrorCode, PlannerError
from pyplanner.goals import Thing
from pyplanner.household.model import step_for
from pyplanner.household.names import TypeLookup
from pyplanner.household.scene_text import room_name
from pyplanner.household.search import needs
from pyplanner.household.search.likelihood import chance, has_door
from pyplanner.household.search.policy import next_look
from pyplanner.household.search.record import ANEW, AROUND, SearchRecord, floor_key
from pyplanner.household.search.rooms import Look, next_look_in_house
from pyplanner.household.search.touring import Touring
from pyplanner.household.search.views import DOOR_REACH_M
from pyplanner.household.skills import Skill
from pyplanner.world import Room, WorldObject, WorldState
from pyplanner.world.state import ANYTHING

_MAY_CHANGE = (ErrorCode.NO_PLAN, ErrorCode.MISSING_OBJECT, ErrorCode.UNSAFE)
_STILL_M = 0.01
_IN_REACH_M = 1.5


@dataclasses.dataclass
class Searching(Search):
    """The search of one task. `run` says whether steps worked, and `allows` whether they may."""

    state: TaskState
    run: Callable[[Sequence[Step]], bool]
    allows: Callable[[Sequence[Step]], bool]
    lexicon: TypeLookup
    record: SearchRecord
    order: str
    _looked_around: bool = dataclasses.field(default=False, init=False)
    _ajar: list[str] = dataclasses.field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        self._touring = Touring(self.record, self.allows)

    def understand(self) -> None:
        """Understand the task, and look for whatever its meaning depends on."""
        state, understanding = self.state, self.understanding
        if key := state.request.target_object_id:
            self._require(lambda: [] if key in state.world.by_id else [Thing(ids=(key,))])
        self.settled = False
        finished = False
        while not finished:
            finished = self._read_and_look()
        try:
            if understanding.put_off:
                understanding.begin(complete=True)
            elif self.record.covers_floor(state.world):
                understanding.revise(complete=True)
        except PlannerError as error:
            if understanding.put_off or not needs.unseen(state.tracker.goal, state.world):
                raise self._with_account(error) from None
        self.settled = True

    def _read_and_look(self) -> bool:
        """False if the sentence could not be read before something new was seen."""
        state, understanding = self.state, self.understanding

        def doubts(*, thorough: bool) -> list[str]:
            reading = understanding.reading
            return needs.doubts(reading.goal, reading.unseen, state.world)[not thorough]

        def lacking() -> list[str]:
            types = needs.types_of(needs.unseen(state.tracker.goal, state.world))
            rooms = [key for key in understanding.reading.unseen if key in state.world.layout.by_id]
            return types and types + rooms

        def rooms() -> Sequence[Room]:
            reading = understanding.reading
            return needs.rooms_in_doubt(reading.goal, reading.unseen, state.world)

        try:
            understanding.begin()
            self._look(lacking)
            self._look(lambda: doubts(thorough=True), rooms=rooms)
            if not state.request.plan_only:
                self._look(lambda: doubts(thorough=False), thorough=False, rooms=rooms)
        except PlannerError as error:
            if error.code is not ErrorCode.MISSING_OBJECT:
                raise
            understanding.put_off = True
            return not self._find_out(error)
        return True

    def _find_out(self, error: PlannerError) -> bool:
        """Search for what a reading lacks: some types, or the inside of some places, by id.

        Says whether more is known now. What cannot be searched stays unknown, and ends the task.
        """
        state, searched = self.state, self.understanding.searched
        wanted = [name for name in error.missing or (ANYTHING,) if name not in searched]
        places = [state.world.by_id[key] for key in wanted if _is_place(key, state.world)]
        types = [name for name in wanted if not _is_place(name, state.world)]

        def count() -> int:
            return len(state.world.objects if ANYTHING in types else state.world.of_type(*types))

        for place in places:
            if place.object_id not in self.record.done:
                if state.request.plan_only:
                    raise MustSearchError([_find(ANYTHING, place)])
                self._go_and_visit(place)
        if types and self._look_for_more(types, count):
            return True
        if self._unsearched(wanted):
            raise self._with_account(error)
        searched.update(wanted)
        return bool(wanted)

    def _unsearched(self, wanted: Sequence[str]) -> list[str]:
        """What was passed over, and is one of the `wanted` places or could hide such a type."""
        world = self.state.world
        types = [name for name in wanted if not _is_place(name, world)]
        return [
            key
            for key in self.record.passed_over
            if key in wanted
            or any(key not in world.by_id or chance(name, world.by_id[key]) for name in types)
        ]

    def caveat(self) -> str:
        things = (t for c in self.state.tracker.goal for t in c.things if t.every)
        return self.record.omissions(self._unsearched(needs.types_of(things)), self.state.world)

    def for_goal(self) -> None:
        """Find what the goal names. Raises `MISSING_OBJECT` once there is nowhere left to look."""
        state = self.state
        self.understanding.revise(constraints_only=True)
        self._require(lambda: needs.unseen(state.tracker.goal, state.world))

    def for_steps(self, steps: Sequence[Step]) -> None:
        """Find what a written plan names. What is not found is left to the plan's check."""
        state = self.state
        try:
            self._require(lambda: needs.unseen_names(steps, state.world, self.lexicon))
        except PlannerError as error:
            if state.request.steps or error.code is not ErrorCode.MISSING_OBJECT:
                raise
            state.decisions.append(error.message)
        self.restore()

    def for_another_way(self, error: PlannerError) -> None:
        """Look until something new is in view that a plan might use, or else raise `error`."""
        state, before = self.state, self.state.world
        if error.code not in _MAY_CHANGE:
            raise error
        wanted = needs.helpful(state.tracker.goal, before)
        if not self._look_for_more(wanted, lambda: len(state.world.objects)):
            raise self._with_account(error)

    def _look_for_more(self, types: Sequence[str], count: Callable[[], int]) -> bool:
        before = count()
        self._look(lambda: types if count() == before else ())
        return count() != before

    def _require(self, lacking: Callable[[], Sequence[Thing]]) -> None:
        self._look(lambda: needs.types_of(lacking()))
        if things := lacking():
            names = (" or ".join(thing.ids)[:200] or noun_phrase(thing) for thing in things)
            message = f"The task needs {' and '.join(names)}, which the robot did not find."
            raise self._with_account(PlannerError(ErrorCode.MISSING_OBJECT, message))

    def _with_account(self, error: PlannerError) -> PlannerError:
        message = f"{error.message} {self.record.account(self.state.world)}"
        return error if error.choices else PlannerError(error.code, message)

    def _look(
        self,
        wanted: Callable[[], Sequence[str]],
        *,
        thorough: bool = True,
        rooms: Callable[[], Sequence[Room]] | None = None,
    ) -> None:
        """Search until no type is `wanted`, or nowhere is left. Rooms among them come first."""
        state, record = self.state, self.record
        record.notice(state.world)
        while names := wanted():
            look = self._next(names, rooms() if rooms else state.world.layout.rooms, thorough)
            if look is None:
                self.restore()
                return
            name = next((n for n in names if n not in state.world.layout.by_id), ANYTHING)
            if state.request.plan_only:
                raise MustSearchError([_find(name, self._first_target(look))])
            self.restore()
            if record.stale or not self._looked_around:
                how, record.stale, self._looked_around = (
                    ANEW if record.stale else AROUND,
                    False,
                    True,
                )
                self.run([_find(name, how)])
            elif self._is_elsewhere(look.room):
                self._head_for(name, look.room)
            elif isinstance(look.what, str):
                self._explore(name, look.what, look.room)
            else:
                self._visit(name, look.what)
            record.notice(state.world)
            self._reconsider()

    def _next(self, names: Sequence[str], rooms: Sequence[Room], thorough: bool) -> Look | None:
        world, order = self.state.world, self.order
        if len(world.layout.rooms) > 1:
            ways = self._touring.ways(world)
            return next_look_in_house(
                names, ways, self.record, rooms=rooms, order=order, thorough=thorough
            )
        look = next_look(names, world, self.record, order=order, thorough=thorough)
        return Look(look, "") if look else None

    def _is_elsewhere(self, room: str) -> bool:
        here = self.state.world.room
        return bool(room and here and here.room_id != room)

    def _first_target(self, look: Look) -> WorldObject | str:
        return self.state.world.by_id[look.room] if self._is_elsewhere(look.room) else look.what

    def _head_for(self, name: str, room: str) -> None:
        """Go one room nearer, and look about on the way."""
        world = self.state.world
        hop = self._touring.towards(world.layout.by_id[room], self._touring.ways(world))
        if hop is None:
            return
        opening, beyond = hop
        if opening:
            if not self.run(opening):
                self._touring.bar(opening[-1].object_id, "the robot could not open the door")
            return
        entering = _find(name, world.by_id[beyond])
        self.run([dataclasses.replace(entering, target=room_name(beyond, world))])
        after = self.state.world
        shut = any(after.is_shut(door) and not world.is_shut(door) for door in world.layout.doors)
        if self._is_elsewhere(beyond) and not (shut or self._found(name, world.of_type(name))):
            self._touring.bar(beyond, "the robot could not get in")

    def _go_and_visit(self, place: WorldObject) -> None:
        room = self.state.world.room_of(place)
        while room and self._is_elsewhere(room.room_id):
            self._touring.ways(self.state.world)
            if why := self.record.passed_over.get(room.room_id):
                self.record.passed_over[place.object_id] = why
                return
            self._head_for(ANYTHING, room.room_id)
        self._visit(ANYTHING, place)
        self.restore()

    def _reconsider(self) -> None:
        """What a sentence forbids is known by id, so it too changes as things are seen."""
        constraints = self.state.constraints
        self.understanding.revise(constraints_only=self.settled)
        if self.state.constraints != constraints:
            self.record.passed_over.clear()
            self._touring.reconsider()

    def _explore(self, name: str, how: str, room: str) -> None:
        """The floor has been seen when the robot, asked to go on, stays where it is."""
        before, key = self.state.world, floor_key(how, room) if room else how
        if not self.run([_find(name, how)]):
            self.record.passed_over[key] = "the robot could not move on"
        elif not self._found(name, before.of_type(name)):
            world = self.state.world
            if world.agent.position.ground_distance(before.agent.position) < _STILL_M:
                self.record.mark(key, world)

    def _visit(self, name: str, place: WorldObject) -> None:
        world, key = self.state.world, place.object_id
        shut = [*world.shut_in(place)[::-1], *([place] * (has_door(place) and not place.is_open))]
        ids = [door.object_id for door in shut]
        steps = [
            step_for((action, door), world.by_id, "to look inside")
            for door in ids
            for action in ("navigate", "open")
            if action == "open" or world.distance(world.by_id[door]) > DOOR_REACH_M
        ]
        steps.append(_find(name, place))
        if not self.allows(steps):
            self.record.passed_over[key] = "a rule forbids it"
            return
        self._ajar = ids
        if not self.run(steps):
            self.record.passed_over[key] = "the robot could not get at it"
        elif not self._found(name, world.of_type(name)):
            self.record.mark(key, self.state.world)

    def _found(self, name: str, before: Sequence[WorldObject]) -> bool:
        """Whether the robot saw what it looked for, and so may have cut its look short."""
        return len(self.state.world.of_type(name)) > len(before)

    def restore(self) -> None:
        """Shut what the last look opened. It stays open so long in case a plan wants that."""
        while self._ajar:
            objects, key = self.state.world.by_id, self._ajar.pop()
            if key in objects and objects[key].is_open:
                actions = (
                    ("close",)
                    if self.state.world.distance(objects[key]) <= _IN_REACH_M
                    else ("navigate", "close")
                )
                self.run([step_for((a, key), objects, "to leave it as it was") for a in actions])


def _is_place(key: str, world: WorldState) -> bool:
    return key in world.by_id and key not in world.layout.by_id


def _find(name: str, look: WorldObject | str) -> Step:
    step = Step(Skill.FIND.value, name, arguments={"search": look}, reason="it has not been seen")
    if isinstance(look, str):
        return step
    return dataclasses.replace(
        step, target=look.object_type, target_id=look.object_id, arguments={"search": "wide"}
    )

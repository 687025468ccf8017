"""Words that tell an object from others of its type, for a question's choices or a list."""

from __future__ import annotations

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from statistics import fmean

from pyplanner.household.language.geometry import BESIDE_M, centre, gap, resting_place, rightward
from pyplanner.household.language.picking import LEVEL_M
from pyplanner.world import Room, Vec3, WorldObject, WorldState, kinds
from pyplanner.world.ids import first_position
from pyplanner.world.objects import Box

_STACKED_M = 0.15
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_NO_LANDMARKS = ("Floor", "SinkBasin", "BathtubBasin", "Drawer", "Shelf")

_Phrases = Callable[[Sequence[WorldObject], WorldState], list[str]]
"""For objects that are described alike so far, what to add to the words for each."""


def describe_all(world: WorldState) -> dict[str, str]:
    """For each object's id, words such as "the top drawer by the fridge", unique in its type."""
    described: dict[str, str] = {}
    for objects in world.by_type.values():
        described |= describe_among(objects, world)
    return described


def describe_among(objects: Sequence[WorldObject], world: WorldState) -> dict[str, str]:
    """Different words for each of the objects. Those that nothing else tells apart are numbered."""
    objects = [_as_if_shut(obj, world) for obj in objects]
    words = {obj.object_id: _name(obj, objects, world) for obj in objects}
    rooms = dict.fromkeys(words, "")
    if objects[1:] and world.layout.rooms[1:]:
        rooms = {obj.object_id: _in_room(obj, world) for obj in objects}
    for group in _alike(objects, rooms):
        for obj, phrase in zip(group, _whereabouts(group, world), strict=True):
            words[obj.object_id] += phrase
    words = {key: text + rooms[key] for key, text in words.items()}
    steps: tuple[_Phrases, ...] = (_by_height, _by_depth, _by_side, _by_number)
    for phrases in steps:
        for group in _alike(objects, words):
            for obj, phrase in zip(group, phrases(group, world), strict=True):
                words[obj.object_id] += phrase
    return words


def _as_if_shut(obj: WorldObject, world: WorldState) -> WorldObject:
    """A drawer, or what is in one, as if it were slid shut, so that opening renames nothing."""
    drawer = next((o for o in (obj, *world.ancestors(obj)) if o.object_type == "Drawer"), None)
    if drawer is None:
        return obj
    home, box = _shut_position(drawer, world), obj.axis_aligned_bounding_box

    def slid(point: Vec3) -> Vec3:
        # Rounded, or the last bit of a float would choose between two landmarks that are as near.
        x, z = point.x - drawer.position.x + home.x, point.z - drawer.position.z + home.z
        return Vec3(round(x, 6), round(point.y, 6), round(z, 6))

    box = Box(slid(box.center), Vec3(*(round(side, 6) for side in box.size)))
    return replace(obj, position=slid(obj.position), axis_aligned_bounding_box=box)


def _shut_position(drawer: WorldObject, world: WorldState) -> Vec3:
    """Where its id says that it began. A house's ids do not say: there, among its shut stack."""
    point, size = drawer.position, drawer.axis_aligned_bounding_box.size

    def in_line(place: Vec3) -> bool:
        across, along = sorted((abs(place.x - point.x), abs(place.z - point.z)))
        return across < LEVEL_M and along <= max(size.x, size.z)

    first = first_position(drawer.object_id)
    if first and in_line(first):  # Otherwise its furniture has been moved.
        return first
    shut = [other.position for other in world.of_type("Drawer") if not other.is_open]
    stack = [place for place in shut if in_line(place) and abs(place.y - point.y) > LEVEL_M]
    return min(stack, key=point.ground_distance) if stack and drawer.is_open else point


def _alike(objects: Iterable[WorldObject], words: dict[str, str]) -> list[list[WorldObject]]:
    groups = defaultdict(list)
    for obj in objects:
        groups[words[obj.object_id]].append(obj)
    return [group for group in groups.values() if group[1:]]


def _name(obj: WorldObject, others: Sequence[WorldObject], world: WorldState) -> str:
    """Its type, with its place in a stack of drawers or shelves. A room's floor is the room."""
    if world.layout.rooms[1:] and (room := world.layout.by_id.get(obj.object_id)):
        return _room_name(room, world)
    name, point = kinds.words(obj.object_type), centre(obj)
    stack = [o for o in others if centre(o).ground_distance(point) < _STACKED_M]
    ranks = _ranks([-centre(o).y for o in stack])
    rank, last = ranks[stack.index(obj)], max(ranks)
    if obj.pickupable or not last:
        return f"the {name}"
    if 0 < rank < last and last > 2 and rank < len(_ORDINALS):
        return f"the {_ORDINALS[rank]} {name} from the top"
    return f"the {'top' if rank == 0 else 'bottom' if rank == last else 'middle'} {name}"


def _room_name(room: Room, world: WorldState) -> str:
    alike = [other for other in world.layout.rooms if other.label == room.label]
    return f"{room.label} {alike.index(room) + 1}" if alike[1:] else f"the {room.label}"


def _in_room(obj: WorldObject, world: WorldState) -> str:
    layout = world.layout
    if door := next((door for door in layout.doors if door.door_id == obj.object_id), None):
        return " between " + " and ".join(_room_name(layout.by_id[r], world) for r in door.rooms)
    room = world.room_of(obj)
    if obj.object_id in layout.by_id or room is None:
        return ""
    return f" in {_room_name(room, world)}"


def _whereabouts(group: Sequence[WorldObject], world: WorldState) -> list[str]:
    """What each is in or on, and the nearest fixture that is the only one of its type there."""
    if group[0].object_id in world.layout.by_id:
        return [""] * len(group)
    room = world.room_of(group[0])
    fixed = [obj for obj in world.objects if not obj.pickupable and world.room_of(obj) == room]
    counts = Counter(obj.object_type for obj in fixed)
    marks = [o for o in fixed if counts[o.object_type] == 1 and o.object_type not in _NO_LANDMARKS]

    def phrase(obj: WorldObject) -> str:
        words, place = "", resting_place(obj, world) if obj.pickupable else None
        if place:
            kind = place.object_type
            words = f" {kinds.kind(kind).preposition} the {kinds.words(kind)}"
        if place in marks or obj.is_picked_up or not marks:
            return " in the hand" if obj.is_picked_up else words
        beside = [mark for mark in marks if gap(obj, mark) <= BESIDE_M]
        mark = min(beside or marks, key=lambda mark: centre(mark).ground_distance(centre(obj)))
        return f"{words} {'by' if beside else 'towards'} the {kinds.words(mark.object_type)}"

    return list(map(phrase, group))


def _ranks(values: Sequence[float], same_m: float = LEVEL_M) -> list[int]:
    """Each value's place in rising order, from 0. Those that are about the same share one."""
    pairs = itertools.pairwise(sorted(values))
    steps = [high for low, high in pairs if high - low > same_m]
    return [sum(value >= step for step in steps) for value in values]


def _in_order(ranks: Sequence[int], least: str, most: str, start: str) -> list[str]:
    last = max(ranks)
    if not 0 < last < len(_ORDINALS):
        return [""] * len(ranks)
    between = [f"{ordinal} from the {start}" for ordinal in _ORDINALS[1:last]]
    return [f", {(least, *between, most)[rank]}" for rank in ranks]


def _by_height(group: Sequence[WorldObject], _: WorldState) -> list[str]:
    ranks = _ranks([-centre(obj).y for obj in group], 2 * _STACKED_M)
    return _in_order(ranks, "high up", "low down", "top")


def _by_depth(group: Sequence[WorldObject], world: WorldState) -> list[str]:
    """Only for rows one behind another, as a stove's burners are."""
    viewer, aim = _facing(group, world)
    ahead = Vec3(aim.x + aim.z - viewer.z, 0.0, aim.z - aim.x + viewer.x)
    ranks = _ranks([-rightward(centre(obj), aim, ahead) for obj in group], _STACKED_M)
    columns = _ranks([rightward(centre(obj), viewer, aim) for obj in group])
    if len(set(columns)) == len(group):
        return [""] * len(group)
    return _in_order(ranks, "at the front", "at the back", "front")


def _by_side(group: Sequence[WorldObject], world: WorldState) -> list[str]:
    viewer, aim = _facing(group, world)
    ranks = _ranks([rightward(centre(obj), viewer, aim) for obj in group], LEVEL_M / 4)
    return _in_order(ranks, "on the left", "on the right", "left")


def _by_number(group: Sequence[WorldObject], _: WorldState) -> list[str]:
    return [f" ({number + 1} of {len(group)})" for number in range(len(group))]


def _facing(group: Sequence[WorldObject], world: WorldState) -> tuple[Vec3, Vec3]:
    """A viewer square on to a row of things, on the robot's side of it, and the row's middle."""
    xs, _, zs = zip(*map(centre, group), strict=True)
    aim, room = Vec3(fmean(xs), 0.0, fmean(zs)), world.room_of(group[0])
    side = room.centre if room and room != world.room else world.agent.position
    if max(xs) - min(xs) > max(zs) - min(zs):
        return aim._replace(z=side.z), aim
    return aim._replace(x=side.x), aim

"""What a robot has seen, and where."""

from __future__ import annotations

import dataclasses
from collections.abc import Collection

from pyplanner.world import WorldObject, WorldState, kinds
from pyplanner.world.ids import whole_id


class Memory:
    """Keeps each object as it was when last in view. Make a new one for each epoch.

    An object out of view is also kept up to date while it is in the hand or being worked on.
    """

    def __init__(self) -> None:
        self._seen: dict[str, WorldObject] = {}
        self._holders: dict[str, tuple[str, ...]] = {}

    def get(self, object_id: str) -> WorldObject | None:
        return self._seen.get(object_id)

    def count(self, object_type: str) -> int:
        return sum(obj.object_type == object_type for obj in self._seen.values())

    def see(self, truth: WorldState, touched: Collection[str] = ()) -> None:
        """Take in one view. `touched` are the ids of known objects that the hand has worked on."""
        if not self._seen:
            self._read_map(truth)
        felt = {*touched, *(key for key, obj in self._seen.items() if obj.is_picked_up)}
        felt.update([key for key, holders in self._holders.items() if self._carried(holders)])
        for obj in truth.objects:
            key = obj.object_id
            if obj.visible or obj is truth.held or key in felt or _is_cut_from(obj, touched):
                for part in (obj, *_other_parts(obj, truth)):
                    self._seen[part.object_id] = part
                self._holders[key] = tuple(holder.object_id for holder in truth.parents(obj))

    def forget(self, object_id: str) -> None:
        """The object was not where it had been seen."""
        self._seen.pop(object_id, None)
        self._holders.pop(object_id, None)

    def recall(self, truth: WorldState) -> WorldState:
        """The world as remembered. Of `truth` it takes the robot's own state and what is in view.

        No list of ids in it names anything unseen.
        """
        seen = self._seen
        contents: dict[str, list[str]] = {}
        for key, holders in self._holders.items():
            for holder in holders:
                contents.setdefault(holder, []).append(key)
        in_view = {obj.object_id: obj.is_interactable for obj in truth.objects if obj.visible}
        objects = (
            dataclasses.replace(
                obj,
                visible=key in in_view,
                is_interactable=in_view.get(key, False),
                parent_receptacles=tuple(k for k in self._holders.get(key, ()) if k in seen),
                receptacle_object_ids=tuple(contents.get(key, ())),
                controlled_objects=tuple(k for k in obj.controlled_objects if k in seen),
            )
            for key, obj in seen.items()
        )
        return dataclasses.replace(truth, objects=tuple(objects), complete=False)

    def _read_map(self, truth: WorldState) -> None:
        """The robot starts with a house's floors and doors, and with the user's place."""
        layout = truth.layout
        rooms = layout.by_id if len(layout.rooms) > 1 else ()
        for key in (*rooms, *(door.door_id for door in layout.doors), layout.user_place):
            if key in truth.by_id:
                self._seen[key] = truth.by_id[key]

    def _carried(self, holders: tuple[str, ...]) -> bool:
        return any(key in self._seen and self._seen[key].is_picked_up for key in holders)


def _is_cut_from(obj: WorldObject, wholes: Collection[str]) -> bool:
    cut = bool(wholes) and whole_id(obj.object_id) in wholes
    return cut and bool(kinds.whole_of(obj.object_type))


def _other_parts(obj: WorldObject, truth: WorldState) -> list[WorldObject]:
    """AI2-THOR lists a sink or a bathtub and its basin as two objects."""
    if not obj.object_type.startswith(("Sink", "Bathtub")):
        return []
    keys = (whole_id(obj.object_id), f"{obj.object_id}|{obj.object_type}Basin")
    return [truth.by_id[key] for key in keys if key in truth.by_id]

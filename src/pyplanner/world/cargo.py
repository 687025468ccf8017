"""Keeping track of what is inside a carried container.

AI2-THOR stops listing the contents of a container that is picked up, and lists them again only
when it is put on something other than a burner (https://github.com/allenai/ai2thor/issues/1209).
Their positions are still reported, and show whether they are travelling with it.
"""

from __future__ import annotations

import dataclasses
import math

from pyplanner.world.objects import WorldObject
from pyplanner.world.state import WorldState

_SLIP_M = 0.05


class Cargo:
    """Follows one stream of states, which must include the last one before each pick-up."""

    def __init__(self) -> None:
        self._last = WorldState()
        self._gaps_m: dict[tuple[str, str], float] = {}
        """For each thing and the container that it was in, the distance between the two."""

    def restore(self, world: WorldState) -> WorldState:
        """The state, with each unlisted thing back in the container that it moves with."""
        held, last = world.held, self._last
        before = last.by_id.get(held.object_id) if held else None
        if before and not before.is_picked_up:
            load = [before]
            for container in load:
                for item in last.contents(container):
                    if item.pickupable:
                        self._gaps_m[item.object_id, container.object_id] = _gap(item, container)
                        load += [item] * (item not in load)
        self._gaps_m = {
            link: gap for link, gap in self._gaps_m.items() if _still_aboard(link, gap, world)
        }
        self._last = self._linked(world) if self._gaps_m else world
        return self._last

    def _linked(self, world: WorldState) -> WorldState:
        objects = dict(world.by_id)
        for item, container in self._gaps_m:
            parents = (*objects[item].parent_receptacles, container)
            objects[item] = dataclasses.replace(objects[item], parent_receptacles=parents)
            contents = (*objects[container].receptacle_object_ids, item)
            objects[container] = dataclasses.replace(
                objects[container], receptacle_object_ids=contents
            )
        return dataclasses.replace(world, objects=tuple(objects.values()))


def _gap(item: WorldObject, container: WorldObject) -> float:
    return math.dist(item.position, container.position)


def _still_aboard(link: tuple[str, str], gap_m: float, world: WorldState) -> bool:
    item, container = map(world.by_id.get, link)
    if item is None or container is None or item.gone or container.gone:
        return False
    unlisted = not (item.is_picked_up or world.parents(item))
    return unlisted and abs(_gap(item, container) - gap_m) <= _SLIP_M

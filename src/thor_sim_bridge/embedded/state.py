"""The changing state of one run: the agent, its hand, and which object is in which."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pyplanner.world import Vec3
from pyplanner.world.state import DOOR_TYPE
from thor_sim_bridge.embedded.blueprint import Blueprint
from thor_sim_bridge.embedded.body import Body
from thor_sim_bridge.embedded.sight import Lens, Sight
from thor_sim_bridge.scenes.geometry import Box, Point, Pose, axes, vector_of

HAND_FROM_CAMERA: Point = (0.0, -0.16, 0.38)


@dataclass
class Options:
    """What Initialize and its like have set."""

    lens: Lens = field(default_factory=Lens)
    grid_size: float = 0.25
    snap_to_grid: bool = True
    rotate_step_degrees: float = 90.0
    render_image: bool = True
    render_depth: bool = False
    render_instances: bool = False
    temperature_decays: bool = True
    temperature_decay_s: float = 10.0


class State:
    """Everything that actions read and change.

    Call :meth:`rearranged` after changing a box, or whether an object is present or open; the
    methods here do so themselves.
    """

    def __init__(self, blueprint: Blueprint, options: Options) -> None:
        self.blueprint = blueprint
        self.options = options
        self.bodies = {meta["objectId"]: Body(meta, box) for meta, box in blueprint.objects}
        self.doors_moved()
        self.agent = blueprint.scene.agent
        self.held = next((body for body in self.bodies.values() if body["isPickedUp"]), None)
        self.held_tilt = (0.0, 0.0)
        # The hand's pitch, and the held object's pitch in the hand, in degrees.
        self.hand_pitch = self.grip_pitch = 0.0
        # Unity switches off the colliders of what is picked up inside something else. Until that
        # is put down, such cargo is listed in no receptacle, and no heat or water reaches it.
        self.cargo: set[Body] = set()
        # What PutObject has fixed to a receptacle's one point.
        self.attached: set[Body] = set()
        self.time_s = 0.0
        self.switched_at_s: dict[str, float] = {}
        # When each hot or cold object was last heated or cooled.
        self.tempered_at_s = {
            body.id: 0.0
            for body in self.bodies.values()
            if body["temperature"] != "RoomTemp" and body["pickupable"]
        }
        self.fronts: dict[str, tuple[int, int]] = {}
        self.cameras: list[dict[str, Any]] = []
        self.colours: tuple[tuple[str, ...], list[dict[str, Any]]] = ((), [])
        self._sight: Sight | None = None
        self._view: tuple[tuple[Pose, Lens], dict[str, bool]] | None = None

    def rearranged(self) -> None:
        """Forget what was worked out from the objects' boxes."""
        self._sight = self._view = None

    def doors_moved(self) -> None:
        """Take the cells of the shut doors between rooms out of the floor."""
        leaves = (self.bodies.get(door.door_id) for door in self.blueprint.scene.layout.doors)
        shut = [
            leaf.box for leaf in leaves if leaf and leaf.type == DOOR_TYPE and not leaf["isOpen"]
        ]
        self.floor = self.blueprint.floor.behind(shut)

    def floors_under(self, point: Point) -> list[Body]:
        """The Floor objects under a point. In a house, each room has its own."""
        if room := self.blueprint.scene.layout.room_at(Vec3(*point)):
            return [self.bodies[room.room_id]] if room.room_id in self.bodies else []
        return [body for body in self.bodies.values() if body.type == "Floor"]

    @property
    def sight(self) -> Sight:
        """Lines of sight among the objects that are neither carried nor shut away."""
        if self._sight is None:
            left_out = {*self.carried(), *self.shut_away()}
            exposed = [b for b in self.bodies.values() if b.present and b not in left_out]
            self._sight = Sight(exposed, self.blueprint.loose, self.blueprint.scene.walls)
        return self._sight

    def visible(self) -> dict[str, bool]:
        """The ids of the objects that the agent sees, each with whether it is interactable."""
        viewpoint = (self.agent, self.options.lens)
        if self._view is None or self._view[0] != viewpoint:
            seen = self.sight.look(*viewpoint)
            if self.held:
                in_hand = [self.held] if self.held.encloses else self.carried()
                seen.update((body.id, True) for body in in_hand)
            self._view = viewpoint, seen
        return self._view[1]

    def shut_away(self) -> Iterator[Body]:
        """The objects inside shut containers."""
        for container in self.bodies.values():
            if container.meta["receptacleObjectIds"] and container.encloses:
                yield from self.contents(container)

    def contents(self, receptacle: Body) -> list[Body]:
        """The pickupable objects in or on a receptacle, and those in or on them."""
        found = [receptacle]
        for body in found:
            children = (self.bodies[child] for child in body.child_ids)
            found.extend(c for c in children if c.meta["pickupable"] and c not in found)
        return found[1:]

    def carried(self) -> list[Body]:
        """The held object and its contents."""
        return [self.held, *self.contents(self.held)] if self.held else []

    def parents(self, body: Body) -> list[Body]:
        """The receptacles that an object overlaps."""
        return [self.bodies[parent] for parent in body.parent_ids]

    def set_parents(self, body: Body, parents: Iterable[Body]) -> None:
        """Make these the object's receptacles, on both sides of the relation."""
        wanted = list(dict.fromkeys(parent.id for parent in parents))
        for parent in self.parents(body):
            if parent.id not in wanted:
                parent.update(receptacleObjectIds=[c for c in parent.child_ids if c != body.id])
        for parent in map(self.bodies.__getitem__, wanted):
            if body.id not in parent.child_ids:
                parent.update(receptacleObjectIds=[*parent.child_ids, body.id])
        body.update(parentReceptacles=wanted or None)

    def rest(self, body: Body, receptacles: Sequence[Body]) -> None:
        """Record that an object and its contents now overlap these receptacles and no others.

        As in AI2-THOR, an apple in a bowl also lists the table under the bowl, and anything low
        enough lists the Floor.
        """
        outer = list(receptacles)
        for receptacle in receptacles:
            if receptacle["pickupable"]:
                outer += self.parents(receptacle)
        if body is not self.held and body.box.y0 <= self.blueprint.floor_zone_y:
            outer += self.floors_under(body.box.centre)
        load = [body, *self.contents(body)]
        outer = [parent for parent in outer if parent not in load]
        for item in load:
            inner = [p for p in self.parents(item) if p in load and item is not body]
            self.set_parents(item, inner + outer)
        self.rearranged()

    def shift(self, body: Body, dx: float, dy: float, dz: float) -> None:
        """Move an object together with its contents."""
        for item in (body, *self.contents(body)):
            item.shift(dx, dy, dz)
        if body is not self.held:
            self.rearranged()

    def stand(self, body: Body, spot: Point) -> None:
        """Move an object so that the middle of its underside is at the spot."""
        x, _, z = body.box.centre
        self.shift(body, spot[0] - x, spot[1] - body.box.y0, spot[2] - z)

    @property
    def hand(self) -> Point:
        """Where the pivot of a held object is."""
        _, up, ahead = axes(self.agent.horizon, self.agent.yaw)
        _, rise, reach = HAND_FROM_CAMERA
        x, y, z = (
            e + rise * u + reach * a for e, u, a in zip(self.agent.eye, up, ahead, strict=True)
        )
        return x, y, z

    def move_agent(self, pose: Pose) -> None:
        """Move the agent and whatever it carries."""
        self.agent = pose
        if self.held:
            (x, y, z), (from_x, from_y, from_z) = self.hand, self.held.position
            self.shift(self.held, x - from_x, y - from_y, z - from_z)
            pitch, roll = self.held_tilt
            self.held.update(rotation=vector_of((pitch, pose.yaw, roll)))

    def take(self, body: Body) -> None:
        """Put an object into the empty hand."""
        self.held, self.grip_pitch = body, -self.hand_pitch
        self.cargo = (self.cargo | set(self.contents(body))) - {body}
        self.attached.discard(body)
        body.update(isPickedUp=True)
        self.rest(body, ())
        self.move_agent(self.agent)

    def release(self, body: Body) -> None:
        """Open the hand, if it holds this object."""
        if body is self.held:
            self.held, self.held_tilt = None, (0.0, 0.0)
            self.cargo -= set(self.contents(body))
            body.update(isPickedUp=False)
            self.rearranged()

    def vanish(self, body: Body) -> None:
        """Take away an object's geometry. Its contents stay in whatever it was in."""
        self.release(body)
        self.cargo -= {body, *self.contents(body)}
        outer = self.parents(body)
        for child in [self.bodies[child] for child in body.child_ids]:
            self.set_parents(child, [*(p for p in self.parents(child) if p is not body), *outer])
        self.set_parents(body, ())
        body.present = False
        body.box = Box.around(body.position, (0.0, 0.0, 0.0))
        body.update(axisAlignedBoundingBox=body.box.to_metadata())
        self.rearranged()

    def remove(self, body: Body) -> None:
        """Take an object out of the scene and out of the metadata."""
        self.vanish(body)
        del self.bodies[body.id]
        self.doors_moved()
        self.tempered_at_s.pop(body.id, None)

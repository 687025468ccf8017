"""World states as messages."""

from __future__ import annotations

import dataclasses
import math
import operator
from typing import Any, NamedTuple, TypeVar

from pyplanner_msgs import msg as msgs

from pyplanner.world import Agent, Box, Vec3, WorldObject, WorldState
from pyplanner_ros.convert import geometry
from pyplanner_ros.convert.fields import fill, take

_State = TypeVar("_State", msgs.WorldState, msgs.StateUpdate)
_FIELDS = [field.name for field in dataclasses.fields(WorldObject)]
_SPATIAL = ("position", "rotation", "axis_aligned_bounding_box")
_OBJECT = [name for name in _FIELDS if name not in _SPATIAL]
_VIEW = ("visible", "is_interactable")
WORLD_FIELDS = ("scene", "backend", "complete", "free_placement")

SENDS_UPDATES = "updates-"
"""How the boot id of an executor that publishes `StateUpdate` begins."""

all_but_view = operator.attrgetter(*_SPATIAL, *(name for name in _OBJECT if name not in _VIEW))
"""An object's fields, without those that change whenever the robot moves."""

_all_values, _plain_values = operator.attrgetter(*_FIELDS), operator.attrgetter(*_OBJECT)
_UNSET = _plain_values(msgs.ObjectState())
_VISIBLE, _INTERACTABLE = map(_FIELDS.index, _VIEW)


class StateId(NamedTuple):
    """Names one state of one executor."""

    boot_id: str = ""
    epoch: int = 0
    sequence: int = 0

    @property
    def sends_updates(self) -> bool:
        return self.boot_id.startswith(SENDS_UPDATES)

    def reaches(self, cited: StateId) -> bool:
        """Whether this is the cited state, or a later one of the same executor."""
        return self.boot_id == cited.boot_id and self.sequence >= cited.sequence

    def to_msg(self) -> msgs.StateId:
        return msgs.StateId(boot_id=self.boot_id, epoch=self.epoch, sequence=self.sequence)

    @classmethod
    def from_msg(cls, msg: msgs.StateId) -> StateId:
        return cls(msg.boot_id, msg.epoch, msg.sequence)


def with_view(obj: WorldObject, visible: bool, interactable: bool) -> WorldObject:
    """As `dataclasses.replace`, which is too slow for all that one move brings into view."""
    values = list(_all_values(obj))
    values[_VISIBLE], values[_INTERACTABLE] = visible, interactable
    return WorldObject(*values)


def object_to_msg(
    obj: WorldObject, agent_position: Vec3, kind: Any = msgs.ObjectState
) -> msgs.ObjectState:
    """`kind` may be the message's plain stand-in."""
    msg = kind(distance=math.dist(obj.position, agent_position))
    geometry.pose_to_msg(obj.position, obj.rotation, msg.pose)
    box, into = obj.axis_aligned_bounding_box, msg.axis_aligned_bounding_box
    geometry.point_to_msg(box.center, into.center)
    geometry.size_to_msg(box.size, into.size)
    values = zip(_OBJECT, _plain_values(obj), _UNSET, strict=True)
    return fill(msg, **{name: value for name, value, unset in values if value != unset})


def object_from_msg(msg: msgs.ObjectState) -> WorldObject:
    position, rotation = geometry.pose_from_msg(msg.pose)
    box = msg.axis_aligned_bounding_box
    return WorldObject(
        position=position,
        rotation=rotation,
        axis_aligned_bounding_box=Box(
            geometry.point_from_msg(box.center), geometry.size_from_msg(box.size)
        ),
        **take(msg, _OBJECT),
    )


def fill_state(msg: _State, world: WorldState, boot_id: str) -> _State:
    """Set what a whole state and an update both have, but for the header's stamp."""
    agent = world.agent
    geometry.pose_to_msg(agent.position, agent.rotation, msg.agent.pose)
    msg.agent.camera_horizon = math.radians(agent.camera_horizon)
    msg.agent.is_standing = agent.is_standing
    msg.id.boot_id, msg.id.epoch, msg.id.sequence = boot_id, world.epoch, world.sequence
    msg.header.frame_id = geometry.FRAME
    return fill(msg, world, WORLD_FIELDS)


def agent_from_msg(msg: msgs.AgentState) -> Agent:
    horizon = round(math.degrees(msg.camera_horizon), 6)
    return Agent(*geometry.pose_from_msg(msg.pose), horizon, msg.is_standing)


def world_to_msg(world: WorldState, boot_id: str) -> msgs.WorldState:
    """The objects and the agent, without facts and layout. The caller sets the header's stamp."""
    objects = [object_to_msg(obj, world.agent.position) for obj in world.objects]
    return fill_state(msgs.WorldState(objects=objects), world, boot_id)


def world_from_msg(msg: msgs.WorldState) -> WorldState:
    return WorldState(
        objects=tuple(map(object_from_msg, msg.objects)),
        agent=agent_from_msg(msg.agent),
        epoch=msg.id.epoch,
        sequence=msg.id.sequence,
        **take(msg, WORLD_FIELDS),
    )

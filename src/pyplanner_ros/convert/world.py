"""World states as messages."""

from __future__ import annotations

import dataclasses
import math
import operator
from typing import NamedTuple

from pyplanner_msgs import msg as msgs

from pyplanner.world import Agent, Box, Vec3, WorldObject, WorldState
from pyplanner_ros.convert import geometry
from pyplanner_ros.convert.fields import fill, take

_SPATIAL = ("position", "rotation", "axis_aligned_bounding_box")
_OBJECT = [field.name for field in dataclasses.fields(WorldObject) if field.name not in _SPATIAL]
_VIEW = ("visible", "is_interactable")
WORLD_FIELDS = ("scene", "backend", "complete", "free_placement")

SENDS_UPDATES = "updates-"
"""How the boot id of an executor that publishes `StateUpdate` begins."""

all_but_view = operator.attrgetter(*_SPATIAL, *(name for name in _OBJECT if name not in _VIEW))
"""An object's fields, without those that change whenever the robot moves."""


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


def object_to_msg(obj: WorldObject, agent_position: Vec3) -> msgs.ObjectState:
    box = obj.axis_aligned_bounding_box
    msg = msgs.ObjectState(
        pose=geometry.pose_to_msg(obj.position, obj.rotation),
        axis_aligned_bounding_box=msgs.BoundingBox(
            center=geometry.point_to_msg(box.center), size=geometry.size_to_msg(box.size)
        ),
        distance=math.dist(obj.position, agent_position),
    )
    return fill(msg, obj, _OBJECT)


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


def agent_to_msg(agent: Agent) -> msgs.AgentState:
    return msgs.AgentState(
        pose=geometry.pose_to_msg(agent.position, agent.rotation),
        camera_horizon=math.radians(agent.camera_horizon),
        is_standing=agent.is_standing,
    )


def agent_from_msg(msg: msgs.AgentState) -> Agent:
    horizon = round(math.degrees(msg.camera_horizon), 6)
    return Agent(*geometry.pose_from_msg(msg.pose), horizon, msg.is_standing)


def world_to_msg(world: WorldState, boot_id: str) -> msgs.WorldState:
    """The objects and the agent, without facts and layout. The caller sets the header's stamp."""
    agent = world.agent
    msg = msgs.WorldState(
        objects=[object_to_msg(obj, agent.position) for obj in world.objects],
        agent=agent_to_msg(agent),
        id=StateId(boot_id, world.epoch, world.sequence).to_msg(),
    )
    msg.header.frame_id = geometry.FRAME
    return fill(msg, world, WORLD_FIELDS)


def world_from_msg(msg: msgs.WorldState) -> WorldState:
    return WorldState(
        objects=tuple(map(object_from_msg, msg.objects)),
        agent=agent_from_msg(msg.agent),
        epoch=msg.id.epoch,
        sequence=msg.id.sequence,
        **take(msg, WORLD_FIELDS),
    )

"""What a robot observes: objects, the agent, rooms, and general facts about kinds of object."""

from pyplanner.world.layout import Door, Layout, Room
from pyplanner.world.metadata import WorldReader, to_metadata
from pyplanner.world.objects import Agent, Box, Vec3, WorldObject
from pyplanner.world.state import WorldState

__all__ = [
    "Agent",
    "Box",
    "Door",
    "Layout",
    "Room",
    "Vec3",
    "WorldObject",
    "WorldReader",
    "WorldState",
    "to_metadata",
]

"""Driving the embedded simulator by object type, and small rooms to drive it in."""

from pyplanner.files import parse_yaml
from thor_sim_bridge.embedded import EmbeddedController
from thor_sim_bridge.scenes.room import parse_room


def room(*objects, agent="{at: [2, 2]}"):
    """A room of 4 by 4 metres, from one line of YAML for each object."""
    text = f"size: [4, 4]\nagent: {agent}\nobjects: [{', '.join(objects)}]"
    return parse_room(parse_yaml(text, source="room"), name="room", source="room")


class Sim(EmbeddedController):
    """An object is named by its name or else its type, of which the first in id order is taken."""

    def __getitem__(self, name):
        objects = self.last_event.metadata["objects"]
        return next(o for o in objects if name in (o["name"], o["objectType"], o["objectId"]))

    def id(self, name):
        return self[name]["objectId"]

    def parents(self, name):
        return {self[parent]["objectType"] for parent in self[name]["parentReceptacles"] or ()}

    @property
    def agent(self):
        return self.last_event.metadata["agent"]

    def do(self, action, name=None, **arguments):
        """Run an action that must succeed, and return its answer."""
        if name:
            arguments["objectId"] = self.id(name)
        return self.step(action, raise_for_failure=True, **arguments).metadata["actionReturn"]

    def force(self, action, name=None, **arguments):
        return self.do(action, name, forceAction=True, **arguments)

    def refusal(self, action, name=None, **arguments):
        """Run an action that must fail and change nothing, and return its message."""
        self.step("Pass")
        before = self.last_event.metadata
        if name:
            arguments["objectId"] = self.id(name)
        after = self.step(action, **arguments).metadata
        assert not after["lastActionSuccess"]
        assert (after["objects"], after["agent"]) == (before["objects"], before["agent"])
        return after["errorMessage"]

    def move(self, name, receptacle):
        self.force("PickupObject", name)
        self.force("PutObject", receptacle)

    def face(self, name):
        """Stand where the object is visible, about a metre from it."""
        at = self[name]["position"]
        poses = self.do("GetInteractablePoses", name)
        off = lambda p: abs((p["x"] - at["x"]) ** 2 + (p["z"] - at["z"]) ** 2 - 0.8)  # noqa: E731
        self.do("TeleportFull", **min(poses, key=off))

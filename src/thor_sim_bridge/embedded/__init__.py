"""A simulator made of bounding boxes that offers AI2-THOR's `Controller` interface."""

from thor_sim_bridge.embedded.actions.registry import UNSUPPORTED
from thor_sim_bridge.embedded.controller import EmbeddedController
from thor_sim_bridge.embedded.event import Event

__all__ = ["UNSUPPORTED", "EmbeddedController", "Event"]

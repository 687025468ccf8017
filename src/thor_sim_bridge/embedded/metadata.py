"""An event's metadata, under AI2-THOR's names."""

from __future__ import annotations

import math
import zlib
from typing import Any

from thor_sim_bridge.embedded.actions.registry import ActionError
from thor_sim_bridge.embedded.state import HAND_FROM_CAMERA, State
from thor_sim_bridge.scenes.geometry import vector_of


def describe(
    state: State, action: object, answer: Any, error: ActionError | None, *, distances: bool
) -> dict[str, Any]:
    """The metadata after an action that returned ``answer``, or failed with ``error``."""
    agent, held, lens = state.agent, state.held, state.options.lens
    seen, position = state.visible(), agent[:3]
    for body in state.bodies.values():
        if body.meta["visible"] or body.id in seen:
            body.update(visible=body.id in seen, isInteractable=seen.get(body.id, False))
        if distances:
            body.update(distance=math.dist(position, body.position))
    pitch, roll = state.held_tilt
    return {
        "objects": _objects(state),
        "agent": {"name": "agent", **agent.to_metadata(), "inHighFrictionArea": False},
        "agentId": 0,
        "cameraPosition": vector_of(agent.eye),
        "fov": lens.field_of_view,
        "screenWidth": lens.width,
        "screenHeight": lens.height,
        "depthFormat": "Meters",
        "colors": _instance_colours(state) if state.options.render_instances else None,
        "thirdPartyCameras": list(state.cameras),
        "inventoryObjects": [{"objectId": held.id, "objectType": held.type}] if held else [],
        "heldObjectPose": {
            "position": vector_of(state.hand),
            "rotation": vector_of((pitch, agent.yaw, roll)),
            "localPosition": vector_of(HAND_FROM_CAMERA),
            "localRotation": vector_of((pitch, 0.0, roll)),
        },
        "sceneName": state.blueprint.scene.name,
        "sceneBounds": state.blueprint.scene.bounds.to_metadata(),
        "isSceneAtRest": True,
        "collided": False,
        "collidedObjects": [],
        "currentTime": state.time_s,
        "lastAction": action if isinstance(action, str) else None,
        "lastActionSuccess": error is None,
        "errorMessage": str(error) if error else "",
        "errorCode": error.code if error else None,
        "actionReturn": answer,
    }


def _objects(state: State) -> list[dict[str, Any]]:
    """Each object's metadata, in which cargo is inside nothing."""
    listed = {key: body.meta for key, body in state.bodies.items()}
    for item in state.cargo:
        listed[item.id] = {**listed[item.id], "parentReceptacles": None}
        for key in item.parent_ids:
            others = [child for child in listed[key]["receptacleObjectIds"] if child != item.id]
            listed[key] = {**listed[key], "receptacleObjectIds": others}
    return list(listed.values())


def _instance_colours(state: State) -> list[dict[str, Any]]:
    """A colour for each id, which stays the same from step to step. Black is the background."""
    ids = tuple(state.bodies)
    if state.colours[0] != ids:
        colours, taken = [], {0}
        for object_id in ids:
            code = zlib.crc32(object_id.encode(errors="replace")) % 2**24
            while code in taken:
                code = (code + 1) % 2**24
            taken.add(code)
            colours.append({"name": object_id, "color": list(code.to_bytes(3, "big"))})
        state.colours = ids, colours
    return state.colours[1]

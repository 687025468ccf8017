"""Real actions that need rigid-body physics, meshes or materials. They fail, and say so."""

from __future__ import annotations

from thor_sim_bridge.embedded.actions.registry import UNSUPPORTED, ActionError, action
from thor_sim_bridge.embedded.state import State

_NEEDS = {
    "rigid-body physics": """
        PushObject PullObject DirectionalPush TouchThenApplyForce MoveHeldObject MoveHeldObjectAhead
        MoveHeldObjectBack MoveHeldObjectLeft MoveHeldObjectRight MoveHeldObjectUp
        MoveHeldObjectDown MoveHandAhead MoveHandBack MoveHandLeft MoveHandRight MoveHandUp
        MoveHandDown MoveHandDelta RotateHand RotateHandRelative PausePhysicsAutoSim
        UnpausePhysicsAutoSim AdvancePhysicsStep SetMassProperties TeleportObject
        """,
    "the scene's meshes": """
        InitialRandomSpawn GetSpawnCoordinatesAboveReceptacle GetCoordinateFromRaycast
        GetShortestPath GetShortestPathToPoint ScaleObject EnableObject CreateObject
        """,
    "Unity's renderer": """
        RandomizeMaterials ResetMaterials RandomizeLighting RandomizeColors ResetColors
        ToggleMapView
        """,
}


def _register(name: str, need: str) -> None:
    @action(name, lenient=True)
    def refuse(_: State) -> None:
        message = f"{name} is unsupported in the embedded simulator: it needs {need}."
        raise ActionError(message, UNSUPPORTED)


for _need, _names in _NEEDS.items():
    for _name in _names.split():
        _register(_name, _need)

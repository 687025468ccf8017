"""Actions that configure the agent and the cameras."""

from __future__ import annotations

import dataclasses
from typing import Any

from thor_sim_bridge.embedded.actions.registry import UNSUPPORTED, ActionError, Vector, action
from thor_sim_bridge.embedded.sight import Lens
from thor_sim_bridge.embedded.state import State
from thor_sim_bridge.scenes.geometry import point_of, vector_of

NEAR_PLANE_M = 0.1
FAR_PLANE_M = 20.0

_MAX_FRAME_SIDE = 4096
_MAX_CAMERAS = 16


@action("Initialize", lenient=True)
def _initialize(
    state: State,
    *,
    agent_mode: str = "default",
    agent_count: int = 1,
    grid_size: float = 0.25,
    snap_to_grid: bool = True,
    rotate_step_degrees: float = 90.0,
    field_of_view: float = 90.0,
    visibility_distance: float = 1.5,
    render_image: bool = True,
    render_depth_image: bool = False,
    render_instance_segmentation: bool = False,
) -> dict[str, float]:
    if agent_mode.lower() != "default" or agent_count != 1:
        raise ActionError("Anything but one default agent is unsupported here.", UNSUPPORTED)
    if grid_size < 0.001 or visibility_distance <= 0 or rotate_step_degrees < 1:
        raise ActionError("gridSize, visibilityDistance and rotateStepDegrees must be positive.")
    if snap_to_grid and rotate_step_degrees % 90:
        raise ActionError("snapToGrid needs rotateStepDegrees to be a multiple of 90.")
    _check_field_of_view(field_of_view)
    old = state.options
    state.options = dataclasses.replace(
        old,
        lens=Lens(old.lens.width, old.lens.height, field_of_view, visibility_distance),
        grid_size=grid_size,
        snap_to_grid=snap_to_grid,
        rotate_step_degrees=rotate_step_degrees,
        render_image=render_image,
        render_depth=render_depth_image,
        render_instances=render_instance_segmentation,
    )
    return {"cameraNearPlane": NEAR_PLANE_M, "cameraFarPlane": FAR_PLANE_M}


@action("ChangeResolution")
def _change_resolution(state: State, *, x: int, y: int) -> None:
    if not (0 < x <= _MAX_FRAME_SIDE and 0 < y <= _MAX_FRAME_SIDE):
        raise ActionError(f"The width and height must be from 1 to {_MAX_FRAME_SIDE}.")
    state.options.lens = dataclasses.replace(state.options.lens, width=int(x), height=int(y))


@action("ChangeQuality")
def _change_quality(_: State, *, quality: str) -> None:
    """Accepted because the client sends it on some platforms. There is one quality."""
    del quality


@action("GetMapViewCameraProperties")
def _map_view(state: State) -> dict[str, Any]:
    bounds = state.blueprint.scene.bounds
    (x, _, z), (width, _, depth) = bounds.centre, bounds.size
    return {
        "position": vector_of((x, bounds.y1, z)),
        "rotation": vector_of((90.0, 0.0, 0.0)),
        "orthographic": True,
        "orthographicSize": max(width, depth) / 2,
    }


@action("AddThirdPartyCamera")
def _add_camera(
    state: State,
    *,
    position: Vector,
    rotation: Vector,
    field_of_view: float = 90.0,
    orthographic: bool = False,
    orthographic_size: float | None = None,
    skybox_color: str | None = None,
    near_clipping_plane: float | None = None,
    far_clipping_plane: float | None = None,
) -> None:
    if len(state.cameras) >= _MAX_CAMERAS:
        raise ActionError(f"There are already {_MAX_CAMERAS} cameras: use UpdateThirdPartyCamera.")
    camera = {"thirdPartyCameraId": len(state.cameras)}
    state.cameras.append(
        _adjusted(
            camera,
            position=position,
            rotation=rotation,
            fieldOfView=field_of_view,
            orthographic=orthographic,
            orthographicSize=orthographic_size,
            skyboxColor=skybox_color,
            nearClippingPlane=near_clipping_plane,
            farClippingPlane=far_clipping_plane,
        )
    )


@action("UpdateThirdPartyCamera")
def _update_camera(
    state: State,
    *,
    third_party_camera_id: int = 0,
    position: Vector | None = None,
    rotation: Vector | None = None,
    field_of_view: float | None = None,
    orthographic: bool | None = None,
    orthographic_size: float | None = None,
    skybox_color: str | None = None,
    near_clipping_plane: float | None = None,
    far_clipping_plane: float | None = None,
) -> None:
    index = int(third_party_camera_id)
    if not 0 <= index < len(state.cameras):
        raise ActionError(f"ArgumentOutOfRangeException: there is no thirdPartyCameraId {index}.")
    state.cameras[index] = _adjusted(
        state.cameras[index],
        position=position,
        rotation=rotation,
        fieldOfView=field_of_view,
        orthographic=orthographic,
        orthographicSize=orthographic_size,
        skyboxColor=skybox_color,
        nearClippingPlane=near_clipping_plane,
        farClippingPlane=far_clipping_plane,
    )


def _adjusted(camera: dict[str, Any], **settings: Any) -> dict[str, Any]:
    given = {key: value for key, value in settings.items() if value is not None}
    camera = {**camera, **given}
    _check_field_of_view(camera["fieldOfView"])
    if "orthographicSize" in given and not camera["orthographic"]:
        raise ActionError("InvalidOperationException: orthographicSize needs orthographic=True.")
    if any(
        camera.get(key, 1) <= 0
        for key in ("orthographicSize", "nearClippingPlane", "farClippingPlane")
    ):
        raise ActionError("orthographicSize and the clipping planes must be positive.")
    return {**camera, **{key: vector_of(point_of(camera[key])) for key in ("position", "rotation")}}


def _check_field_of_view(degrees: float) -> None:
    if not 0 < degrees < 180:
        raise ActionError("ArgumentOutOfRangeException: fieldOfView must be in (0, 180).")

"""Scenes for the embedded simulator: recordings of AI2-THOR, ProcTHOR houses, and YAML."""

from thor_sim_bridge.scenes.library import (
    BUILT_IN_HOUSE,
    BUILT_IN_ROOMS,
    default_scene_dir,
    list_scenes,
    load_scene,
)
from thor_sim_bridge.scenes.recording import parse_recording, save_scene, scene_from_metadata
from thor_sim_bridge.scenes.scene import Scene, SceneError

__all__ = [
    "BUILT_IN_HOUSE",
    "BUILT_IN_ROOMS",
    "Scene",
    "SceneError",
    "default_scene_dir",
    "list_scenes",
    "load_scene",
    "parse_recording",
    "save_scene",
    "scene_from_metadata",
]

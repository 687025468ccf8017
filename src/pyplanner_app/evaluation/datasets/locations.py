"""Where fetched data is kept."""

from __future__ import annotations

from pathlib import Path

from thor_sim_bridge.scenes import default_scene_dir

ALFRED_SPLITS = ("train", "valid_seen", "valid_unseen", "tests_seen", "tests_unseen")


def alfred_file(split: str) -> Path:
    return default_scene_dir().with_name("alfred") / f"{split}.jsonl.gz"

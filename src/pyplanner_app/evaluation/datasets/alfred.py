"""ALFRED's trials as task rows: one for each sentence that a crowd worker wrote."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any

from pyplanner_app.evaluation.datasets import repositories
from pyplanner_app.evaluation.datasets.conversion import converting, rounded
from pyplanner_app.evaluation.tasks.formats import VERSION

_TARGETS = {
    "object": "object_target",
    "receptacle": "parent_target",
    "movable_receptacle": "mrecep_target",
    "toggle": "toggle_target",
}


def fetch_rows(source: str, split: str) -> Iterator[dict[str, Any]]:
    """`source` is as for `Repository.at`. The test splits have no labels, so nor do their rows."""
    pattern = f"data/json_2.1.0/{split}/*/traj_data.json"
    for path, content in repositories.files(repositories.ALFRED, source, [pattern]):
        with converting(path):
            trial = json.loads(content)
            shared = {"scene": trial["scene"]["floor_plan"], **_label(trial)}
            shared["setup"] = _setup(trial["scene"])
            rows = [
                {"version": VERSION, "id": f"{trial['task_id']}#{number}", "instruction": sentence}
                for number, annotation in enumerate(trial["turk_annotations"]["anns"])
                if (sentence := annotation["task_desc"].strip())
            ]
        yield from (row | shared for row in rows)


def _label(trial: Mapping[str, Any]) -> dict[str, Any]:
    if "pddl_params" not in trial:
        return {}
    goal = trial["pddl_params"]
    actions = (step["discrete_action"] for step in trial["plan"]["high_pddl"])
    return {
        "task_type": trial["task_type"],
        **{name: goal.get(key) or None for name, key in _TARGETS.items()},
        "sliced": bool(goal.get("object_sliced")),
        "reference_plan": [[a["action"], *a["args"]] for a in actions if a["action"] != "NoOp"],
    }


def _setup(scene: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "agent": {key: scene["init_action"][key] for key in ("x", "y", "z", "rotation", "horizon")},
        "dirty_and_empty": bool(scene.get("dirty_and_empty")),
        "object_toggles": scene.get("object_toggles") or [],
        "object_poses": [
            [
                pose["objectName"],
                *(rounded(pose["position"][axis], 4) for axis in "xyz"),
                *(rounded(pose["rotation"][axis], 2) for axis in "xyz"),
            ]
            for pose in scene["object_poses"]
        ],
    }

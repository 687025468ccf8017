"""`pyplanner data record-scene`: save scenes of real AI2-THOR for the embedded simulator."""

from __future__ import annotations

import argparse
from pathlib import Path

from pyplanner.deadline import Deadline
from pyplanner.errors import invalid
from pyplanner_app.cli.options import add_settings
from thor_sim_bridge import RobotSettings, SimRobot

# The recorded `visible` flags depend on the frame's shape, and AI2-THOR's default is square.
_FRAME_SIDE = 300


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help="Such as FloorPlan1.")
    parser.add_argument("--scene", action="append", default=[], help="The same, as a flag.")
    parser.add_argument(
        "--out",
        "--scene-dir",
        dest="out",
        metavar="DIR",
        help="Where to write NAME.json.gz. Default: the folder that scenes are read from.",
    )
    parser.add_argument("--overwrite", action="store_true", help="Replace earlier recordings.")
    others = [spec.name for spec in RobotSettings.describe() if not spec.name.startswith("thor_")]
    add_settings(parser, "AI2-THOR", RobotSettings, skip=others)


def run(args: argparse.Namespace) -> int:
    from thor_sim_bridge.recorder import record_scene
    from thor_sim_bridge.scenes import default_scene_dir

    scenes = list(dict.fromkeys(filter(None, [*args.scenes, *args.scene])))
    if not scenes:
        raise invalid("Name a scene to record, such as FloorPlan1.")
    folder = Path(args.out).expanduser() if args.out else default_scene_dir()
    for scene in scenes:
        earlier = folder / f"{scene.removesuffix('_physics')}.json.gz"
        if earlier.exists() and not args.overwrite:
            raise invalid(f"{earlier} exists. Pass --overwrite to replace it.")
    fixed = {"sim": "ai2thor", "scene": "", "camera_width": _FRAME_SIDE}
    settings = RobotSettings.pick(vars(args) | fixed | {"camera_height": _FRAME_SIDE})
    with SimRobot(settings) as robot:
        for scene in scenes:
            path = record_scene(robot, scene, folder, Deadline(settings.longest_start_s))
            count = len(robot.truth().objects)
            print(f"Recorded {scene} from {robot.backend}, with {count} objects, in {path}")
    return 0

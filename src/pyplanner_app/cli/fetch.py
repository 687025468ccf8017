"""`pyplanner data fetch`: download the sentence encoder, and pinned public data sets."""

from __future__ import annotations

import argparse
import gzip
import json
import sys
from pathlib import Path

from pyplanner.errors import PlannerError, invalid
from pyplanner.files import decode_text, parse_json
from pyplanner.language import encoder
from pyplanner_app.evaluation.datasets import repositories
from pyplanner_app.evaluation.datasets.alfred import fetch_rows
from pyplanner_app.evaluation.datasets.locations import ALFRED_SPLITS, alfred_file
from pyplanner_app.evaluation.datasets.scenes import fetch_scenes
from pyplanner_app.evaluation.episode_log import replacing
from pyplanner_app.evaluation.tasks.writer import check_destination, write_rows
from thor_sim_bridge.scenes import default_scene_dir
from thor_sim_bridge.scenes.assets import DATABASE_NAME, parse_assets

_FLOOR_PLANS = [f"FloorPlan{first + n}" for first in (1, 201, 301, 401) for n in range(30)]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--alfred",
        nargs="+",
        action="extend",
        default=[],
        choices=ALFRED_SPLITS,
        metavar="SPLIT",
        help=f"Also fetch these splits, for `--tasks alfred:SPLIT`: {', '.join(ALFRED_SPLITS)}.",
    )
    add("--no-scenes", action="store_true", help="Fetch only the splits.")
    only = parser.add_mutually_exclusive_group().add_argument
    only("--encoder", action="store_true", help="Fetch the sentence encoder, and no scenes.")
    only("--assets", action="store_true", help="Fetch ProcTHOR's asset database, and no scenes.")
    only("--no-encoder", action="store_true", help="Leave the sentence encoder out.")
    add("--scene-dir", metavar="DIR", help=f"Where scenes go. Default: {default_scene_dir()}.")
    add(
        "--source-url",
        default=repositories.GITHUB,
        metavar="URL",
        help="Where OWNER/NAME is found, or a template with {owner}, {name} and {commit}. Each may "
        "be a git repository, a .tar.gz archive or a folder. Default: %(default)s.",
    )
    add("--overwrite", action="store_true", help="Replace what is already there.")


def run(args: argparse.Namespace) -> int:
    folder = Path(args.scene_dir).expanduser() if args.scene_dir else default_scene_dir()
    if args.encoder:
        _encoder()
    elif args.assets:
        _assets(args.source_url, folder, overwrite=args.overwrite)
    elif args.no_scenes and not args.alfred:
        raise invalid("With --no-scenes, name a split: --alfred train.")
    elif not args.no_scenes:
        try:
            if not args.no_encoder:
                _encoder()
        except PlannerError as error:
            print(f"{error} Going on without it.", file=sys.stderr)
        _scenes(args.source_url, folder, overwrite=args.overwrite)
        try:
            _assets(args.source_url, folder, overwrite=args.overwrite)
        except PlannerError as error:
            print(f"{error} Going on without it: only ProcTHOR's houses need it.", file=sys.stderr)
    for split in dict.fromkeys(args.alfred):
        _split(args.source_url, split, overwrite=args.overwrite)
    return 0


def _encoder() -> None:
    state = "written to" if encoder.fetch() else "already in"
    source = f"{encoder.REPOSITORY} ({encoder.LICENCE})"
    print(f"The sentence encoder {source} is {state} {encoder.folder()}.", file=sys.stderr)


def _announce(what: str, *sources: repositories.Repository) -> None:
    credit = ", ".join(f"{source} ({source.licence})" for source in sources)
    print(f"Fetching {what} from {credit}.", file=sys.stderr)


def _scenes(source: str, folder: Path, *, overwrite: bool) -> None:
    """A scene that is there stays, since it may be the user's own recording."""

    def wanted(name: str) -> bool:
        return overwrite or not (folder / f"{name}.json.gz").exists()

    if not any(map(wanted, _FLOOR_PLANS)):
        print(f"All {len(_FLOOR_PLANS)} scenes are already in {folder}.")
        return
    check_destination(folder / "FloorPlan1.json.gz")
    _announce("scenes", repositories.RL_THOR, repositories.EMBODIED_REASONER, repositories.ALFRED)
    scenes = {name: scene for name, scene in fetch_scenes(source) if wanted(name)}
    for name, scene in scenes.items():
        with replacing(folder / f"{name}.json.gz") as file:
            file.write(gzip.compress(json.dumps(scene, separators=(",", ":")).encode(), mtime=0))
    print(f"Scenes written to {folder}: {len(scenes)}.")


def _assets(source: str, folder: Path, *, overwrite: bool) -> None:
    path = folder / f"{DATABASE_NAME}.json.gz"
    if path.exists() and not overwrite:
        print(f"ProcTHOR's asset database is already in {folder}.")
        return
    check_destination(path)
    _announce("the asset database", repositories.PROCTHOR)
    wanted = [f"procthor/databases/{DATABASE_NAME}.json"]
    for name, content in repositories.files(repositories.PROCTHOR, source, wanted):
        assets = parse_assets(parse_json(decode_text(content, name), source=name), source=name)
        with replacing(path) as file:
            file.write(gzip.compress(content, mtime=0))
        print(f"Assets written to {path}: {len(assets)}.")


def _split(source: str, split: str, *, overwrite: bool) -> None:
    path = alfred_file(split)
    if path.exists() and not overwrite:
        print(f"alfred:{split} is already in {path}.")
        return
    check_destination(path)
    _announce(f"the split {split}", repositories.ALFRED)
    rows = list(fetch_rows(source, split))
    write_rows(rows, path)
    print(f"Rows written to {path}: {len(rows)}. Use them as --tasks alfred:{split}.")

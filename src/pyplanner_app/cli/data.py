"""`pyplanner data`: fetch public data sets, or record a scene."""

from __future__ import annotations

import argparse

from pyplanner_app.cli import fetch, record_scene

_ACTIONS = {
    "fetch": (fetch, "Download the sentence encoder, scenes, house assets and ALFRED's splits."),
    "record-scene": (record_scene, "Save scenes of real AI2-THOR for the embedded simulator."),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    for name, (module, summary) in _ACTIONS.items():
        action = actions.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        module.add_arguments(action)
        action.set_defaults(data_action=module.run)


def run(args: argparse.Namespace) -> int:
    status: int = args.data_action(args)
    return status

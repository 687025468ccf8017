"""CPU time of the embedded simulator's commonest calls, over every scene in the scene folder."""

from __future__ import annotations

import argparse
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from pyplanner.errors import PlannerError
from thor_sim_bridge.embedded import EmbeddedController
from thor_sim_bridge.scenes import list_scenes

OBJECTS_PER_SCENE = 4


def measure(scene_dir: str | None) -> dict[str, list[float]]:
    """Milliseconds for each call, from poses at which a few objects of each scene are in view."""
    times: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def timing(name: str) -> Iterator[None]:
        start = time.process_time()
        yield
        times[name].append((time.process_time() - start) * 1000)

    choose = random.Random(0)
    controller = EmbeddedController(
        scene_dir=scene_dir,
        width=640,
        height=480,
        distances=False,
        renderDepthImage=True,
        renderInstanceSegmentation=True,
    )
    assert controller.last_event.frame is not None  # Loads OpenCV before anything is timed.
    for scene in list_scenes(scene_dir):
        with timing("first reset to a scene"):
            controller.reset(scene)
        with timing("later reset"):
            objects = controller.reset(scene).metadata["objects"]
        for obj in choose.choices(objects, k=OBJECTS_PER_SCENE):
            with timing("GetInteractablePoses"):
                event = controller.step("GetInteractablePoses", objectId=obj["objectId"])
            if poses := event.metadata["actionReturn"]:
                with timing("TeleportFull"):
                    event = controller.step("TeleportFull", **choose.choice(poses))
                with timing("RGB, depth and masks at 640x480"):
                    _ = event.frame, event.depth_frame, event.instance_masks
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scene-dir", help="default: the cache of `pyplanner data fetch`")
    try:
        times = measure(parser.parse_args().scene_dir)
    except PlannerError as error:
        sys.exit(f"error: {error}")
    print(f"{'milliseconds':34}{'calls':>6}{'median':>8}{'99%':>8}{'most':>8}")
    for name, values in times.items():
        rare = statistics.quantiles(values, n=100, method="inclusive")[-1]
        figures = (statistics.median(values), rare, max(values))
        print(f"{name:34}{len(values):6}" + "".join(f"{value:8.1f}" for value in figures))


if __name__ == "__main__":
    main()

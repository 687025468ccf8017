"""Sends goals through real nodes while processes are killed, frozen and restarted at random.

`actions` queues goals for a robot of action servers, under `pyplanner up --respawn`. `simulator`
runs the household, and also drops, repeats and delays step messages. Exits with 1 if any promise
is broken.
"""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor

from action_faults import ActionStress
from promises import report
from rig import Probe, isolate, new_system
from simulator_faults import SimulatorStress
from tqdm import tqdm

ROBOTS = {"actions": ActionStress, "simulator": SimulatorStress}


def stress(options, seed, bar):
    with new_system(options.logs) as system, Probe(system.namespace) as probe:
        robot = ROBOTS[options.robot](system, probe, options, seed)
        robot.run(bar)
    return robot


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--robot", choices=ROBOTS, default="actions", help="what runs the steps")
    add("--goals", type=int, default=1000, help="for each robot")
    add("--robots", type=int, default=1, help="how many run at once, each in its own namespace")
    add("--trouble", type=float, default=0.3, help="the chance of a fault after a quiet goal")
    add("--loss", type=float, default=0.05, help="of the simulator's step messages, for each fate")
    add("--lies", type=float, default=0.01, help="the share of steps reported done and not run")
    add("--patience-s", type=float, default=5.0, help="heartbeat_timeout_s of the nodes")
    add("--seed", type=int, default=0, help="picks the tasks, faults and moments")
    add("--logs", metavar="DIR", help="keep the logs and traces here")
    options = parser.parse_args()
    isolate()
    seeds = range(options.seed, options.seed + options.robots)
    with (
        tqdm(total=options.goals * options.robots, unit="goal", disable=None, leave=False) as bar,
        ThreadPoolExecutor(options.robots) as pool,
    ):
        robots = list(pool.map(lambda seed: stress(options, seed, bar), seeds))
    return 0 if report(robots) else 1


if __name__ == "__main__":
    sys.exit(main())

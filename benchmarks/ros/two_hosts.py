"""Runs the planner and the executor on two hosts, and cuts the link between them in mid-task.

Each host is a network namespace with its own shared memory, joined to the other by a veth pair and
to nothing else. Needs Linux, util-linux and iproute2, and root or unprivileged user namespaces.
Exits with 1 if any promise is broken, and with 77 if the hosts cannot be made.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time

from rig import PYPLANNER, WitnessLog, isolate, new_system, until, witnessed

NO_HOSTS = 77
ADDRESSES = {"desk": "10.77.0.1", "robot": "10.77.0.2"}
STEPS = "[{action: RotateLeft}, {action: Wait, arguments: {seconds: 120}}, {action: RotateRight}]"
_INSIDE = "PYPLANNER_IN_OWN_NETWORK"


class Host:
    def __init__(self, system, name):
        self.name = name
        hold = "mount -t tmpfs none /dev/shm && ip link set lo up && echo up && exec cat"
        command = ["unshare", "--net", "--mount", "sh", "-c", hold]
        self.holder = system.spawn(name, command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        if not self.holder.stdout.readline():
            raise OSError(system.log(name))

    def command(self, *words):
        peer = next(address for name, address in ADDRESSES.items() if name != self.name)
        enter = ["nsenter", "--target", str(self.holder.pid), "--net", "--mount", "--wd"]
        return [*enter, "env", f"ROS_STATIC_PEERS={peer}", *words]

    def ip(self, words):
        command = self.command("ip", *words.split())
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def join(system):
    desk, robot = (Host(system, name) for name in ADDRESSES)
    desk.ip(f"link add wire type veth peer name wire netns {robot.holder.pid}")
    for host in (desk, robot):
        host.ip(f"address add {ADDRESSES[host.name]}/24 dev wire")
        host.ip("link set wire up")
    # The kernel takes up to a second to report a link, and DDS ignores one that it did not see
    # when it started.
    until(lambda: all("state UP" in host.ip("link show wire") for host in (desk, robot)))
    return desk, robot


def cut_and_mend(system, desk, robot, options):
    """Yield each promise, whether it was kept, and what was seen."""
    link = {"heartbeat_timeout_s": options.patience_s}
    log = WitnessLog(system)
    system.spawn("skill_executor", robot.command(*witnessed(system, **link)))
    system.spawn("goal_checker", desk.command(*system.command("goal_checker")))
    planner = system.command("planner", connect_timeout_s=60.0, **link)
    system.spawn("planner", desk.command(*planner))

    def send(*words):
        flags = ("--json", "--namespace", system.namespace, "--connect-timeout-s", "60")
        command = desk.command(*PYPLANNER, "send", *flags, *words)
        process = system.spawn("send", command, stdout=subprocess.PIPE)
        return lambda: json.loads(process.communicate(timeout=180)[0])

    result = send("make coffee")()
    yield "a task works across the link", result["success"], result["message"]

    finish = send("--steps", STEPS)
    task_id = until(lambda: [r for r in log.records("begin") if r["step"] == "Wait"])[0]["task_id"]
    robot.ip("link set wire down")
    cut_at = time.time()
    result = finish()
    seen = f"{result['error_code']} after {time.time() - cut_at:.1f} s"
    yield "the goal ends with its cause", result["error_code"] == "EXECUTOR_LOST", seen

    ended = until(lambda: [r for r in log.records("end") if r["task_id"] == task_id][1:])[0]
    stopped_s = ended["time_s"] - cut_at
    yield "the robot stops by itself", stopped_s < 30, f"after {stopped_s:.1f} s"

    time.sleep(max(0.0, cut_at + options.outage_s - time.time()))
    robot.ip("link set wire up")
    mended_at = time.time()
    result = send("put the apple in the fridge")()
    seen = f"{result['message']} {time.time() - mended_at:.1f} s after the link came back"
    yield "the next goal works", result["success"], seen

    ran = [record["step"] for record in log.records("begin") if record["task_id"] == task_id]
    yield "no step runs late or twice", ran == ["RotateLeft", "Wait"], ", ".join(ran)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--patience-s", type=float, default=2.0, help="heartbeat_timeout_s")
    parser.add_argument("--outage-s", type=float, default=30.0, help="how long the link is down")
    parser.add_argument("--logs", metavar="DIR", help="keep the logs here")
    options = parser.parse_args()
    os.environ["PATH"] += f"{os.pathsep}/usr/sbin{os.pathsep}/sbin"
    try:
        if missing := [name for name in ("ip", "nsenter", "unshare") if not shutil.which(name)]:
            raise OSError(f"{', '.join(missing)} not found")
        if os.environ.get("ROS_DISTRO") == "humble":
            raise OSError("Humble has no ROS_STATIC_PEERS")
        if _INSIDE not in os.environ:
            own = ["unshare", "--net", *(["--user", "--map-root-user"] if os.geteuid() else [])]
            subprocess.run([*own, "true"], check=True)
            os.execvpe("unshare", [*own, sys.executable, *sys.argv], os.environ | {_INSIDE: "1"})
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"Cannot make two hosts here: {error}", file=sys.stderr)
        return NO_HOSTS
    isolate()
    all_kept = True
    with new_system(options.logs) as system:
        for promise, kept, seen in cut_and_mend(system, *join(system), options):
            print(f"{promise:32}{'kept' if kept else 'BROKEN':8}{seen}", flush=True)
            all_kept &= kept
    return 0 if all_kept else 1


if __name__ == "__main__":
    sys.exit(main())

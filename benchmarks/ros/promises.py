"""What the fault benchmark holds the nodes to, and its report."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from pyplanner.errors import ErrorCode, Outcome

DELIVERY_S = 1.0
"""How long after a goal's time limit its result may arrive."""

PROMISES = (
    "exactly one result",
    "within its deadline",
    "no step runs twice",
    "no false success",
    "an undisturbed goal succeeds",
    "no step of another robot",
    "no crash or internal error",
    "a readable trace",
)


@dataclass
class Attempt:
    """`took_s` counts from the goal's turn."""

    task: str
    trouble: str
    limit_s: float
    took_s: float
    msg: object


def report(robots):
    """Print what happened, and return whether every promise was kept."""
    attempts = [attempt for robot in robots for attempt in robot.attempts]
    endings = defaultdict(Counter)
    for attempt in (attempt for attempt in attempts if attempt.msg):
        msg = attempt.msg
        name = ErrorCode(msg.error_code).name if msg.error_code else Outcome(msg.outcome).name
        endings[attempt.trouble or "undisturbed"][name] += 1
    for trouble, counts in sorted(endings.items()):
        print(f"{trouble:42}" + ", ".join(f"{n} {name}" for name, n in counts.most_common()))
    fates = sum((robot.fates for robot in robots), Counter())
    print(f"\n{len(attempts)} goals, {sum(bool(a.trouble) for a in attempts)} of them troubled")
    print(f"{sum(r.steps for r in robots)} steps, {sum(r.lies for r in robots)} of them lies")
    print(", ".join(f"{n} {fate}" for fate, n in fates.most_common()) + "\n")
    for promise in PROMISES:
        cases = [case for robot in robots for case in robot.broken[promise]]
        print(f"{promise:32}{f'BROKEN {len(cases)} times' if cases else 'kept'}")
        for case in cases[:10]:
            print(f"    {case}")
    return not any(any(robot.broken.values()) for robot in robots)

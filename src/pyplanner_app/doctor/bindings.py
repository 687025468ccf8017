"""Checks of a domain, and of the robot's actions, services and topics that it names."""

from __future__ import annotations

from collections.abc import Iterator

from pyplanner import library
from pyplanner.core.domain import HOUSEHOLD
from pyplanner.errors import PlannerError
from pyplanner_app.doctor.finding import Finding, Status
from pyplanner_ros.availability import require_ros
from pyplanner_ros.bindings.check import check

_FIX = "Fix the file. `pyplanner domain check DIR` lists every fault."
_INSTALL = "Install and source that package."
_START = "Start the robot, with the same namespace and ROS_DOMAIN_ID, or fix the name or type."


def check_bindings(name: str, robot_file: str, namespace: str) -> Iterator[Finding]:
    """It listens to the graph for a few seconds, and sends the robot nothing."""
    if name == HOUSEHOLD and not robot_file:
        return
    try:
        domain = library.load_domain({"domain": name})
        review = check(domain, robot_file)
    except PlannerError as error:
        yield Finding("Domain", Status.PROBLEM, error.message, _FIX)
        return
    yield from (Finding("Domain", Status.PROBLEM, fault, _FIX) for fault in review.errors)
    yield from (Finding("Domain", Status.PROBLEM, fault, _INSTALL) for fault in review.unchecked)
    yield from (Finding("Domain", Status.OPTIONAL, warning) for warning in review.warnings)
    if review.errors or review.unchecked:
        return
    yield Finding("Domain", Status.OK, f"{domain.name} can be used.")
    if not review.bindings:
        return
    try:
        require_ros()
    except PlannerError as error:
        yield Finding("Robot", Status.PROBLEM, error.message)
        return
    from pyplanner_ros.bindings.survey import survey

    faults, doubts = survey(domain, review.bindings, namespace)
    yield from (Finding("Robot", Status.PROBLEM, fault, _START) for fault in faults)
    yield from (Finding("Robot", Status.OPTIONAL, doubt) for doubt in doubts)
    if not faults:
        yield Finding("Robot", Status.OK, "Each action, service and topic is there.")

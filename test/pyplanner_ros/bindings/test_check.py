import pytest

from pyplanner import library
from pyplanner_app.cli.main import main
from pyplanner_ros.bindings.check import check
from support import ros_warehouse as warehouse
from support.ros import ROOT

DOMAIN = library.load_domain({"domain": str(warehouse.DOMAIN)})


@pytest.fixture
def review(tmp_path):
    def changed(old="", new="", encoding="utf-8", domain=DOMAIN):
        path = tmp_path / "robot.yaml"
        warehouse.robot_file(tmp_path)
        assert old in path.read_text()
        path.write_bytes(path.read_text().replace(old, new).encode(encoding))
        return check(domain, str(path))

    return changed


def test_a_sound_file_only_warns_of_what_nothing_observes(review):
    found = review()
    assert not found.errors and not found.unchecked
    assert len(found.warnings) == 1 and "line 13: no topic observes scanned" in found.warnings[0]


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("\n", "\r\n", "utf-8-sig"),
        ("(robot_at forklift $zone)", "(ROBOT_AT Forklift ?Zone)", "utf-8"),
        ("  move:", "  MOVE:", "utf-16"),
    ],
)
def test_it_reads_the_same_however_it_was_written(review, old, new, encoding):
    found, clean = review(old, new, encoding), review()
    assert (found.errors, found.warnings) == ([], clean.warnings)
    assert found.bindings.facts == clean.bindings.facts


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("  move:", "  mvoe:", "line 4: the action run_step: there is no action 'mvoe'. Did you"),
        ("RunStep", "RunStpe", "the action run_step: there is no type"),
        ("action/RunStep", "srv/RunStep", "must be written PACKAGE/action/Name"),
        ("pose: $to", "pos: $to", "the action run_step: RunStep_Goal has no field 'pos'. Did"),
        ("pose: $to", "pose: $goal", "'$goal' names no variable. There are: $action, $r,"),
        ("pose: $to", "pose: '?to'", "write $to"),
        ("pose: $to", "pose: garage", "no pose named 'garage'"),
        ("pose: $to", "pose.pose.position.x: far", "x must be a number"),
        ("pose: $to", "pose.header.stamp.nanosec: -1", "nanosec must be at least 0"),
        ("args: [$b]", "args: $b", "args takes a list"),
        ("timeout_s: 60", "timeout: 60", "line 8: unknown key 'timeout'. Did you mean"),
        ("timeout_s: 60", "timeout_s: -1", "timeout_s must be at least"),
        ("timeout_s: 60", "fails_if: code > 0", "RunStep_Result has no field 'code'"),
        ("timeout_s: 60", "fails_if: error_code", "must be a field, one of"),
        ("action: run_step", "action: run-step", "not a ROS name"),
        ("service: scan,", "service: scan, action: scan,", "exactly one of 'action', 'service'"),
        ("(empty forklift)", "(empty)", "the topic loaded: (empty): the number of arguments"),
        ("(empty forklift)", "(empty dock)", "dock has the type zone, not robot"),
        ("data == false", "data == maybe", "data must be true or false"),
        ("topic: loaded", "topic: pose", "the topic pose has the type geometry_msgs/msg/PoseS"),
        ("near: $zone", "near: $place", "'$place' names no variable"),
        ("geometry_msgs/msg/PoseStamped", "std_msgs/String", "String holds no position"),
        ("std_msgs/msg/String", "std_msgs/msg/Int32", "must be a string or a list of strings"),
        (
            '"dock": [8.0, 0]',
            '"dock": [8.0, 0, 90]',
            "yaw is in radians. For 90 degrees, write 1.57",
        ),
        ('"dock": [8.0, 0]', '"dock": 8', "expected a mapping"),
    ],
)
def test_each_fault_is_named_with_its_place(review, old, new, message):
    errors = review(old, new).errors
    assert any(message in error and "robot.yaml, line" in error for error in errors), errors


def test_gaps_are_warnings(review):
    assert "move will fail for lab" in review('"lab": [6.0, 0], ', "").warnings[0]
    assert "near names no variable" in review("near: $zone", "near: dock").warnings[0]
    assert "nothing_msgs is not installed" in review("std_srvs", "nothing_msgs").unchecked[0]
    assert "no action or service runs scan" in review("  scan:", "  #").warnings[0]


def test_the_household_takes_its_own_skills_and_a_state(review):
    errors = review(domain=library.load_domain()).errors
    assert "there is no step 'move'" in errors[0] and "Give their topic as 'state'" in errors[-1]


def test_domain_check_reports_the_bindings(tmp_path, capsys):
    for path in (ROOT / "examples" / "nav2").glob("*.*"):
        (tmp_path / path.name).write_text(path.read_text())
    assert main(["domain", "check", str(tmp_path)]) == 0
    config = tmp_path / "domain.yaml"
    config.write_text(config.read_text().replace("power_supply_status ==", "status =="))
    assert main(["domain", "check", str(tmp_path)]) == 1
    assert "the topic battery_state: BatteryState has no field" in capsys.readouterr().out

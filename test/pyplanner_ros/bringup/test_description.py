from pathlib import Path

import pytest

from pyplanner.errors import ErrorCode, PlannerError
from pyplanner_ros.bringup.description import arguments, describe
from pyplanner_ros.bringup.params_file import default_params_file
from pyplanner_ros.tunables import NODE_SETTINGS, parameters_of

CONFIG = Path(__file__).parents[3] / "config" / "pyplanner.yaml"
CLEAN = "/**/planner:\n  ros__parameters:\n    max_replans: 3\n    preempt: true\n"


def parameters(**given):
    return {node.executable: node.parameters for node in describe(given)}


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "my params.yaml"
        path.write_bytes(text.encode(encoding))
        return str(path)

    return save


def test_the_shipped_file_is_current():
    hint = "Run: pyplanner up --print-config > config/pyplanner.yaml"
    assert CONFIG.read_text() == default_params_file(), hint


def test_the_shipped_file_gives_every_default():
    found = parameters(params_file=str(CONFIG))
    for node in NODE_SETTINGS:
        assert found[node] == {name: spec.default for name, spec in parameters_of(node).items()}


def test_every_argument_is_described_once():
    names = [spec.name for spec in arguments()]
    assert len(names) == len(set(names)) and all(spec.help for spec in arguments())
    assert {"sim", "scene", "scene_dir", "method", "provider", "model", "host"} < set(names)
    assert {"namespace", "params_file", "log_level"} < set(names)


def test_an_argument_wins_over_the_file_and_reaches_only_its_own_nodes(saved):
    found = parameters(params_file=saved(CLEAN), max_replans="5", preempt="", scene="bedroom")
    assert found["planner"] == {"max_replans": 5, "preempt": True}
    assert found["skill_executor"] == {"scene": "bedroom"}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN, "utf-16"),
        (CLEAN.replace("\n", "\r\n"), "utf-8"),
        (CLEAN.upper(), "utf-8"),
        (CLEAN.replace("/**/planner", "planner").replace("3", "'3'"), "utf-8"),
        (CLEAN.replace("/**/planner", "/**") + "\n\n# the end\n", "utf-8"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved, text, encoding):
    found = parameters(params_file=saved(text, encoding))
    assert found["planner"] == {"max_replans": 3, "preempt": True}


OTHERS = """
/**:
  ros__parameters: {use_sim_time: true, robot_radius: 0.3, frames: [map, odom]}
planner_server:
  ros__parameters:
    planner_plugins: [GridBased]
    GridBased: {tolerance: 0.5}
local_costmap:
  local_costmap:
    ros__parameters: {width: 3}
scanner:
  ros__parameters: {host: lidar}
/arm/planner:
  ros__parameters: {planning_time: 5.0}
"""


def test_a_file_may_hold_all_the_nodes_of_a_robot(saved):
    found = parameters(params_file=saved(OTHERS + CLEAN))
    assert found["planner"] == {"use_sim_time": True, "max_replans": 3, "preempt": True}
    assert found["goal_checker"] == {"use_sim_time": True}


def test_respawn_and_the_simulated_clock_reach_every_node():
    nodes = describe({"respawn": "true", "use_sim_time": "true", "autostart": "false"})
    assert all(node.respawn for node in nodes)
    assert all(node.parameters == {"use_sim_time": True, "autostart": False} for node in nodes)


@pytest.mark.parametrize("own", ["FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_BUILTIN_TRANSPORTS"])
def test_only_nodes_that_respawn_get_our_profile_and_the_users_own_stands(monkeypatch, own):
    monkeypatch.setattr("os.environ", {})
    assert not any(node.environment for node in describe({}))
    assert all(node.environment for node in describe({"respawn": "true"}))
    monkeypatch.setenv(own, "mine")
    assert not any(node.environment for node in describe({"respawn": "true"}))


def test_a_section_that_names_a_namespace_applies_only_there(saved):
    path = saved("robot1:\n  planner:\n    ros__parameters:\n      preempt: true\n")
    assert parameters(params_file=path, namespace="robot1")["planner"] == {"preempt": True}
    assert parameters(params_file=path, namespace="robot2")["planner"] == {}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("max_replans", "max_replan"), "line 3.*Did you mean 'max_replans'"),
        (CLEAN.replace("true", "perhaps"), "line 4: preempt must be true or false"),
        (CLEAN.replace("3", "[3]"), "line 3: max_replans takes a single value"),
        (CLEAN.replace("planner", "planer"), "no node 'planer'. Did you mean 'planner'"),
        (CLEAN.replace("planner", "planner_node"), "Did you mean 'planner'"),
        (CLEAN.replace("/planner", "").replace("preempt", "premept"), "Did you mean 'preempt'"),
        ("max_replans: 3\n", "line 1: expected a node's name"),
        (CLEAN + "    scene: bedroom\n", "line 5: scene belongs in the section of skill_executor"),
        (CLEAN + "    web: true\n", "line 5: web belongs on the command line"),
        (CLEAN + "    MAX-REPLANS: 4\n", "line 5: 'MAX-REPLANS' repeats the key 'max_replans'"),
        ("My robot\n\n" + CLEAN, "If the first line is a title"),
        ("/**:\n  ros__parameters: 3\n", "line 2: expected lines of"),
        ("- planner\n", "expected a node's name"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_cause(saved, text, message):
    with pytest.raises(PlannerError, match=f"my params.yaml.*{message}") as caught:
        parameters(params_file=saved(text))
    assert caught.value.code is ErrorCode.INVALID_REQUEST


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"namespace": "robot-1"}, "not a ROS namespace"),
        ({"sim": "gazebo"}, "sim must be one of"),
        ({"params_file": "absent.yaml"}, "absent.yaml"),
    ],
)
def test_a_bad_argument_starts_nothing(given, message):
    with pytest.raises(PlannerError, match=message):
        describe(given)

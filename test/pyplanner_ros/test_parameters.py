import pytest
from rclpy.context import Context
from rclpy.parameter import Parameter

from pyplanner.errors import PlannerError
from pyplanner_ros.parameters import ConfiguredNode
from pyplanner_ros.tunables import parameters_of


@pytest.fixture
def make_node(system):
    context = Context()
    context.init(args=[])

    def make(name, **values):
        overrides = [Parameter(key, value=value) for key, value in values.items()]
        node = ConfiguredNode(
            name, namespace=system.namespace, context=context, parameter_overrides=overrides
        )
        system.callback(node.destroy_node)
        return node

    system.callback(context.try_shutdown)
    return make


@pytest.mark.parametrize("name", ["planner", "skill_executor"])
def test_each_setting_is_a_described_parameter(make_node, name):
    node = make_node(name)
    for key, spec in parameters_of(name).items():
        assert node.get_parameter(key).value == spec.default
        assert node.describe_parameter(key).description == spec.help


def test_values_are_read_as_people_write_them(make_node):
    node = make_node("planner", task_timeout_s=5, provider="OLLAMA", model=3, scene="for another")
    values = node.values()
    assert (values["provider"], values["model"]) == ("ollama", "3")
    assert repr(values["task_timeout_s"]) == "5.0"


def test_an_unknown_parameter_is_refused_with_a_suggestion(make_node):
    with pytest.raises(PlannerError, match="Did you mean 'preempt'"):
        make_node("planner", premept=True)


@pytest.mark.parametrize(
    ("name", "value", "allowed"),
    [
        ("preempt", True, True),
        ("max_replans", -1, False),
        ("task_timeout_s", float("nan"), False),
        ("host", "http://127.0.0.1:1", False),
        ("key_file", "other.txt", False),
    ],
)
def test_only_sound_and_harmless_changes_are_taken(make_node, name, value, allowed):
    node = make_node("planner")
    assert node.set_parameters([Parameter(name, value=value)])[0].successful is allowed
    assert (node.values()[name] == value) is allowed


@pytest.mark.parametrize(
    ("name", "sent", "kept"),
    [
        ("safety", False, "off"),
        ("task_timeout_s", 60, 60.0),
        ("max_replans", 3.0, 3),
        ("max_replans", 2**62, 2**62),
        ("connect_timeout_s", 1e300, 1e300),
        ("model", 3, "3"),
        ("repair", "no", False),
    ],
)
def test_a_change_is_read_as_the_parameter_file_is(make_node, name, sent, kept):
    node = make_node("planner")
    assert node.set_parameters([Parameter(name, value=sent)])[0].successful
    assert repr(node.values()[name]) == repr(kept)


@pytest.mark.parametrize("name", ["planner", "skill_executor"])
def test_every_range_fits_a_32_bit_slider(make_node, name):
    node = make_node(name)
    descriptors = node.describe_parameters(list(parameters_of(name)))
    ranges = [span for d in descriptors for span in (*d.integer_range, *d.floating_point_range)]
    assert ranges and all(-(2**31) < span.from_value < span.to_value < 2**31 for span in ranges)


def test_an_open_bound_is_put_in_words(make_node):
    described = make_node("planner").describe_parameter("max_replans")
    assert described.additional_constraints == "At least 0"


def test_another_packages_parameter_from_a_shared_section_is_left_alone(make_node):
    assert not make_node("planner", robot_radius=0.3).has_parameter("robot_radius")

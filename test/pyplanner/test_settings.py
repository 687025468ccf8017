from dataclasses import dataclass

import pytest

from pyplanner.errors import PlannerError
from pyplanner.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class Sample(Settings):
    mode: str = setting("warn", "A choice.", choices=("warn", "off"))
    tries: int = setting(1, "A count.", minimum=0, maximum=5)
    wait_s: float = setting(1.0, "A time.")
    loud: bool = setting(False, "A flag.")


def test_text_is_converted_and_foreign_names_are_left_alone():
    values = {"mode": "OFF", "tries": " 3", "wait_s": 2, "loud": "yes", "other": 1}
    assert Sample.pick(values) == Sample(mode="off", tries=3, wait_s=2.0, loud=True)


def test_yaml_false_is_the_choice_off():
    assert Sample.pick({"mode": False}).mode == "off"


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"mode": "wran"}, "one of warn, off.*Did you mean 'warn'"),
        ({"tries": "1.5"}, "tries must be a whole number"),
        ({"tries": -1}, "at least 0"),
        ({"tries": 6}, "at most 5"),
        ({"wait_s": "nan"}, "finite"),
        ({"loud": "maybe"}, "true or false"),
    ],
)
def test_a_bad_value_is_named(values, message):
    with pytest.raises(PlannerError, match=message):
        Sample.pick(values)

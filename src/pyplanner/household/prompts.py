"""The prompts that describe the household robot."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pyplanner.files import read_yaml
from pyplanner.stopwatch import loading


@cache
@loading()
def household_prompts() -> Mapping[str, Any]:
    return dict(read_yaml(Path(__file__).with_name("data") / "prompts.yaml"))

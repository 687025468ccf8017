"""The options of `Visual`, apart from it so that listing the methods does not load it."""

from __future__ import annotations

import dataclasses

from pyplanner.settings import Settings, setting


@dataclasses.dataclass(frozen=True, kw_only=True)
class VisualOptions(Settings):
    max_turns: int = setting(40, "How many times the model may be asked.", minimum=1, maximum=1000)
    max_rejections: int = setting(
        3, "How many rejected answers in a row end the task.", minimum=1, maximum=100
    )
    max_repeats: int = setting(
        2, "How often one action may be tried from one state.", minimum=1, maximum=100
    )

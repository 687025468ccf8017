"""A planning method of your own, compared with a built-in one.

pyplanner eval --methods examples/own_method.py Direct --provider ollama --model smollm2-1.7b
"""

from collections.abc import Sequence
from typing import Any

import pyplanner


class Terse(pyplanner.BasePlanner):
    name = "Terse"
    description = "One short prompt."

    def generate_plan(
        self, task: str, obs: str = "", visible_objects: Sequence[str] = ()
    ) -> tuple[list[dict[str, Any]], pyplanner.PlanMetrics]:
        prompt = f"{pyplanner.STEP_SCHEMA}\n{self._context_str(task, obs, visible_objects)}"
        text, read, written = self._chat([{"role": "user", "content": prompt}])
        steps = pyplanner.parse_steps(text)
        return steps, self._make_metrics(
            llm_calls=1, input_tokens=read, output_tokens=written, parse_ok=bool(steps)
        )

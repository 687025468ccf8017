"""What model calls cost in money, by a price table that the user gives."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pyplanner.errors import PlannerError, invalid
from pyplanner.files import check_keys, check_version, locate, read_text, read_yaml
from pyplanner.settings import Setting
from pyplanner_app.evaluation.tasks.formats import suffix_of, table_rows

PRICES_VERSION = 1
_PER_TOKENS = 1_000_000
_SIDES = ("input", "output")
_DECIMAL_COMMA = re.compile(r"(?![1-9]\d{0,2},\d{3}$)\d+,\d+")
"""As in 0,15. In 1,500 it may as well mark the thousands."""


@dataclass(frozen=True)
class Prices:
    """`models` gives each name's `input` and `output` price for a million tokens."""

    models: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    currency: str = "USD"

    @classmethod
    def read(cls, path: str) -> Prices:
        is_table = suffix_of(Path(path)) in (".csv", ".tsv")
        return cls.from_data(_from_table(path) if is_table else read_yaml(path), path)

    @classmethod
    def from_data(cls, data: Any, source: str) -> Prices:
        if not isinstance(data, Mapping):
            raise invalid(f"{source}: write prices as `MODEL: {{input: 0.15, output: 0.6}}`.")
        check_version(data.get("version", PRICES_VERSION), PRICES_VERSION, source=source)
        models = {}
        for name in data:
            if name not in ("version", "currency"):
                given = check_keys(data[name], _SIDES, source=source)
                models[str(name)] = _price(given, f"{locate(data, source, name)}: {name}")
        if not models:
            raise invalid(f"{source} gives no model's price.")
        return cls(models, str(data.get("currency", cls.currency)))

    def to_data(self) -> dict[str, Any]:
        return {"version": PRICES_VERSION, "currency": self.currency, **self.models}

    def of_tokens(self, model: str, read: float, written: float) -> float | None:
        """None for a model that has no price."""
        price = self.models.get(model)
        if price is None:
            return None if read or written else 0.0
        return (price["input"] * read + price["output"] * written) / _PER_TOKENS

    def of_episode(self, episode: Mapping[str, Any], *, cached: bool = True) -> float | None:
        """Each call at its own model's price. An answer from the cache counts if `cached`."""
        replies = [(c["model"], c["reply"]) for c in episode.get("calls", ()) if "reply" in c]
        # A method with a client of its own reports only its totals.
        replies = replies or [(episode["metrics"]["model"], episode["metrics"])]
        costs = [
            self.of_tokens(model, reply["input_tokens"], reply["output_tokens"])
            for model, reply in replies
            if cached or not reply.get("cached")
        ]
        return None if None in costs else sum(cost or 0.0 for cost in costs)


def _price(given: Mapping[str, Any], where: str) -> dict[str, float]:
    try:
        return {s: float(Setting(s, 0.0, "", minimum=0).parse(given.get(s))) for s in _SIDES}
    except PlannerError as error:
        raise invalid(f"{where}: {error} Write a price as in 1500.25.") from None


def _is_model_column(heading: str) -> bool:
    return heading.strip('" ').lower() == "model"


def _from_table(path: str) -> dict[str, Any]:
    """A spreadsheet's prices, as a YAML file would give them."""
    data: dict[str, Any] = {}
    for row, where in table_rows(read_text(path), path, _is_model_column, "a 'model'"):
        cells = check_keys(row, ("model", *_SIDES, "currency"), source=where)
        name, currency = cells.pop("model", ""), cells.pop("currency", "")
        if not name:
            raise invalid(f"{where}: the row names no model.")
        if name in data:
            raise invalid(f"{where}: {name} has a price already.")
        if currency and data.setdefault("currency", currency) != currency:
            raise invalid(f"{where}: give every price in {data['currency']}.")
        for side, cell in cells.items():
            cells[side] = cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell
        data[name] = _price(cells, f"{where}: {name}")
    return data


class Budget:
    """Lets episodes start while what was spent, and what those under way will cost, is below it."""

    def __init__(self, limit: float, prices: Prices, expected: float) -> None:
        """A `limit` of 0 is none. `expected` is an episode's cost until one has been seen."""
        self.limit, self.spent = limit, 0.0
        self._prices, self._expected, self._paid_episodes = prices, expected, 0

    def count(self, episode: Mapping[str, Any]) -> None:
        cost = self._prices.of_episode(episode, cached=False) if self.limit else 0.0
        if cost is None:
            raise invalid(f"{episode['method']} calls a model that --prices lacks. Add its price.")
        if cost:
            self.spent += cost
            self._paid_episodes += 1
            self._expected = self.spent / self._paid_episodes

    def allows(self, under_way: int) -> bool:
        return not self.limit or self.spent + under_way * self._expected < self.limit * (1 - 1e-9)

"""Finding the domain that the setting `domain` names."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pyplanner.core.domain import HOUSEHOLD, Domain, DomainSettings
from pyplanner.errors import PlannerError, invalid, suggestion

ENTRY_POINT_GROUP = "pyplanner.domains"


def load_domain(values: Mapping[str, Any] | None = None) -> Domain:
    """The household, a folder or a plug-in, under these flat settings. Raises `INVALID_REQUEST`."""
    values = values or {}
    return _named(DomainSettings.pick(values).domain or HOUSEHOLD).configured(values)


def _named(name: str) -> Domain:
    if name == HOUSEHOLD:
        from pyplanner.household.domain import Household

        return Household()
    found = Path(name).expanduser()
    return _from_folder(found) if found.exists() else _plug_in(name)


def _from_folder(folder: Path) -> Domain:
    from pyplanner.domains.domain import FileDomain

    return FileDomain(folder)


def _plug_in(name: str) -> Domain:
    """An entry point is a function with no arguments that returns a `Domain`, or its folder."""
    from importlib.metadata import entry_points

    entries = {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}
    if name not in entries:
        hint = suggestion(name, (HOUSEHOLD, *entries))
        raise invalid(f"The domain {name[:200]!r} is neither a folder nor an installed one.{hint}")
    try:
        made: Domain | Path | str = entries[name].load()()
    except PlannerError:
        raise
    except Exception as error:
        source = entries[name].value
        raise invalid(f"The domain {name!r} ({source}) cannot be loaded: {error}.") from error
    return _from_folder(Path(made)) if isinstance(made, (Path, str)) else made

"""A user's methods from a Python file, which travels to every worker as text."""

from __future__ import annotations

import sys
import threading
import traceback
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from pyplanner import library
from pyplanner.digest import sha256
from pyplanner.errors import PlannerError, invalid
from pyplanner.files import read_text
from pyplanner.library import BasePlanner

_MODULE_PREFIX = "pyplanner_method_"
_loading = threading.Lock()


@dataclass(frozen=True)
class MethodFile:
    path: Path
    text: str = field(repr=False)

    @classmethod
    def read(cls, path: str) -> MethodFile:
        return cls(Path(path).expanduser().resolve(), read_text(path))

    @property
    def digest(self) -> str:
        return sha256(self.text.encode())[:16]

    def register(self) -> list[type[BasePlanner]]:
        """Add the planners that the file defines to the registry. It runs once in a process."""
        name = f"{_MODULE_PREFIX}{self.digest}"
        with _loading:
            module = sys.modules.get(name) or self._run(name)
        planners = [
            value
            for key, value in vars(module).items()
            if isinstance(value, type) and issubclass(value, BasePlanner)
            if value.__module__ == name and not key.startswith("_")
        ]
        if not planners:
            raise invalid(f"{self.path} defines no subclass of pyplanner.BasePlanner.")
        for planner in planners:
            planner.name = vars(planner).get("name", planner.__name__)
            if set(planner.name) & set(":,") or self._is_taken(planner.name):
                raise invalid(
                    f"{self.path}: the name {planner.name!r} is taken, or has a colon or a comma."
                )
            library.registry()[planner.name] = planner
        return planners

    def _run(self, name: str) -> ModuleType:
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(self.path)
        if str(self.path.parent) not in sys.path:
            sys.path.append(str(self.path.parent))
        try:
            exec(compile(self.text, self.path, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            del sys.modules[name]
            frames = traceback.extract_tb(error.__traceback__)
            lines = [f", line {f.lineno}" for f in frames if f.filename == module.__file__]
            where = f"{self.path}{''.join(lines[-1:])}"
            raise invalid(f"{where} cannot be loaded: {type(error).__name__}: {error}") from None
        return module

    @staticmethod
    def _is_taken(name: str) -> bool:
        try:
            return not library.lookup(name).__module__.startswith(_MODULE_PREFIX)
        except PlannerError:
            return False

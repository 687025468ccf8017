"""From a sentence to a goal.

Text becomes words (`spelling`), words become clauses (`clauses`, `chinese`), each clause's verb
says what it wants of the scene's things (`composer`, `verbs`), and the wants become the goal's
conditions (`choosing`, `staging`). What the grammar cannot read goes to a model (`fallback`).
"""

from typing import TYPE_CHECKING

from pyplanner.language.settings import LanguageSettings

if TYPE_CHECKING:
    from pyplanner.language.interpreter import Interpreter, Reading
else:

    def __getattr__(name: str) -> object:
        """The grammar loads on use, so that reading the settings stays quick."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from pyplanner.language import interpreter

        return getattr(interpreter, name)


__all__ = ["Interpreter", "LanguageSettings", "Reading"]

"""From a sentence to a goal.

Text becomes words (`spelling`), words become clauses (`clauses`, `chinese`), each clause's verb
says what it wants of the scene's things (`composer`, `verbs`), and the wants become the goal's
conditions (`choosing`, `staging`). What the grammar cannot read goes to a model (`fallback`).
"""

from pyplanner.language.interpreter import Interpreter, Reading
from pyplanner.language.settings import LanguageSettings

__all__ = ["Interpreter", "LanguageSettings", "Reading"]

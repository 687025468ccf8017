"""Reading sentences with a domain's own names.

`names` finds the objects and types in the words, `clauses` groups them, `meaning` gives each
clause a formula, and `reader` puts the formulas in order. What they leave goes to `model_reader`.
"""

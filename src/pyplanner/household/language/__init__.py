"""From a sentence to a goal.

Text becomes words (`spelling`), words become clauses (`clauses`, `chinese`), each clause's verb
says what it wants of the scene's things (`composer`, `verbs`), and the wants become the goal's
conditions (`choosing`, `goal_ordering`). What the grammar cannot read goes to a model (`fallback`).
"""

"""From a sentence to a goal. Start reading at `reader`, which tries the readers in turn.

The grammar is `interpreter`. Text becomes words (`spelling`) and words become clauses (`clauses`,
`chinese`). Each clause's verb drafts conditions (`composer`, `verbs`) or prohibitions
(`constraints`) about the scene's things (`grounding`), and whatever it leaves unused is asked about
(`accounts`). The drafts then become the goal (`choosing`, `goal_ordering`).
"""

"""Classical planning: heuristic search over the ground actions that a goal needs."""

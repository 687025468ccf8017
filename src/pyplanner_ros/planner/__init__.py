"""The planner node: the task loop behind an action, with topics behind its protocols."""

"""Translating PDDL problems into HDDL, with or without a model, and judging the result."""

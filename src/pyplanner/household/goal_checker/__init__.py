"""Deciding from observed states alone whether a household goal holds."""

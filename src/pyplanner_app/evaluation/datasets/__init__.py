"""Fetching public repositories and converting them into scenes and task files."""

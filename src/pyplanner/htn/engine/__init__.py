"""Compiles a domain once and searches it without grounding."""

"""The goal checker node."""

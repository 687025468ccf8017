"""The HTTP routes, by subject. Each module gives a router for one console."""

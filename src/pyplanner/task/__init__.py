"""The one task loop, and the records and protocols around it."""

"""The `pyplanner` command. Each sub-command is one module."""

"""Reads HDDL and PDDL text into checked domains and problems."""

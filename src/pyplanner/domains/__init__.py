"""A user's own domain, from a folder of PDDL or HDDL files. Start reading at `FileDomain`."""

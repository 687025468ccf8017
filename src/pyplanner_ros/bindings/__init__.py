"""A robot that needs no code: steps bound to its actions and services, and facts to its topics."""

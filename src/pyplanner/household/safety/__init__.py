"""The household's safety rules, and their check on goals and plans."""

"""Turn a sentence into a checked household robot plan."""

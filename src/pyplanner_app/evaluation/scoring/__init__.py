"""The scorer, which alone sees labels, and the figures that describe an episode."""

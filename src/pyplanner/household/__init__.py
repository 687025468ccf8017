"""The built-in domain: a household robot in AI2-THOR, with its words, safety facts and search."""

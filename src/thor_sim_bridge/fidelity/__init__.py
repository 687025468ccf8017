"""How close the embedded simulator is to recordings of AI2-THOR. See docs/simulator.md."""

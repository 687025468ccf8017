"""Safety rules over states and transitions, and their check on goals and plans."""

"""Working from what the camera has seen: a memory of it, and the choice of where to look next."""

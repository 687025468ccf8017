"""The embedded simulator behind AI2-THOR's pipe protocol, to run the real client without Unity."""

"""The real AI2-THOR client and the Unity player behind it. Importing this needs neither."""

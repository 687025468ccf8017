"""The `Visual` method: a vision-language model chooses each action from the camera's picture."""

"""The embedded camera: colour, depth and instance pictures of the scene's boxes. Needs OpenCV."""

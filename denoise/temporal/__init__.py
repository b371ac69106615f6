"""Steadies animations by blending each frame with its neighbours."""

RADIUS = 3
"""Frames on each side. A stream takes twice as many from the past."""

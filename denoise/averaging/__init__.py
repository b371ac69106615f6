"""Averages renders of one frame with different seeds, and measures their noise by their differences."""

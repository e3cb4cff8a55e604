"""Levels: their file format, their goals, and playing and proving them."""

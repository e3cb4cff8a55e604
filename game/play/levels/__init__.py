"""Levels: their file format, their goals, and one try at playing them."""

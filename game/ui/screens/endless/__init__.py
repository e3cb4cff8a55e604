"""Endless mode: its lobby and its screen."""

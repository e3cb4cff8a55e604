"""Arcade's screens: the lobby, the run, its results and the field guide."""

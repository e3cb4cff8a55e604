"""Endless mode: a garden under waves of spaceships."""

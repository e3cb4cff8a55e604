"""A cell's health, which follows from its age."""

HARDENING_AGE = 32  # generations survived for each further point
MOST_HEALTH = 3

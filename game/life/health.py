"""The numbers by which a cell's age gives it health."""

HARDENING_AGE = 32  # generations survived for each further point
MOST_HEALTH = 3

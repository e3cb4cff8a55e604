"""The fixed step of time in which every world runs."""

TICKS_PER_SECOND = 120
TICK = 1 / TICKS_PER_SECOND

"""The fixed step of time in which every world runs."""

TICKS_PER_SECOND = 120
TICK = 1 / TICKS_PER_SECOND


def clock_time(seconds: float) -> str:
    """A time in minutes and seconds, such as 4:07."""
    return "{}:{:02}".format(*divmod(int(seconds), 60))

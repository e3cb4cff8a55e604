"""The one error that bad input raises."""


class LifewakeError(Exception):
    """Bad input or a limit reached. The message names the cause and is fit to show a player."""

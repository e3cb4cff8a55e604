"""The rules of each way to play. Nothing here draws or reads a key."""

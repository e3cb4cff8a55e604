"""The picture of a world: its board, bodies and effects, seen through a camera."""

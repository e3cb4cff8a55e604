"""The game with no window: the world, the character, goals and levels."""

"""Drawing Arcade: its board, the figures on it, and its effects."""

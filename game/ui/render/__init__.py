"""Drawing: shapes, text, the board and the things on it."""

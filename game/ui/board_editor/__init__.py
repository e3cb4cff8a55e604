"""The board editor that the sandbox, the level editor and the shared board share."""

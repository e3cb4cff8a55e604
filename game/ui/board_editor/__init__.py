"""The board editor, with the bars and panels that the sandbox, the level editor and the shared board use."""

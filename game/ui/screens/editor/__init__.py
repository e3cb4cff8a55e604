"""The level editor, which is the sandbox with a plan beside its board."""

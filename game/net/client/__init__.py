"""The desktop client of a shared board."""

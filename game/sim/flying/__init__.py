"""The character that flies and loops, and the fire that it flies among."""

"""Arcade: fly the infinite board, and catch what you loop. Start with `run.py`."""

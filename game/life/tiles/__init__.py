"""The tile engine: a board kept in 64×64 tiles and stepped by compiled loops. Start with `pool.py`."""

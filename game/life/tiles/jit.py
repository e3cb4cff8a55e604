"""The old home of `game.life.jit`."""

from game.life.jit import inlined, kernel

__all__ = ["inlined", "kernel"]

"""The old home of `game.life.kernel_cache`."""

from game.life.kernel_cache import cache_folder

__all__ = ["cache_folder"]

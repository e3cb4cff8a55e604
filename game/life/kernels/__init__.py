"""The compiled loops. `game.life.tiling` is their only caller.

Start with `pool`, which explains the data layout, and then `step`. `jit`, `bundle`, `instructions` and
`bands` only teach numba what the others need. numba cannot type an assignment expression in a condition.
"""

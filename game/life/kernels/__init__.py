"""The compiled loops. `game.life.grid` is their only caller; `pool` explains the data layout."""

"""The places of a 3×3 neighborhood. They also index a tile's links and the bits of its wake mask."""

# In reading order. The opposite of a direction is `SOUTHEAST - direction`.
NORTHWEST, NORTH, NORTHEAST, WEST, SELF, EAST, SOUTHWEST, SOUTH, SOUTHEAST = range(9)
DIRECTIONS = 9
EVERY_DIRECTION = (1 << DIRECTIONS) - 1
BANDS_SHIFT = 16  # where the bands start in a wake mask, after the directions

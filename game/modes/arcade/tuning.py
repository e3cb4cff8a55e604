"""Arcade's numbers. Lengths are in cells and times in seconds. Those of flying are in `FlightTraits`."""

# Light, out of 100
FULL_LIGHT = 100.0
FIRST_DRAIN = 2.1  # a second
DRAIN_RISE = 0.15  # for each minute of the run
LAND_MINUTES = 2.5  # Each land counts as at least this long, so that rushing through gains nothing.
LINGER_TIME = 170.0  # After this long with no guardian beaten, the drain climbs steeply.
LINGER_DOUBLING = 44.0
LIGHT_PER_FIRE, LIGHT_PER_ASH, LIGHT_PER_CREATURE, LIGHT_PER_STRIKE = 0.7, 0.02, 6.0, 30.0
DASH_COST = 4.0
MITE_BITE = 5.0
FIRE_PER_HULL = (80, 100, 250, 500, 800)  # caught cells that mend a hull point, by the guardians beaten

# Score
POINTS_PER_CREATURE, POINTS_PER_STRIKE = 150, 1000
POINTS_PER_GUARDIAN = 10_000  # times its number
CHAIN_TIME = 5.0
LONGEST_CHAIN = 8

# Rings
FIRST_RING, RING_GROWTH = 30, 75  # cells of a mixed color
OFFER_SIZE = 3

# Throwing
HAND_SIZE = 3
MATCH_TIME = 4.0
THROW_SPEED, THROW_RANGE, SHORTEST_THROW = 80.0, 48.0, 12.0
DYE_RADIUS = 10

# The world
LAND_WIDTH = 1000
SPARKS_PER_CHUNK = 7  # after which the ground there starts no more fires

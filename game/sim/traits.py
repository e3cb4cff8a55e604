"""What one player is able to do. Endless mode's upgrades change these; levels use them as they start."""

from dataclasses import dataclass

from game.sim import tuning


@dataclass
class Traits:
    hull: int = tuning.HULL
    speed: float = tuning.SPEED
    dash_rest: float = tuning.DASH_REST
    reach: float = tuning.REACH
    charges: int = tuning.CHARGES
    recharge_time: float = tuning.RECHARGE_TIME
    focus_time: float = tuning.FOCUS_TIME
    pulses: int = 1  # the most that can be stored
    pulse_radius: float = tuning.PULSE_RADIUS

"""Points for cutting well."""

from game.life.geometry.cells import Point
from game.sim import tuning
from game.sim.events import Scored
from game.sim.forecast import Fate, Forecast


class Score:
    def __init__(self) -> None:
        self.points = 0
        self.combo = 1
        self.moves = 0  # cuts, throws and pulses

    def add(self, outlook: Forecast) -> int:
        """Scores cuts made together and returns their points. What a cut grows is taken off."""
        points = outlook.removed * tuning.POINTS_PER_CELL * (self.combo if outlook.is_collapse else 1)
        points = max(points, -self.points)
        self.points += points
        if outlook.is_collapse:
            self.combo = min(self.combo + 1, tuning.BEST_COMBO)
        elif outlook.fate is not Fate.SETTLES:
            self.break_combo()
        return points

    def award(self, points: int, place: Point) -> Scored:
        points = max(points, -self.points)
        self.points += points
        return Scored(place, points, combo=1)

    def break_combo(self) -> None:
        self.combo = 1

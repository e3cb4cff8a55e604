"""Points for cutting well."""

from dataclasses import dataclass, replace

from game.jobs import Job
from game.life.edits import erase
from game.life.geometry.cells import Area, Cell, Point, as_array
from game.life.grid import Grid
from game.sim.commands import LOCAL_PLAYER
from game.sim.events import Scored
from game.sim.walking import tuning
from game.sim.walking.forecast import FORECAST_RADIUS, Fate, Forecast, forecasting


@dataclass
class Score:
    """One player's points, combo and count of moves."""

    key: int = LOCAL_PLAYER
    points: int = 0
    combo: int = 1
    moves: int = 0  # cuts, throws and pulses

    def add(self, forecast: Forecast, bonus: int = 1) -> int:
        """Scores cuts made together and returns their points. What a cut grows is taken off."""
        points = forecast.removed * tuning.POINTS_PER_CELL * (self.combo if forecast.is_collapse else 1)
        points = max(points * bonus, -self.points)
        self.points += points
        if forecast.is_collapse:
            self.combo = min(self.combo + 1, tuning.BEST_COMBO)
        elif forecast.fate is not Fate.SETTLES:
            self.break_combo()
        return points

    def award(self, points: int, place: Point) -> Scored:
        """Adds points, or takes away as many as there are."""
        points = max(points, -self.points)
        self.points += points
        return Scored(place, points, combo=1, actor=self.key)

    def break_combo(self) -> None:
        self.combo = 1


@dataclass(eq=False)
class UnscoredMove:
    """Cells that were removed together, whose forecast is spread over a few ticks so that none stalls."""

    before: Grid  # the board around them, which never changes
    cells: list[Cell]
    is_cut: bool  # or else a pulse
    is_daring: bool
    steps_done: int = 0
    _job: Job[Forecast] | None = None

    @staticmethod
    def of(grid: Grid, cells: list[Cell], is_cut: bool, is_daring: bool = False) -> "UnscoredMove":
        return UnscoredMove(
            grid.excerpt(Area.bounding(as_array(cells)).grown(FORECAST_RADIUS)), cells, is_cut, is_daring
        )

    def __deepcopy__(self, _memo: object) -> "UnscoredMove":
        """A running job cannot be copied. The copy catches up when it is next worked on."""
        return replace(self, _job=None)

    def work(self) -> Forecast | None:
        """Does one more step, and gives the forecast once it is done."""
        if self._job is None:
            self._job = forecasting(self.before, erase(self.cells))
            for _ in range(self.steps_done):
                next(self._job)
        self.steps_done += 1
        try:
            next(self._job)
        except StopIteration as end:
            forecast: Forecast = end.value
            return forecast
        return None

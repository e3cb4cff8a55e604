"""Counts what each player's loops have caught."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from game.formats.library import library_files
from game.net.protocol.updates import Score
from game.net.server.room import PlayerRecord
from game.play import catalog
from game.play.catches import LARGEST_FIND, named_objects, points_of
from game.sim.catch import Catch

_LARGEST_SEARCHED = 400  # cells; naming the objects in a larger catch would hold up the board
_FINDS_SHOWN = 3


@cache
def known_objects() -> tuple[str, ...]:
    """The library's small still lifes, oscillators and spaceships."""
    kinds = ("still-lifes", "oscillators", "spaceships")
    names = (name for name, path in library_files().items() if path.parent.name in kinds)
    return tuple(name for name in names if len(catalog.specimen(name).cells) <= LARGEST_FIND)


@dataclass
class _Row:
    """One player's running totals."""

    record: PlayerRecord
    points: int = 0
    cells: int = 0
    finds: Counter[str] = field(default_factory=Counter)

    def score(self) -> Score:
        record, commonest = self.record, self.finds.most_common(_FINDS_SHOWN)
        finds = ", ".join(f"{count} × {name}" if count > 1 else name for name, count in commonest)
        return Score(
            id=record.id,
            name=record.name,
            color=record.color,
            points=self.points,
            cells=self.cells,
            finds=finds,
        )


class Tally:
    """A scoreboard with a row for each player who has flown. Catches score as in Arcade, without chains."""

    def __init__(self) -> None:
        self._rows: dict[int, _Row] = {}

    def enter(self, record: PlayerRecord) -> None:
        self._rows.setdefault(record.id, _Row(record))

    def add(self, player: int, catch: Catch, is_life: bool) -> int:
        """Counts a catch, and returns its points. Objects have names only under Life."""
        row, points, cells = self._rows[player], points_of(catch), len(catch.cells)
        row.points, row.cells = row.points + points, row.cells + cells
        if is_life and cells <= _LARGEST_SEARCHED:
            row.finds.update(
                catalog.specimen(name).title.lower()
                for name, _ in named_objects(catch.cells, known_objects())
            )
        return points

    def scores(self, players: Iterable[int] | None = None) -> tuple[Score, ...]:
        """The rows of some players or of all, with the best first."""
        rows = self._rows.values() if players is None else filter(None, map(self._rows.get, players))
        return tuple(row.score() for row in sorted(rows, key=lambda row: -row.points))

"""Before a run of endless mode: its rules, the daily seed and the high scores."""

from game.store.scores import EndlessScore
from game.ui.render.rect import Rect
from game.ui.screens.lobby import LobbyScreen

_RULES = (
    "Spaceships come at your garden in waves. Find the cell that kills each one: a careless cut leaves "
    "debris for the next wave to set off.",
    "Cut cells follow you as beads. Throw one at a ship to mix the color ordered, and choose an upgrade.",
    "The run ends with the last flower, or with your hull.",
)


class EndlessLobbyScreen(LobbyScreen[EndlessScore]):
    """Endless mode's lobby, with its rules."""

    title, stage_heading, foot_height = "Endless", "Wave", 190

    def begin(self, is_daily: bool) -> None:
        self.app.navigation.endless(is_daily)

    def stage_of(self, run: EndlessScore) -> str:
        return str(run.wave)

    def draw_foot(self, room: Rect) -> None:
        y, size = room.y + 10, 16 if room.width > 440 else 14
        for rule in _RULES:
            for line in self.painter.wrapped(rule, room.width, size):
                self.painter.text(line, (room.x, y), size)
                y += size + 7
            y += 10

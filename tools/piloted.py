"""Arcade's real screen, with the skilled bot in place of the player's hands."""

from dataclasses import replace

from game.modes.arcade.bots.planner import Planner
from game.modes.arcade.run import ArcadeRun
from game.modes.arcade.session import ArcadeSession
from game.modes.endless.endless_run import today
from game.sim.commands import Command
from game.sim.tuning import TICKS_PER_SECOND
from game.sim.world import LOCAL_PLAYER
from game.store.arcade_keeper import ArcadeKeeper
from game.ui.app.services import Services
from game.ui.screens.arcade.screen import ArcadeScreen


class PilotedScreen(ArcadeScreen):
    """Shows a run from `start` seconds on. The bot cannot lose its hull."""

    def __init__(self, app: Services, run: ArcadeRun, start: float = 0) -> None:
        self._bot = Planner(run)
        for _ in range(round(start * TICKS_PER_SECOND)):
            run.tick({LOCAL_PLAYER: self.command()})
        super().__init__(app, ArcadeKeeper(), ArcadeSession(run, today()))
        self.has_begun = True

    def update(self, seconds: float) -> None:
        if self.run.offer:
            self.run.choose(self._bot.pick(self.run.offer))
        super().update(seconds)

    def command(self) -> Command:
        return replace(self._bot.command(), shielded=True)

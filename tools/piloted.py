"""Arcade's real screen, with the skilled bot in place of the player's hands."""

from dataclasses import replace

from game.modes.arcade.bots.planner import Planner
from game.modes.arcade.run import ArcadeRun
from game.modes.arcade.session import ArcadeSession
from game.play.run import today
from game.sim.commands import LOCAL_PLAYER, Command
from game.sim.events import Event
from game.sim.ticks import TICKS_PER_SECOND
from game.store.arcade_keeper import ArcadeKeeper
from game.ui.app.services import Services
from game.ui.screens.arcade.screen import ArcadeScreen


class PilotedScreen(ArcadeScreen):
    """The screen of a run from `start` seconds on. The bot cannot lose its hull."""

    def __init__(self, app: Services, run: ArcadeRun, start: float = 0) -> None:
        self._bot = Planner(run)
        for _ in range(round(start * TICKS_PER_SECOND)):
            run.tick({LOCAL_PLAYER: replace(self._bot.command(), shielded=True)})
        super().__init__(app, ArcadeKeeper(), ArcadeSession(run, today()))
        self.rig.has_begun = True

    def tick(self, command: Command) -> list[Event]:
        events = super().tick(command if command.choice else replace(self._bot.command(), shielded=True))
        return events + (super().tick(self._bot.command()) if self.run.offer else [])

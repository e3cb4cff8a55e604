"""Going from screen to screen. Screens that need the kernels are imported only once those are ready."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from game.errors import LifewakeError
from game.ui.input.intents import Intent
from game.ui.screens.loading import LoadingScreen
from game.ui.screens.screen import Screen
from game.ui.screens.title import TitleScreen

if TYPE_CHECKING:
    from game.life.pattern import Pattern
    from game.modes.campaign.stages import Stage
    from game.ui.app.window import GameWindow
    from game.ui.screens.sandbox.screen import SandboxScreen


class Navigation:
    def __init__(self, window: "GameWindow") -> None:
        self._window = window
        self._sandbox: SandboxScreen | None = None  # kept, so that a visit to the menu loses nothing

    def title(self) -> None:
        self._window.show(lambda: TitleScreen(self._window))

    def sandbox(self, pattern: "Pattern | None" = None, file: str | None = None) -> None:
        def make() -> Screen:
            from game.ui.screens.sandbox.screen import SandboxScreen

            if pattern or not self._sandbox:
                self._save_sandbox()
                self._sandbox = SandboxScreen(self._window, pattern)
                if not (pattern or file):
                    self._sandbox.files.offer_autosave()
            if file:
                self._sandbox.files.open_file(Path(file))
            return self._sandbox

        self._when_ready(make)

    def dropped(self, file: str) -> None:
        if not file.lower().endswith(".toml"):
            self.sandbox(file=file)
            return

        from game.modes.campaign.stages import find_stage

        try:
            self.level(find_stage(file))
        except LifewakeError as error:
            self._window.notices.add(str(error))

    def update(self, seconds: float) -> None:
        """The sandbox's board is autosaved even while another screen is up."""
        if self._sandbox:
            self._sandbox.files.autosaver.update(seconds)

    def shut_down(self) -> None:
        self._window.scene.on_leave()
        self._save_sandbox()

    def _save_sandbox(self) -> None:
        if self._sandbox:
            self._sandbox.files.autosaver.save_now()

    def level_map(self, stage: "Stage | None" = None) -> None:
        def make() -> Screen:
            from game.ui.screens.level_map import LevelMapScreen

            return LevelMapScreen(self._window, stage)

        self._when_ready(make)

    def level(self, stage: "Stage") -> None:
        def make() -> Screen:
            from game.ui.screens.level.screen import LevelScreen

            return LevelScreen(self._window, stage)

        self._when_ready(make)

    def settings(self) -> None:
        """Opens them over the present screen, or closes them."""
        from game.ui.screens.settings.screen import SettingsScreen

        window, scene = self._window, self._window.scene
        if isinstance(scene, SettingsScreen):
            scene.on_back()
            return
        scene.on_intent(Intent.INTERRUPT)
        selected = window.widgets.selected
        window.visit(lambda: SettingsScreen(window, scene, selected))

    def join(self, link: str | None = None, name: str | None = None) -> None:
        def make() -> Screen:
            from game.ui.screens.shared.join import JoinScreen

            return JoinScreen(self._window, link, name)

        self._when_ready(make)

    def ending(self) -> None:
        from game.ui.screens.ending import EndingScreen

        self._window.show(lambda: EndingScreen(self._window))

    def endless_lobby(self) -> None:
        from game.ui.screens.endless.lobby import LobbyScreen

        self._window.show(lambda: LobbyScreen(self._window))

    def endless(self, is_daily: bool) -> None:
        def make() -> Screen:
            from game.ui.screens.endless.screen import EndlessScreen

            return EndlessScreen(self._window, is_daily)

        self._when_ready(make)

    def _when_ready(self, make: Callable[[], Screen]) -> None:
        self._window.show(make if self._window.warmup.is_ready else lambda: LoadingScreen(self._window, make))

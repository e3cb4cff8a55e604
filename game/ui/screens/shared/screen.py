"""A shared board in the window. It is the sandbox's screen, with a mirror of the server for its sandbox."""

from functools import partial
from typing import TYPE_CHECKING

from game.errors import LifewakeError
from game.formats.files import read_pattern
from game.jobs import in_thread
from game.life.color.codes import CODES
from game.life.geometry.cells import Area
from game.modes.sandbox.history import Snapshot
from game.net.client.client import Client, ConnectionStatus
from game.net.client.remote_session import RemoteSession
from game.net.protocol.messages import Profile, Right, SetRunning
from game.net.protocol.updates import Member
from game.sim.commands import Command
from game.ui import theme
from game.ui.input.bindings import COLORS, Intent
from game.ui.render.board_renderer import blocks_in_view
from game.ui.render.painter import CENTER
from game.ui.render.rect import Rect
from game.ui.screens.sandbox.help import keys_dialog
from game.ui.screens.sandbox.screen import SandboxScreen
from game.ui.screens.shared import player_overlay
from game.ui.screens.shared.bars import TOOLS, SharedBars, key_columns
from game.ui.screens.shared.hosting import Hosting, copy_view
from game.ui.screens.shared.invitation import Invitation
from game.ui.screens.shared.players import Players
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.widgets import Action

if TYPE_CHECKING:
    from game.ui.app.window import GameWindow

_CLOSEST_FIT, _VISITING_ZOOM, _SMALL_GRID = 20, 8, 10_000
_AS_IN_THE_SANDBOX = {
    *(tool.intent for tool in TOOLS),
    *(Intent.BACK, Intent.SETTINGS, Intent.PLAY, Intent.STEP, Intent.SLOWER, Intent.FASTER),
    *(
        Intent.ZOOM_IN,
        Intent.ZOOM_OUT,
        Intent.FIT,
        Intent.CHARACTER,
        Intent.BRUSH,
        Intent.SEARCH,
        Intent.PASTE,
    ),
}
_ON_A_STAMP = (Intent.TURN_LEFT, Intent.TURN_RIGHT, Intent.FLIP_ACROSS, Intent.FLIP_DOWN)
_FOR_GOOD = "It is cleared for everyone, and cannot be undone."
_ABOUT = (
    "Everyone here shares one board. A newborn mixes its parents' colors, so patterns blend where they meet."
)


class SharedScreen(SandboxScreen):
    def __init__(self, window: "GameWindow", client: Client, hosting: Hosting | None = None) -> None:
        self.mirror, self.hosting = RemoteSession(client), hosting
        self._wants_fit = self._has_ended = False
        self._color: int | None = None  # as the server last gave it
        super().__init__(window, None, self.mirror)
        self.players, self.invitation, self._bars = Players(self), Invitation(self), SharedBars(self)
        self._commands.by_intent = self._actions(self._commands.by_intent)
        if hosting:
            self._wants_fit = False

    @property
    def is_host(self) -> bool:
        return bool(self.mirror.client.link.host_key)

    def _actions(self, usual: dict[Intent, Action]) -> dict[Intent, Action]:
        def on_a_stamp(action: Action) -> None:
            if self.toolbox.stamp:
                action()

        return {
            **{intent: usual[intent] for intent in _AS_IN_THE_SANDBOX},
            **{intent: partial(on_a_stamp, usual[intent]) for intent in _ON_A_STAMP},
            **{color: partial(self._choose_color, CODES[color.name.lower()]) for color in COLORS},
            Intent.HOST: self.invitation.show,
            Intent.MORE: self.players.show,
            Intent.RULE: self._toggle_rules,
            Intent.CLEAR: self._ask_to_clear,
            Intent.HELP: lambda: self.show_dialog(
                keys_dialog(self, "A shared board", _ABOUT, key_columns(self))
            ),
        }

    # Time

    def update(self, seconds: float) -> None:
        """The board is the others' too, so it runs on behind a dialog."""
        if self.dialog:
            self.update_unseen(seconds)
        super().update(seconds)

    def update_unseen(self, seconds: float) -> None:
        self.mirror.tick(Command())
        self._exchange(seconds)

    def _run(self, seconds: float) -> None:
        mirror, pointer = self.mirror, self._pointer_on_board()
        for _ in range(self._clock.ticks_in(seconds)):
            pointing = Command(aim=pointer and self.view.camera.to_board(pointer))
            events = mirror.tick(self._controls.command(mirror.world) if mirror.player else pointing)
            self.view.react(events)
            self.window.speaker.react(events, mirror.world.pace)
        self._exchange(seconds)

    def _exchange(self, seconds: float) -> None:
        mirror, client, camera = self.mirror, self.mirror.client, self.view.camera
        is_first = self._color is None
        mirror.look(*blocks_in_view(camera, camera.lattice))
        try:
            events = mirror.exchange(seconds)
        except LifewakeError as error:  # A rule or a blend that only a later release has
            client.close(f"This Lifewake cannot show the board: {error}.")
            events = []
        self.view.react(events)
        if mirror.player:
            mirror.player.spare_color = self.toolbox.color
            self.window.speaker.react(events, mirror.world.pace)
        if client.visits and (me := client.me) and me.color != self._color:
            self.toolbox.color = self._color = me.color
            if is_first and self.hosting:
                self._welcome_host(self.hosting)
        if self._wants_fit:
            self.fit()
        self._show_news()

    def _welcome_host(self, hosting: Hosting) -> None:
        copy_view(hosting.home.view.camera, self.view.camera)
        self.invitation.show()

    def _show_news(self) -> None:
        client = self.mirror.client
        while client.notices:
            self.window.notices.add(client.notices.popleft())
        while self.hosting and self.hosting.server.saves.notices:
            self.window.notices.add(self.hosting.server.saves.notices.pop(0))
        if self.hosting and not (self.hosting.server.is_serving or self._has_ended):
            client.close("The server has stopped.")
        if client.status is ConnectionStatus.ENDED and not self._has_ended:
            self._has_ended = True
            choices = [Choice("Leave", self._go), *[Choice("Try again", self._rejoin)] * (not self.hosting)]
            self.show_dialog(Dialog("Disconnected", choices, self._go, client.trouble))

    # Commands

    def _may(self, right: Right) -> bool:
        if not self.mirror.may(right):
            self.window.notices.add(right.refusal)
        return self.mirror.may(right)

    def _toggle_rules(self) -> None:
        if self.rules.is_open or self._may(Right.RULE):
            self.rules.toggle()

    def _choose_color(self, color: int) -> None:
        self.toolbox.choose_color(color)
        self.mirror.client.send(Profile(color=color))

    def _ask_to_clear(self) -> None:
        if self._may(Right.CLEAR):
            self._confirm("Clear the board?", _FOR_GOOD, "Clear it", self.mirror.clear)

    def _confirm(self, title: str, message: str, deed: str, action: Action) -> None:
        def act() -> None:
            self.close_dialog()
            action()

        choices = [Choice("Cancel", self.close_dialog), Choice(deed, act)]
        self.show_dialog(Dialog(title, choices, self.close_dialog, message))

    def open(self, board: Snapshot) -> None:
        """For a rule's starter."""

        def show() -> None:
            SandboxScreen.open(self, board)
            if self.mirror.may(Right.PAUSE):
                self.mirror.order(SetRunning(running=True))

        if self._may(Right.CLEAR) and self.mirror.sight.state.population:
            self._confirm("Replace the board?", _FOR_GOOD, "Replace it", show)
        elif self.mirror.may(Right.CLEAR):
            show()

    def take_file(self, file: str) -> bool:
        """It becomes a stamp. Opening it in the sandbox would end the sharing."""
        self.work("Opening", in_thread(partial(read_pattern, file, lambda _notice: None)), self.take_stamp)
        return True

    def start_show(self) -> None:
        """`open` does that, once it has been agreed to."""

    def fit(self) -> None:
        """Only the server knows the bounds, so this waits for it to catch up."""
        self._wants_fit = not self.mirror.is_settled
        if self.mirror.is_settled:
            sight, lattice = self.mirror.sight, self.mirror.world.lattice
            grid = sight.state.rule.area
            area = sight.bounds or (Area(*grid) if grid and max(grid) < _SMALL_GRID else Area(0, 0, 1, 1))
            self.toolbox.cancel()
            self.view.camera.look_at(lattice)
            self.view.camera.fit(
                lattice.box_of(area.grown(max(area[2:]) // 12)), self.free_area(), _CLOSEST_FIT
            )

    def go_to(self, member: Member) -> None:
        camera = self.view.camera
        for _, x, y in (each for each in self.mirror.sight.state.places if each[0] == member.id):
            camera.center = x, y
            camera.jump_to(max(camera.zoom, _VISITING_ZOOM))
            if self.mirror.player:
                self.mirror.drop_character((x, y))

    # Leaving

    def leave(self) -> None:
        if self.hosting:
            message = "Everyone else is disconnected, and the board goes back to your sandbox."
            self._confirm("Stop sharing?", message, "Stop sharing", self._go)
        else:
            self._confirm("Leave this board?", "It carries on without you.", "Leave", self._go)

    def _go(self) -> None:
        if hosting := self.hosting:
            self.mirror.client.close()
            hosting.end(self.view.camera, self.mirror.speed)
            self.window.show(lambda: hosting.home)
        else:
            self.window.navigation.title()

    def _rejoin(self) -> None:
        from game.ui.screens.shared.join import JoinScreen

        client = self.mirror.client
        self.window.show(lambda: JoinScreen(self.window, str(client.link), seat=client.seat))

    def on_leave(self) -> None:
        self.mirror.client.close()
        if self.hosting and not self.hosting.has_ended:
            # The program may be about to end, so the guests are told now.
            self.hosting.end(self.view.camera, self.mirror.speed).join()

    # Drawing

    def _draw_side(self, room: Rect) -> None:
        top = player_overlay.draw_panel(self, room).bottom + 10
        self.library.draw(room._replace(y=top, height=room.bottom - top))

    def _draw_board(self) -> None:
        painter, status = self.painter, self.mirror.client.status
        self.view.draw(self.mirror.world)
        player_overlay.draw_on_board(painter, self.view.camera, self.mirror)
        self._draw_hand()
        if status is ConnectionStatus.REJOINING:
            painter.box(painter.screen, theme.faded(theme.BACKGROUND, 0.55))
            painter.box(Rect.around(self.free_area().center, 360, 44), theme.PANEL, 10, theme.ORANGE)
            painter.text("The connection was lost. Trying again…", self.free_area().center, 15, align=CENTER)

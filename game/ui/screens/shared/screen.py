"""A shared board in the window: a board editor over a remote session, with the players beside it."""

import math
from functools import partial

from pyglet.window import mouse

from game.errors import LifewakeError
from game.formats.files import read_pattern
from game.jobs import in_thread
from game.life.color.codes import CODES
from game.life.geometry.cells import Area, Box, Point
from game.life.geometry.lattice import Lattice
from game.life.rules.rule import Rule
from game.modes.sandbox.history import Snapshot
from game.net.client.client import Client, ConnectionStatus
from game.net.client.remote_session import RemoteSession
from game.net.protocol.messages import Profile, Right, SetRound
from game.net.protocol.updates import Member
from game.sim.commands import Command
from game.sim.events import Event
from game.ui import theme
from game.ui.app.services import Services
from game.ui.app.sound_cues import fire_gains
from game.ui.board_editor.bars import Bars
from game.ui.board_editor.library_panel import LibraryPanel
from game.ui.board_editor.rule_panel import RulePanel
from game.ui.board_editor.tools import Tool
from game.ui.input.bindings import COLORS, LEVEL, Bindings, Intent
from game.ui.input.flight_controls import FlightControls
from game.ui.render.board_renderer import blocks_in_view
from game.ui.render.painter import CENTER
from game.ui.screens.board_screen import BoardScreen
from game.ui.screens.shared.bars import draw_bars, draw_flight_bars, key_columns
from game.ui.screens.shared.flight_view import FlightView
from game.ui.screens.shared.history import show_history
from game.ui.screens.shared.hosting import Hosting
from game.ui.screens.shared.invitation import Invitation
from game.ui.screens.shared.players import Players, draw_players
from game.ui.screens.shared.scores import show_ranking
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.widgets import Action

# The others would need the whole board, and only the server has that.
_TOOLS = (Tool.DRAW, Tool.ERASE, Tool.LINE, Tool.RECTANGLE, Tool.PAN)
_IN_FLIGHT = (Intent.BACK, Intent.SETTINGS, Intent.ROUND)
_VISITING_ZOOM, _TOO_FAR, _SMALL_GRID = 8, 2, 10_000
_OUTSIDE_GRID = "The cells outside its grid are deleted for everyone. The host can go back for ten minutes."
_ROUND = "Everyone has three minutes on a new field to loop fire. Then the board comes back."
_CLEARED = "It is cleared for everyone. The host can go back for ten minutes."
_RESTARTED = "It has no ranking, because the server was restarted. The board is back as it was."
_DOUBLE_CLICK_TIME, _DOUBLE_CLICK_REACH = 0.5, 8
_ABOUT = (
    "Everyone here shares one board. A newborn mixes its parents' colors, so patterns blend where they meet."
)


class SharedScreen(BoardScreen):
    """The screen of a shared board. The host passes `hosting`, and a guest `rejoin`, for when cut off."""

    def __init__(
        self, app: Services, client: Client, hosting: Hosting | None = None, rejoin: Action | None = None
    ) -> None:
        self.session = session = RemoteSession(client)
        super().__init__(app, session, _TOOLS)
        self._client, self._hosting, self._rejoin = client, hosting, rejoin
        editor, dialogs = self.editor, self.dialogs
        self._library = LibraryPanel(app, dialogs, editor.toolbox, editor.take_stamp)
        self._rules = RulePanel(app, editor, self._fit, self._ask_to_run_starter)
        self._players = Players(app, dialogs, session, self._go_to)
        self._invitation = Invitation(app, dialogs, client, hosting.server if hosting else None)
        self._bars = Bars(self.widgets, editor, self.on_intent, self._ask_to_leave)
        self._rules.change = self._ask_to_change_rule
        self._flight_view = FlightView(self.painter, self.view.camera, session)
        self._flight_controls = FlightControls(app, self.view.camera)
        self._view_before_round: tuple[Point, float, Lattice] | None = None
        self._round_connection = 0  # the client's connection when the round began
        self._spent_click: Point | None = None  # where a click has just stamped or closed a dialog
        self._since_click = 0.0
        # It waits until the server has answered. The host keeps the sandbox's view.
        self._next_view: Action | None = None if hosting else self._show_meeting
        self._has_ended, self._had_cells = False, False
        self._color: int | None = None  # as the server last gave it
        editor.commands |= {
            **{color: partial(self._choose_color, CODES[color.name.lower()]) for color in COLORS},
            Intent.PLAY: session.toggle_running,
            Intent.SLOWER: partial(session.change_speed, -1),
            Intent.FASTER: partial(session.change_speed, 1),
            Intent.RULE: self._toggle_rules,
            Intent.CLEAR: self._ask_to_clear,
            Intent.UNDO: partial(show_history, dialogs, session),
            Intent.FIT: partial(setattr, self, "_next_view", self._fit_in_turn),
            Intent.CHARACTER: partial(self._jump_in, editor.commands[Intent.CHARACTER]),
            Intent.LOOP: self._take_off,
            Intent.ROUND: self._ask_for_round,
            Intent.SEARCH: self._search,
            Intent.HOST: self._invitation.show,
            Intent.MORE: self._players.show,
            Intent.HELP: partial(editor.show_help, "A shared board", _ABOUT, key_columns),
        }

    # Time

    @property
    def is_in_motion(self) -> bool:
        return self.session.is_running or any(figure.at for figure in self.session.latest.state.figures)

    def update(self, seconds: float) -> None:
        """Runs a frame. The board is the others' too, so it runs on behind a dialog."""
        self._since_click += seconds
        if self.dialog:
            self.update_unseen(seconds)
        self.editor.keys_pan = not self.session.flight
        self.editor.update(seconds, self._run)
        self._flight_view.update(seconds, self.clock.since_tick)
        if self.session.flight and (fire := self._flight_view.fire):
            self.app.speaker.play_fire(*fire_gains(fire, self.view.camera.seen))

    def update_unseen(self, seconds: float) -> None:
        self.session.tick(Command())
        self._exchange(seconds)

    def _run(self, seconds: float) -> None:
        session, pointer = self.session, self.widgets.board_pointer
        pointing = Command(aim=pointer and self.view.camera.to_board(pointer))
        ticks = self.clock.ticks_in(seconds)
        if session.flight and ticks:
            self._react(session.fly(self._flight_controls.command(session.flight.flyer, ticks), ticks))
        for _ in range(0 if session.flight else ticks):
            command = self.editor.controls.command(session.world) if session.player else pointing
            self._react(session.tick(command))
        self._exchange(seconds)

    def _react(self, events: list[Event]) -> None:
        """Shows events. A player with no character sees what the others do, but does not hear it."""
        (self.editor if self.session.player else self.view).react(events)
        if self.session.flight:
            self.app.speaker.react(events, self.session.world.pace)

    def _exchange(self, seconds: float) -> None:
        client, camera = self._client, self.view.camera
        arena = self.session.arena
        self.session.look(*((arena, 0) if arena else blocks_in_view(camera, camera.lattice)))
        try:
            self._react(self.session.exchange(seconds))
        except LifewakeError as error:  # A rule or a blend that only a later release has
            client.close(f"This Lifewake cannot show the board: {error}.")
        if client.connections and (me := client.me) and me.color != self._color:
            if self._color is None and self._hosting:
                self._hosting.lend_view(camera)
                self._invitation.show()
            self.editor.toolbox.color = self._color = me.color
        self._follow_round()
        has_cells = bool(self.session.latest.state.population)
        if self._had_cells and not has_cells and camera.zoom < _VISITING_ZOOM and not self._next_view:
            self._next_view = self._show_meeting
        self._had_cells = has_cells
        if self._next_view and self.session.is_settled and not self.session.arena:
            show, self._next_view = self._next_view, None
            show()
        self._show_notices()

    def _follow_round(self) -> None:
        """Everyone flies while a round is on, and has their view back when it ends."""
        session, camera = self.session, self.view.camera
        if session.arena and not self._view_before_round:
            self._view_before_round = camera.center, camera.zoom, camera.lattice
            camera.center, self._round_connection = session.arena.center, self._client.connections
            self.dialogs.close()
            self._take_off()
        elif self._view_before_round and not session.arena:
            (camera.center, zoom, camera.lattice), self._view_before_round = self._view_before_round, None
            camera.jump_to(zoom)
            session.lift_character()
            ranking = session.latest.state.ranking
            if ranking or self._client.connections == self._round_connection:
                show_ranking(self.dialogs, ranking, self._client.player)
            else:
                self.dialogs.inform("The round was cut short", _RESTARTED)

    def _show_notices(self) -> None:
        client, server = self._client, self._hosting.server if self._hosting else None
        while client.notices:
            self.app.notices.add(client.notices.popleft())
        while server and server.saves.notices:
            self.app.notices.add(server.saves.notices.pop(0))
        if server and not (server.is_serving or self._has_ended):
            client.close("The server has stopped.")
        if client.status is ConnectionStatus.ENDED and not self._has_ended:
            self._has_ended = True
            choices = [Choice("Leave", self._leave)]
            if self._rejoin:
                choices.append(Choice("Try again", self._rejoin))
            self.show_dialog(Dialog("Disconnected", choices, self._leave, client.error))

    # Commands

    def _may(self, right: Right) -> bool:
        """Whether this player has a right. If not, it says so."""
        if not self.session.may(right):
            self.app.notices.add(right.refusal)
        return self.session.may(right)

    def _toggle_rules(self) -> None:
        if self._rules.is_open or self._may(Right.RULE):
            self._rules.toggle()

    def _search(self) -> None:
        self._rules.close()
        self.widgets.typing_in = self._library.search

    def _choose_color(self, color: int) -> None:
        self.editor.toolbox.choose_color(color)
        self._client.send(Profile(color=color))

    def _ask_to_clear(self) -> None:
        if self._may(Right.CLEAR):
            self.dialogs.confirm("Clear the board?", _CLEARED, "Clear it", self.session.clear)

    def _ask_to_change_rule(self, rule: Rule) -> None:
        change, bounds = partial(self._rules.change_now, rule), self.session.latest.bounds
        if rule.extent and bounds and not rule.extent.area.contains(bounds):
            self.dialogs.confirm("Change the rule?", _OUTSIDE_GRID, "Change it", change)
        else:
            change()

    def _ask_for_round(self) -> None:
        is_on = self.session.arena is not None
        act = partial(self.session.request, SetRound(running=not is_on))
        if is_on:
            self.dialogs.confirm("End the round?", "It ends for everyone, as it stands.", "End it", act)
        else:
            self.dialogs.confirm("Start a round?", _ROUND, "Start it", act)

    def _jump_in(self, toggle: Action) -> None:
        if not self.session.player:
            self._come_close()
        toggle()

    def _take_off(self) -> None:
        if not self.session.arena:
            self._come_close()
        self.editor.interrupt()
        self.editor.toolbox.stamp = None
        self._rules.close()
        self._flight_controls = FlightControls(self.app, self.view.camera)
        self.session.take_off(self.view.camera.center)

    def _ask_to_run_starter(self, board: Snapshot) -> None:
        def run() -> None:
            self.editor.interrupt()
            self.session.run_starter(board)
            self._fit()

        if not self._may(Right.CLEAR):
            return
        if self.session.latest.state.population:
            self.dialogs.confirm("Replace the board?", _CLEARED, "Replace it", run)
        else:
            run()

    def take_file(self, file: str) -> bool:
        """Makes a dropped file a stamp, since opening it in the sandbox would end the sharing."""
        limit = self.app.settings.memory_limit
        job = in_thread(partial(read_pattern, file, lambda _notice: None, memory_limit=limit))
        self.dialogs.work("Opening", job, self.editor.take_stamp)
        return True

    # The view

    def _fit(self) -> None:
        """Brings every live cell into view, once the server has said where they now are."""
        self._next_view = self._show_all

    def _show_all(self) -> None:
        latest = self.session.latest
        grid = latest.state.rule.area
        empty = Area(*grid) if grid and max(grid) < _SMALL_GRID else Area(0, 0, 1, 1)
        self.editor.show_area(latest.bounds or empty)

    def _fit_in_turn(self) -> None:
        latest = self.session.latest
        body = latest.state.main_body
        self.editor.fit_in_turn(latest.bounds and body and Area(*body), latest.bounds, self._show_all)

    def _show_meeting(self) -> None:
        """Goes where the others or most of the life are, close enough to draw."""
        state, camera = self.session.latest.state, self.view.camera
        self.editor.show_area(Area(*state.main_body)) if state.main_body else self._show_all()
        if camera.zoom < _VISITING_ZOOM or not self.editor.layout.free_area.holds(
            camera.to_screen(state.meeting)
        ):
            camera.center = state.meeting
            camera.jump_to(max(camera.zoom, _VISITING_ZOOM))

    def _come_close(self) -> None:
        """Zooms in from far out: on the thickest life if that is in view, and otherwise on the middle."""
        camera, busiest = self.view.camera, self.session.latest.state.busiest
        if camera.zoom < _TOO_FAR:
            if busiest and camera.screen.holds(camera.to_screen(busiest)):
                camera.center = busiest
            camera.jump_to(_VISITING_ZOOM)

    def _go_to(self, member: Member) -> None:
        camera = self.view.camera
        for _, x, y in (each for each in self.session.latest.state.places if each[0] == member.id):
            camera.center = x, y
            camera.jump_to(max(camera.zoom, _VISITING_ZOOM))
            if self.session.player:
                self.session.drop_character((x, y))

    # Leaving

    def _ask_to_leave(self) -> None:
        if self._hosting:
            message = "Everyone else is disconnected, and the board goes back to your sandbox."
            self.dialogs.confirm("Stop sharing?", message, "Stop sharing", self._leave)
        else:
            self.dialogs.confirm("Leave this board?", "It carries on without you.", "Leave", self._leave)

    def _leave(self) -> None:
        if self._hosting:
            self._client.close()
            self._hosting.end(self.view.camera, self.session.speed)
            self._hosting.home.show()
        else:
            self.app.navigation.title()

    def on_leave(self) -> None:
        self._client.close()
        if self._hosting and not self._hosting.has_ended:
            # The program may be about to end, so the guests are told now.
            self._hosting.end(self.view.camera, self.session.speed).join()

    def on_back(self) -> None:
        if self.session.flight and not self.session.arena:
            self.session.lift_character()
        elif not (self.editor.put_down() or self._rules.close()):
            self._ask_to_leave()

    # Input, which goes to the flyer while there is one

    @property
    def bindings(self) -> Bindings:
        return LEVEL if self.session.flight and not self.dialog else super().bindings

    def on_intent(self, intent: Intent) -> None:
        if self.session.flight and not self.dialog and intent not in _IN_FLIGHT:
            self._flight_controls.press(intent)
        else:
            super().on_intent(intent)

    def on_press(self, point: Point, button: int) -> None:
        if self.session.flight:
            self._flight_controls.press(Intent.DASH)
        elif button != mouse.LEFT or not self._repeats_click(point):
            if self.editor.toolbox.stamp:
                self._spent_click, self._since_click = point, 0
            super().on_press(point, button)

    def show_dialog(self, dialog: Dialog | None) -> None:
        if self.dialog and not self.widgets.board_pointer:
            self._spent_click, self._since_click = self.widgets.pointer, 0
        super().show_dialog(dialog)

    def _repeats_click(self, point: Point) -> bool:
        """Whether this is the rest of a double click, which would stamp again or go through a dialog."""
        spent, is_soon = self._spent_click, self._since_click < _DOUBLE_CLICK_TIME
        return spent is not None and is_soon and math.dist(point, spent) < _DOUBLE_CLICK_REACH

    def on_scroll(self, point: Point, notches: float) -> None:
        if not self.session.flight:
            super().on_scroll(point, notches)

    # Drawing

    def draw(self) -> None:
        painter, layout = self.painter, self.editor.layout
        if arena := self.session.arena:
            self._flight_view.draw_field(arena)
            self.view.effects.draw(painter, self.view.camera)
        else:
            self.view.draw(self.session.world)
            draw_players(painter, self.view.camera, self.session)
        self._flight_view.draw_flyers()
        if not self.session.flight:
            self.editor.draw_preview()
        if self._client.status is ConnectionStatus.REJOINING:
            painter.box(painter.screen, theme.faded(theme.BACKGROUND, 0.55))
            painter.box(Box.around(layout.free_area.center, 360, 44), theme.PANEL, 10, theme.ORANGE)
            painter.text("The connection was lost. Trying again…", layout.free_area.center, 15, align=CENTER)
        if self.session.flight:
            draw_flight_bars(self._bars, self.session, self._flight_controls, self.on_back)
            return
        draw_bars(self._bars, self.session, self._rules, is_hosting=self._hosting is not None)
        room = layout.side_panel
        if self._rules.is_open:
            self._rules.draw(room)
        else:
            top = self._players.draw_panel(room, self.session.latest.state).bottom + 10
            self._library.draw(room._replace(y=top, height=room.bottom - top))

"""The sandbox: ties the board, the tools, the character and the panels together."""

import time
from typing import TYPE_CHECKING

from pyglet.window import mouse

from game.formats.files import read_pattern
from game.formats.library import library_files
from game.formats.presets import name_of_rule
from game.life.analysis.isolated_run import unbounded
from game.life.geometry.cells import Point
from game.life.grid import Grid
from game.life.pattern import Pattern
from game.life.rules.rule import Rule
from game.modes.sandbox.history import Branch, Snapshot
from game.modes.sandbox.session import SandboxSession
from game.ui.app.clock import Throttle, TickClock
from game.ui.board_editor.camera_control import move_camera
from game.ui.board_editor.follower import Follower
from game.ui.board_editor.library_panel import LibraryPanel
from game.ui.board_editor.toolbox import Toolbox
from game.ui.input import bindings
from game.ui.input.bindings import Bindings, Intent
from game.ui.input.controls import Controls
from game.ui.render.camera import eased
from game.ui.render.rect import Rect
from game.ui.render.world_view import WorldView
from game.ui.screens.sandbox.bars import Bars
from game.ui.screens.sandbox.commands import Commands
from game.ui.screens.sandbox.files import Files
from game.ui.screens.sandbox.population_panel import PopulationPanel
from game.ui.screens.sandbox.rule_panel import RulePanel
from game.ui.screens.sandbox.task import SLICE
from game.ui.screens.sandbox.working import WorkingScreen
from game.ui.widgets.widgets import MARGIN, Action

if TYPE_CHECKING:
    from game.ui.app.window import GameWindow
    from game.ui.screens.editor.screen import EditorScreen

_OPENING_SCENE = "kaleidoscope"
_PANEL_WIDTH, _TALLEST_PANEL, _TOP_ROW = 236, 626, 840
_PLAYING_ZOOM = 20


class SandboxScreen(WorkingScreen):
    can_change_rule = True

    def __init__(
        self, window: "GameWindow", pattern: Pattern | None, sandbox: SandboxSession | None = None
    ) -> None:
        super().__init__(window)
        self.sandbox = sandbox or SandboxSession(
            Snapshot(Grid.of(pattern or read_pattern(str(library_files()[_OPENING_SCENE]))))
        )
        self.view = WorldView(window.ctx, window.painter)
        self.toolbox = Toolbox(self.sandbox, self.view.camera)
        self.files, self.library = Files(self), LibraryPanel(self)
        self.rules = RulePanel(self)
        self.follower: Follower | None = None
        self.editor: EditorScreen | None = None  # the last one opened from here
        self.true_speed = 0.0
        self.strokes = 0  # presses on the board, which tell when the first hints have been read
        self._commands, self._bars, self._population = Commands(self), Bars(self), PopulationPanel()
        self._clock, self._throttle = TickClock(), Throttle()
        self._controls = Controls(window, self.view.camera)
        self._starter: Branch | None = None
        self.fit()
        if pattern is None and sandbox is None:
            self.start_show()

    @property
    def bindings(self) -> Bindings:
        return bindings.MENU if self.dialog else self._board_bindings

    @property
    def _board_bindings(self) -> Bindings:
        return bindings.SANDBOX_WITH_CHARACTER if self.sandbox.player else bindings.SANDBOX

    def key_label(self, intent: Intent) -> str:
        return self.key_for(intent, self._board_bindings)

    def free_area(self) -> Rect:
        """The part of the screen that no panel covers."""
        return Rect(84, 100, self.side_panel().x - 100, self.painter.screen.height - 212)

    def top_row_end(self) -> float:
        return max(
            self.side_panel().x - 8, min(self.painter.screen.right - MARGIN - _PANEL_WIDTH - 8, _TOP_ROW)
        )

    def side_panel(self) -> Rect:
        """The room at the right. A wide panel goes under the top row if there is no room beside it."""
        screen, width = self.painter.screen, RulePanel.WIDTH if self.rules.is_open else _PANEL_WIDTH
        left = screen.right - MARGIN - width
        top = 58 if self.rules.is_open and left - 8 < _TOP_ROW else 14
        return Rect(left, top, width, min(screen.height - top - 80, _TALLEST_PANEL))

    # Time

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.view.update(self.sandbox.world, seconds)
        self._population.update(self.sandbox)
        if self.sandbox.complaint:
            self.window.notices.add(self.sandbox.complaint)
            self.sandbox.complaint = None

    def _carry_on(self, seconds: float) -> None:
        self._run(seconds)
        move_camera(self, seconds)

    def _run(self, seconds: float) -> None:
        sandbox = self.sandbox
        sandbox.travel(SLICE)
        first, began = sandbox.grid.generation, time.perf_counter()
        sandbox.speed_limit = self._throttle.limit
        for _ in range(self._clock.ticks_in(seconds)):
            events = sandbox.tick(self._controls.command(sandbox.world))
            if sandbox.player:
                sandbox.player.spare_color = self.toolbox.color
                self.view.react(events)
                self.window.speaker.react(events, sandbox.world.pace)
        generations = sandbox.grid.generation - first
        self._throttle.observe(generations, time.perf_counter() - began)
        self.true_speed += (generations / max(seconds, 1e-3) - self.true_speed) * eased(2, seconds)
        if not sandbox.is_running:
            self._throttle.restart()

    def jump(self, change_board: Action) -> None:
        """For whatever replaces the board, under which no drag can go on."""
        self.toolbox.cancel()
        self.view.forget()
        change_board()
        self.sandbox.travel(SLICE)

    def open(self, board: Snapshot) -> None:
        self.jump(lambda: self.sandbox.open(board))
        self.toolbox.selection.region = None
        self.fit()

    def start_show(self) -> None:
        """Runs a board that came with the game."""
        self._starter = self.sandbox.history.branch
        self.sandbox.toggle_running()

    @property
    def shows_a_starter(self) -> bool:
        return self._starter is self.sandbox.history.branch and not self.sandbox.has_unrecorded_edits

    # Patterns to place

    def take_stamp(self, pattern: Pattern) -> None:
        self.toolbox.cancel()
        self.toolbox.stamp = pattern
        if rule := self.foreign_rule():
            ours, theirs = (name_of_rule(each) or each for each in (self.sandbox.grid.rule, rule))
            self.window.notices.add(f"This pattern was made for {theirs}, and the board runs {ours}.")

    def foreign_rule(self) -> Rule | None:
        """The stamp's rule, if the board's differs by more than its grid."""
        stamp = self.toolbox.stamp
        return stamp.rule if stamp and unbounded(stamp.rule) != unbounded(self.sandbox.grid.rule) else None

    # The camera

    def zoom(self, notches: float, anchor: Point | None = None) -> None:
        self.toolbox.end_stroke()
        self.view.camera.zoom_by(notches, anchor or self._point_of_interest())

    def fit(self) -> None:
        self.toolbox.cancel()
        self.follower = None
        self.view.fit(self.sandbox.world, self.free_area(), _PLAYING_ZOOM)

    def toggle_following(self) -> None:
        self.toolbox.cancel()
        self.follower = (
            None if self.follower else Follower(self.sandbox.grid, self.toolbox.selection.contents())
        )
        self.toolbox.selection.region = None

    # Input

    def toggle_character(self) -> None:
        self.toolbox.cancel()
        self.view.forget()
        if self.sandbox.player:
            self.sandbox.lift_character()
            return
        camera, point = self.view.camera, self._point_of_interest()
        self.toolbox.stamp = self.toolbox.selection.region = self.follower = None
        self.sandbox.drop_character(camera.to_board(point))
        camera.zoom_to(max(camera.zoom, _PLAYING_ZOOM), point)

    def on_intent(self, intent: Intent) -> None:
        self._throttle.restart()
        if self.dialog:
            super().on_intent(Intent.BACK if intent is Intent.HELP else intent)
        elif intent in self._commands.by_intent:
            self._commands.by_intent[intent]()
        elif self.sandbox.player:
            self._controls.press(intent)

    def on_back(self) -> None:
        """Esc undoes the most recent kind of thing first, and leaves only when there is none."""
        toolbox = self.toolbox
        toolbox.cancel()
        if self.sandbox.destination is not None:
            self.sandbox.stop_traveling()
        elif toolbox.stamp:
            toolbox.stamp = None
        elif toolbox.selection.area:
            toolbox.selection.region = None
        elif self.rules.is_open:
            self.rules.toggle()
        else:
            self.leave()

    def leave(self) -> None:
        self.window.navigation.title()

    def show_more(self) -> None:
        self.show_dialog(self._bars.more_menu())

    def on_press(self, point: Point, button: int) -> None:
        self._throttle.restart()
        if self.sandbox.player and button != mouse.MIDDLE and not self.toolbox.stamp:
            self.sandbox.checkpoint()
            self._controls.click(point, Intent.CUT if button == mouse.LEFT else Intent.THROW)
        else:
            self.follower, self.strokes = None, self.strokes + 1
            self.toolbox.press(point, button)

    def on_drag(self, point: Point) -> None:
        self.toolbox.drag(point)

    def on_release(self) -> None:
        self._controls.is_button_down = False
        if self.dialog:
            self.toolbox.cancel()
        else:
            self.toolbox.release()

    def on_scroll(self, point: Point, notches: float) -> None:
        self.zoom(notches, point)

    def _pointer_on_board(self) -> Point | None:
        return None if self.widgets.spot_at(self.widgets.pointer) else self.widgets.pointer

    def _point_of_interest(self) -> Point:
        return self._pointer_on_board() or self.free_area().center

    # Drawing

    def draw(self) -> None:
        self._draw_board()
        self._bars.draw()
        if self.rules.is_open:
            self.rules.draw(self.side_panel())
        else:
            self._draw_side(self.side_panel())

    def _draw_board(self) -> None:
        self.view.side_panels = 76, self.side_panel().width + MARGIN
        self.view.draw(self.sandbox.world)
        self._draw_hand()

    def _draw_hand(self) -> None:
        """What the tool, the stamp or the character's cursor is about to do."""
        self.toolbox.draw_preview(self.painter, self._pointer_on_board())
        if self.sandbox.player:
            self._controls.draw_cursor(self.painter)

    def _draw_side(self, room: Rect) -> None:
        panel, camera = room._replace(height=PopulationPanel.HEIGHT), self.view.camera
        cell = camera.cell_under(self._point_of_interest())
        self._population.draw(self.widgets, panel, self.sandbox.grid, cell, camera.zoom)
        self.library.draw(panel._replace(y=panel.bottom + 10, height=room.bottom - panel.bottom - 10))

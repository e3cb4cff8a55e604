"""The sandbox: ties the board, the tools, the character and the panels together."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pyglet.window import mouse

from game.formats.files import read_pattern
from game.formats.library import library_files
from game.life.blends import BLENDS
from game.life.colors import CODES, name_of
from game.life.geometry import Area, Point
from game.life.grid import Grid
from game.life.pattern import Pattern
from game.play.command import Verb
from game.play.sandbox import Sandbox
from game.play.vectors import between, moved, scaled
from game.ui import theme
from game.ui.clock import Throttle, TickClock
from game.ui.drawing.rect import Rect
from game.ui.drawing.widgets import MARGIN, Action
from game.ui.input import bindings
from game.ui.input.bindings import Bindings, Intent
from game.ui.input.controls import Controls
from game.ui.screens.sandbox.bars import Bars
from game.ui.screens.sandbox.census_panel import CensusPanel
from game.ui.screens.sandbox.help import help_dialog
from game.ui.screens.sandbox.library_panel import LibraryPanel
from game.ui.screens.sandbox.tools import Tool, Toolbox
from game.ui.screens.screen import Screen
from game.ui.view.camera import eased
from game.ui.view.world_view import WorldView

if TYPE_CHECKING:
    from game.ui.window import GameWindow

_OPENING_SCENE = "kaleidoscope"
_PANEL_WIDTH = 236
_PAN_SPEED = 900  # layout units a second
_PLAYING_ZOOM = 20
_STROKES_TO_LEARN = 8  # then the first hints go


class SandboxScreen(Screen):
    def __init__(self, window: "GameWindow", pattern: Pattern | None) -> None:
        super().__init__(window)
        self.sandbox = Sandbox(Grid.of(pattern or read_pattern(str(library_files()[_OPENING_SCENE]))))
        self.view = WorldView(window.ctx, window.painter)
        self.toolbox = Toolbox(self.sandbox, self.view.camera)
        self.true_speed = 0.0
        self._bars, self._census, self._library = Bars(self), CensusPanel(), LibraryPanel(self.toolbox)
        self._clock, self._throttle, self._controls = (
            TickClock(),
            Throttle(),
            Controls(window, self.view.camera),
        )
        self._actions = self._actions_by_intent()
        self._strokes = 0
        self._fit()
        if pattern is None:
            self.sandbox.toggle_running()

    @property
    def bindings(self) -> Bindings:
        return bindings.MENU if self.dialog else self.board_bindings

    @property
    def board_bindings(self) -> Bindings:
        return bindings.SANDBOX_WITH_CHARACTER if self.sandbox.player else bindings.SANDBOX

    # Time

    def update(self, seconds: float) -> None:
        if not self.dialog:
            self._run(seconds)
            self._move_camera(seconds)
        self.view.update(self.sandbox.world, seconds)
        self._census.update(self.sandbox.grid)
        if self.sandbox.complaint:
            self.window.notices.add(self.sandbox.complaint)
            self.sandbox.complaint = None

    def _run(self, seconds: float) -> None:
        sandbox = self.sandbox
        if sandbox.player:
            sandbox.player.spare_color = self.toolbox.color
        first, began = sandbox.grid.generation, time.perf_counter()
        sandbox.speed_limit = self._throttle.limit
        for _ in range(self._clock.ticks_in(seconds)):
            events = sandbox.tick(self._controls.command(sandbox.world))
            if sandbox.player:
                self.view.react(events)
                self.window.speaker.react(events, sandbox.world.pace)
        generations = sandbox.grid.generation - first
        self._throttle.observe(generations, time.perf_counter() - began)
        self.true_speed += (generations / max(seconds, 1e-3) - self.true_speed) * eased(2, seconds)
        if not sandbox.is_running:
            self._throttle.restart()

    def _move_camera(self, seconds: float) -> None:
        camera = self.view.camera
        if player := self.sandbox.player:
            # The view keeps still until the character nears its edge, which makes aiming easy.
            ahead = camera.to_screen(moved(player.character.position, player.character.body.velocity, 0.25))
            free = self._free_area()
            overshoot = between(
                Rect.around(free.center, free.width / 2, free.height / 2).nearest(ahead), ahead
            )
            camera.pan(scaled(overshoot, eased(8, seconds)))
        else:
            camera.pan(scaled(bindings.direction_of(self.window.held), _PAN_SPEED * seconds))

    # Input

    def _actions_by_intent(self) -> dict[Intent, Action]:
        sandbox, toolbox = self.sandbox, self.toolbox
        return {
            Intent.BACK: self.on_back,
            Intent.HELP: lambda: self.show_dialog(help_dialog(partial(self.show_dialog, None))),
            Intent.PLAY: sandbox.toggle_running,
            Intent.STEP: sandbox.step,
            Intent.RESET: partial(self._start_over, sandbox.reset),
            Intent.CLEAR: partial(self._start_over, sandbox.clear),
            Intent.SLOWER: partial(sandbox.change_speed, -1),
            Intent.FASTER: partial(sandbox.change_speed, 1),
            Intent.ZOOM_OUT: partial(self._zoom, -3),
            Intent.ZOOM_IN: partial(self._zoom, 3),
            Intent.FIT: self._fit,
            Intent.BLEND: self._next_blend,
            Intent.CHARACTER: self._toggle_character,
            Intent.DRAW: partial(self._take_up, partial(toolbox.choose, Tool.DRAW)),
            Intent.ERASE: partial(self._take_up, partial(toolbox.choose, Tool.ERASE)),
            Intent.PAN: partial(self._take_up, partial(toolbox.choose, Tool.PAN)),
            Intent.WALL: partial(self._take_up, partial(toolbox.choose, Tool.WALL)),
            Intent.CRATE: partial(self._take_up, partial(toolbox.choose, Tool.CRATE)),
            Intent.HEALTH: sandbox.toggle_health,
            Intent.ARMOR: lambda: sandbox.toggle_armor(name_of(toolbox.color)),
            Intent.TURN_LEFT: partial(self._change_stamp, lambda stamp: stamp.turned(3)),
            Intent.TURN_RIGHT: partial(self._change_stamp, Pattern.turned),
            Intent.FLIP_ACROSS: partial(self._change_stamp, Pattern.flipped),
            Intent.FLIP_DOWN: partial(self._change_stamp, lambda stamp: stamp.flipped().turned(2)),
            **{color: partial(toolbox.choose_color, CODES[color.name.lower()]) for color in bindings.COLORS},
        }

    def on_intent(self, intent: Intent) -> None:
        if self.dialog:
            super().on_intent(Intent.BACK if intent is Intent.HELP else intent)
        elif intent in self._actions:
            self._actions[intent]()
        elif self.sandbox.player:
            self._controls.press(intent)

    def on_back(self) -> None:
        if self.toolbox.stamp:
            self.toolbox.choose(Tool.DRAW)
        else:
            super().on_back()

    def on_press(self, point: Point, button: int) -> None:
        self._throttle.restart()
        if self.sandbox.player and button != mouse.MIDDLE and not self.toolbox.stamp:
            self._controls.click(point, Intent.CUT if button == mouse.LEFT else Intent.THROW)
        else:
            self.toolbox.press(point, button)
            self._strokes += 1

    def on_drag(self, point: Point) -> None:
        self.toolbox.drag(point)

    def on_release(self) -> None:
        self._controls.is_button_down = False
        self.toolbox.release()

    def on_scroll(self, point: Point, notches: float) -> None:
        if self._library.rect.holds(point):
            self._library.scroll(-notches)
        elif not self.dialog:
            self._zoom(notches, point)

    def _start_over(self, replace_board: Action) -> None:
        self.toolbox.release()
        self.view.forget()
        replace_board()

    def _zoom(self, notches: float, anchor: Point | None = None) -> None:
        self.toolbox.end_stroke()
        self.view.camera.zoom_by(notches, anchor or self._pointer_on_board() or self._free_area().center)

    def _fit(self) -> None:
        self.toolbox.release()
        bounds = self.sandbox.grid.bounds or Area(0, 0, 1, 1)
        self.view.camera.fit(
            bounds.grown(max(bounds.width, bounds.height) // 10), self._free_area(), _PLAYING_ZOOM
        )

    def _next_blend(self) -> None:
        names = list(BLENDS)
        self.sandbox.set_blend(names[(names.index(self.sandbox.grid.blend) + 1) % len(names)])

    def _toggle_character(self) -> None:
        self.toolbox.release()
        self.view.forget()
        if self.sandbox.player:
            self.sandbox.lift_character()
            return
        camera, point = self.view.camera, self._pointer_on_board() or self._free_area().center
        self.toolbox.choose(Tool.DRAW)
        self.sandbox.drop_character(camera.to_board(point))
        camera.zoom_to(max(camera.zoom, _PLAYING_ZOOM), point)

    def _take_up(self, choose_tool: Action) -> None:
        if self.sandbox.player:
            self.sandbox.lift_character()
        choose_tool()

    def _change_stamp(self, change: Callable[[Pattern], Pattern]) -> None:
        if self.toolbox.stamp:
            self.toolbox.stamp = change(self.toolbox.stamp)

    def _pointer_on_board(self) -> Point | None:
        return None if self.widgets.spot_at(self.widgets.pointer) else self.widgets.pointer

    # Drawing

    def _free_area(self) -> Rect:
        screen = self.painter.screen
        return Rect(84, 64, screen.width - _PANEL_WIDTH - 116, screen.height - 176)

    def draw(self) -> None:
        screen, pointer = self.painter.screen, self._pointer_on_board()
        self.view.draw(self.sandbox.world)
        if pointer and (self.toolbox.stamp or not self.sandbox.player):
            self.toolbox.draw_preview(self.painter, pointer)
        if player := self.sandbox.player:
            self._controls.draw_cursor(self.painter)
            score = f"Score {player.score.points:,}" + (
                f"  ×{player.score.combo}" if player.score.combo > 1 else ""
            )
            self.painter.text(score, (MARGIN + 4, 74), 16, theme.YELLOW, bold=True)
        self._bars.draw()
        census = Rect(screen.right - MARGIN - _PANEL_WIDTH, 14, _PANEL_WIDTH, CensusPanel.HEIGHT)
        self._census.draw(self.widgets, census, self.sandbox.grid)
        self._library.draw(self.widgets, census._replace(y=census.bottom + 12, height=screen.height - 310))
        if hints := self._hints():
            self.widgets.key_hints(hints, (screen.center[0], screen.bottom - 96))

    def _hints(self) -> list[tuple[str, str]]:
        def key(intent: Intent) -> str:
            return self.key_for(intent, bindings.SANDBOX)

        if self.toolbox.stamp:
            turn, flip = (
                f"{key(Intent.TURN_LEFT)} {key(Intent.TURN_RIGHT)}",
                f"{key(Intent.FLIP_ACROSS)} {key(Intent.FLIP_DOWN)}",
            )
            return [("Click", "place"), (turn, "turn"), (flip, "flip"), (key(Intent.BACK), "put down")]
        if self.sandbox.player:
            verbs = bindings.verb_hints(set(Verb), self.window.device)
            return [*verbs, ("Hold", "clear"), (key(Intent.CHARACTER), "lift out")]
        if self._strokes >= _STROKES_TO_LEARN:
            return []
        return [
            (key(Intent.PLAY), "pause" if self.sandbox.is_running else "play"),
            ("Drag", "draw"),
            ("Wheel", "zoom"),
            (key(Intent.CHARACTER), "jump in"),
            (key(Intent.HELP), "all keys"),
        ]

"""Making a level: the sandbox's tools on a board that stands still, with a plan, a preview and a test."""

from functools import partial
from typing import TYPE_CHECKING

from pyglet.window import mouse

from game.errors import LifewakeError
from game.life.geometry.cells import Point
from game.life.pattern import Pattern
from game.modes.campaign.editor_session import EditorSession, Flaw
from game.modes.campaign.level import Level
from game.modes.campaign.reading import parse_level
from game.modes.campaign.writing import text_of
from game.modes.sandbox.session import SandboxSession
from game.sim.commands import IDLE
from game.store.own_levels import OwnLevel
from game.ui.board_editor.tools import Tool
from game.ui.input.bindings import COLORS, DIRECTIONS, Intent
from game.ui.render.camera import Camera
from game.ui.render.rect import Rect
from game.ui.screens.editor.bars import EditorBars
from game.ui.screens.editor.guidance import help_dialog
from game.ui.screens.editor.marks import draw_plan, zones_in
from game.ui.screens.editor.placing import Placing
from game.ui.screens.editor.playtest import PlaytestScreen
from game.ui.screens.editor.requests import Requests
from game.ui.screens.editor.saving import LevelSaver
from game.ui.screens.editor.sharing import ask_to_share
from game.ui.screens.editor.side_panel import GOALS, LIBRARY, SidePanel
from game.ui.screens.playing.lanes import Lanes
from game.ui.screens.sandbox.screen import SandboxScreen
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.widgets import MARGIN

if TYPE_CHECKING:
    from game.ui.app.window import GameWindow

_CLOSEST_FIT = 24
# A level runs Life from its first generation, so the sandbox's other commands are left out.
_FROM_THE_SANDBOX = {
    *(tool.intent for tool in Tool),
    *COLORS,
    *(Intent.BACK, Intent.MORE, Intent.STEP, Intent.UNDO, Intent.REDO, Intent.CLEAR, Intent.BRUSH),
    *(Intent.ZOOM_IN, Intent.ZOOM_OUT, Intent.FIT, Intent.IDENTIFY, Intent.CENSUS, Intent.SETTINGS),
    *(Intent.SELECT_ALL, Intent.COPY, Intent.TAKE, Intent.PASTE, Intent.DELETE, Intent.DELETE_OUTSIDE),
    *(Intent.RECOLOR, Intent.FILL, Intent.TURN_LEFT, Intent.TURN_RIGHT, Intent.FLIP_ACROSS, Intent.FLIP_DOWN),
}
_ONLY_LOOKING = {
    *DIRECTIONS,
    *COLORS,
    Intent.ZOOM_IN,
    Intent.ZOOM_OUT,
    Intent.FIT,
    Intent.INTERRUPT,
    Intent.BACK,
}


class EditorScreen(SandboxScreen):
    can_change_rule = False

    def __init__(self, window: "GameWindow", bench: EditorSession, file: OwnLevel, origin: Choice) -> None:
        """`origin` names the way out."""
        self.bench, self.file, self.origin = bench, file, origin
        self.placing = Placing()
        super().__init__(window, None, bench)
        self.requests = Requests(bench, self.placing, lambda: self.toolbox.color)
        self.preview: SandboxSession | None = None
        self.flaws: list[Flaw] = list(bench.flaws())
        self._side, self._bars, self._lanes = SidePanel(self), EditorBars(self), Lanes()
        self._first_start = None if file.path else bench.plan.start
        self._seen = bench.version
        self.saver = LevelSaver(bench, file, window.notices.add)
        inherited = self._commands.by_intent
        self._commands.by_intent = {intent: inherited[intent] for intent in _FROM_THE_SANDBOX} | {
            Intent.PLAY: self._toggle_preview,
            Intent.START: self.requests.start,
            Intent.MAKE_LEVEL: self.test,
            Intent.CHARACTER: self.test,
            Intent.SAVE: self._save_and_tell,
            Intent.EXPORT: self._share,
            Intent.SEARCH: self._search,
            Intent.HELP: lambda: self.show_dialog(help_dialog(self.close_dialog)),
        }

    @property
    def has_placed_start(self) -> bool:
        return self.bench.plan.start != self._first_start or bool(self.bench.draft().solution)

    # Time

    def _run(self, seconds: float) -> None:
        for _ in range(self._clock.ticks_in(seconds)):
            if self.preview:
                self.preview.tick(IDLE)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._notice_changes()
        self.saver.update(seconds)

    def _notice_changes(self) -> None:
        self._side.pass_on_typing()
        if self._seen != self.bench.version:
            self._seen, self.flaws, self.preview = self.bench.version, list(self.bench.flaws()), None
            self.saver.save_soon()

    def _toggle_preview(self) -> None:
        self.toolbox.cancel()
        self.preview = None if self.preview else SandboxSession(self.bench.snapshot(), budget=0)
        if self.preview:
            self.preview.speed_limit = self.bench.plan.terms.pace
            self.preview.toggle_running()

    # Saving, testing and leaving

    def _save_changes(self) -> bool:
        self._notice_changes()
        return self.saver.save_changes()

    def _save_and_tell(self) -> None:
        if self.saver.is_saved or self.saver.save():
            self.window.notices.add(f"Saved under My levels, as {self.file.path}", is_good=True)

    def on_leave(self) -> None:
        self.toolbox.cancel()
        self._save_changes()

    def leave(self) -> None:
        if self._save_changes():
            self.origin.action()
            return
        choices = [
            Choice("Stay", self.close_dialog),
            Choice("Share it", self._share),
            Choice("Leave", self.origin.action),
        ]
        message = (
            "The level could not be saved. You can still share it to a file elsewhere, or to the clipboard."
        )
        self.show_dialog(Dialog("Not saved", choices, self.close_dialog, message))

    def _level(self) -> Level | None:
        """The level as others will read it, or else None, with the reason shown."""
        self._notice_changes()
        for text, goal in self.flaws[:1]:
            self._side.tab, self._side.goals.open_goal = GOALS, goal or 0
            self.window.notices.add(text)
            return None
        try:
            return parse_level(text_of(self.bench.draft()))
        except LifewakeError as error:
            self.window.notices.add(str(error))
            return None

    def test(self) -> None:
        if level := self._level():
            self.placing.ask(None)
            back = Choice("Editor", partial(self.window.show, lambda: self))
            self.window.show(lambda: PlaytestScreen(self.window, level, back, self._keep_solution))

    def _keep_solution(self, solved: Level) -> None:
        self.bench.keep_solution(solved)
        self._save_changes()

    def _share(self) -> None:
        if level := self._level():
            ask_to_share(self, level)

    # Input

    def on_intent(self, intent: Intent) -> None:
        if not self.dialog and intent not in _ONLY_LOOKING:
            self.placing.ask(None)
            self.preview = self.preview if intent is Intent.PLAY else None
        super().on_intent(intent)

    def on_back(self) -> None:
        if self.placing.request or self.preview:
            self.placing.ask(None)
            self.preview = None
        else:
            super().on_back()

    def on_press(self, point: Point, button: int) -> None:
        cell = self.view.camera.cell_under(point)
        if button == mouse.MIDDLE or (
            self.toolbox.tool is Tool.PAN and not self.placing.request and not self.toolbox.stamp
        ):
            super().on_press(point, button)
        elif self.preview or (self.placing.request and button == mouse.RIGHT):
            self.on_back()
        elif self.placing.request:
            self.placing.press(cell)
        elif cell == self.bench.plan.start and button == mouse.LEFT and not self.toolbox.stamp:
            self.requests.start()
            self.placing.press(cell)
        else:
            super().on_press(point, button)

    def on_drag(self, point: Point) -> None:
        self.placing.drag(self.view.camera.cell_under(point))
        super().on_drag(point)

    def on_release(self) -> None:
        self.placing.release()
        super().on_release()

    def take_stamp(self, pattern: Pattern) -> None:
        self.placing.ask(None)
        super().take_stamp(pattern)

    def _search(self) -> None:
        self._side.tab, self.widgets.typing_in = LIBRARY, self.library.search

    # Drawing

    def side_panel(self) -> Rect:
        usual = super().side_panel()
        return usual._replace(x=self.painter.screen.right - MARGIN - SidePanel.WIDTH, width=SidePanel.WIDTH)

    def fit(self) -> None:
        self.toolbox.cancel()
        self.view.camera.fit(self.bench.plan.frame.grown(1), self.free_area(), _CLOSEST_FIT)

    def _draw_board(self) -> None:
        camera, pointer = self.view.camera, self._pointer_on_board()
        self.view.draw((self.preview or self.bench).world, self._draw_floor, zones_in(self.bench.plan))
        if self.placing.request:
            self.placing.draw(self.painter, camera, camera.cell_under(pointer) if pointer else None)
        elif not self.preview:
            self.toolbox.draw_preview(self.painter, pointer)

    def _draw_floor(self, camera: Camera) -> None:
        world = (self.preview or self.bench).world
        if camera.zoom >= 4:
            self._lanes.draw(self.painter, camera, world.terrain)
        draw_plan(self.painter, camera, self.bench.plan, world.grid)

    def _draw_side(self, room: Rect) -> None:
        self._side.draw(room)

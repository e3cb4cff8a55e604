"""Playing a level that has Arcade's flight."""

from dataclasses import replace
from typing import cast

import numpy as np
from pyglet.window import mouse

from game.life.geometry.cells import Area, Cell, Point
from game.modes.campaign.flight_run import FlightRun
from game.modes.campaign.stages import FLYING_WORLD, Stage
from game.sim.commands import IDLE, Command, Verb
from game.sim.events import Event, Lost, Won
from game.sim.fire import ASH
from game.sim.flight import HULL
from game.sim.vectors import Vec2d
from game.ui import theme
from game.ui.app.arcade_sounds import flight_sounds_of
from game.ui.app.services import Services
from game.ui.input.bindings import LEVEL, Intent
from game.ui.render.arcade.flying_view import FlyingView
from game.ui.render.arcade.scenery import WORLD_SCENERY
from game.ui.render.camera import Camera
from game.ui.render.cell_marks import draw_cell, draw_zones, mark_zones
from game.ui.render.rect import Rect
from game.ui.screens.arcade.controls import FlightControls
from game.ui.screens.level.minimap import Minimap
from game.ui.screens.level.screen import LevelScreen
from game.ui.screens.level.solution_keeper import Keep
from game.ui.screens.playing import panels
from game.ui.screens.playing.follow_camera import clear_of_hud
from game.ui.screens.playing.pointers import point_at
from game.ui.widgets.dialog import Choice
from game.ui.widgets.widgets import MARGIN

_CLOSING_IN, _PULLING_OUT = 0.8, 1.4  # seconds
_MOST_PICKED_OUT = 200
_DIMMING = 0.6
_STEERING_TICKS = 3  # for which a move is held, which keeps a recorded win short


def level_screen(
    app: Services, stage: Stage, back: Choice | None = None, keep: Keep | None = None
) -> LevelScreen:
    return (FlightLevelScreen if stage.level.flight else LevelScreen)(app, stage, back, keep)


class FlightLevelScreen(LevelScreen):
    """It shows the whole map before the first move, and again for a win or a loss far away.

    Arcade's view knows only the cells near the flyer, so those wider views are the sandbox's.
    """

    time_before_result = 3.0  # to see the whole map

    @property
    def _run(self) -> FlightRun:
        return cast(FlightRun, self.attempt)

    @property
    def camera(self) -> Camera:
        return self.view.camera if self._wideness else self._close.camera

    def command(self) -> Command:
        if self.world.ticks % _STEERING_TICKS == 0:
            asked = self._flight_controls.command(self._run.flyer, _STEERING_TICKS)
            move = round(asked.move[0], 2), round(asked.move[1], 2)
            self._held = Command(move, shielded=asked.shielded)
            return replace(self._held, dash=asked.dash)
        return self._held

    @property
    def _haste(self) -> float:
        return 0 if self._wideness and not self._wants_all else super()._haste

    @property
    def _wants_all(self) -> bool:
        outcome = self.outcome
        is_out_of_sight = isinstance(outcome, Lost) and not Rect(*self._close.camera.seen).holds(
            outcome.place
        )
        is_over = isinstance(outcome, Won) or is_out_of_sight or self.session.outlook.is_victory_shot
        return is_over or (self._opens_wide and not self.has_begun)

    def _take_controls(self, show_all: bool) -> None:
        self._scenery = self.view.scenery = self.view.scenery or WORLD_SCENERY[FLYING_WORLD]
        self._close = FlyingView(self.painter, self._run.world, only=self._scenery)
        self._flight_controls, self._held = FlightControls(self.app, self._close.camera), IDLE
        self._minimap = Minimap(self._run)
        self._opens_wide, self._wideness = show_all, float(show_all)  # from 0 to 1
        self._update_view(0)

    def _frame_board(self) -> None:
        self._update_view(0)

    def _update_view(self, seconds: float) -> None:
        change = seconds / (_PULLING_OUT if self._wants_all else -_CLOSING_IN)
        self._wideness = (
            float(self._wants_all) if self.painter.is_calm else min(max(self._wideness + change, 0), 1)
        )
        self._close.update(seconds)
        self.view.update(self.world, seconds)
        near, wide, share = self._close.camera, self.view.camera, self._wideness**2 * (3 - 2 * self._wideness)
        wide.fit(self.bounds, clear_of_hud(self.painter.screen), near.zoom)
        zoom = near.zoom * (wide.zoom / near.zoom) ** share
        # The middle moves in step with the width of the view, so that the flyer stays in it.
        moved = (
            (1 / zoom - 1 / near.zoom) / (1 / wide.zoom - 1 / near.zoom) if wide.zoom < near.zoom else share
        )
        wide.center = Vec2d(*near.center).interpolate_to(wide.center, moved)
        wide.jump_to(zoom)

    def _show(self, events: list[Event]) -> None:
        self._close.react(events)

    def _sound_events(self, events: list[Event]) -> None:
        for event in events:
            for name in flight_sounds_of(event):
                self.app.speaker.play(name)

    # Input

    def _press(self, intent: Intent) -> None:
        self._flight_controls.press(intent)

    def on_press(self, point: Point, button: int) -> None:
        if button == mouse.LEFT and self.has_begun:
            self._flight_controls.press(Intent.DASH)
        elif button == mouse.LEFT:
            self.has_begun = True  # It follows the pointer once that moves.

    def on_release(self) -> None:
        pass

    def prompt_key(self, control: Verb | Intent) -> str:
        if isinstance(control, Verb):
            return self._flight_controls.key_for(Verb.MOVE if control is Verb.LOOP else control)
        return super().prompt_key(control)

    def _pause_hints(self) -> list[tuple[str, str]]:
        return [(self.prompt_key(Verb.MOVE), "fly and loop"), (self.prompt_key(Verb.DASH), "dash")]

    # Drawing

    @property
    def _how_to_begin(self) -> str:
        return "Click and then move the mouse, or use the keys."

    def _draw_board(self) -> None:
        painter, loss = self.painter, self.outcome if isinstance(self.outcome, Lost) else None
        if self._wideness:
            self.view.draw(self.world, self.draw_floor, self.zones)
            # Rows of cells that zoom past would flash at full brightness.
            dimming = _DIMMING * min(8 * (1 - self._wideness), 1)
            painter.box(painter.screen, theme.faded(theme.BACKGROUND, dimming))
            self._close.figure.draw(painter, self.view.camera, self._run.flyer, is_out=False)
        else:
            self._close.draw_world(self._scenery, loss, self._draw_close_floor)
        if loss:
            point_at(painter, self.camera, loss.place, theme.TEXT, self.window.time)

    def _draw_close_floor(self, camera: Camera) -> None:
        draw_zones(self.painter, camera, self.zones)
        mark_zones(self.painter, camera, self.zones, self.world.terrain)
        self._pick_out_wanted(camera)
        self._minimap.draw(self.painter, self.zones)
        self.draw_floor(camera)

    def _pick_out_wanted(self, camera: Camera) -> None:
        """Outlines the ash that a goal wants, which is otherwise dim. A crowd of it would flash."""
        fire, (x, y, width, height) = self._run.world.fire, map(round, camera.seen)
        area = Area(x, y, width, height)
        colors = self.world.grid.picture(area)
        cells = np.argwhere((fire.kinds_in(area) == ASH) & np.isin(colors, self._run.wanted_colors))
        for row, column in cells.tolist() if len(cells) <= _MOST_PICKED_OUT else ():
            color = theme.mixed(theme.CELLS[colors[row, column]], theme.WHITE, 0.35)
            draw_cell(self.painter, camera, (x + column, y + row), theme.CLEAR, color, 2)

    def _uncover_cells(self) -> None:
        fire = self._run.world.fire

        def burning(area: Area) -> dict[Cell, int]:
            cells = np.argwhere(fire.kinds_in(area) > ASH)[:, ::-1] + area[:2]
            return {(x, y): int(fire.colors[y - fire.area.y, x - fire.area.x]) for x, y in cells.tolist()}

        if not self._wideness:
            panels.draw_cells_over_panels(self.painter, self.camera, burning)

    def draw_status(self, *other_hints: tuple[Intent, str]) -> None:
        screen = self.painter.screen
        panel = panels.draw_panel(self.painter, Rect(MARGIN, screen.bottom - 60, 19 * HULL + 24, 46))
        panels.draw_hull(self.painter, (panel.x + 13, panel.center[1]), self._run.flyer.hull, HULL)
        self._beside_status = panel._replace(x=panel.right + 8, width=screen.right - panel.right - 16)
        others = [(self.key_for(intent, LEVEL), action) for intent, action in other_hints]
        self._hints = self._pause_hints() + others

"""The rig of a character that flies and loops."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from game.life.geometry.cells import Area, Box, Cell, Point
from game.life.geometry.masks import cells_of
from game.modes.arcade.events import GuardianStruck
from game.play.run import Run
from game.sim.commands import IDLE, Command, Verb
from game.sim.events import Caught, Event, Hurt, Lost
from game.sim.flying.fire import ASH
from game.sim.flying.flyer import Flyer
from game.ui import theme
from game.ui.app.services import Services
from game.ui.app.sound_cues import FIRE_TICKS, fire_gains, flight_sounds_of
from game.ui.input.bindings import Intent
from game.ui.input.flight_controls import FlightControls
from game.ui.render.camera import Camera
from game.ui.render.cell_marks import Zone
from game.ui.render.flying.view import FlyingView
from game.ui.screens.playing import panels
from game.ui.screens.playing.rig import Floor, Rig
from game.ui.widgets.widgets import MARGIN

_FUEL_COLORS = np.array([theme.faded(color, 0.35) for color in theme.CELLS])
_STEERING_TICKS = 3  # for which a level holds a move, which keeps a recorded win short


class FlyingRig(Rig):
    """A rig whose camera flies with a flyer. `view_of` makes the mode's view of a run."""

    def __init__(self, app: Services, view_of: Callable[[Any], FlyingView]) -> None:
        super().__init__(app)
        self._view_of = view_of

    @property
    def camera(self) -> Camera:
        return self.view.camera

    def show(self, run: Run, show_all: bool) -> None:
        self.run, self.view = run, self._view_of(run)

    def show_moment(self, since_tick: float) -> None:
        self.camera.since_tick = self.view.camera.since_tick = since_tick

    def let_go(self) -> None:
        self.controls = FlightControls(self.app, self.view.camera)

    @property
    def is_steering(self) -> bool:
        return self.controls.is_steering

    def command(self) -> Command:
        return self.command_of(self.view.flyer)

    def controls_of(self, flyer: Flyer) -> FlightControls | None:
        return self.controls

    def command_of(self, flyer: Flyer) -> Command:
        return self.controls.command(flyer)

    def press(self, intent: Intent) -> None:
        self.controls.press(intent)

    def click(self, point: Point, is_left: bool) -> None:
        if self.has_begun:
            self.controls.press(Intent.DASH if is_left else Intent.THROW)
        else:
            self.controls.follows_pointer = True

    def key_for(self, verb: Verb) -> str:
        return self.controls.key_for(Verb.MOVE if verb is Verb.LOOP else verb)

    def hints(self) -> list[tuple[str, str]]:
        return self.controls.hints()

    def react(self, events: list[Event]) -> None:
        self.view.react(events)
        if self.view.world.ticks % FIRE_TICKS == 0:
            self.app.speaker.play_fire(*fire_gains(self.view.world.fire, self.view.camera.seen))

    def sounds_of(self, event: Event) -> list[str]:
        return flight_sounds_of(event)

    def hit_stop(self, event: Event) -> float:
        if isinstance(event, Caught):
            return 0.06 * (event.weight >= 1)
        return 0.12 * isinstance(event, Hurt | GuardianStruck)

    def update(self, seconds: float) -> None:
        self.view.update(seconds)

    def draw(self, floor: Floor, zones: Sequence[Zone]) -> None:
        self.view.draw(floor, self.run.outcome if isinstance(self.run.outcome, Lost) else None)

    def draw_status(self) -> Box:
        screen, flyer = self.painter.screen, self.view.flyer
        panel = panels.draw_panel(
            self.painter, Box(MARGIN, screen.bottom - 60, 19 * flyer.traits.hull + 24, 46)
        )
        panels.draw_hull(self.painter, (panel.x + 13, panel.center[1]), flyer.hull, flyer.traits.hull)
        return panel._replace(x=panel.right + 8, width=screen.right - panel.right - 16)

    def uncover_cells(self) -> None:
        fire = self.view.world.fire

        def burning(area: Area) -> dict[Cell, int]:
            cells = fire.burning_in(area)
            return {
                (x, y): code
                for (x, y), code in zip(cells.tolist(), fire.colors_of(cells).tolist(), strict=True)
            }

        panels.draw_cells_over_panels(self.painter, self.camera, burning)


class LevelFlyingRig(FlyingRig):
    """A flying rig for a level. A pointer that moves over the map does not start the board."""

    is_steering = Rig.is_steering

    def show(self, run: Run, show_all: bool) -> None:
        super().show(run, show_all)
        self._held = IDLE

    def command(self) -> Command:
        if self.run.world.ticks % _STEERING_TICKS == 0:
            asked = self.controls.command(self.view.flyer, _STEERING_TICKS)
            self._held = Command((round(asked.move[0], 2), round(asked.move[1], 2)), shielded=asked.shielded)
            return replace(self._held, dash=asked.dash)
        return self._held

    def press(self, intent: Intent) -> None:
        super().press(intent)
        self.has_begun = True

    def click(self, point: Point, is_left: bool) -> None:
        if is_left and self.has_begun:
            self.press(Intent.DASH)
        self.has_begun |= is_left

    def draw(self, floor: Floor, zones: Sequence[Zone]) -> None:
        def lit_floor(camera: Camera) -> None:
            for area in self.view.flyer.traits.spared:
                self._brighten_fuel(camera, area)
            floor(camera)

        super().draw(lit_floor, zones)

    def _brighten_fuel(self, camera: Camera, area: Area) -> None:
        """Arcade keeps fuel dim, but a player must be able to read what a level is about."""
        fire = self.view.world.fire
        if len(cells := cells_of(fire.kinds_in(area) == ASH, area)):
            places = camera.points_of(camera.lattice.centers_of(cells))
            self.painter.boxes(
                places, 0.8 * camera.zoom, _FUEL_COLORS[fire.colors_of(cells)], 0.2 * camera.zoom
            )

    def uncover_cells(self) -> None:
        """A level's panels are full of words, which fire drawn over them would make hard to read."""

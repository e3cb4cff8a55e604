"""Turns what the player does into Arcade's commands. The mouse, the keys and a gamepad can each do it all."""

from game.life.geometry.cells import Point
from game.modes.arcade.tuning import THROW_RANGE
from game.sim.commands import Command
from game.sim.flight import Flyer
from game.sim.tuning import TICK
from game.sim.vectors import Vec2d, at_most, between
from game.ui.app.services import Services
from game.ui.input.bindings import AIMS, DIRECTIONS, Intent
from game.ui.input.chords import Device
from game.ui.render.camera import Camera

WAYS = DIRECTIONS | AIMS  # Nothing needs aiming, so the arrows and the D-pad fly too.
_FULL_SPEED_GAP = 5.0  # cells from the pointer
_POINTER_WAKES = 24  # layout units that it must move before it steers
_KEYS_LET_GO = 1.5  # seconds, before which a moving pointer only aims


class FlightControls:
    """The flyer follows the pointer, unless it was lately steered by keys or a stick."""

    def __init__(self, app: Services, camera: Camera) -> None:
        self.follows_pointer = False
        self._app, self._camera = app, camera
        self._taps: set[Intent] = set()
        self._resting_at = self._still_at = (
            app.widgets.pointer
        )  # at the start, and when the keys last steered
        self._since_keys = _KEYS_LET_GO

    @property
    def is_steering(self) -> bool:
        """Whether the player is asking for anything."""
        self._watch_pointer()
        return self.follows_pointer or bool(self._taps) or any(self._pushed())

    def press(self, intent: Intent) -> None:
        """A press waits for the next tick, so that a slow frame loses none."""
        if intent in (Intent.DASH, Intent.CUT, Intent.THROW, *WAYS):
            self._taps.add(intent)

    def aim(self, flyer: Flyer) -> Point | None:
        """Where a throw is aimed, or None to leave that to the game."""
        stick, pointer = self._app.input.sticks["rightstick"], self._app.widgets.pointer
        if any(stick):
            return flyer.position + Vec2d(*stick) * THROW_RANGE
        is_aiming = (
            self._app.input.device is Device.MOUSE
            and not self.follows_pointer
            and self._resting_at != pointer
        )
        return (
            flyer.position + at_most(between(flyer.position, self._camera.to_board(pointer)), THROW_RANGE)
            if is_aiming and pointer
            else None
        )

    def command(self, flyer: Flyer) -> Command:
        move, pointer = self._pushed(), self._app.widgets.pointer
        taps, self._taps = self._taps, set()
        self._since_keys += TICK
        if any(move):
            self.follows_pointer, self._since_keys = False, 0
        self._watch_pointer()
        if self.follows_pointer and pointer:
            move = at_most(between(flyer.position, self._camera.to_board(pointer)) / _FULL_SPEED_GAP, 1)
        elif self.follows_pointer:  # It has left the window.
            move = flyer.facing
        dash = bool(taps & {Intent.DASH, Intent.CUT})
        return Command(
            move, self.aim(flyer), dash, throw=Intent.THROW in taps, shielded=self._app.settings.now.no_damage
        )

    def _pushed(self) -> Point:
        state = self._app.input
        if any(stick := state.sticks["leftstick"]):
            return stick
        steps = {WAYS[intent] for intent in state.held | self._taps if intent in WAYS}
        return sum(x for x, _ in steps), sum(y for _, y in steps)

    def _watch_pointer(self) -> None:
        pointer = self._app.widgets.pointer
        if self._since_keys < _KEYS_LET_GO:
            self._still_at = pointer
        elif pointer and not self.follows_pointer:
            self._still_at = self._still_at or pointer
            self.follows_pointer = between(self._still_at, pointer).length > _POINTER_WAKES

"""The rig of a walking level in which the player can stop the board, and look into its future."""

from collections.abc import Sequence
from dataclasses import replace

from game.life.geometry.cells import Point, center_of
from game.modes.campaign.foresight import Foresight
from game.modes.campaign.goals import Deliver, GoalStatus, Sculpt
from game.modes.campaign.level_run import LevelRun
from game.play.run import Run
from game.sim.commands import Command, Verb
from game.sim.terrain import Terrain
from game.sim.ticks import TICK
from game.ui.input.bindings import LEVEL, Device, Intent
from game.ui.render.camera import Camera
from game.ui.render.cell_marks import Zone
from game.ui.render.counts import Counts
from game.ui.screens.level import timeline
from game.ui.screens.playing.rig import Floor
from game.ui.screens.playing.walking_rig import WalkingRig

_READABLE_PACE = 1.5  # generations a second; a board this slow shows its numbers always, and no forecast
_TAP_TIME = 0.25
_WAYS = {Intent.HURRY: 1, Intent.REWIND: -1}
_SCRUB_DELAY = 0.3  # seconds that a key is held before it repeats
_SLOWEST, _QUICKENING, _FASTEST = 8, 16, 60  # generations a second, and the gain in each second
_OVERSHOOT_TIME = 0.8  # after looking back, during which one more press is not taken for a rewind
_WORK = 4  # generations of foresight in each frame


class PlanningRig(WalkingRig):
    """A walking rig with planning. A move made while looking ahead first runs the board that far."""

    run: LevelRun

    def show(self, run: Run, show_all: bool) -> None:
        self._asked: object = None
        self._foresight: Foresight | None = None
        self._shown = 0  # the generation, if it is past the present
        self._waiting: Command | None = None  # a move for that generation
        self._tap: float | None = None  # how long the key has been down, while that may be a tap
        self._scrubbed_for = self._unscrubbed = self._since_scrub = 0.0
        self.view.aim.shows_forecast = run.world.pace > _READABLE_PACE
        super().show(run, show_all)
        level = self.run.level
        shapes = [goal.cells for goal in level.goals if isinstance(goal, Sculpt)]
        zones = [level.zones[goal.zone] for goal in level.goals if isinstance(goal, Deliver)]
        self._counts = Counts(
            dotted={cell for shape in shapes for cell, code in shape.items() if code},
            framed={(x, y) for x, y, width, height in zones if width == height == 1},
        )

    @property
    def is_planning(self) -> bool:
        return self.player.is_planning and not self.run.outcome

    @property
    def ahead(self) -> int:
        """How many generations past the present the player is looking."""
        return max(self._shown - self.run.world.grid.generation, 0) if self.is_planning else 0

    @property
    def can_look_back(self) -> bool:
        return self.ahead > 0 or self._since_scrub < _OVERSHOOT_TIME

    @property
    def foresight(self) -> Foresight:
        world = self.run.world
        asked = world.grid.revision, world.crate_areas, tuple(self.player.cutter.marks)
        # While the board runs to the generation that is shown, the old foresight stays true.
        if self._foresight is None or (asked != self._asked and not self._waiting):
            self._asked, self._foresight = asked, Foresight(self.run)
        return self._foresight

    @property
    def future(self) -> Terrain | None:
        return self.foresight.terrain_at(self._shown) if self.ahead else None

    @property
    def statuses(self) -> list[GoalStatus]:
        """Those of the goals, in the generation that is shown."""
        return self.foresight.statuses_at(self._shown) if self.ahead else self.run.statuses

    @property
    def counts(self) -> Counts | None:
        world = self.run.world
        if self.is_planning:
            terrain = self.foresight.terrain_at(world.grid.generation + self.ahead)
            self._counts.update(terrain, self.player.aim or self.run.position)
        elif world.pace <= _READABLE_PACE:
            self._counts.update(world.terrain, self.run.position)
        else:
            return None
        return self._counts

    # Input

    def look(self, ahead: int) -> None:
        if not self._waiting:
            self._shown = min(self.run.world.grid.generation + max(ahead, 0), self.foresight.last)
            self._since_scrub, self._tap = 0, None

    def latch(self) -> None:
        """Keeps planning on with no key held, until the key's next press."""
        self.app.input.holding.toggled.add(Intent.FOCUS)

    def press(self, intent: Intent) -> None:
        toggled, self._tap = self.app.input.holding.toggled, None
        if intent is Intent.FOCUS and not self.app.settings.now.toggles:
            self._tap = None if intent in toggled else 0
            toggled.discard(intent)
        elif intent in _WAYS and self.is_planning:
            self.look(self.ahead + _WAYS[intent])
        super().press(intent)

    def click(self, point: Point, is_left: bool) -> None:
        self._tap = None
        super().click(point, is_left)

    def _latch_on_a_tap(self) -> None:
        if self._tap is not None:
            is_released = Intent.FOCUS not in self.app.input.held
            if is_released:
                self.latch()
            self._tap = None if is_released or self._tap > _TAP_TIME else self._tap + TICK

    def command(self) -> Command:
        self._latch_on_a_tap()
        if not self._waiting:
            command, future = super().command(), self.future
            if self.is_planning and not command.focus:
                self.app.input.holding.toggled.discard(Intent.HURRY)  # It was on for looking ahead.
            if not (future and command.focus and (command.cut or command.throw or command.pulse)):
                return command
            if self.player.has_plan:  # The plan is for now, so that is where the player goes on with it.
                self.look(0)
            else:
                self._waiting = self._move_in(future, command)
            if not self._waiting:
                return replace(command, cut=False, throw=False, pulse=False)
        if self.ahead:
            return Command(aim=self._waiting.aim, focus=True, step=True, shielded=self._waiting.shielded)
        command, self._waiting = self._waiting, None
        return command

    def _move_in(self, future: Terrain, command: Command) -> Command | None:
        """What to do on getting to the future. A cut that would be refused there is not worth going for."""
        cutter = self.player.cutter.aimed_in(future, command.aim, self.run.position)
        if not command.cut:
            return command
        if cutter.target is None or Verb.CUT not in self.run.level.verbs:
            return replace(command, cut=False)
        return replace(command, aim=center_of(cutter.target.cell)) if cutter.planned else None

    def scrub(self, generations: float) -> None:
        self._unscrubbed += generations
        whole = int(self._unscrubbed)
        self._unscrubbed -= whole
        self.look(self.ahead + whole)

    def hints(self) -> list[tuple[str, str]]:
        usual = [(key, "plan" if name == Verb.FOCUS else name) for key, name in super().hints()]
        if not self.is_planning:
            return usual
        state = self.app.input
        ahead, back = (state.key_for(intent, LEVEL) for intent in _WAYS)
        looking = [(ahead, "look ahead"), (back, "look back")]
        if state.device is Device.MOUSE:
            looking = [("Wheel", "look ahead")]
        has_plan, verbs = self.player.has_plan, self.run.level.verbs
        click = "mark" if Verb.CUT in verbs else ""
        if self.ahead:
            click = "back to now" if has_plan else "skip to here"
        is_held = Intent.FOCUS not in state.holding.toggled
        leaving = f"{'Let go of ' * is_held}{self.key_for(Verb.FOCUS)}", "do it" if has_plan else "go on"
        rest = [each for each in usual if each[1] not in ("plan", Verb.CUT)]
        # The last are dropped when room is short, and by now the player knows how to move.
        return [leaving, *[(self.key_for(Verb.CUT), click)] * bool(click), *looking, *rest[::-1]]

    # Output

    def update(self, seconds: float) -> None:
        way = sum(_WAYS.get(intent, 0) for intent in self.app.input.held) * self.is_planning
        self._scrubbed_for = self._scrubbed_for + seconds if way else 0
        self._since_scrub += seconds
        if (repeating := self._scrubbed_for - _SCRUB_DELAY) > 0:
            self.scrub(way * seconds * min(_SLOWEST + _QUICKENING * repeating, _FASTEST))
        if not self.is_planning:
            self._shown, self._waiting = 0, None
        elif self._foresight is self.foresight:  # Making a new one is work enough for a frame.
            self.foresight.work(_WORK)
        super().update(seconds)

    def draw(self, floor: Floor, zones: Sequence[Zone]) -> None:
        def floor_with_rings(camera: Camera) -> None:
            floor(camera)
            timeline.draw_rings(self.painter, camera, self.foresight, self._past_foresight)

        super().draw(floor_with_rings if self.is_planning else floor, zones)
        if self.is_planning:
            timeline.draw_ring_labels(
                self.painter, self.camera, self.foresight, self._past_foresight, self.run.position
            )

    def draw_timeline(self) -> None:
        timeline.draw_timeline(self.app.widgets, self.foresight, self._past_foresight, self.look)

    @property
    def _past_foresight(self) -> int:
        return self.run.world.grid.generation + self.ahead - self.foresight.first

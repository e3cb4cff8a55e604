"""What Arcade and Endless show over the board. None of it has a backing, so that it hides no threat."""

import math
from abc import ABC, abstractmethod

from game.life.color.codes import CODES
from game.life.geometry.cells import Box, Point
from game.play.catches import MIXED_HUES
from game.play.wildfire import tuning
from game.play.wildfire.run import WildfireRun
from game.sim.flying.flyer import Flyer
from game.sim.vectors import Vec2d, between
from game.ui import theme
from game.ui.render.camera import Camera, eased
from game.ui.render.flying import figures
from game.ui.render.flying.effects import draw_outlined
from game.ui.render.painter import LEFT, RIGHT, Painter
from game.ui.screens.wildfire.offer import draw_upgrade_picture
from game.ui.theme import faded

LOW_LIGHT = 25
_EDGE = 24
_PARENTS = {"orange": ("red", "yellow"), "green": ("yellow", "blue"), "violet": ("red", "blue")}
_BANNER_TIME = 4.5


class WildfireHud(ABC):
    """The land, light, hull, score, hand and rings, with a passing banner. A mode adds its goal."""

    def __init__(self, painter: Painter, run: WildfireRun) -> None:
        self._painter, self._run = painter, run
        # These run up to the true values.
        self._score, self._light = float(run.progress.score), run.progress.light
        self._banner: tuple[str, str, theme.Color] = ("", "", theme.TEXT)
        self._banner_left = self._time = 0.0

    @property
    @abstractmethod
    def _stage(self) -> str:
        """How far the run has come, in words."""

    @abstractmethod
    def _draw_goal(self, camera: Camera) -> None: ...

    def announce(self, headline: str, remark: str, color: theme.Color, delay: float = 0) -> None:
        """A negative `delay` cuts it short."""
        self._banner, self._banner_left = (headline, remark, color), _BANNER_TIME + delay

    def update(self, seconds: float) -> None:
        progress = self._run.progress
        self._score += (progress.score - self._score) * eased(9, seconds)
        self._light = min(self._light + (progress.light - self._light) * eased(5, seconds), progress.light)
        self._time += seconds
        if not self._run.offer:  # which hides the banner
            self._banner_left = max(self._banner_left - seconds, 0)

    def draw(self, camera: Camera) -> None:
        self._draw_low_light(camera)
        self._draw_land()
        self._draw_light()
        self._draw_score()
        for flyer in self._run.world.flyers:
            self._draw_player(flyer)
        self._draw_rings()
        if not self._run.outcome:
            self._draw_goal(camera)
        if area := self._banner_area:
            self._draw_banner(camera, area)

    def _draw_land(self) -> None:
        painter, run = self._painter, self._run
        draw_outlined(painter, run.land.name, (_EDGE, 30), 20, theme.TEXT, LEFT)
        count = self._stage + f"  ·  tier {run.setup.tier}" * bool(run.setup.tier)
        draw_outlined(painter, count, (_EDGE, 54), 13, theme.DIM, LEFT)
        for index, upgrade in enumerate(run.progress.upgrades):
            row, column = divmod(index, 6)
            frame = Box(_EDGE + 26 * column, 72 + 26 * row, 20, 20)
            painter.remembered(draw_upgrade_picture, upgrade, frame)

    def _draw_light(self) -> None:
        painter, light = self._painter, self._run.progress.light
        bar = Box.around((painter.screen.center[0], 27), 300, 10)
        painter.box(bar, faded(theme.EDGE, 0.85), 5)
        painter.box(bar._replace(width=bar.width * light / tuning.FULL_LIGHT), theme.WHITE, 5)
        color = theme.ORANGE if light < LOW_LIGHT else theme.ACCENT
        painter.box(bar._replace(width=bar.width * self._light / tuning.FULL_LIGHT), color, 5)
        draw_outlined(painter, "light", (bar.x - 10, bar.center[1]), 13, theme.TEXT, RIGHT)

    def _draw_player(self, flyer: Flyer) -> None:
        """A lone flyer's hull is under the light. Each of two has a bottom corner for its hull and hand."""
        painter, screen = self._painter, self._painter.screen
        left = screen.right - 214 if flyer.key else 0
        self._draw_hand(flyer, left)
        if self._run.setup.players == 1:
            self._draw_hull(flyer, (screen.center[0] - 12 * flyer.traits.hull - 6, 50), theme.TEXT)
            return
        figures.draw_badge(painter, (left + 34, y := screen.bottom - 98), flyer.key)
        self._draw_hull(flyer, (left + (76 if flyer.hull else 88), y), figures.tint_of(flyer.key))

    def _draw_hull(self, flyer: Flyer, label_end: Point, color: theme.Color) -> None:
        painter, (x, y) = self._painter, label_end
        is_down = not (flyer.hull or self._run.outcome)
        draw_outlined(painter, "down" if is_down else "hull", label_end, 13, color, RIGHT)
        for point in range(flyer.traits.hull):
            at = x + 18 + 24 * point, y
            painter.circle(at, 6.5, color if point < flyer.hull else theme.CLEAR, color, 1.5)
            if 0 < point == flyer.hull:
                painter.circle(at, 5.5 * math.sqrt(min(self._run.progress.mending, 1)), theme.GREEN)

    def _draw_low_light(self, camera: Camera) -> None:
        """Low light is shown around each flyer, where the eye is."""
        painter, light = self._painter, self._run.progress.light
        flying = [flyer for flyer in self._run.world.flyers if flyer.hull]
        for flyer in flying if light < LOW_LIGHT and not self._run.outcome else ():
            x, y = camera.to_screen(flyer.position)
            figures.draw_arc(painter, (x, y), 30, light / LOW_LIGHT, theme.ORANGE, 3)
            with painter.fading(1 if painter.is_calm else 0.75 + 0.25 * math.sin(6 * self._time)):
                draw_outlined(painter, "low light", (x, y + 46), 13, theme.ORANGE)

    def _draw_score(self) -> None:
        painter, progress = self._painter, self._run.progress
        right = painter.screen.right - _EDGE
        draw_outlined(painter, f"{round(self._score):,}", (right, 36), 34, theme.TEXT, RIGHT)
        if progress.chain > 1:
            draw_outlined(painter, f"chain ×{progress.chain}", (right, 68), 16, theme.YELLOW, RIGHT)
        if progress.chain:
            width = 68 * progress.chain_left / progress.perks.chain_time
            painter.box(Box(right - width, 82, width, 3), theme.YELLOW, 1.5)

    def _draw_hand(self, flyer: Flyer, left: float) -> None:
        painter, run, y = self._painter, self._run, self._painter.screen.bottom - 50
        hand = run.hands[flyer.key]
        for slot, (x, radius) in enumerate(((left + 52, 28), (left + 114, 22), (left + 168, 22))):
            if slot < len(hand.items):
                kind, color = run.as_thrown(hand.items[slot])
                painter.remembered(figures.draw_item, (x, y), kind.picture, color, radius, slot == 0)
                if slot == 0:
                    draw_outlined(painter, kind.name, (x, y + 38), 12, theme.TEXT)
            else:
                painter.circle((x, y), radius, theme.CLEAR, faded(theme.DIM, 0.25))
                figures.draw_arc(
                    painter, (x, y), radius, hand.growth * (slot == len(hand.items)), theme.DIM, 2
                )

    def _draw_rings(self) -> None:
        painter, progress = self._painter, self._run.progress
        left = painter.screen.right - 156 if self._run.setup.players == 1 else painter.screen.center[0] - 54
        for index, hue in enumerate(MIXED_HUES):
            share = progress.rings[hue] / progress.ring_size(hue) if self._run.cards_left(hue) else 1
            painter.remembered(_draw_ring, (left + 54 * index, painter.screen.bottom - 46), hue, share)

    def _draw_task(self, words: str, share: float | None, color: theme.Color = theme.YELLOW) -> None:
        """A line under the hull, with a bar for how far it has got."""
        painter, x = self._painter, self._painter.screen.center[0]
        draw_outlined(painter, words, (x, 76), 14, theme.TEXT)
        if share is not None:
            painter.box(bar := Box.around((x, 92), 180, 4), faded(theme.EDGE, 0.85), 2)
            painter.box(bar._replace(width=bar.width * share), color, 2)

    def _point_to(
        self, camera: Camera, places: list[Vec2d], label: str, color: theme.Color = theme.WHITE
    ) -> None:
        """Draws an arrow to each place that is out of sight. The nearest has the label."""
        for rank, place in enumerate(sorted(places, key=self._run.world.middle.get_distance)):
            if not self._painter.screen.holds(camera.to_screen(place)):
                self._draw_arrow(camera, place, label * (rank == 0), color)

    def _draw_arrow(self, camera: Camera, place: Point, label: str, color: theme.Color) -> None:
        painter, screen = self._painter, self._painter.screen
        way = between(screen.center, camera.to_screen(place)).normalized()
        across, down = screen.width / 2 - 24, screen.height / 2 - 112
        at = way / max(abs(way.x) / across, abs(way.y) / down, 1e-6) + screen.center
        figures.draw_chevron(painter, at + way * 10, way, 18, color)
        half = painter.width_of(label, 13, bold=True) / 2
        x, y = at - Vec2d(way.x * (half + 20), way.y * 26)
        if label and not ((banner := self._banner_area) and banner.holds((x, y))):
            draw_outlined(painter, label, (min(max(x, half + 8), screen.width - half - 8), y), 13, theme.TEXT)

    @property
    def _banner_area(self) -> Box | None:
        """Where the banner is, while it shows."""
        screen, run = self._painter.screen, self._run
        if not 0 < self._banner_left < _BANNER_TIME or run.offer:
            return None
        return Box.around((screen.center[0], max(screen.height * 0.2, 136) + 14), screen.width * 0.55, 100)

    def _draw_banner(self, camera: Camera, area: Box) -> None:
        painter, (headline, remark, color), (x, y) = self._painter, self._banner, area.center
        size = 34 if painter.screen.height > 600 else 26
        # It thins out as a flyer comes under it.
        flyers = (camera.to_screen(flyer.position) for flyer in self._run.world.flyers)
        clearance = min(1, *(0.3 + math.dist(at, area.nearest(at)) / 50 for at in flyers))
        with painter.fading(min(self._banner_left, (_BANNER_TIME - self._banner_left) * 4, clearance)):
            draw_outlined(painter, headline, (x, y - 14), size, color)
            draw_outlined(painter, remark, (x, y - 14 + size), 16, theme.TEXT)


def _draw_ring(painter: Painter, at: Point, hue: str, share: float) -> None:
    """How near a hue is to its next upgrade, around the two colors that make it."""
    (x, y), color = at, theme.CELLS[CODES[hue]]
    painter.circle(at, 20, faded(theme.PANEL, 0.6), theme.mixed(theme.EDGE, color, 0.2), 5)
    figures.draw_arc(painter, at, 17.5, share, color, 5)
    for side, parent in zip((-1, 1), _PARENTS[hue], strict=True):
        painter.circle((x + 5.5 * side, y), 5, theme.CELLS[CODES[parent]])
        painter.glyph((x + 5.5 * side, y), 11, CODES[parent])

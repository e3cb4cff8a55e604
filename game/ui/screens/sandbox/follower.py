"""A camera that keeps up with a moving pattern."""

from game.life.analysis import Motion, motion_of
from game.life.geometry import Area, Point, as_set
from game.life.grid import Grid
from game.play.vectors import between, moved
from game.ui.drawing.rect import Rect
from game.ui.view.camera import Camera

_LONGEST_PERIOD = 200
_LARGEST_SHIP = 5000
_RATE = 4.0


class Follower:
    """It follows the whole board, or a selected spaceship by its known speed, which holds at any pace."""

    def __init__(self, grid: Grid, selected: Area | None) -> None:
        cells = as_set(grid.within(selected).cells[:_LARGEST_SHIP]) if selected else set()
        motion = motion_of(cells, _LONGEST_PERIOD) if 0 < len(cells) < _LARGEST_SHIP else None
        self._ship: tuple[Point, int, Motion] | None = None
        if selected and motion and motion.travels:
            self._ship = selected.center, grid.generation, motion

    def update(self, camera: Camera, grid: Grid, frame: Rect, seconds: float) -> None:
        if self._ship:
            start, generation, motion = self._ship
            place = moved(start, (motion.dx, motion.dy), (grid.generation - generation) / motion.period)
        elif bounds := grid.bounds:
            place, fitting = bounds.center, min(frame.width / bounds.width, frame.height / bounds.height)
            if fitting < camera.zoom:
                camera.zoom_to(0.8 * fitting, frame.center, _RATE)
        else:
            return
        camera.glide(
            moved(place, between(frame.center, camera.screen.center), 1 / camera.zoom), _RATE, seconds
        )
        # Easing alone would lose a ship that is running fast.
        seen_at = camera.to_screen(place)
        camera.pan(
            between(Rect.around(frame.center, frame.width / 3, frame.height / 3).nearest(seen_at), seen_at)
        )

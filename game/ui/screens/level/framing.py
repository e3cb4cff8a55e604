"""Where the camera looks during a level."""

from game.life.geometry import Point
from game.play.levels.attempt import Attempt
from game.play.vectors import between, moved
from game.ui.drawing.rect import Rect
from game.ui.view.camera import Camera

ZOOM = 24
_LEAD_TIME = 0.2
_FOLLOW_RATE = 5.0
_HUD_TOP, _HUD_BOTTOM, _SIDE = 104, 76, 30


def clear_of_hud(screen: Rect) -> Rect:
    return Rect(_SIDE, _HUD_TOP, screen.width - 2 * _SIDE, screen.height - _HUD_TOP - _HUD_BOTTOM)


def frame_start(camera: Camera, attempt: Attempt) -> None:
    camera.jump_to(ZOOM)
    camera.center = _wanted_center(camera, attempt)


def follow(camera: Camera, attempt: Attempt, seconds: float) -> None:
    camera.glide(_wanted_center(camera, attempt), _FOLLOW_RATE, seconds)
    # However fast it goes, the character never gets under the HUD.
    seen_at = camera.to_screen(attempt.player.character.position)
    camera.pan(between(clear_of_hud(camera.screen).grown(-8).nearest(seen_at), seen_at))


def look_at(camera: Camera, place: Point, seconds: float) -> None:
    """Brings a place into the view above a dialog."""
    camera.glide(moved(place, (0, 0.14 * camera.screen.height), 1 / camera.zoom), _FOLLOW_RATE, seconds)


def _wanted_center(camera: Camera, attempt: Attempt) -> Point:
    """Ahead of the character, but still wherever the level fits: a still board is easier to aim at."""
    character, bounds, frame = attempt.player.character, attempt.level.bounds, clear_of_hud(camera.screen)
    spare = (
        max(bounds.width - frame.width / camera.zoom, 0),
        max(bounds.height - frame.height / camera.zoom, 0),
    )
    middle = Rect.around(bounds.center, *spare).nearest(
        moved(character.position, character.body.velocity, _LEAD_TIME)
    )
    in_sight = Rect.around(character.position, frame.width / camera.zoom - 2, frame.height / camera.zoom - 1)
    return moved(in_sight.nearest(middle), between(frame.center, camera.screen.center), 1 / camera.zoom)

"""Where the camera looks in play."""

import math

from game.life.geometry import Area, Point
from game.play.character import Character
from game.play.vectors import between, moved
from game.ui.drawing.rect import Rect
from game.ui.view.camera import Camera

ZOOM = 24
_LEAD_TIME = 0.2
_FOLLOW_RATE = 5.0
_FARTHEST_ZOOM = 16  # any smaller and a cell is hard to hit
_HUD_TOP, _HUD_BOTTOM, _SIDE = 104, 112, 30


def clear_of_hud(screen: Rect) -> Rect:
    return Rect(_SIDE, _HUD_TOP, screen.width - 2 * _SIDE, screen.height - _HUD_TOP - _HUD_BOTTOM)


def zoom_for(bounds: Area, screen: Rect) -> float:
    """Near enough to aim, and far enough to show every row if that can be done."""
    # Larger text makes each unit larger, which should not bring the board nearer.
    shrink = min(screen.width / 1280, screen.height / 720, 1)
    return min(max(clear_of_hud(screen).height // bounds.height, _FARTHEST_ZOOM * shrink), ZOOM * shrink)


def shows_every_row(bounds: Area, screen: Rect) -> bool:
    return bounds.height * zoom_for(bounds, screen) <= clear_of_hud(screen).height


def follow(camera: Camera, character: Character, bounds: Area, seconds: float) -> None:
    camera.glide(_wanted_center(camera, character, bounds), _FOLLOW_RATE, seconds)
    # However fast it goes, the character never gets under the HUD.
    seen_at = camera.to_screen(character.position)
    camera.pan(between(clear_of_hud(camera.screen).grown(-8).nearest(seen_at), seen_at))


def look_at(camera: Camera, place: Point, seconds: float) -> None:
    """Brings a place into the view above a dialog."""
    center = moved(place, (0, 0.14 * camera.screen.height), 1 / camera.zoom)
    camera.glide(center, _FOLLOW_RATE, math.inf if camera.is_calm else seconds)


def _wanted_center(camera: Camera, character: Character, bounds: Area) -> Point:
    """Ahead of the character, but still wherever the bounds fit: a still board is easier to aim at."""
    frame = clear_of_hud(camera.screen)
    width, height = frame.width / camera.zoom, frame.height / camera.zoom
    ahead = moved(character.position, character.body.velocity, 0 if camera.is_calm else _LEAD_TIME)
    middle = Rect.around(bounds.center, max(bounds.width - width, 0), max(bounds.height - height, 0)).nearest(
        ahead
    )
    in_sight = Rect.around(character.position, width - 2, height - 1)
    return moved(in_sight.nearest(middle), between(frame.center, camera.screen.center), 1 / camera.zoom)

"""Where the sandbox's camera goes: after the character, with the keys, or after a pattern."""

from typing import TYPE_CHECKING

from game.sim.vectors import between, moved, scaled
from game.ui.input import bindings
from game.ui.render.camera import eased
from game.ui.render.rect import Rect

if TYPE_CHECKING:
    from game.ui.screens.sandbox.screen import SandboxScreen

_PAN_SPEED = 900  # layout units a second


def move_camera(screen: "SandboxScreen", seconds: float) -> None:
    screen.view.camera.look_at(screen.sandbox.world.lattice)
    camera, free, direction = (
        screen.view.camera,
        screen.free_area(),
        bindings.direction_of(screen.window.held),
    )
    if player := screen.sandbox.player:
        # The view keeps still until the character nears its edge, which makes aiming easy.
        ahead = camera.to_screen(moved(player.character.position, player.character.body.velocity, 0.25))
        overshoot = between(Rect.around(free.center, free.width / 2, free.height / 2).nearest(ahead), ahead)
        camera.pan(scaled(overshoot, eased(8, seconds)))
    elif direction != (0, 0):
        screen.follower = None
        camera.pan(scaled(direction, _PAN_SPEED * seconds))
    elif screen.follower:
        screen.follower.update(camera, screen.sandbox.grid, free, seconds)

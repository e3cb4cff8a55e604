"""A board drawn by the real renderer in the real window, with nothing over it."""

import numpy as np


class Easel:
    def __init__(self, window, grid, zoom, center=(0, 0), **style):
        from game.ui.render.board_renderer import BoardRenderer, BoardStyle
        from game.ui.render.camera import Camera

        self.grid, self._window = grid, window
        self.camera = Camera(window.painter.screen, center, zoom)
        self._renderer, self._style = BoardRenderer(window.painter), BoardStyle(**style)

    def frame(self, seconds=0.0):
        self._renderer.draw(self.grid, self.camera, seconds, self._style)
        return shown_in(self._window)

    def pixel(self, place):
        """As an index into a frame."""
        x, y = self.camera.to_screen(place)
        return int(y), int(x)


def shown_in(window):
    """What has been drawn, as RGB bytes indexed [y, x]."""
    width, height = window.get_framebuffer_size()
    data = window.ctx.screen.read(viewport=(0, 0, width, height), components=4)
    return np.frombuffer(data, np.uint8).reshape(height, width, 4)[::-1, :, :3]

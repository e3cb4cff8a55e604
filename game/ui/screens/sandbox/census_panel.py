"""The generation, the population, and a graph of it by color."""

import time
from collections import deque

from game.life.colors import CODES
from game.life.grid import Grid
from game.ui import theme
from game.ui.drawing.painter import RIGHT
from game.ui.drawing.rect import Rect
from game.ui.drawing.widgets import Widgets

_SAMPLES = 64
_SAMPLE_EVERY = 0.15
_TIME_SHARE = 0.03  # counting a huge board is slow, so it is then counted less often


class CensusPanel:
    HEIGHT = 176

    def __init__(self) -> None:
        self._samples: deque[dict[str, int]] = deque(maxlen=_SAMPLES)
        self._grid: Grid | None = None
        self._revision = -1
        self._due = 0.0

    def update(self, grid: Grid) -> None:
        if grid is not self._grid:
            self._grid, self._revision, self._due = grid, -1, 0
            self._samples.clear()
        began = time.perf_counter()
        if grid.revision != self._revision and began >= self._due:
            self._samples.append(grid.color_counts())
            self._revision = grid.revision
            self._due = began + max(_SAMPLE_EVERY, (time.perf_counter() - began) / _TIME_SHARE)

    def draw(self, widgets: Widgets, panel: Rect, grid: Grid) -> None:
        widgets.panel(panel)
        for row, (label, value) in enumerate(
            (("Generation", grid.generation), ("Population", grid.population))
        ):
            y = panel.y + 22 + 24 * row
            widgets.painter.text(label, (panel.x + 15, y), color=theme.DIM)
            widgets.painter.text(f"{value:,}", (panel.right - 15, y), 16, bold=True, align=RIGHT)
        graph = Rect(panel.x + 16, panel.y + 68, panel.width - 32, panel.height - 84)
        widgets.painter.box(Rect(graph.x, graph.bottom, graph.width, 1), theme.EDGE)
        tallest = max((sum(sample.values()) for sample in self._samples), default=0)
        width = graph.width / _SAMPLES
        for index, sample in enumerate(self._samples):
            y = graph.bottom
            for name, count in sample.items():
                height = graph.height * count / tallest
                y -= height
                widgets.painter.box(
                    Rect(graph.x + index * width, y, width + 0.5, height + 0.5), theme.CELLS[CODES[name]]
                )

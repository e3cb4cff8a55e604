"""The generation, the population and its graph by color, and where the pointer is."""

import time

from game.life.color.codes import CODES
from game.life.geometry.cells import Cell
from game.life.grid import Grid
from game.ui import theme
from game.ui.board_editor.bars import draw_figures
from game.ui.render.painter import RIGHT
from game.ui.render.rect import Rect
from game.ui.widgets.widgets import Spot, Widgets

_SAMPLES = 68
_SAMPLE_EVERY = 0.15
_TIME_SHARE = 0.03  # counting a huge board is slow, so it is then counted less often


class PopulationPanel:
    """The top of the sandbox's side panel, which samples the board's colors as it runs."""

    HEIGHT = 176

    def __init__(self) -> None:
        self._samples: list[tuple[int, dict[str, int]]] = []  # by generation
        self._seen: object = None
        self._due = 0.0

    def update(self, grid: Grid, first_generation: int) -> None:
        began = time.perf_counter()
        if self._seen != (grid, grid.revision) and began >= self._due:
            earlier = [sample for sample in self._samples if first_generation <= sample[0] < grid.generation]
            self._samples = [*earlier[1 - _SAMPLES :], (grid.generation, grid.color_counts())]
            self._seen = grid, grid.revision
            self._due = began + max(_SAMPLE_EVERY, (time.perf_counter() - began) / _TIME_SHARE)

    def draw(self, widgets: Widgets, panel: Rect, grid: Grid, pointed: Cell, zoom: float) -> None:
        painter = widgets.painter
        widgets.panel(panel)
        draw_figures(painter, panel, grid.generation, grid.population)
        self._draw_graph(widgets, Rect(panel.x + 16, panel.y + 66, panel.width - 32, panel.height - 100))
        place = f"x {pointed[0]}   y {pointed[1]}"
        painter.text(place, (panel.x + 15, panel.bottom - 17), 12 if len(place) < 32 else 10, theme.DIM)
        if len(place) < 22:
            scale = f"{zoom:.0f}:1" if zoom >= 1 else f"1:{1 / zoom:,.0f}"
            painter.text(scale, (panel.right - 15, panel.bottom - 17), 12, theme.DIM, align=RIGHT)

    def _draw_graph(self, widgets: Widgets, graph: Rect) -> None:
        latest = self._samples[-1][1] if self._samples else {}
        widgets.declare(Spot("Colors", graph, tip=", ".join(f"{n:,} {name}" for name, n in latest.items())))
        widgets.painter.box(Rect(graph.x, graph.bottom, graph.width, 1), theme.EDGE)
        tallest = max((sum(counts.values()) for _, counts in self._samples), default=0)
        width = graph.width / _SAMPLES
        for index, (_, counts) in enumerate(self._samples):
            y = graph.bottom
            for name, count in counts.items():
                height = graph.height * count / tallest
                y -= height
                bar = Rect(graph.x + index * width, y, width + 0.5, height + 0.5)
                widgets.painter.box(bar, theme.CELLS[CODES[name]])

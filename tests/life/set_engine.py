"""The least that an engine can be: two states, one color, no walls or ages, and no edges."""

import copy
from collections import Counter

import numpy as np

from game.errors import LifewakeError
from game.life.edits import paint
from game.life.engine import CHUNK_SIZE, MOST_COUNTED, Engine
from game.life.geometry.cells import Area, as_array

BYTES_PER_CELL = 100


class SetEngine(Engine):
    cells, clock = frozenset(), 0

    @staticmethod
    def can_run(rule):
        return rule.states == 2 and rule.extent is None

    @staticmethod
    def memory_for(count_blocks, rule, features):
        return BYTES_PER_CELL * count_blocks(0)

    @property
    def memory(self):
        return BYTES_PER_CELL * len(self.cells)

    @property
    def step_cost(self):
        return len(self.cells) // 5

    def step(self, generations):
        shapes = Counter(dict.fromkeys(self.cells, 0))
        for x, y in self.cells:
            for dx, dy in self.rule.neighborhood.offsets:
                shapes[x - dx, y - dy] += 1 << (3 * dy + dx + 4)
        births, survivals = self.rule.births, self.rule.survivals
        self._keep(
            cell for cell, shape in shapes.items() if shape in (survivals if cell in self.cells else births)
        )
        self.clock += 1

    def edit(self, edit):
        colors = dict(zip(map(tuple, edit.cells.tolist()), edit.colors.tolist(), strict=True))
        self._keep(cell for cell in self.cells | colors.keys() if colors.get(cell, True))

    def copy(self):
        return copy.copy(self)

    def chunks(self, area=None, size=CHUNK_SIZE):
        cells = sorted(filter(area and area.holds, self.cells), key=lambda cell: cell[::-1])
        for start in range(0, len(cells), size):
            yield paint(cells[start : start + size], self.only_color)

    def sample(self, blocks, shift):
        counts = np.zeros((blocks.height, blocks.width), np.uint8)
        for (x, y), count in Counter((x >> shift, y >> shift) for x, y in self.cells).items():
            if blocks.holds((x, y)):
                counts[y - blocks.y, x - blocks.x] = min(count, MOST_COUNTED)
        return np.where(counts, np.uint8(self.only_color), np.uint8(0)), counts

    def measure(self):
        return len(self.cells), Area.bounding(as_array(self.cells)) if self.cells else None

    def _keep(self, cells):
        cells = frozenset(cells)
        if len(cells) > len(self.cells) and BYTES_PER_CELL * len(cells) > self.memory_limit.bytes:
            raise LifewakeError("the board needs more than its limit of memory")
        self.cells = cells

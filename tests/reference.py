"""Life as a dictionary of cells, written to be plainly right. It shares no code with the engine."""

import cmath
import math
from collections import Counter, defaultdict

HUE_NAMES = ["red", "orange", "yellow", "green", "blue", "violet"]
WHITE = 241
CODES = {name: 1 + 40 * index for index, name in enumerate(HUE_NAMES)} | {"white": WHITE}
MIXED = [CODES["orange"], CODES["green"], CODES["violet"]]


def vector(color):
    return 0 if color == WHITE else cmath.rect(1, math.radians((color - 1) * 1.5))


def nearest(parents, hues):
    total = sum(map(vector, parents))
    if abs(total) < 1e-9:
        return [WHITE]
    distances = {hue: round(abs(cmath.phase(total / vector(hue))), 7) for hue in hues}
    least = min(distances.values())
    return [hue for hue in hues if distances[hue] == least]


def wheel(parents):
    tied = nearest(parents, [CODES[name] for name in HUE_NAMES])
    return min(tied, key=lambda hue: (parents.count(hue), hue not in MIXED))


def smooth(parents):
    if len(set(parents)) == 1:
        return parents[0]
    return min(nearest(parents, range(1, 241)), key=lambda hue: (hue - 1) % 2)


def majority(parents):
    color, count = Counter(parents).most_common(1)[0]
    return color if count > 1 else wheel(parents)


def quadlife(parents):
    four = {CODES[name] for name in ("red", "yellow", "green", "blue")}
    if len(set(parents)) == 3 and set(parents) <= four:
        return (four - set(parents)).pop()
    return majority(parents)


BLENDS = {"wheel": wheel, "smooth": smooth, "majority": majority, "quadlife": quadlife}


def step(cells, blend="wheel", walls=frozenset()):
    around = defaultdict(list)
    for (x, y), color in cells.items():
        for dx in (-1, 0, 1):
            for dy in (-1, 0, 1):
                if dx or dy:
                    around[x + dx, y + dy].append(color)
    return {
        cell: cells[cell] if cell in cells else BLENDS[blend](parents)
        for cell, parents in around.items()
        if (len(parents) == 3 or (len(parents) == 2 and cell in cells)) and cell not in walls
    }

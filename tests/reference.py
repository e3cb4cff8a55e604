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
    (color, count), *others = Counter(parents).most_common(2)
    return wheel(parents) if others and others[0][1] == count else color


def quadlife(parents):
    four = {CODES[name] for name in ("red", "yellow", "green", "blue")}
    if len(parents) == len(set(parents)) == 3 and set(parents) <= four:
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


def step_any(cells, rule, blend="wheel", walls=frozenset(), is_hardy=False):
    """Any rule. `cells` gives each cell's color, how long it has been dying, and its age."""
    extent = rule.extent or (0, 0, False)

    def on_grid(x, y):
        place = [
            (value + side // 2) % side - side // 2 if side else value
            for value, side in zip((x, y), extent[:2], strict=True)
        ]
        return tuple(place) if extent[2] or place == [x, y] else None

    around = defaultdict(dict)
    for (x, y), (color, decay, _) in cells.items():
        for dx, dy in rule.neighborhood.offsets if decay == 0 else ():
            around[on_grid(x - dx, y - dy)][1 << (3 * dy + dx + 4)] = color
    following = {
        cell: (BLENDS[blend](list(parents.values())), 0, 0)
        for cell, parents in around.items()
        if cell and cell not in cells and cell not in walls and sum(parents) in rule.births
    }
    for cell, (color, decay, age) in cells.items():
        health = min(1 + age // 32, 3)
        if decay == 0 and sum(around[cell]) in rule.survivals:
            following[cell] = (color, 0, age + 1)
        elif is_hardy and health > 1:
            following[cell] = (color, 0, (health - 2) * 32)
        elif decay + 2 < rule.states:
            following[cell] = (color, decay + 1, 0)
    return following

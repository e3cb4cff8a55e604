"""Works out the uniforms with which board.frag draws the grid lines and the edge of a bounded grid."""

import math

from game.life.geometry.cells import Area, Point
from game.life.geometry.lattice import HEXAGONAL, Lattice, lattice_of
from game.life.rules.rule import Extent, Rule
from game.ui import theme
from game.ui.render.painter import Uniforms

_MAJOR_LINES = 8
_DASH_SPACING = 14  # layout units
_SEAM_COLOR = theme.mixed(theme.EDGE, theme.ACCENT, 0.6)


def ramp(value: float, start: float, end: float) -> float:
    """Rises from 0 at the start to 1 at the end, for detail that fades in with the zoom."""
    return min(max((value - start) / (end - start), 0), 1)


def ground_uniforms(
    rule: Rule, blocks: Area, shift: int, zoom: float, scale: float, accent: theme.Color
) -> Uniforms:
    """Returns the uniforms, with places measured from the corner of the blocks of 2**shift cells a side."""
    lattice = lattice_of(rule)
    edges = _edges(rule.extent, lattice, blocks, shift, zoom * 2**shift, scale) if rule.extent else {}
    return {**_lines(lattice, blocks, zoom, shift, accent), **edges}


def _lines(lattice: Lattice, blocks: Area, zoom: float, shift: int, accent: theme.Color) -> Uniforms:
    spacing = _MAJOR_LINES ** max(math.ceil(math.log(24 / zoom, _MAJOR_LINES)), 1) // 2**shift
    minor = ramp(zoom, 10, 18)
    # Large hexagons do not run along the sides of small ones, so one honeycomb gives way to the other.
    strength = (0.8 * minor, 1 - ramp(zoom, 8, 13)) if lattice is HEXAGONAL else (0.55 * minor, 1.0)
    return {
        "background": theme.BACKGROUND[:3],
        "line_color": theme.mixed(theme.GRID_LINE, accent, 0.07)[:3],
        "major_lines": (*lattice.place_of((-blocks.x % spacing, -blocks.y % spacing)), spacing),
        "line_strength": strength,
    }


def _edges(extent: Extent, lattice: Lattice, blocks: Area, shift: int, size: float, scale: float) -> Uniforms:
    """Describes a bounded grid's edge, for texels that are `size` layout units wide."""
    area, spacing = extent.area, _DASH_SPACING / size
    clearance = 1 / 6 if lattice is HEXAGONAL else 0  # for the hexagons' points

    def span(start: int, side: int, first_block: int, seen: int) -> Point:
        ends = (start - clearance, start + side + clearance) if side else (-math.inf, math.inf)
        low, high = (min(max(end / 2**shift - first_block, -seen), 2 * seen) for end in ends)
        return low, high

    left, right = span(area.x, extent.width, blocks.x, blocks.width)
    top, bottom = span(area.y, extent.height, blocks.y, blocks.height)
    return {
        "edges": (left, top, right, bottom),
        "edge_style": (*_SEAM_COLOR[:3], 2 * scale) if extent.wraps else (*theme.DIM[:3], 3 * scale),
        "dashes": (-blocks.x % spacing, -blocks.y % spacing, spacing, 0.55 if extent.wraps else 2),
    }

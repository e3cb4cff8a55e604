"""The changes to a rule that the rule picker offers."""

from dataclasses import replace
from typing import Literal

from game.life.geometry.cells import Area
from game.life.rules.neighborhoods import Neighborhood, shapes_of
from game.life.rules.rule import MOST_STATES, Extent, Rule, counted, counts_in

Part = Literal["births", "survivals"]

_USUAL_GRID = (96, 64)
_GRID_STEP = 16
_LARGEST_SUGGESTED = 4096


def share_of(rule: Rule, part: Part, count: int) -> float:
    """The fraction of a count's shapes that a rule includes: 0 or 1, unless the rule has letters."""
    shapes, chosen = shapes_of(rule.neighborhood, count), rule.births if part == "births" else rule.survivals
    return len(shapes & chosen) / len(shapes)


def toggled(rule: Rule, part: Part, count: int) -> Rule:
    """Turns a neighbor count on or off. One that is partly on goes wholly on."""
    shapes, is_on = shapes_of(rule.neighborhood, count), share_of(rule, part, count) == 1

    if part == "births":
        return replace(rule, births=rule.births - shapes if is_on else rule.births | shapes)
    return replace(rule, survivals=rule.survivals - shapes if is_on else rule.survivals | shapes)


def with_neighborhood(rule: Rule, neighborhood: Neighborhood) -> Rule:
    """Changes a rule's neighborhood, keeping the counts that fit and dropping its letters."""
    if neighborhood is rule.neighborhood:
        return rule
    births, survivals = (counted(neighborhood, *counts_in(each)) for each in (rule.births, rule.survivals))
    return replace(rule, births=births, survivals=survivals, neighborhood=neighborhood)


def with_states(rule: Rule, states: int) -> Rule:
    return replace(rule, states=min(max(states, 2), MOST_STATES))


def bounded(rule: Rule, wraps: bool, cells: Area | None) -> Rule:
    """Puts a rule on a torus or a plane. It keeps its size, or gets one that holds the cells if it can."""
    if rule.extent:
        return replace(rule, extent=rule.extent._replace(wraps=wraps))
    x, y, width, height = cells or Area(0, 0, 0, 0)
    needed = 2 * max(-x, x + width), 2 * max(-y, y + height)
    across, down = (
        min(max((side // _GRID_STEP + 1) * _GRID_STEP, usual), _LARGEST_SUGGESTED)
        for side, usual in zip(needed, _USUAL_GRID, strict=True)
    )
    return replace(rule, extent=Extent(across, down, wraps))
